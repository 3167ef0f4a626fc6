import { expect, test } from "vitest";
import { MINUTE } from "../../../../src/core/time.ts";
import { inRound } from "../../../support/in-round.ts";

const WORDS = `so this is a deep dive ${"and then some more ".repeat(4)}on synergy`;
const polls = (bot) => bot.slack.log.callsTo("files.info").length;

test("a clip is its poster's message once its transcript is ready, until it is deleted", async () => {
  const bot = await inRound({ win: "call" });
  const clip = await bot.bob.postClip(bot.channel, WORDS, { kind: "video" });
  await expect.poll(() => polls(bot)).toBe(1);
  expect(await bot.cancelled()).toEqual([]);
  await bot.slack.admin.finishTranscript(clip);
  await bot.settle();
  await bot.bob.edit(clip, "a pivot");
  expect(await bot.cancelled()).toEqual(["deep dive", "pivot", "synergy"]);
  expect(await bot.cancelled(bot.bob)).toEqual([]);
  await bot.bob.delete(clip);
  expect(await bot.cancelled()).toEqual([]);
});

test("polling for a transcript that never comes ends, and is no error", async () => {
  const bot = await inRound();
  await bot.settle();
  await bot.cy.postClip(bot.channel, WORDS, { status: "none" });
  await bot.settle(2 * MINUTE);
  expect(polls(bot)).toBeGreaterThan(1);
  expect(polls(bot)).toBeLessThan(25);
  expect(bot.logs.filter((line) => JSON.parse(line).level >= 40)).toEqual([]);
});

test("clips off and ignore-me keep a clip from being fetched, and one that was missed is heard", async () => {
  const bot = await inRound({ win: "call", clips: "off" });
  const ready = { status: "complete" };
  await bot.bob.postClip(bot.channel, "synergy", ready);
  await bot.run(bot.cy, "/bingo set clips on");
  await bot.run(bot.cy, "/bingo ignore-me on");
  await bot.cy.postClip(bot.channel, "pivot", ready);
  await bot.restart(() => bot.slack.outage(() => bot.bob.postClip(bot.channel, "roadmap", ready)));
  await bot.settle();
  expect(await bot.cancelled()).toEqual(["roadmap"]);
  const asked = bot.slack.log.callsTo("files.info").map(({ args }) => args.file);
  expect(new Set(asked).size).toBe(1);
});

test("the poster of a clip without a transcript is told once, and it counts once it has one", async () => {
  const bot = await inRound({ win: "call" });
  const notes = () =>
    bot.cy.privateReplies().filter(({ text }) => /Generate transcript/.test(text));
  const clip = await bot.cy.postClip(bot.channel, "synergy", { status: "none" });
  await expect
    .poll(() => {
      bot.moveClock(200);
      return polls(bot);
    })
    .toBeGreaterThan(4);
  await bot.slack.admin.finishTranscript(clip);
  await bot.settle();
  expect([notes().length, await bot.cancelled()]).toEqual([1, ["synergy"]]);
});

import { describe, expect, test } from "vitest";
import { PACK_NAMES, PACKS } from "../../../../src/core/bingo/packs.ts";
import { NINE, startTestBot, textOf } from "../../../support/test-bot.ts";

test("set, add and remove change the list, and undo reverts each in turn", async () => {
  const bot = await startTestBot();
  const words = (text) => bot.ask(bot.ada, `/bingo words ${text}`);
  expect(await words("")).toContain("the cliches pack");
  expect(await words("undo")).toContain("no earlier list");
  expect(await words("set 1. Deep Dive\n• “R&amp;D”; deep-dive")).toContain("has 2 terms");
  expect(await words("add k8s = kubernetes, DEEP DIVE")).toMatch(
    /Added k8s = kubernetes.*3 terms.*Already on it: Deep Dive/,
  );
  expect(await words("test we moved R&amp;D to Kubernetes")).toMatch(
    /cancel (R&D and k8s|k8s and R&D)/,
  );
  expect(await words("remove Kubernetes, kumquat")).toMatch(
    /Removed k8s.*2 terms.*Not on it: kumquat/,
  );
  expect(await words("test kubernetes")).toContain("nothing");
  expect(await words("undo")).toContain("back to 3 terms");
  expect(await words("undo")).toContain("back to 2 terms");
  expect(await words("undo")).toContain("back to the cliches pack");
});

test.each(PACK_NAMES)("the %s pack deals a card of its own terms", async (pack) => {
  const bot = await startTestBot();
  await bot.run(bot.bob, `/bingo words use ${pack.toUpperCase()}`);
  const { terms } = await bot.card(bot.ada);
  expect(PACKS[pack].map(({ text }) => text)).toEqual(expect.arrayContaining(terms));
  await bot.settle();
  expect(textOf(bot.posts()[0])).toContain(`last changed by <@${bot.bob.id}>`);
});

test("a short list is kept, and says how many terms it needs when a round would open", async () => {
  const bot = await startTestBot();
  await bot.run(bot.ada, `/bingo words set ${NINE}`);
  await bot.run(bot.ada, "/bingo set size 4");
  expect(await bot.ask(bot.ada, "/bingo")).toMatch(/needs 7 more for a 4×4 card.*set size 3/);
  expect(await bot.ask(bot.ada, "/bingo status")).toContain("No round is open");
  expect(bot.posts()).toEqual([]);
});

test("a list at the limit shows its top and a total, and takes no more", async () => {
  const bot = await startTestBot({ threads: true });
  const terms = Array.from({ length: 5_000 }, (_, at) => `term${at}`);
  expect(await bot.ask(bot.ada, `/bingo words set ${terms}`)).toContain("5,000 terms");
  expect(await bot.ask(bot.ada, "/bingo words add more")).toContain("limit is 5,000");
  expect(await bot.ask(bot.ada, `/bingo words remove ${terms},more`)).toContain("limit is 5,000");
  expect(await bot.ask(bot.ada, "/bingo words")).toMatch(
    /has 5,000 terms.*term0, .* and [\d,]+ more/s,
  );
});

test("the list shows what history and the open round have heard", async () => {
  const bot = await startTestBot({ start: false });
  const { ada, bob, channel } = bot;
  const parent = await bob.post(channel, "synergy");
  await bob.post(channel, "more synergies, and a pivot", { thread: parent, broadcast: true });
  await bob.post(channel, "roadmap", { thread: parent });
  await bot.startReplica();
  await bot.useNine();
  await bot.card(ada);
  await bob.post(channel, "synergy");
  expect(await bot.ask(ada, "/bingo words")).toMatch(
    /Heard \(3\): synergy ×3, roadmap ×1 and pivot ×1\nNever heard \(6\)/,
  );
});

describe("a change during a round", () => {
  test.each(["words use tech", "set size 4"])(
    "%s waits for the next, or for Restart round",
    async (change) => {
      const bot = await startTestBot();
      const { ada, bob } = bot;
      await bot.run(ada, "/bingo words use corporate");
      await bot.run(ada, "/bingo set size 3");
      const { terms } = await bot.card(ada);
      await bot.card(bob);
      const reply = await bot.run(bob, `/bingo ${change}`);
      expect(textOf(reply)).toContain("applies from the next round");
      expect((await bot.card(ada)).terms).toEqual(terms);

      const stale = structuredClone(reply);
      await bot.click(bob, reply, "Restart round");
      expect(textOf(await bot.click(bob, stale, "Restart round"))).toContain("That round is over");
      expect(await bot.ask(ada, "/bingo status")).toContain("2 players");
      expect((await bot.card(ada)).terms).not.toEqual(terms);
      await bot.settle();
      expect(bot.posts()).toHaveLength(2);
    },
  );

  test("words test shows the open round's list apart from the next round's", async () => {
    const bot = await startTestBot();
    await bot.run(bot.ada, "/bingo words use corporate");
    await bot.card(bot.ada);
    await bot.run(bot.ada, "/bingo words remove synergy");
    expect(await bot.ask(bot.ada, "/bingo words test synergies")).toMatch(
      /synergy in the open round.*nothing from the next/,
    );
  });

  test("a restart that could not deal leaves the round alone", async () => {
    const bot = await startTestBot();
    const { terms } = await bot.card(bot.ada);
    const reply = await bot.run(bot.ada, "/bingo words set synergy");
    expect(textOf(await bot.click(bot.ada, reply, "Restart round"))).toContain("needs 8 more");
    expect((await bot.card(bot.ada)).terms).toEqual(terms);
  });
});

test("the modal saves only what was changed in it", async () => {
  const bot = await startTestBot();
  const { ada, bob } = bot;
  await ada.command(bot.channel, "/bingo settings");
  await expect.poll(() => ada.modal).toBeDefined();
  await bot.run(bob, "/bingo set length 3d");
  const reply = await bot.replyTo(ada, () => ada.submit({ size: "5", win: "call" }));
  expect(textOf(reply)).toBe(
    "Saved: size is now 5, win is now call. While your form was open, someone else made a change: length is now 3d.",
  );
  expect(await bot.ask(bob, "/bingo set")).toMatch(/size is 5.*win is call.*length is 3d/s);
});

test("a form that is saved after its response_url has expired is still answered", async () => {
  const bot = await startTestBot({ allowRefusals: ["expired_url"] });
  await bot.ada.command(bot.channel, "/bingo settings");
  await expect.poll(() => bot.ada.modal).toBeDefined();
  await bot.pass(3_600_000);
  expect(textOf(await bot.replyTo(bot.ada, () => bot.ada.submit({ size: "5" })))).toContain(
    "Saved",
  );
});

test("settings come as a message where the modal cannot open", async () => {
  const bot = await startTestBot();
  bot.slack.faults.once("views.open", { error: "expired_trigger_id" });
  expect(await bot.ask(bot.ada, "/bingo settings")).toContain("size is auto (3 to 7, or auto)");
});

test("a term that ends in a star hears any ending, and too short a stem is pointed out", async () => {
  const bot = await startTestBot();
  const reply = await bot.ask(bot.ada, "/bingo words set synerg*, Abstimm*, go*");
  expect(reply).toContain("does nothing in go*.");
  expect(await bot.ask(bot.ada, "/bingo words test Synergien, Abstimmungen, gossip")).toContain(
    "would cancel synerg* and Abstimm*.",
  );
});

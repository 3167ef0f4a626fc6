import { expect, test } from "vitest";
import { PACKS } from "../../../../src/core/bingo/packs.ts";
import { HOUR, MINUTE } from "../../../../src/core/time.ts";
import { inRound } from "../../../support/in-round.ts";
import { inTalk, readLiveCard } from "../../../support/in-talk.ts";
import { NINE, startTestBot, textOf } from "../../../support/test-bot.ts";

const wordsOf = (pack) => PACKS[pack].map(({ text }) => text);

test("a channel without a list of its own plays talk for an hour, and keeps its list", async () => {
  const bot = await startTestBot();
  const { rows, words } = readLiveCard(await bot.run(bot.ada, "/bingo live"));
  expect(rows.map(({ length }) => length)).toEqual([4, 4, 4, 4]);
  expect(wordsOf("talk")).toEqual(expect.arrayContaining(words));
  await bot.settle();
  expect(bot.posts().map(textOf)).toEqual([
    expect.stringMatching(/one talk, of up to 1 hour.*never message text/s),
  ]);
  expect(readLiveCard(bot.ada.dm.timeline[0]).words).toEqual(words);
  expect(readLiveCard(await bot.click(bot.bob, bot.posts()[0], "Deal me in")).words).toHaveLength(
    16,
  );
  expect(await bot.ask(bot.bob, "/bingo words")).toContain("cliches");

  await bot.pass(HOUR);
  await bot.settle();
  expect(textOf(bot.posts()[1])).toMatch(/Time is up.*bingo live/s);
  await bot.pass(400 * 24 * HOUR);
  await bot.prune();
  expect(await bot.sql.selectFrom("word_lists").selectAll().execute()).toEqual([]);
});

test.each([
  ["45m tech", "45 minutes", "tech", 16],
  ["1h30m corporate", "90 minutes", "corporate", 16],
  ["TECH, 2 hours", "2 hours", "tech", 16],
  ["20", "20 minutes", "talk", 9],
])("/bingo live %s", async (typed, length, pack, squares) => {
  const bot = await startTestBot();
  await bot.run(bot.ada, "/bingo set size 7");
  const { words } = readLiveCard(await bot.run(bot.ada, `/bingo live ${typed}`));
  expect(words.filter((word) => wordsOf(pack).includes(word))).toHaveLength(squares);
  await bot.settle();
  expect(bot.posts()[0].text).toContain(length);
});

test("what cannot be played opens nothing and ends nothing", async () => {
  const bot = await inRound();
  for (const typed of ["soon", "3d", "tech corporate", "0"])
    expect(await bot.ask(bot.ada, `/bingo live ${typed}`)).toContain("/bingo live 45m tech");
  await bot.run(bot.ada, "/bingo words set a1, b1");
  const offer = await bot.run(bot.ada, "/bingo live");
  expect(textOf(await bot.click(bot.ada, offer, "bingo_end_for_live"))).toContain("needs 7 more");
  await bot.run(bot.cy, "/bingo ignore-me on");
  expect(await bot.ask(bot.cy, "/bingo live tech")).toContain("opted out");
  expect((await bot.card(bot.ada)).rows).toEqual(bot.rows);
});

test("a family is one of its phrases, and only that phrase counts", async () => {
  const bot = await startTestBot();
  await bot.run(bot.ada, `/bingo words set ${NINE.slice(1).join(", ")}`);
  await bot.run(bot.ada, "/bingo words family Farming: low fruit, silo");
  expect(readLiveCard(await bot.run(bot.ada, "/bingo live")).words).toContain("low fruit");
  const ticked = async () => readLiveCard(await bot.run(bot.ada, "/bingo")).ticked;
  await bot.cy.post(bot.channel, "a silo");
  expect(await ticked()).toEqual([]);
  await bot.cy.post(bot.channel, "some low fruit");
  expect(await ticked()).toEqual(["low fruit"]);
});

test("it offers to end an open round, within the lock, and a second click ends nothing", async () => {
  const bot = await inRound({ lock: "on" });
  expect(await bot.ask(bot.bob, "/bingo live")).toContain("locked");
  const offer = await bot.run(bot.ada, "/bingo live 30m");
  const again = structuredClone(offer);
  const { words } = readLiveCard(await bot.click(bot.ada, offer, "bingo_end_for_live"));
  await bot.ada.click({ ...offer, blocks: again.blocks }, "bingo_end_for_live");
  expect(readLiveCard(await bot.run(bot.ada, "/bingo live")).words).toEqual(words);
  await bot.settle();
  expect(bot.posts().map(({ text }) => text)).toEqual([
    expect.anything(),
    expect.stringContaining("ended the round"),
    expect.stringContaining("30 minutes"),
  ]);
  expect(readLiveCard(await bot.run(bot.bob, "/bingo live")).words).toHaveLength(9);
});

test("a schedule waits for the talk, and neither deals in its audience nor learns from it", async () => {
  const bot = await startTestBot({ startAt: "2026-03-02T09:00:00Z" });
  const { ada, bob, cy } = bot;
  await bot.useNine();
  await bot.run(ada, "/bingo schedule daily 09:30 UTC");
  const counts = () => bot.sql.selectFrom("channels").select("counts").execute();
  await bot.run(ada, "/bingo live 3h");
  for (const player of [bob, cy]) await bot.run(player, "/bingo");
  await cy.post(bot.channel, "synergy and so on");
  const before = await counts();
  await bot.pass(HOUR);
  await bot.run(ada, "/bingo end");
  expect(await counts()).toEqual(before);
  await bot.pass(MINUTE);
  await bot.settle();
  expect(bot.posts().at(-1).text).toMatch(/regulars are dealt in.*What is said here/);
  expect(await bot.ask(ada, "/bingo status")).toContain("1 player,");
  const [, next] = await bot.sql.selectFrom("rounds").select("rules").orderBy("id").execute();
  expect(JSON.parse(next.rules).forecast.players).not.toBe(3);
});

test("the settings for chat neither apply nor offer a restart", async () => {
  const bot = await inTalk();
  for (const typed of ["set win call", "set own-words always", "words add extra"])
    expect(await bot.ask(bot.ada, `/bingo ${typed}`)).not.toContain("Restart");
  await bot.run(bot.ada, "/bingo end");
  const { rows } = readLiveCard(await bot.run(bot.ada, "/bingo live"));
  await bot.ada.post(bot.channel, rows[0].join(", "));
  expect(readLiveCard(await bot.run(bot.ada, "/bingo")).ticked).toEqual([]);
  expect(await bot.ask(bot.ada, "/bingo rules")).toMatch(/live round.*someone else confirms/s);
});

test("a break in the talk loses no scheduled round, but a pause that outlasts it is reported", async () => {
  const bot = await startTestBot({ startAt: "2026-03-02T09:00:00Z" });
  const { ada } = bot;
  await bot.useNine();
  await bot.run(ada, "/bingo schedule daily 09:30 UTC");
  await bot.run(ada, "/bingo live");
  await bot.run(ada, "/bingo pause");
  await bot.pass(40 * MINUTE);
  await bot.run(ada, "/bingo end");
  await bot.pass(MINUTE);
  await bot.settle();
  expect(bot.posts().at(-1).text).toContain("regulars are dealt in");

  await bot.run(ada, "/bingo end");
  await bot.run(ada, "/bingo live");
  await bot.run(ada, "/bingo pause");
  await bot.pass(24 * HOUR);
  await bot.settle();
  expect(textOf(ada.privateReplies().at(-1))).toContain("still paused");
});

test("words for a talk, and the channel's added terms, are on every card, and the reply says so", async () => {
  const bot = await startTestBot();
  await bot.run(bot.ada, "/bingo words add flux capacitor");
  const reply = await bot.run(bot.ada, "/bingo live 45m with rocket ship, Q3");
  expect(textOf(reply)).toContain(
    "the talk pack, with 1 term that this channel added and your 2 words",
  );
  for (const player of [bot.ada, bot.bob, bot.cy]) {
    const { words } = readLiveCard(await bot.run(player, "/bingo"));
    const own = words.filter((word) => !wordsOf("talk").includes(word)).sort();
    expect(own.join()).toMatch(/^(Q3,)?flux capacitor(,rocket ship)?$/);
    expect(own.length).toBeGreaterThan(1);
  }
  await bot.run(bot.ada, "/bingo end");
  expect(await bot.ask(bot.ada, "/bingo live")).not.toMatch(/Q3|rocket ship/);
  await bot.run(bot.ada, "/bingo end");
  await bot.useNine();
  expect(await bot.ask(bot.ada, "/bingo live")).toContain("come from this channel's list.");
});

test("a talk's result names no next round in the past", async () => {
  const bot = await startTestBot({ startAt: "2026-03-02T09:00:00Z" });
  await bot.run(bot.ada, "/bingo schedule daily 09:30 UTC");
  await bot.run(bot.ada, "/bingo live");
  await bot.pass(45 * MINUTE);
  await bot.run(bot.ada, "/bingo end");
  await bot.settle();
  expect(JSON.stringify(bot.slack.log.calls)).not.toContain("opens 2026-03-02");
});

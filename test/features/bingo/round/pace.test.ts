import { expect, test } from "vitest";
import { PACKS } from "../../../../src/core/bingo/packs.ts";
import { DAY, HOUR } from "../../../../src/core/time.ts";
import { cardsIn, readCard, startTestBot } from "../../../support/test-bot.ts";

const MONDAY = "2027-01-04T08:00:00Z";

async function talkForDays(bot, days, wordsADay, cliches = 0) {
  const phrases = PACKS.cliches.slice(0, cliches).map(({ phrases }) => phrases[0]);
  for (let day = 0; day < days; day += 1) {
    await bot.cy.post(bot.channel, `${"word ".repeat(wordsADay)}${phrases.join(". ")}`);
    bot.moveClock(DAY);
  }
}

test.each([
  [0, 0, 0, 3],
  [3, 40, 1, 3],
  [3, 5_000, 0, 3],
  [3, 500, 20, 4],
  [3, 2_000, 60, 5],
])(
  "after %i days of %i words and %i clichés, auto deals size %i",
  async (days, words, cliches, size) => {
    const bot = await startTestBot({ startAt: MONDAY });
    await talkForDays(bot, days, words, cliches);
    expect((await bot.card(bot.ada)).rows).toHaveLength(size);
  },
);

test("a round's own talk sets the next one's size", async () => {
  const bot = await startTestBot({ startAt: MONDAY });
  bot.slack.faults.always("conversations.history", { error: "missing_scope" });
  await bot.run(bot.ada, "/bingo set win call");
  await bot.card(bot.ada);
  await talkForDays(bot, 2, 2_000, 60);
  await bot.run(bot.ada, "/bingo end");
  expect((await bot.card(bot.ada)).rows).toHaveLength(5);
});

test("a scheduled round learns from what was said since, and deals in whoever set it", async () => {
  const bot = await startTestBot({ startAt: MONDAY });
  await bot.run(bot.ada, "/bingo schedule thu 09:00 UTC");
  await talkForDays(bot, 3, 40);
  await bot.pass(HOUR);
  await bot.settle();
  expect(readCard(cardsIn(bot.ada.dm)[0]).rows).toHaveLength(3);
});

test("a picked card that opens a round sets its size, unless the channel has set one", async () => {
  const bot = await startTestBot();
  const terms = Array.from({ length: 25 }, (_, at) => `term${at}`);
  await bot.run(bot.ada, `/bingo words set ${terms}`);
  expect(await bot.ask(bot.ada, `/bingo card ${terms.slice(1)}`)).toContain("a 5×5 card takes 25");
  await bot.run(bot.ada, `/bingo card ${terms}`);
  expect((await bot.card(bot.bob)).rows).toHaveLength(5);
  await bot.run(bot.ada, "/bingo end");
  await bot.run(bot.ada, "/bingo set size 3");
  expect(await bot.ask(bot.ada, `/bingo card ${terms}`)).toContain("a 3×3 card takes 9");
});

test("a schedule and a round that a clock a year ahead left behind are repaired", async () => {
  const bot = await startTestBot({ startAt: MONDAY });
  await bot.run(bot.ada, "/bingo schedule daily 09:00 UTC");
  await bot.useNine();
  const { rows } = await bot.card(bot.ada);
  const ahead = (column) => (eb) => ({ [column]: eb(column, "+", 365 * DAY) });
  await bot.sql.updateTable("channels").set(ahead("next_run_at")).execute();
  await bot.sql.updateTable("cards").set(ahead("dealt_at")).execute();
  await bot.sql.updateTable("rounds").set(ahead("ends_at")).execute();
  await bot.sql.updateTable("rounds").set(ahead("opened_at")).set({ version: "ahead" }).execute();
  await bot.pass(0);
  expect(await bot.ask(bot.ada, "/bingo status")).toContain("1 player, 7 days left");
  await bot.cy.post(bot.channel, rows[0].join(", "));
  await bot.pass(HOUR);
  await bot.settle();
  expect(bot.wins()).toHaveLength(1);
  expect(await bot.ask(bot.ada, "/bingo status")).toContain("A round is open");
});

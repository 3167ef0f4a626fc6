import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../../src/core/time.ts";
import { startTestBot, textOf } from "../../../support/test-bot.ts";

test.each([
  ["length 45m", "45 minutes"],
  ["length 1.5 hours", "90 minutes"],
  ["length 8H", "8 hours"],
  ["length 1h 30m", "90 minutes"],
])("/bingo set %s gives a round of %s", async (typed, words) => {
  const bot = await startTestBot();
  await bot.run(bot.ada, `/bingo set ${typed}`);
  await bot.card(bot.ada);
  await bot.settle();
  expect(textOf(bot.posts()[0])).toContain(`runs for up to ${words},`);
});

test("a length that cannot be is refused with an example", async () => {
  const bot = await startTestBot();
  for (const typed of ["45", "0m", "31d", "soon"]) {
    expect(await bot.ask(bot.ada, `/bingo set length ${typed}`)).toContain(
      "It takes 1m to 30d, as in /bingo set length 45m",
    );
  }
});

test("the form keeps an unusual length", async () => {
  const bot = await startTestBot();
  await bot.run(bot.ada, "/bingo set length 37m");
  await bot.ada.command(bot.channel, "/bingo settings");
  await expect.poll(() => bot.ada.modal).toBeDefined();
  const saved = await bot.replyTo(bot.ada, () => bot.ada.submit({ win: "call" }));
  expect(textOf(saved)).toBe("Saved: win is now call.");
});

test("a short round opens each morning for its whole length, also when the bot is hours late", async () => {
  const bot = await startTestBot({ startAt: "2027-01-04T08:00:00Z" });
  await bot.useNine({ length: "45m" });
  await bot.run(bot.ada, "/bingo schedule daily 09:00 UTC");
  for (const [day, late] of [0, 20 * MINUTE, 3 * HOUR, 0, HOUR, 0, 0].entries()) {
    await bot.pass(Date.parse("2027-01-04T09:00:00Z") + day * DAY + late - bot.clock());
    expect(await bot.ask(bot.ada, "/bingo status")).toContain("45 minutes left");
    await bot.cy.post(bot.channel, "synergy");
    await bot.settle(100);
    await bot.pass(45 * MINUTE);
    await bot.settle(100);
  }
  expect(bot.posts().filter((post) => textOf(post).includes("closest card.\n"))).toHaveLength(7);
});

test("a short round does not make the channel look quiet", async () => {
  const bot = await startTestBot();
  await bot.cy.post(bot.channel, "word ".repeat(1_200));
  await bot.useNine({ length: "30m" });
  await bot.card(bot.ada);
  await bot.cy.post(bot.channel, "good morning");
  await bot.settle();
  await bot.pass(HOUR);
  const { counts } = await bot.sql.selectFrom("channels").select("counts").executeTakeFirst();
  expect(JSON.parse(counts).pace).toEqual({ words: 1_200, days: 1 });
});

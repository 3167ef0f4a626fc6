import { expect, test } from "vitest";
import { cardsIn, NINE, startTestBot, textOf } from "../support/test-bot.ts";

test("the largest cards, in many channels, stay inside Slack's limits", async () => {
  const bot = await startTestBot({ rateLimits: false });
  const terms = Array.from({ length: 49 }, (_, at) => `${"語".repeat(57)}${100 + at}`);
  const channels = Array.from({ length: 25 }, (_, at) => bot.slack.addChannel(`team-${at}`));
  for (const channel of channels) {
    await bot.run(bot.ada, `/bingo words set ${terms}`, channel);
    await bot.run(bot.ada, "/bingo set size 7", channel);
    await bot.card(bot.ada, channel);
    await bot.cy.post(
      channel,
      (await bot.card(bot.ada, channel)).terms.filter((_, at) => at % 8).join(". "),
    );
  }
  await bot.ada.openHome();
  await bot.settle();
  for (const { id } of channels) expect(textOf(bot.ada.home)).toContain(`<#${id}>`);
});

test("with 200 players the win goes out ahead of the cards, and no rate limit is hit", async () => {
  const bot = await startTestBot();
  const { slack, channel, cy } = bot;
  await bot.useNine();
  const players = Array.from({ length: 200 }, (_, at) => slack.addUser(`player${at}`));
  for (const player of players) await bot.card(player);
  expect(await bot.ask(cy, "/bingo status")).toContain("The closest 25 of 200 players");
  await cy.post(channel, "synergy");
  await bot.pass(2_000);
  await cy.post(channel, NINE.join(", "));

  await expect.poll(() => bot.wins()).toHaveLength(1);
  expect(slack.log.callsTo("chat.update").length).toBeLessThanOrEqual(45);
  await bot.settle(20_000);
  const cards = players.flatMap((player) => cardsIn(player.dm));
  expect(cards.length).toBeGreaterThan(0);
  for (const card of cards)
    expect(textOf(card)).toMatch(/You won this round|over: .* won\. You had a full line too/);
  expect(slack.log.callsTo("chat.update").length).toBeLessThanOrEqual(cards.length + 46);
});

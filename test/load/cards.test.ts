import { expect, test } from "vitest";
import { inTalk } from "../support/in-talk.ts";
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

test("a crowd that taps and claims all at once loses no tap, and takes only three places", async () => {
  const bot = await inTalk(12, { rateLimits: false });
  const { players, cards } = bot;
  const answers = () =>
    bot.slack.log.callsTo("response_url").filter(({ outcome }) => outcome).length;
  async function pressAll(...names) {
    const expected = answers() + names.length * players.length;
    await Promise.all(
      players.flatMap((one) => names.map((name) => one.click(cards.get(one), name))),
    );
    await expect.poll(answers).toBe(expected);
  }
  await pressAll("bingo_tick:0", "bingo_tick:4", "bingo_tick:8");
  const ticks = async () =>
    (await bot.sql.selectFrom("cards").select("by_hand").execute()).map(
      ({ by_hand }) => JSON.parse(by_hand).length,
    );
  await expect.poll(ticks).toEqual(players.map(() => 3));

  await bot.cy.post(bot.channel, NINE.join(", "));
  await pressAll("Bingo!");
  await expect
    .poll(() => players.every((one) => /took|confirmed\./.test(textOf(cards.get(one)))))
    .toBe(true);
  await bot.end();
  expect(bot.result().match(/\w+ place/g)).toEqual(["first place", "second place", "third place"]);
  expect((await bot.scores()).match(/1 win/g)).toHaveLength(3);
});

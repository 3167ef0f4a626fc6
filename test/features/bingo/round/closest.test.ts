import { expect, test } from "vitest";
import { DAY, HOUR } from "../../../../src/core/time.ts";
import { inRound } from "../../../support/in-round.ts";
import { cardsIn, startTestBot, textOf } from "../../../support/test-bot.ts";

async function resultAtTimeUp(bot) {
  await bot.slack.events.settled();
  await bot.pass(HOUR);
  await bot.settle();
  return textOf(bot.posts().at(-1));
}

/** Bob's own words cancel only Ada's squares. */
const bobSays = (bot, terms) => bot.bob.post(bot.channel, terms.join(", "));

test("when time is up the closest card wins, and every view says how", async () => {
  const bot = await inRound({ length: "1h" });
  const [first, missing, last] = bot.rows[1];
  await bobSays(bot, [first, last]);
  await bot.settle();
  const result = await resultAtTimeUp(bot);
  expect(result).toContain(`Time is up. <@${bot.ada.id}> wins with the closest card.\nRow 2:`);
  expect(result).toContain(`Nobody said ${missing}.`);
  expect(result).not.toMatch(/Bingo!|Not counted|by hand/);
  const cardOf = (person) => textOf(cardsIn(person.dm).at(-1));
  expect(cardOf(bot.ada)).toContain("You won this round with the closest card.");
  expect(cardOf(bot.bob)).toContain(`<@${bot.ada.id}> won with the closest card.`);
  expect(await bot.ask(bot.bob, "/bingo scores")).toContain(`<@${bot.ada.id}>: closest 1 time`);
});

test("the result does not claim that nobody said what the winner said", async () => {
  const bot = await inRound({ length: "1h" });
  const [first, missing, last] = bot.rows[1];
  await bobSays(bot, [first, last]);
  await bot.ada.post(bot.channel, missing);
  expect(await resultAtTimeUp(bot)).toContain(`It still needed ${missing}.`);
});

test("a full line that was never called is only the closest", async () => {
  const bot = await inRound({ length: "1h", win: "call" });
  await bobSays(bot, bot.rows[0]);
  expect(await resultAtTimeUp(bot)).toContain("The line was full, but was not called.");
  expect(bot.wins()).toEqual([]);
});

test("a manual cancel neither takes the win from the closest card, nor keeps it off the scores", async () => {
  const bot = await inRound({ length: "1h" });
  const bobs = await bot.card(bot.bob);
  await bobSays(bot, bot.rows[0].slice(0, 1));
  await bot.run(bot.ada, `/bingo cancel ${bot.rows[2][2]}`);
  await bot.run(bot.bob, `/bingo cancel ${bobs.rows[0].slice(0, 2)}`);
  await bot.settle();
  expect(textOf(bot.bob.dm.timeline)).not.toContain("one square away");
  const result = await resultAtTimeUp(bot);
  expect(result).toContain(`<@${bot.ada.id}> wins with the closest card`);
  expect(result).not.toMatch(/Not counted|by hand/);
  expect(await bot.ask(bot.bob, "/bingo scores")).toContain(`<@${bot.ada.id}>: closest 1 time`);
});

test("a closest card that played alone is not scored", async () => {
  const bot = await startTestBot();
  await bot.useNine({ length: "1h" });
  await bot.card(bot.ada);
  await bobSays(bot, ["synergy"]);
  expect(await resultAtTimeUp(bot)).toContain("it was played alone");
});

test.each([
  ["has left", "/bingo leave", "nobody won this round"],
  ["ends the round", "/bingo end", "Nobody had won"],
  ["pauses the round", "/bingo pause", "Buzzword bingo."],
])("a leader who %s wins nothing", async (_, command, lastPost) => {
  const bot = await inRound({ length: "1h" });
  await bobSays(bot, bot.rows[0].slice(0, 2));
  await bot.run(bot.ada, command);
  await resultAtTimeUp(bot);
  await bot.pass(DAY);
  expect(bot.posts().map(textOf).join()).toContain(lastPost);
  expect(await bot.ask(bot.bob, "/bingo scores")).toContain("No wins here");
});

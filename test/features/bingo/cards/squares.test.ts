import { expect, test } from "vitest";
import { examplesOf } from "../../../../src/core/bingo/examples.ts";
import { PACKS } from "../../../../src/core/bingo/packs.ts";
import { createMatcher } from "../../../../src/core/hearing/matcher.ts";
import { cardsIn, startTestBot, textOf } from "../../../support/test-bot.ts";

const cellsOf = ({ blocks }) =>
  blocks
    .find(({ type }) => type === "table")
    .rows.slice(1)
    .flat()
    .map((cell) => cell.elements[0].elements.map(({ text }) => text ?? "").join(""));

test("each family of the pack shows a short phrase that cancels it, and another in the next round", () => {
  const matcher = createMatcher(PACKS.cliches);
  for (const [index, family] of PACKS.cliches.entries()) {
    for (let round = 1; round < 40; round += 1) {
      const [phrase] = examplesOf(family, round);
      expect(phrase.length, phrase).toBeLessThanOrEqual(20);
      expect(phrase).not.toBe(examplesOf(family, round + 1)[0]);
      expect(matcher.hear(phrase).hits, phrase).toContainEqual(
        expect.objectContaining({ term: index }),
      );
    }
  }
});

test("saying the phrase on a square cancels it, and the button shows five until the round is over", async () => {
  const bot = await startTestBot();
  const { ada, cy, channel } = bot;
  const card = await bot.run(ada, "/bingo");
  const [name, phrase] = cellsOf(card)[0].split("\n");
  await cy.post(channel, phrase.slice(1, -1));
  expect((await bot.card(ada)).cancelled).toEqual([name]);

  await bot.run(ada, "/bingo end");
  await ada.click(card, "bingo_squares");
  await expect.poll(() => ada.modal).toBeDefined();
  expect(textOf(ada.modal)).toContain("This round is over");
  expect(textOf(ada.modal)).toMatch(
    new RegExp(`\\n${phrase.slice(1, -1)}(, [^,\\n]+){4} or \\d+ more`),
  );
  expect(textOf(ada.modal).split(/\s+/).length).toBeLessThan(250);
});

test("a nudge in solo play leaves one for the real game", async () => {
  const bot = await startTestBot();
  const { ada, bob, cy, channel } = bot;
  const nudges = () => ada.dm.timeline.filter(({ text }) => text.includes("one square away"));
  await bot.useNine();
  const [row] = (await bot.card(ada)).rows;
  await ada.post(channel, row.slice(1).join(", "));
  await bot.settle();
  await bot.card(bob);
  await bot.settle();
  expect([nudges().length, cardsIn(ada.dm).length]).toEqual([1, 1]);
  await cy.post(channel, row.slice(1).join(", "));
  await bot.settle();
  expect(nudges()).toHaveLength(2);
  expect(nudges()[1].text).toContain("Get a colleague");
});

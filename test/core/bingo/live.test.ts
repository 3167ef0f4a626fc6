import fc from "fast-check";
import { expect, test } from "vitest";
import { flattenFamilies, planTalk } from "../../../src/core/bingo/live-deal.ts";
import { PACKS } from "../../../src/core/bingo/packs.ts";
import { predictCard, squaresOf } from "../../../src/core/bingo/predictions.ts";
import { DEFAULT_SETTINGS } from "../../../src/core/bingo/rules.ts";
import { createMatcher } from "../../../src/core/hearing/matcher.ts";

test.each([
  ["29m", 140, 3],
  ["30m", 140, 4],
  ["12h", 140, 4],
  ["2h", 15, 3],
])("a talk of %s with %i terms has size %i", (length, terms, size) => {
  const list = PACKS.corporate.slice(0, terms);
  expect(planTalk(DEFAULT_SETTINGS, list, length).rules.size).toBe(size);
});

test("saying what a flattened square shows cancels it", () => {
  const terms = flattenFamilies(PACKS.cliches);
  const matcher = createMatcher(terms);
  const unheard = terms.filter(
    ({ text }, at) => !matcher.hear(text).hits.some(({ term }) => term === at),
  );
  expect([terms.length, unheard]).toEqual([PACKS.cliches.length, []]);
});

test("predictions come first, and no card holds a word twice", () => {
  const list = PACKS.corporate.slice(0, 12);
  const words = [...list.map(({ text }) => text), "zebra", "okapi", "moon shot"];
  const deals = fc.shuffledSubarray([...list.keys()], { minLength: 9, maxLength: 9 });
  fc.assert(
    fc.property(deals, fc.shuffledSubarray(words, { maxLength: 9 }), (dealt, typed) => {
      const card = predictCard(list, dealt, typed);
      const shown = squaresOf(card, list).map(({ text }) => text);
      expect(shown.slice(0, typed.length)).toEqual(typed);
      expect([new Set(shown).size, new Set(card.terms).size]).toEqual([9, 9]);
    }),
  );
});

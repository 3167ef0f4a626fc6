import fc from "fast-check";
import { expect, test } from "vitest";
import { termKey } from "../../../src/core/hearing/term-key.ts";

test.each([
  ["Deep Dive", "deep-dive"],
  [" deep   dive! ", "DEEP DIVE"],
  ["KPI", "kpi"],
  ["let’s sync", "lets sync"],
  ["Stratégie", "strategie"],
  ["R&D", "r & d"],
  ["ＩＴ", "IT"],
  ["ｼﾅｼﾞｰ", "シナジー"],
])("%j and %j are one term", (one, other) => {
  expect(termKey(one)).toBe(termKey(other));
});

test.each([
  ["IT", "it"],
  ["C++", "C"],
  ["C++", "C#"],
  [".NET", "net"],
  ["110%", "110"],
  ["two cents", "2 cents"],
  ["we'll", "well"],
  ["año", "ano"],
  ["synergy", "synergies"],
])("%j and %j are two terms", (one, other) => {
  expect(termKey(one)).not.toBe(termKey(other));
});

test.each(["", "  ", "?!", "++", "🚀", ":rocket:", "https://t.test/a", "a@t.test", "\u200b"])(
  "%j could never be heard",
  (text) => {
    expect(termKey(text)).toBe("");
  },
);

test("the shortcut for plain words gives the key that reading them gives", () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z]{1,4}( [a-z]{1,4}){0,3}$/), (words) => {
      expect(termKey(words)).toBe(termKey(` ${words}`));
    }),
  );
});

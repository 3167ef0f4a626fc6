import fc from "fast-check";
import { expect, test } from "vitest";
import { differingPositions, pattern } from "../../../src/core/blooper/pattern.ts";

test.each([
  ["AC Melon", "_C M_l_n"],
  ["slipstack", "sl_pst_ck"],
  ["Wander Women", "W_nd_r W_m_n"],
  ["", ""],
  [" yY é_İ 🎡 AEIOU ", " yY é_İ 🎡 _____ "],
])("the pattern of %j is %j", (text, expected) => {
  expect(pattern(text)).toBe(expected);
});

test("replaces the ten vowels and nothing else", () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.string({ unit: "binary" })), (text) => {
      expect(pattern(text)).toBe(text.replace(/[aeiouAEIOU]/g, "_"));
    }),
  );
});

test("keeps the characters of a long text whole", () => {
  expect(pattern("a🎡".repeat(100_000))).toBe("_🎡".repeat(100_000));
});

test("refuses what is not a string", () => {
  expect(() => pattern(42)).toThrow("pattern takes a string, not number");
});

test.each([
  [
    ["AC Melon", "AC Milan"],
    [4, 6],
  ],
  [
    ["Winder Woman", "Wander Women", "Wonder Woman"],
    [1, 10],
  ],
  [
    ["🎡 a_", "🎡 Ae"],
    [3, 4],
  ],
  [["ba", "banana", "banane"], [5]],
  [["alone"], []],
  [[], []],
])("%j differ at %j", (sentences, positions) => {
  expect(differingPositions(sentences)).toEqual(positions);
});

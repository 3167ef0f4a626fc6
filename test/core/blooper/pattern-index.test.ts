import fc from "fast-check";
import { expect, test } from "vitest";
import { PatternIndex } from "../../../src/core/blooper/pattern-index.ts";
import { crowdedText, filters, obviousBloopers } from "./model.ts";

const spellOut = (index, groups) =>
  [...groups].map((group) => [index.patternOf(group), [...index.sentencesOf(group)]]);
const modelled = (text, filter) =>
  [...obviousBloopers(text, filter)].map(([key, sentences]) => [key, [...sentences]]);

test("agrees with the obvious solution, order included", () => {
  fc.assert(
    fc.property(crowdedText, filters, (text, filter) => {
      const index = new PatternIndex(text);
      const expected = modelled(text, filter);
      expect(spellOut(index, index.groups(filter))).toEqual(expected);
      expected.sort(([, a], [, b]) => b.length - a.length);
      expect(spellOut(index, index.largestGroups(filter))).toEqual(expected);
    }),
    { numRuns: 500 },
  );
});

test("counts repeats as lines, but not as sentences", () => {
  const index = new PatternIndex("bat\n\n bat\nbit\nbit\nowl");
  expect([index.lineCount, index.patternCount, index.sizeOf(0)]).toEqual([5, 2, 2]);
});

test("stays exact among so many lines that 32-bit hashes collide", () => {
  // About ten pairs of 300,000 scattered lines share a hash, whatever the hash is.
  const scatter = (n) => (Math.imul(n, 0x2545f491) >>> 0).toString(10).padStart(10, "0");
  const numbers = Array.from({ length: 300_000 }, (_, n) => scatter(n));
  expect(new PatternIndex(numbers.join("\n")).patternCount).toBe(300_000);

  const vowelsOnly = numbers.join("\n").replace(/\d/g, (digit) => "aeiouAEIOU"[digit]);
  expect(new PatternIndex(vowelsOnly).sizeOf(0)).toBe(300_000);
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { IGNORABLE } from "../../../src/core/blooper/ignore.ts";
import { PatternIndex } from "../../../src/core/blooper/pattern-index.ts";
import { crowdedText, filters, obviousBloopers } from "./model.ts";

const spellOut = (index, groups) =>
  [...groups].map((group) => [index.patternOf(group), index.textsOf(group)]);
const modelled = (text, filter) =>
  [...obviousBloopers(text, filter)].map(([key, sentences]) => [key, [...sentences]]);

test("agrees with the obvious solution, order included", () => {
  fc.assert(
    fc.property(crowdedText, filters, (text, filter) => {
      const index = new PatternIndex(text);
      const expected = modelled(text, filter);
      expect(spellOut(index, index.groups(filter))).toEqual(expected);
      expected.sort(([, a], [, b]) => b.length - a.length);
      expect(spellOut(index, index.groups({ ...filter, sort: "largest" }))).toEqual(expected);
      const longest = modelled(text, filter).sort(([a], [b]) => [...b].length - [...a].length);
      expect(spellOut(index, index.groups({ ...filter, sort: "longest" }))).toEqual(longest);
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

test.each([
  [["case"], "b_g c_t", "Big Cat", "bag cut"],
  [["case"], "str_ss_", "STRASSE", "Straße"],
  [["case"], "_z", "İZ", "az"],
  [["accents"], "c_f_", "café", "cafe\u0300", "cøfa"],
  [["punctuation"], "_ts _ c_t", "it’s a cat!", "“its a cut”", "... it's a cot"],
  [["spaces"], "b_gc_t", "big cat", "bagcut", "b ig\t\xa0cot"],
  [IGNORABLE, "r_cknr_ll", "Rock 'n' Roll", "röck-n-roll"],
])("ignoring %j gives the one pattern %s", (ignore, key, ...lines) => {
  const index = new PatternIndex(lines.join("\n"), ignore);
  expect(index.patternCount).toBe(1);
  expect([index.patternOf(0), index.sizeOf(0)]).toEqual([key, lines.length]);
  expect(new PatternIndex(lines.join("\n")).patternCount).toBeGreaterThan(1);
});

test("ignoring accents leaves the letters of other scripts apart", () => {
  expect(new PatternIndex("かき\nがき\nकल\nकुल", ["accents"]).patternCount).toBe(4);
});

test("a long text keeps its lines in step, and a line of ignored characters is blank", () => {
  const lines = Array.from({ length: 9000 }, (_, n) => [`ß, ${n}!`, "---", `SS${n}`]);
  const index = new PatternIndex(lines.flat().join("\r\n"), IGNORABLE);
  const expected = lines.map(([first, , last], n) => [`ss${n}`, [first, last]]);
  expect(spellOut(index, index.groups({}))).toEqual(expected);
});

test.each([
  ["bog cot", [], ["big cat", "bag cut"]],
  [" b_g\xa0c_t ", [], ["big cat", "bag cut"]],
  ["B_g c_t?", IGNORABLE, ["big cat", "bag cut", "Big-Cat"]],
  ["big", [], []],
])("like=%j ignoring %j finds what fits", (like, ignore, expected) => {
  const index = new PatternIndex("owl\nbig cat\nbag cut\nBig-Cat", ignore);
  expect([...index.groups({ like })].flatMap((group) => index.textsOf(group))).toEqual(expected);
});

import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { BROUGHTON } from "../../../src/core/buzz/broughton.ts";
import { buzzphrase1, buzzphrase2 } from "../../../src/core/buzz/phrase.ts";
import { SHAKESPEARE } from "../../../src/core/buzz/shakespeare.ts";
import { seededRandom } from "../../../src/core/random.ts";

/** The dice that land on each word of `phrase` in turn. */
function diceFor(lists, phrase) {
  const rolls = phrase
    .split(" ")
    .map((word, at) => (lists[at].indexOf(word) + 0.5) / lists[at].length);
  return () => rolls.shift();
}

describe("the exercise's worked examples", () => {
  test.each([
    ["compatible monitored capability", BROUGHTON],
    ["Thou wayward doghearted jolthead", SHAKESPEARE],
  ])("buzzphrase1 makes %s", (phrase, lists) => {
    expect(buzzphrase1(lists, diceFor(lists, phrase))).toBe(phrase);
  });

  test.each([
    ["optional logistical time-phase", BROUGHTON],
    ["Thou fobbing half-faced flap-dragon", SHAKESPEARE],
  ])("buzzphrase2 makes %s", (phrase, lists) => {
    const random = vi.spyOn(Math, "random").mockImplementation(diceFor(lists, phrase));
    const made = buzzphrase2(...lists);
    random.mockRestore();
    expect(made).toBe(phrase);
  });

  test("the tables are whole", () => {
    expect(BROUGHTON.map((words) => new Set(words).size)).toEqual([10, 10, 10]);
    expect(SHAKESPEARE.map((words) => new Set(words).size)).toEqual([1, 50, 50, 50]);
  });
});

test("a phrase is one word of each list, in order", () => {
  const list = fc.array(fc.stringMatching(/^[^ ]+$/), { minLength: 1 });
  fc.assert(
    fc.property(fc.array(list, { minLength: 1 }), fc.string(), (lists, seed) => {
      const words = buzzphrase1(lists, seededRandom(seed)).split(" ");
      expect(words).toHaveLength(lists.length);
      for (const [at, word] of words.entries()) expect(lists[at]).toContain(word);
    }),
  );
});

test("evenly spread dice give every word of a list the same share", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 50 }), (size) => {
      const words = Array.from({ length: size }, (_, at) => `word${at}`);
      const rolls = Array.from({ length: size * 3 }, (_, at) => (at + 0.5) / (size * 3));
      expect(rolls.map((roll) => buzzphrase1([words], () => roll))).toEqual(
        words.flatMap((word) => [word, word, word]),
      );
    }),
  );
});

test("all 1,000 of Broughton's phrases are equally likely", () => {
  const random = seededRandom("uniform");
  const counts = new Map();
  for (let draw = 0; draw < 50_000; draw++) {
    const phrase = buzzphrase1(BROUGHTON, random);
    counts.set(phrase, (counts.get(phrase) ?? 0) + 1);
  }
  const chiSquared = [...counts.values()].reduce((sum, count) => sum + (count - 50) ** 2 / 50, 0);
  expect(counts.size).toBe(1000);
  // The 99.9th percentile at 999 degrees of freedom.
  expect(chiSquared).toBeLessThan(1143);
});

test.each([
  ["no argument", () => buzzphrase1(), /array of word lists/],
  ["no lists", () => buzzphrase1([]), /at least one word list/],
  ["no lists as arguments", () => buzzphrase2(), /at least one word list/],
  ["an empty list", () => buzzphrase2(["a"], []), /word list 2 is empty/],
  ["a string for a list", () => buzzphrase1(["total"]), /word list 1 is not an array of strings/],
  ["a number for a word", () => buzzphrase2(["a", 1]), /word list 1 is not an array of strings/],
  ["a hole for a word", () => buzzphrase2(new Array(2)), /word list 1 is not an array of strings/],
  ["nested lists for buzzphrase2", () => buzzphrase2([["a"]]), /buzzphrase2\(list1, list2\)/],
  ["spread lists for buzzphrase1", () => buzzphrase1(["a"], ["b"]), /buzzphrase1\(\[list1/],
  ["a seed for random", () => buzzphrase1([["a"]], "seed"), /random must be a function/],
  ["a random of 1", () => buzzphrase1([["a"]], () => 1), /from 0 to below 1/],
])("%s is a clear error", (_, call, message) => {
  expect(call).toThrow(message);
});

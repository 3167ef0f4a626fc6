import fc from "fast-check";
import { expect, test } from "vitest";
import {
  addEvidence,
  type Counts,
  fillFromHistory,
  lacksCounts,
  NO_COUNTS,
  talliesOf,
  timesHeard,
  wordsPerDay,
  workingDays,
} from "../../../src/core/bingo/counts.ts";
import { LIMITS } from "../../../src/core/limits.ts";
import { plainTerms } from "../replay/made-up-chat.ts";

const synergy = { text: "synergy" };
const deepDive = { text: "deep dive" };

const evidence = (words: number, ...heard: number[]) => ({
  messages: words / 10,
  words,
  heard: new Map(heard.entries()),
});
const stored = (counts: Counts): Counts => JSON.parse(JSON.stringify(counts));

test("evidence adds up by term, wherever it stands in the list and however it is written", () => {
  const first = addEvidence(NO_COUNTS, [synergy, deepDive], evidence(100, 1, 3));
  const second = addEvidence(first, [{ text: "Deep-Dive" }, synergy], evidence(100, 4, 0));
  expect(timesHeard(second, [synergy, deepDive])).toEqual([1, 7]);
});

test("old evidence halves every 20,000 words, but a term once heard never shows as unheard", () => {
  const counts = addEvidence(NO_COUNTS, [synergy], evidence(100, 40));
  expect(timesHeard(addEvidence(counts, [synergy], evidence(20_000)), [synergy])).toEqual([20]);
  expect(timesHeard(addEvidence(counts, [synergy], evidence(900_000)), [synergy])).toEqual([1]);
  expect(timesHeard(counts, [deepDive])).toEqual([null]);
});

test("a term is charged only for the talk in which it was listened for", () => {
  const first = addEvidence(NO_COUNTS, [synergy], evidence(100, 2));
  const second = addEvidence(first, [deepDive], evidence(500, 1));
  expect(talliesOf(second, [synergy, deepDive])).toEqual([
    { heard: 2, words: 100 },
    { heard: 1, words: 500 },
  ]);
});

test("priming reaches only the terms that were never listened for", () => {
  const before = fillFromHistory(NO_COUNTS, [synergy], evidence(100, 2));
  expect(lacksCounts(before, [synergy, deepDive])).toBe(true);
  const after = fillFromHistory(before, [synergy, deepDive], evidence(300, 9, 5));
  expect(timesHeard(after, [synergy, deepDive])).toEqual([2, 5]);
  expect(after.words).toBe(100);
  expect(lacksCounts(after, [synergy, deepDive])).toBe(false);
});

test("an empty history is not read twice", () => {
  expect(lacksCounts(NO_COUNTS, [synergy])).toBe(true);
  expect(lacksCounts(stored(fillFromHistory(NO_COUNTS, [synergy], evidence(0))), [synergy])).toBe(
    false,
  );
});

test.each(["__proto__", "constructor", "toString"])("%s is a term like any other", (text) => {
  expect(lacksCounts(NO_COUNTS, [{ text }])).toBe(true);
  expect(
    timesHeard(stored(addEvidence(NO_COUNTS, [{ text }], evidence(10, 3))), [{ text }]),
  ).toEqual([3]);
});

test("only the latest lists are remembered", () => {
  const terms = plainTerms(3 * LIMITS.termsPerList);
  const lists = [0, 1, 2].map((list) => terms.filter((_, index) => index % 3 === list));
  const counts = lists.reduce((old, list) => addEvidence(old, list, evidence(10)), NO_COUNTS);
  expect(lists.map((list) => lacksCounts(counts, list))).toEqual([true, false, false]);
});

test("counts come back from JSON unchanged", () => {
  const round = fc.tuple(fc.subarray(plainTerms(5)), fc.nat(1e8), fc.nat(1000));
  fc.assert(
    fc.property(fc.array(round), (rounds) => {
      const counts = rounds.reduce(
        (old, [terms, words, heard]) => addEvidence(old, terms, evidence(words, heard)),
        NO_COUNTS,
      );
      expect(stored(counts)).toEqual(counts);
    }),
  );
});

test.each([
  ["nothing", [], 0],
  ["one stand-up", ["06T09", "06T10"], 1],
  ["Monday to Wednesday, in any order", ["08T09", "06T09"], 3],
  ["Friday to Monday", ["10T09", "11T09", "13T09"], 2],
  ["a long silence, which counts as a week", ["06T09", "31T09"], 6],
])("working days of %s", (_, times, days) => {
  expect(workingDays(times.map((time) => Date.parse(`2025-01-${time}:00Z`)))).toBe(days);
});

test("the pace is unknown until evidence has days, and then follows the latest rounds", () => {
  const talk = (words: number, days?: number) => ({
    messages: 9,
    words,
    heard: new Map(),
    ...(days && { days }),
  });
  const old = addEvidence(NO_COUNTS, [], talk(9000));
  expect(wordsPerDay(old)).toBeUndefined();
  const filled = fillFromHistory(old, [], talk(1000, 10));
  expect(wordsPerDay(filled)).toBe(100);
  expect(wordsPerDay(addEvidence(filled, [], talk(4000, 10)))).toBe(300);
});

test("a family is counted afresh when its phrases change", () => {
  const family = { text: "Later", phrases: ["circle back"] };
  const counts = fillFromHistory(NO_COUNTS, [family], { messages: 1, words: 9, heard: new Map() });
  expect(lacksCounts(counts, [family])).toBe(false);
  expect(lacksCounts(counts, [{ ...family, phrases: ["circle back", "park it"] }])).toBe(true);
});

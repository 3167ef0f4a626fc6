import { expect, test } from "vitest";
import { findOverlaps, joinNames, termsMeant } from "../../../src/core/bingo/term-lookup.ts";
import {
  addTerms,
  compareLists,
  removeTerms,
  termFinder,
} from "../../../src/core/bingo/word-list.ts";

const waiting = { text: "Waiting, still", phrases: ["awaiting", "[blocked] on", "yes, but"] };
const LIST = [{ text: "win-win" }, { text: "leverage", spellings: ["gearing"] }, waiting];

test("a new spelling keeps a pack term's tag and estimate", () => {
  const list = [{ text: "sync", kind: "everyday", perMillion: 9 }];
  expect(addTerms(list, [{ text: "synch", spellings: ["Sync"] }]).terms).toEqual([
    { ...list[0], spellings: ["synch"] },
  ]);
});

test("an acronym is found in lower case, unless the word itself is listed", () => {
  expect(termFinder([{ text: "IT" }])("it")).toBe(0);
  expect(termFinder([{ text: "IT" }, { text: "it" }])("it")).toBe(1);
});

test("a family replaces what has its name, and a term never changes a family", () => {
  const family = { text: "Leverage", phrases: ["use"] };
  expect(addTerms(LIST, [family]).terms).toEqual(LIST.with(1, family));
  expect(addTerms(LIST, [{ ...waiting }])).toMatchObject({ added: [], known: [waiting] });
  expect(addTerms(LIST, [{ text: "waiting, still", spellings: ["x1"] }]).terms).toEqual(LIST);
});

test("a list holds 20,000 phrases", () => {
  const phrases = Array.from({ length: 200 }, (_, at) => `w${at}`);
  const full = Array.from({ length: 100 }, (_, at) => ({ text: `f${at}`, phrases }));
  expect(addTerms([], full).ok).toBe(true);
  expect(addTerms(full, [waiting]).reason).toBe("too-many-phrases");
});

test("removing takes a term by any spelling, and a phrase out of its family", () => {
  const { terms, unknown } = removeTerms(LIST, ["Gearing", "blocked on", "moat"]);
  const after = { ...waiting, phrases: ["awaiting", "yes, but"] };
  expect(unknown).toEqual(["moat"]);
  expect(compareLists(LIST, terms)).toEqual({
    added: [],
    removed: [LIST[1]],
    changed: [after],
  });
  expect(removeTerms([after], after.phrases).terms).toEqual([]);
});

test("a name or phrase with a comma needs no quotes", () => {
  expect(joinNames(LIST, ["moat", "waiting", "still", "yes", "but", "yes"])).toEqual([
    "moat",
    "waiting, still",
    "yes, but",
    "yes",
  ]);
});

test.each([
  ["win-wins", [0]],
  ["WAITING, STILL", [2]],
  ["blocked on legal", [2]],
  ["blocking on", []],
  ["moat", []],
])("%j means the terms %j", (typed, expected) => {
  expect(termsMeant(LIST)(typed)).toEqual(expected);
});

test("a new term that cancels another is pointed out, once", () => {
  const added = [{ text: "leveraging" }, { text: "awaiting" }, { text: "moat" }];
  expect(findOverlaps([...LIST, ...added], [LIST[1], ...added])).toEqual([
    { phrase: "leveraging", other: "leverage" },
    { phrase: "awaiting", other: waiting.text },
  ]);
});

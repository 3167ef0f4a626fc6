import { expect, test, vi } from "vitest";
import {
  findOverlaps,
  joinNames,
  squaresMeant,
  termsMeant,
} from "../../../src/core/bingo/term-lookup.ts";
import {
  addTerms,
  compareLists,
  removeTerms,
  termFinder,
} from "../../../src/core/bingo/word-list.ts";
import { createMatcher } from "../../../src/core/hearing/matcher.ts";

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

test("a new term that cancels another is pointed out, once", async () => {
  const added = [{ text: "leveraging" }, { text: "awaiting" }, { text: "moat" }];
  expect(await findOverlaps([...LIST, ...added], [LIST[1], ...added], createMatcher)).toEqual([
    { phrase: "leveraging", other: "leverage" },
    { phrase: "awaiting", other: waiting.text },
  ]);
});

const MANY_ENTRIES = Array.from({ length: 8_000 }, (_, at) => `x${at}`);

test("a phrase is removed whatever its case, also among thousands of unknown names", () => {
  const list = [...LIST, { text: "Help", phrases: ["ask IT", "stuck"] }];
  const { terms, unknown } = removeTerms(
    list,
    joinNames(list, [...MANY_ENTRIES, "ask it", "Yes", "but"]),
  );
  expect(unknown).toEqual(MANY_ENTRIES);
  expect(terms.slice(2).map(({ phrases }) => phrases)).toEqual([
    ["awaiting", "[blocked] on"],
    ["stuck"],
  ]);
});

test("a cancel of more entries than squares is refused at the first that fails", () => {
  const entries = ["win-win", "waiting", "still", "gearing", ...MANY_ENTRIES];
  expect(squaresMeant(LIST, [false, false, false], entries)).toEqual({
    ok: false,
    reason: "not-on-card",
    word: "x0",
  });
});

test("an entry is heard once, however often it is asked about", () => {
  const matcher = createMatcher(LIST);
  const hear = vi.spyOn(matcher, "hear");
  const meant = termsMeant(LIST, matcher);
  expect([meant("still awaiting"), meant("still awaiting")]).toEqual([[2], [2]]);
  expect(hear).toHaveBeenCalledOnce();
});

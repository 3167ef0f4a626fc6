import fc from "fast-check";
import { expect, test } from "vitest";
import { spellingsOf } from "../../../src/core/bingo/term.ts";
import {
  addTerms,
  parseTerms,
  removeTerms,
  termFinder,
} from "../../../src/core/bingo/word-list.ts";
import { termKey } from "../../../src/core/hearing/term-key.ts";

const written = (terms) => terms.map((term) => spellingsOf(term).join("="));

test.each([
  ["a1, b1;c1\r\nd1\n\n", ["a1", "b1", "c1", "d1"]],
  [
    "- one\n* two\n• three\n1. four\n2) five\n(3) six\n4.seven",
    ["one", "two", "three", "four", "five", "six", "seven"],
  ],
  ['"one", ‘two’, “three”, 1. «four», let\'s sync', ["one", "two", "three", "four", "let's sync"]],
  [
    "10x, 24/7, 2.0, 360 review, .NET, -1 errors",
    ["10x", "24/7", "2.0", "360 review", ".NET", "-1 errors"],
  ],
  ["Deep Dive, deep-dive,  deep   dive ", ["Deep Dive"]],
  ["k8s = kubernetes = kube, Kubernetes", ["k8s=kubernetes=kube"]],
  ["k8s, kubernetes, k8s = kubernetes", ["k8s=kubernetes"]],
  ["C, C++, C#, IT, it", ["C", "C++", "C#", "IT", "it"]],
  ["シナジー、協力，戦略", ["シナジー", "協力", "戦略"]],
])("%j reads as %j", (text, expected) => {
  expect(written(parseTerms(text).terms)).toEqual(expected);
});

test.each([
  [" , ", "no-terms"],
  ["fine, =", "unhearable"],
  ["x".repeat(61), "term-too-long"],
  [`short = ${"x".repeat(61)}`, "term-too-long"],
  [[..."abcdefghijk"].map((letter) => `${letter}1`).join("="), "too-many-spellings"],
])("%j is refused as %s", (text, reason) => {
  expect(parseTerms(text)).toMatchObject({ ok: false, reason });
});

test("sixty characters are counted as people count them", () => {
  expect(parseTerms("𠮷".repeat(60)).ok).toBe(true);
});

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

test("any text gives a refusal, or terms that share no spelling and that adding again leaves alone", () => {
  const unit = fc.oneof(
    fc.constantFrom("ab", "AB", "c", ",", "=", " ", "-", '"', "\n", "1. "),
    fc.string({ unit: "binary", maxLength: 1 }),
  );
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30, size: "max" }), (text) => {
      const { ok, terms } = parseTerms(text);
      if (!ok) return;
      const keys = terms.flatMap(spellingsOf).map(termKey);
      expect(new Set(keys).size).toBe(keys.length);
      expect(keys).not.toContain("");
      expect(addTerms(terms, terms)).toMatchObject({ terms, added: [] });
      expect(removeTerms(terms, terms).terms).toEqual([]);
    }),
    { numRuns: 500 },
  );
});

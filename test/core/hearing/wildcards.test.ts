import fc from "fast-check";
import { expect, test } from "vitest";
import { createMatcher } from "../../../src/core/hearing/matcher.ts";
import { termKey } from "../../../src/core/hearing/term-key.ts";
import { hasIgnoredStar } from "../../../src/core/hearing/term-words.ts";
import { hears } from "./labelled.ts";

test.each([
  ["synerg*", "so Synergistic!", true],
  ["synerg*", "synerg", true],
  ["synerg*", "asynergy", false],
  ["synerg*", "synergy_job and synergy.pdf", false],
  ["synerg", "synergistic", false],
  ["*synerg*", "synergistic", false],
  ["syn*", "synergy", false],
  ["WORK*", "the workstream", true],
  ["deep div*", "two deep-divers", true],
  ["deep div*", "deepwater divers", false],
  ["innov*", "l'innovation", true],
  ["Lösu*", "zwei Lösungen", true],
  ["größ*", "GRÖSSERE Pläne", true],
  ["синерг*", "без синергии", true],
  ["συνέργ*", "των συνεργειών", true],
  ["시너지*", "시너지효과가", true],
  ["तालमे*", "तालमेल", true],
  ["コンサル*", "コンサルティング", true],
])("%j in %j: %s", (term, text, heard) => {
  expect(hears(term, text)).toBe(heard);
});

test("a spelling and a family's phrase may end in a star, and a hit points to it", () => {
  const { hits } = createMatcher([
    { text: "k8s", spellings: ["kube*"] },
    { text: "Togetherness", phrases: ["teamwork", "synerg*"] },
  ]).hear("kubectl is synergistic");
  expect(hits).toEqual([
    { term: 0, phrase: 1, position: 0 },
    { term: 1, phrase: 1, position: 2 },
  ]);
});

test("a star is part of a term's key only where it has an effect", () => {
  expect(["synerg", "Synerg*", "*synerg*", "syn*"].map(termKey)).toEqual([
    "synerg",
    "synerg*",
    "synerg",
    "syn",
  ]);
  const spellings = ["syn*", "été*", "web3*", "sync*", "*so*", "syn"];
  expect(spellings.filter(hasIgnoredStar)).toEqual(["syn*", "été*", "web3*"]);
});

test("every stem of a word hears it", () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[a-zäöñßéяй]{4,12}$/), (word) => {
      const stems = [...word].map((_, at) => ({ text: `${word.slice(0, at + 1)}*` })).slice(3);
      expect(createMatcher(stems).hear(`the ${word}.`).hits).toHaveLength(stems.length);
    }),
  );
});

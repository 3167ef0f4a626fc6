import { describe, expect, test } from "vitest";
import { parseTerms } from "../../../src/core/bingo/list-parser.ts";
import { PACK_NAMES, PACKS } from "../../../src/core/bingo/packs.ts";
import { spellingsOf } from "../../../src/core/bingo/term.ts";
import { createMatcher } from "../../../src/core/hearing/matcher.ts";
import { displayPhrase, phrasesOf } from "../../../src/core/hearing/phrases.ts";
import { termKey } from "../../../src/core/hearing/term-key.ts";

test.each([
  ["standup", 250],
  ["corporate", 100],
  ["tech", 100],
] as const)("%s has at least %i terms, each with a kind and an estimate", (name, least) => {
  expect(PACKS[name].length).toBeGreaterThanOrEqual(least);
  expect(PACKS[name].filter(({ kind, perMillion }) => !kind || !perMillion)).toEqual([]);
});

test("broughton is the table's thirty words", () => {
  expect(PACKS.broughton).toHaveLength(30);
  expect(PACKS.broughton).toContainEqual({ text: "logistical", kind: "buzzword" });
});

describe.each(PACK_NAMES.filter((name) => name !== "cliches"))("%s", (name) => {
  const terms = PACKS[name];
  const matcher = createMatcher(terms);

  test("could have been typed in, and has no term twice", () => {
    const typed = terms.map((term) => spellingsOf(term).join(" = ")).join("\n");
    expect(parseTerms(typed)).toMatchObject({
      ok: true,
      terms: terms.map(({ text, spellings }) => ({ text, ...(spellings && { spellings }) })),
    });
  });

  test("every spelling is heard as its own term, and as no other of the same length", () => {
    const lengthOf = (text: string) => termKey(text).split(" ").length;
    for (const term of terms) {
      for (const spelling of spellingsOf(term)) {
        const heard = matcher
          .hear(spelling)
          .hits.flatMap((hit) => terms[hit.term] ?? [])
          .filter((other) => other === term || lengthOf(other.text) >= lengthOf(spelling));
        expect.soft(heard, spelling).toEqual([term]);
      }
    }
  });

  test("calling bingo cancels nothing", () => {
    expect(matcher.hear("Bingo!").hits).toEqual([]);
  });
});

describe("cliches", () => {
  const families = PACKS.cliches;
  const matcher = createMatcher(families);
  const namesIn = (text: string) => matcher.hear(text).hits.map(({ term }) => families[term]?.text);

  test("has at least 50 families and 1,200 phrases, none of them twice", () => {
    const keys = families.flatMap(phrasesOf).map(termKey);
    expect(families.length).toBeGreaterThanOrEqual(50);
    expect(keys.length).toBeGreaterThanOrEqual(1200);
    expect(keys.filter((key, at) => keys.indexOf(key) !== at)).toEqual([]);
  });

  test("has names that fit a phone and can be typed in a list", () => {
    expect(families.filter(({ text }) => !/^[^,:;=]{1,24}$/.test(text))).toEqual([]);
  });

  test("has no name that cancels a square", () => {
    expect(families.flatMap(({ text }) => namesIn(text))).toEqual([]);
  });

  test("hears each phrase as its own family alone", () => {
    for (const family of families) {
      for (const phrase of phrasesOf(family)) {
        expect.soft(namesIn(displayPhrase(phrase)), phrase).toEqual([family.text]);
      }
    }
  });

  test.each([
    "Bingo!",
    "Yesterday: wrote tests\nToday: more tests\nBlockers: none",
    "*In progress:*\n- the form\n*Next steps:*\n- the page\nNo blockers",
    "Please read the landing page",
    "The files sync every hour, and the text should align left",
    "I worked on tracking the network bandwidth",
    "Off sick today, sorry for my English",
  ])("hears nothing in %j", (text) => {
    expect(namesIn(text)).toEqual([]);
  });
});

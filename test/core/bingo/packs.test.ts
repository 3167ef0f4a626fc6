import { describe, expect, test } from "vitest";
import { PACK_NAMES, PACKS } from "../../../src/core/bingo/packs.ts";
import { spellingsOf } from "../../../src/core/bingo/term.ts";
import { parseTerms } from "../../../src/core/bingo/word-list.ts";
import { createMatcher } from "../../../src/core/hearing/matcher.ts";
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

describe.each(PACK_NAMES)("%s", (name) => {
  const terms = PACKS[name];
  const matcher = createMatcher(terms.map(spellingsOf));

  test("could have been typed in, and has no term twice", () => {
    const typed = terms.map((term) => spellingsOf(term).join(" = ")).join("\n");
    expect(parseTerms(typed)).toEqual({
      ok: true,
      terms: terms.map(({ text, spellings }) => ({ text, spellings })),
    });
  });

  test("every spelling is heard as its own term, and as no other of the same length", () => {
    const lengthOf = (text: string) => termKey(text).split(" ").length;
    for (const term of terms) {
      for (const spelling of spellingsOf(term)) {
        const heard = matcher
          .hear(spelling)
          .terms.flatMap((index) => terms[index] ?? [])
          .filter((other) => other === term || lengthOf(other.text) >= lengthOf(spelling));
        expect.soft(heard, spelling).toEqual([term]);
      }
    }
  });

  test("calling bingo cancels nothing", () => {
    expect(matcher.hear("Bingo!").terms).toEqual([]);
  });
});

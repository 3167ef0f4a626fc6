import { describe, expect, test } from "vitest";
import { CORPORATE } from "../../../src/core/buzz/corporate-sentences.ts";
import { INFLECTIONS } from "../../../src/core/buzz/english.ts";
import { composeSentence, SLOT } from "../../../src/core/buzz/grammar.ts";
import { BUZZ_LIMITS } from "../../../src/core/buzz/names.ts";
import { STANDUP } from "../../../src/core/buzz/standup-sentences.ts";
import { seededRandom } from "../../../src/core/random.ts";

function compose(grammar, count) {
  const random = seededRandom("grammar");
  return Array.from({ length: count }, () => composeSentence(grammar, random));
}

test("slots are inflected, articles fit and each sentence starts with a capital", () => {
  const grammar = {
    sentence: ["{team} {verb.past} a/an {noun}. a/an {role} agreed."],
    team: ["the board"],
    verb: ["rethink"],
    noun: ["MVP"],
    role: ["unicorn"],
  };
  expect(compose(grammar, 1)).toEqual(["The board rethought an MVP. A unicorn agreed."]);
});

test("a word is not echoed by a relative of it", () => {
  const grammar = {
    sentence: ["Keep {verb.ing} the scalable {noun}, not the {noun}."],
    verb: ["scale", "log"],
    noun: ["logs", "funnel", "moat"],
  };
  expect(new Set(compose(grammar, 50))).toEqual(
    new Set([
      "Keep logging the scalable funnel, not the moat.",
      "Keep logging the scalable moat, not the funnel.",
    ]),
  );
});

test("a slot without a list is a bug", () => {
  expect(() => compose({ sentence: ["{nuon}"] }, 1)).toThrow("no list nuon");
});

describe.each([
  ["corporate", CORPORATE],
  ["standup", STANDUP],
])("%s", (_, grammar) => {
  const sentences = compose(grammar, 10_000);
  const slotsOf = (template) => [...template.matchAll(SLOT)].map(([, list]) => list);

  test("at least 99.9% of 10,000 draws differ", () => {
    expect(new Set(sentences).size).toBeGreaterThanOrEqual(9_990);
  });

  test("every template has so many sentences that no seed is unlucky", () => {
    for (const template of grammar.sentence) {
      const ways = slotsOf(template).reduce((product, list) => product * grammar[list].length, 1);
      expect(ways, template).toBeGreaterThan(200_000);
    }
  });

  test("even the longest possible sentence is within the limit", () => {
    const longest = (_slot, list, form) =>
      grammar[list].map(INFLECTIONS[form] ?? String).toSorted((a, b) => b.length - a.length)[0];
    for (const template of grammar.sentence) {
      expect(template.replace(SLOT, longest).length).toBeLessThanOrEqual(BUZZ_LIMITS.phraseLength);
    }
  });

  test("every list is used, has no entry twice and never says bingo", () => {
    const used = new Set(["sentence", ...grammar.sentence.flatMap(slotsOf)]);
    expect(used).toEqual(new Set(Object.keys(grammar)));
    for (const list of Object.values(grammar)) {
      expect(list.filter((entry, at) => list.indexOf(entry) !== at)).toEqual([]);
      expect(list.filter((entry) => /bingo|\||^\s|\s$|^$/i.test(entry))).toEqual([]);
    }
  });

  test.each([
    ["a lower-case start", /(^|[.?!] )[a-z]/],
    ["no final stop", /[^.?!]$/],
    ["template marks", /[{}]|a\/an/],
    ["stray spaces or stops", / {2}| [,.?!]|[,.?!]{2}/],
    ["a doubled word", /(?<![\w-])(\w+) \1(?![\w-])/i],
    ["two articles", /\b(an?|the|our) (an?|the) /i],
    ["a before a vowel sound", /\b[Aa] (?!one|uni|us[ae]|ubi)[aeiou]/],
    ["an before a consonant sound", /\b[Aa]n (?!hour)[b-df-hj-np-tv-z]/],
  ])("no sentence has %s", (_fault, pattern) => {
    expect(sentences.filter((sentence) => pattern.test(sentence))).toEqual([]);
  });
});

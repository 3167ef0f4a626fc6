import { describe, expect, test } from "vitest";
import { CORPORATE } from "../../../src/core/buzz/corporate-sentences.ts";
import { INFLECTIONS } from "../../../src/core/buzz/english.ts";
import { SLOT, sentenceSeries } from "../../../src/core/buzz/grammar.ts";
import { BUZZ_LIMITS } from "../../../src/core/buzz/names.ts";
import { STANDUP } from "../../../src/core/buzz/standup-sentences.ts";
import { seededRandom } from "../../../src/core/random.ts";

function compose(grammar, count, topic) {
  const next = sentenceSeries(grammar, seededRandom("grammar"), topic);
  return Array.from({ length: count }, () => next().text);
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

test("a batch repeats no template while another is unused", () => {
  const grammar = { sentence: [..."0123456789"].map((n) => `${n} {noun}.`), noun: ["x", "y", "z"] };
  const starts = compose(grammar, 10).map((sentence) => sentence[0]);
  expect(new Set(starts).size).toBe(10);
});

test("a topic goes in as it was typed", () => {
  const grammar = { about: ["we {verb} {topic}."], verb: ["own"] };
  const topic = "a/an {verb}. i $& co";
  expect(compose(grammar, 1, topic)).toEqual([`We own ${topic}.`]);
});

test("a slot without a list is a bug", () => {
  expect(() => compose({ sentence: ["{nuon}"] }, 1)).toThrow("no list nuon");
});

describe.each([
  ["corporate", CORPORATE],
  ["standup", STANDUP],
])("%s", (_, grammar) => {
  const sentences = compose(grammar, 10_000);
  const topical = compose(grammar, 2_000, "the Q3 numbers");
  const templates = [...grammar.sentence, ...grammar.about];
  const lists = { ...grammar, topic: ["x".repeat(BUZZ_LIMITS.topicLength)] };
  const slotsOf = (template) => [...template.matchAll(SLOT)].map(([, list]) => list);

  test("a topic is in every sentence about it, and never as the subject", () => {
    expect(topical.filter((sentence) => !sentence.includes(" the Q3 numbers"))).toEqual([]);
    expect(topical.filter((sentence) => /numbers (is|was|has|needs)\b/.test(sentence))).toEqual([]);
  });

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
      lists[list].map(INFLECTIONS[form] ?? String).toSorted((a, b) => b.length - a.length)[0];
    for (const template of templates) {
      expect(template.replace(SLOT, longest).length, template).toBeLessThanOrEqual(
        BUZZ_LIMITS.phraseLength,
      );
    }
  });

  test("every list is used, has no entry twice and never says bingo", () => {
    const used = new Set(["sentence", "about", ...templates.flatMap(slotsOf)]);
    expect(used).toEqual(new Set(Object.keys(lists)));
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
    ["a plural with a singular verb", /\bauditors (has|is|was)\b/],
    ["two articles", /\b(an?|the|our) (an?|the) /i],
    ["a before a vowel sound", /\b[Aa] (?!one|uni|us[ae]|ubi)[aeiou]/],
    ["an before a consonant sound", /\b[Aa]n (?!hour)[b-df-hj-np-tv-z]/],
  ])("no sentence has %s", (_fault, pattern) => {
    expect([...sentences, ...topical].filter((sentence) => pattern.test(sentence))).toEqual([]);
  });
});

import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { parseBuzzRequest, parseBuzzWords } from "../../../src/core/buzz/request.ts";
import { explainBuzzRefusal } from "../../../src/features/buzz/refusals.ts";

const DEFAULTS = { lexicon: "broughton", count: 1, post: false };

test.each([
  ["", {}],
  [" \n ", {}],
  ["257", { number: "257" }],
  ["007 POST", { number: "007", post: true }],
  ["#257", { number: "257" }],
  ["２５７", { number: "257" }],
  ["broughton 257 count=1", { number: "257" }],
  ["Shakespeare", { lexicon: "shakespeare" }],
  ["Équipe-2", { lexicon: "équipe-2" }],
  ["90s", { lexicon: "90s" }],
  ["COUNT=10", { count: 10 }],
  ["--count 3", { count: 3 }],
  ["--count=3 --post", { count: 3, post: true }],
  ["—count 3", { count: 3 }],
  ["count: 3", { count: 3 }],
  ["count = 3", { count: 3 }],
  ["count\u00a03", { count: 3 }],
  ["Seed=MonDay", { seed: "MonDay" }],
  ["--seed 257", { seed: "257" }],
  ["seed=post", { seed: "post" }],
  ["seed=a=b:c", { seed: "a=b:c" }],
  ["--seed =x", { seed: "=x" }],
  ["seed=o'clock", { seed: "o'clock" }],
  ["seed=me@example.com", { seed: "me@example.com" }],
  ["seed=e\u0301", { seed: "é" }],
  ['seed="All  Hands" post', { seed: "All  Hands", post: true }],
  ["seed=“all hands” standup", { seed: "all hands", lexicon: "standup" }],
  ["--seed ‘it’s fine’", { seed: "it’s fine" }],
  ['seed="a=b c"', { seed: "a=b c" }],
  [`seed="note:'a' b"`, { seed: "note:'a' b" }],
  [`--seed "note:'a' b"`, { seed: "note:'a' b" }],
  ["corporate about the DB migration.", { lexicon: "corporate", topic: "the DB migration" }],
  ["standup About the blog post", { lexicon: "standup", topic: "the blog post" }],
  ["standup about seed funding count=2", { lexicon: "standup", topic: "seed funding", count: 2 }],
  [
    'post standup about "a b" --seed 7',
    { lexicon: "standup", topic: "a b", post: true, seed: "7" },
  ],
  ["standup about the '90s", { lexicon: "standup", topic: "the '90s" }],
  ["--seed about standup", { lexicon: "standup", seed: "about" }],
  ["standup the blog post", { lexicon: "standup", topic: "the blog post" }],
  ["count 2 standup cost cutting", { lexicon: "standup", topic: "cost cutting", count: 2 }],
  [
    "standup the 2027 seed round --seed x",
    { lexicon: "standup", topic: "the 2027 seed round", seed: "x" },
  ],
  ["standup our corporate R&D", { lexicon: "standup", topic: "our corporate R&D" }],
  ["standup talks about talks", { lexicon: "standup", topic: "talks about talks" }],
  ["standup about corprate", { lexicon: "standup", topic: "corprate" }],
  ["about", { lexicon: "about" }],
])("%j is understood", (text, request) => {
  expect(parseBuzzRequest(text, ["équipe-2", "90s"]).request).toEqual({ ...DEFAULTS, ...request });
});

test.each([
  ["25", "wrong-number", "“25” is not a phrase's number. Use three digits"],
  ["2570", "wrong-number", "such as 257 or 007"],
  ["-257", "wrong-number", "three digits"],
  ["2.5", "wrong-number", "three digits"],
  ["corporate 3", "wrong-number", "count=3"],
  ["257 258", "given-twice", "The number is given twice"],
  ["count=2 count=3", "given-twice", "The count is given twice"],
  ["seed=a seed=b", "given-twice", "The seed is given twice"],
  ["257 count=2", "number-with-count", "exactly one phrase"],
  ["corporate 257", "number-with-lexicon", "Only broughton"],
  ["count=0", "wrong-count", "from 1 to 10"],
  ["count=11", "wrong-count", "“11”"],
  ["count=1e1", "wrong-count", "whole number"],
  ["--count -1", "wrong-count", "“-1”"],
  ["--count post", "wrong-count", "The count is empty"],
  ["--seed", "missing-seed", "seed=monday"],
  ['seed="" corporate', "missing-seed", "The seed is empty"],
  ["--seed --count 2", "missing-seed", "The seed is empty"],
  [`seed=${"x".repeat(101)}`, "long-seed", "at most 100"],
  ['seed="all hands', "unclosed-quote", "Close it"],
  ["post=no", "post-with-value", "by itself"],
  ["cuont=3", "unknown-option", "Did you mean count?"],
  ["--sead x", "unknown-option", "Did you mean seed?"],
  ["shakespeare psot", "unknown-option", "Did you mean post?"],
  ["colour=red", "unknown-option", "“colour”. The options are count=N, seed=TEXT and post."],
  ["corporate standup", "two-lexicons", "Name only one"],
  ["shakespeare corporate", "two-lexicons", "Name only one"],
  ["corprate", "mistyped", "Did you mean corporate? If it is your topic, put about before it."],
  ["corprate post", "mistyped", "Did you mean corporate?"],
  ["standpu about lunch", "mistyped", "Did you mean standup?"],
  ["standpu the migration", "mistyped", "Did you mean standup?"],
  ["corporate psot", "mistyped", "Did you mean post?"],
  ["list", "mistyped", "Did you mean lists?"],
  ["broughton the migration", "topic-not-supported", "Only corporate and standup"],
  ["the work of @sam", "target", "Leave out"],
  ["shakespeare @sam", "target", "never aimed at anyone"],
  ["shakespeare @sam", "target", "Leave out"],
  ["shakespeare sam", "target", "Leave out"],
  ["insult sam shakespeare @here", "target", "Leave out"],
  ["corporate #general", "target", "Leave out"],
  ["#general", "target", "Leave out"],
  ["corporate about the work of @sam", "target", "Leave out"],
  ["corporate about", "no-topic", "The topic is missing"],
  ["about ...", "no-topic", "The topic is missing"],
  [`about ${"x".repeat(61)}`, "long-topic", "at most 60"],
  ["shakespeare about sam", "topic-not-supported", "Only corporate and standup"],
  ["257 about lunch", "topic-not-supported", "Only corporate and standup"],
])("%j is refused as %s", (text, reason, explanation) => {
  const refusal = parseBuzzRequest(text);
  expect(refusal).toMatchObject({ ok: false, reason });
  expect(explainBuzzRefusal(refusal)).toContain(explanation);
});

test.each([
  [["*bold*"], "wrong-name"],
  [["<https://example.com>"], "wrong-name"],
  [["the", "migration"], "two-lexicons"],
])("from a shell, %j is no topic without about", (words, reason) => {
  expect(parseBuzzWords(words)).toMatchObject({ ok: false, reason });
});

test("a topic alone picks corporate or standup, and a seed decides which", () => {
  const picks = (text) =>
    [0, 0.9].map((roll) => {
      vi.spyOn(Math, "random").mockReturnValue(roll);
      const { lexicon } = parseBuzzRequest(text).request;
      vi.restoreAllMocks();
      return lexicon;
    });
  expect(picks("about lunch")).toEqual(["corporate", "standup"]);
  expect(new Set(picks("about lunch seed=x")).size).toBe(1);
});

test("options mean the same in any order and form, in Slack and from a shell", () => {
  const seeds = fc.stringMatching(/^[A-Z][\w =:@<&-]{0,20}!$/);
  const forms = fc.constantFrom(
    (name, value) => [`${name}=${value}`],
    (name, value) => [`--${name.toUpperCase()}=${value}`],
    (name, value) => [`--${name}`, value],
    (name, value) => [`${name}:`, value],
  );
  const orders = fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 });
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 10 }),
      seeds,
      forms,
      orders,
      (count, seed, form, order) => {
        const words = (typedSeed) => {
          const parts = [["Standup"], form("count", `${count}`), form("seed", typedSeed), ["post"]];
          return order.flatMap((at) => parts[at]);
        };
        const expected = {
          ok: true,
          namesLexicon: true,
          request: { lexicon: "standup", count, seed, post: true },
        };
        expect(parseBuzzRequest(words(`“${seed}”`).join(" "))).toEqual(expected);
        expect(parseBuzzWords(words(seed))).toEqual(expected);
      },
    ),
  );
});

test("any text gives a sound request or a short refusal on one line", () => {
  const pieces = fc.oneof(
    fc.constantFrom(
      ..." |  |=|:|--|\"|”|'|count|seed|about|post|257|3|corporate|\n|\u001b".split("|"),
    ),
    fc.string({ unit: "binary" }),
  );
  fc.assert(
    fc.property(fc.array(pieces), (parts) => {
      const parsed = parseBuzzRequest(parts.join(""));
      if (!parsed.ok) {
        expect(explainBuzzRefusal(parsed)).toMatch(/^\P{Cc}{20,250}$/u);
        return;
      }
      const { lexicon, count, number = "000", seed = "none" } = parsed.request;
      expect(lexicon).toBe(lexicon.toLowerCase());
      expect(`${count} ${number}`).toMatch(/^([1-9]|10) \d{3}$/);
      expect(seed.trim()).not.toBe("");
    }),
    { numRuns: 2000 },
  );
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { parseArguments } from "../../../src/cli/options.ts";
import { BUILT_IN_NAMES } from "../../../src/core/buzz/names.ts";
import { BUZZ_OPTIONS, parseBuzzRequest, readBuzzWords } from "../../../src/core/buzz/request.ts";
import { explainBuzzRefusal } from "../../../src/features/buzz/refusals.ts";

const DEFAULTS = { lexicon: "broughton", count: 1, post: false };
const LEXICONS = [...BUILT_IN_NAMES, "équipe-2", "90s"];
const parse = (text, roll = 0) => parseBuzzRequest(text, LEXICONS, () => roll);
const about = (topic, more) => ({ lexicon: "corporate", topic, ...more });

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
  ["count=3 standup post", { count: 3, lexicon: "standup", post: true }],
  ["post standup", { lexicon: "standup", post: true }],
  ["seed funding", about("seed funding")],
  ["post mortem", about("post mortem")],
  ["corporate post mortem", about("post mortem")],
  ["5 year plan", about("5 year plan")],
  ["100 days", about("100 days")],
  ["count 3", about("count 3")],
  ["startup culture", about("startup culture")],
  ["about lunch --post", about("lunch", { post: true })],
  ["seed=all hands", { seed: "all hands" }],
  ["seed=the post office count=2", { seed: "the post office", count: 2 }],
  ["seed=monday post", { seed: "monday", post: true }],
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
    '--post standup about "a b" --seed 7',
    { lexicon: "standup", topic: "a b", post: true, seed: "7" },
  ],
  ["standup about the '90s", { lexicon: "standup", topic: "the '90s" }],
  ["standup --seed about", { lexicon: "standup", seed: "about" }],
  ["standup the blog post", { lexicon: "standup", topic: "the blog post" }],
  ["count=2 standup cost cutting", { lexicon: "standup", topic: "cost cutting", count: 2 }],
  [
    "standup the 2027 seed round --seed x",
    { lexicon: "standup", topic: "the 2027 seed round", seed: "x" },
  ],
  ["standup our corporate R&D", { lexicon: "standup", topic: "our corporate R&D" }],
  ["standup talks about talks", { lexicon: "standup", topic: "talks about talks" }],
  ["standup about corprate", { lexicon: "standup", topic: "corprate" }],
])("%j is understood", (text, request) => {
  expect(parse(text).request).toEqual({ ...DEFAULTS, ...request });
});

test.each([
  ["25", "wrong-number", "“25” is not a phrase's number. Use three digits"],
  ["2570", "wrong-number", "such as 257 or 007"],
  ["-257", "wrong-number", "three digits"],
  ["2.5", "wrong-number", "three digits"],
  ["corporate 3", "wrong-number", "count=3"],
  ["count=2 count=3", "given-twice", "count is given twice"],
  ["257 count=2", "number-with-count", "exactly one phrase"],
  ["corporate 257", "number-with-lexicon", "Only broughton"],
  ["count=0", "bad-value", "from 1 to 10"],
  ["count=11", "bad-value", 'not "11"'],
  ["count=1e1", "bad-value", "whole number"],
  ["--seed", "bad-value", 'seed="all hands"'],
  ['seed="" corporate', "bad-value", "seed takes"],
  ["--seed --count 2", "bad-value", "seed takes"],
  [`seed=${"x".repeat(101)}`, "bad-value", "up to 100"],
  ['seed="all hands', "unclosed-quote", "Close it"],
  ["post=no", "bad-value", "takes no value"],
  ["cuont=3", "unknown-option", "Did you mean count?"],
  ["--sead x", "unknown-option", "Did you mean seed?"],
  ["colour=red", "unknown-option", "The options are count, seed, post."],
  ["corprate", "mistyped", "Did you mean corporate? If it is your topic, put about before it."],
  ["corprate post", "mistyped", "Did you mean corporate?"],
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
  ["about", "no-topic", "The topic is missing"],
  ["corporate about", "no-topic", "The topic is missing"],
  ["about ...", "no-topic", "The topic is missing"],
  [`about ${"x".repeat(61)}`, "long-topic", "at most 60"],
  ["shakespeare about sam", "topic-not-supported", "Only corporate and standup"],
  ["90s about lunch", "topic-not-supported", "Only corporate and standup"],
])("%j is refused as %s", (text, reason, explanation) => {
  const refusal = parse(text);
  expect(refusal).toMatchObject({ ok: false, reason });
  expect(explainBuzzRefusal(refusal)).toContain(explanation);
});

test.each([
  ["the migration", "topic"],
  ["about the migration", undefined],
  ["seed=x corporate post", "seed"],
  ["seed=x about lunch", "seed"],
  ['seed="daily standup"', undefined],
  ["seed=all hands", undefined],
])("the doubt about %j is %s", (text, doubt) => {
  expect(parse(text)).toMatchObject({ ok: true });
  expect(parse(text).doubt).toBe(doubt);
});

test("a topic alone picks corporate or standup, and a seed decides which", () => {
  const picks = (text) => [0, 0.9].map((roll) => parse(text, roll).request.lexicon);
  expect(picks("about lunch")).toEqual(["corporate", "standup"]);
  expect(new Set(picks("about lunch seed=x")).size).toBe(1);
});

test("options mean the same in any order and form, in Slack and from a shell", () => {
  const seeds = fc.stringMatching(/^[A-Z][\w =:@<&-]{0,20}!$/);
  const forms = fc.constantFrom(
    (name, value) => [`${name}=${value}`],
    (name, value) => [`--${name.toUpperCase()}=${value}`],
    (name, value) => [`--${name}`, value],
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
        expect(parse(words(`“${seed}”`).join(" "))).toEqual(expected);
        const shell = parseArguments(words(seed), BUZZ_OPTIONS);
        expect(readBuzzWords(shell.words, shell.options, LEXICONS, Math.random)).toEqual(expected);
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
      const parsed = parse(parts.join(""));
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

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createMatcher } from "../../../src/core/hearing/matcher.ts";
import { termKey } from "../../../src/core/hearing/term-key.ts";
import { proseOf } from "../../../src/slack/markup.ts";
import { CASES } from "./cases.ts";
import { hears, parseCases } from "./labelled.ts";
import { LATER_CASES } from "./later-cases.ts";

describe.each(Object.entries({ ...CASES, "mixed kinds": LATER_CASES }))("%s", (_kind, table) => {
  test.each(parseCases(table))("$term in $text: $heard", ({ term, text, heard }) => {
    expect(hears(term, text)).toBe(heard);
  });
});

const heardIn = (terms: string[][], text: string) =>
  createMatcher(terms.map(([text = "", ...spellings]) => ({ text, spellings })))
    .hear(proseOf(text))
    .hits.map(({ term }) => term)
    .sort((a, b) => a - b);

test.each([
  "build.gradle",
  "build.ps1",
  "s3://bucket/build",
  "git@example.com:build/tools.git",
  "ann@box:~/build",
  "10.0.0.1/build",
  "api/v1/build",
])("%s is a name, so its words are not heard", (name) => {
  expect(heardIn([["build"], ["pivot"]], `see ${name} and pivot`)).toEqual([1]);
});

describe("a list", () => {
  test("overlapping, nested and identical terms all count, each once", () => {
    const terms = [["deep dive"], ["dive in"], ["dive"], ["Deep-Dive"], ["pivot"]];
    expect(heardIn(terms, "deep dive in, then deep dive in")).toEqual([0, 1, 2, 3]);
  });

  test("any spelling of a term is that term", () => {
    expect(heardIn([["pivot"], ["k8s", "kubernetes"]], "Kubernetes, or k8s")).toEqual([1]);
  });

  test("a phrase is found after a false start", () => {
    expect(hears("win win deal", "win win win deal")).toBe(true);
  });

  test("a term that cannot be heard keeps its index", () => {
    expect(heardIn([[], [""], ["!!!"], ["pivot"]], "!!! pivot")).toEqual([3]);
  });

  test("one case's term changes nothing for another's", () => {
    const cases = Object.values(CASES).flatMap(parseCases);
    const matcher = createMatcher(cases.map(({ term }) => ({ text: term })));
    const heard = cases.map(({ text }, index) =>
      matcher.hear(proseOf(text)).hits.some(({ term }) => term === index),
    );
    expect(heard).toEqual(cases.map((one) => one.heard));
  });
});

test.each([
  ["", 0],
  ["we don't ship on Fridays!", 5],
  ["<@U1> see <https://t.test|the plan> :tada: `a b c`", 3],
  ["今日は会議です", 4],
])("%j has %i words", (text, words) => {
  expect(createMatcher([]).hear(proseOf(text)).words).toBe(words);
});

describe("properties", () => {
  const prose = fc.string({ unit: "grapheme", maxLength: 30 }).filter((s) => !/[`<>&]/.test(s));
  const word = fc.stringMatching(/^[a-z]{1,14}$/);

  test("a term hears itself exactly when it has a key", () => {
    const ascii = fc.stringMatching(/^[a-cA-C1 .,:/'_+#@*-]{0,12}$/);
    fc.assert(
      fc.property(fc.oneof(prose, ascii), (term) => {
        expect(hears(term, term)).toBe(termKey(term) !== "");
      }),
      { numRuns: 500 },
    );
  });

  test("nothing is heard in code, an address or an emoji's name", () => {
    fc.assert(
      fc.property(word, (w) => {
        const text = `\`${w}\` <https://t.test/${w}> ${w}@t.test :${w}: <#C1|${w}>`;
        expect(createMatcher([{ text: w }]).hear(proseOf(text))).toEqual({ hits: [], words: 0 });
      }),
    );
  });

  test("earlier messages do not change what is heard", () => {
    fc.assert(
      fc.property(fc.array(word), fc.array(word, { size: "large" }), (words, others) => {
        const terms = words.map((text) => ({ text }));
        const used = createMatcher(terms);
        used.hear([...words, ...others].join(" "));
        const text = [...others, ...words.slice(1)].join(" ");
        expect(used.hear(proseOf(text))).toEqual(createMatcher(terms).hear(proseOf(text)));
      }),
      { numRuns: 30 },
    );
  });

  test("a term is heard after 40,000 characters of anything", () => {
    fc.assert(
      fc.property(fc.string({ unit: "binary", minLength: 1 }), (unit) => {
        const text = unit.repeat(40_000 / unit.length);
        expect(hears("pivot", `${text}\npivot`)).toBe(true);
      }),
      { numRuns: 4 },
    );
  });
});

test("terms that share a spelling are each heard at the first repeat that they allow", () => {
  const families = Array.from({ length: 2_000 }, (_, at) => ({
    text: `f${at}`,
    phrases: ["blockers"],
  }));
  const text = `${"x/blockers.md ".repeat(2_000)}\nBlockers: none\nwe have blockers`;
  const { hits } = createMatcher([{ text: "blockers" }, ...families]).hear(text);
  expect(hits).toHaveLength(2_001);
  const [plain, ...rest] = hits;
  expect(plain.term).toBe(0);
  expect(new Set(rest.map(({ position }) => position - plain.position)).size).toBe(1);
  expect(rest[0].position).toBeGreaterThan(plain.position);
});

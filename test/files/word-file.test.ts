import { expect, test } from "vitest";
import { LIMITS } from "../../src/core/limits.ts";
import { explainRefusal } from "../../src/files/refusal.ts";
import { readWordFile } from "../../src/files/word-file.ts";

const read = (name, text, column) => readWordFile({ bytes: Buffer.from(text), name, column });
const numbered = (count) => Array.from({ length: count }, (_, n) => `term ${n}`);

test.each([
  ["a.txt", " synergy\r\n\r\ndeep dive\r\nsynergy", undefined],
  ["a.csv", "term\nsynergy\ndeep dive\n", undefined],
  ["a.csv", "term,count\nsynergy,3\ndeep dive,1\n", undefined],
  ["a.csv", "Wort;Sinn\nsynergy;nothing\ndeep dive;a look\n", "wort"],
  ["a.csv", 'synergy, "deep dive",\n', undefined],
  ["a.tsv", "synergy\tdeep dive", undefined],
])("%s with %j lists two terms", (name, text, column) => {
  expect(read(name, text, column)).toMatchObject({ ok: true, entries: ["synergy", "deep dive"] });
});

test("a bare header is not a row of terms", () => {
  expect(read("a.csv", "term,count\n")).toMatchObject({ entries: [], headerSkipped: true });
});

test("asks which column holds the terms", () => {
  expect(read("a.csv", "term,phrase\nsynergy,nothing\n").reason).toBe("ambiguous-column");
});

test("a full list fits, even with every line twice", () => {
  const terms = numbered(LIMITS.termsPerList);
  expect(read("a.txt", [...terms, ...terms].join("\n")).entries).toEqual(terms);
});

test.each([
  ["one line too many", "a.txt", numbered(LIMITS.termsPerList + 1).join("\n")],
  ["one cell too many", "a.csv", numbered(LIMITS.termsPerList + 1).join(",")],
  ["one endless line", "a.txt", "a,".repeat(1_000_000)],
  ["the largest file", "a.csv", "a\n".repeat(LIMITS.fileBytes / 2)],
])("%s is refused, naming the limit", (_, name, text) => {
  expect(explainRefusal(read(name, text))).toContain("at most 5,000 terms");
});

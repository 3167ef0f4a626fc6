import fc from "fast-check";
import { expect, test } from "vitest";
import { cleanText, normalizeText } from "../../src/core/unicode.ts";

test.each(["NFC", "NFD", "NFKC"])("%s agrees with the built-in on ordinary text", (form) => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), (text) => {
      expect(normalizeText(text, form)).toBe(text.normalize(form));
    }),
  );
});

test("no character that NFC changes is skipped", () => {
  const all = Array.from({ length: 0x30000 }, (_, code) => `a${String.fromCodePoint(code)}`);
  expect(all.filter((text) => normalizeText(text) !== text.normalize())).toEqual([]);
});

test.each([
  ["NFC", "\u0301\u0316"],
  ["NFD", "\u{1d165}\u0334"],
  ["NFKC", "\u0301\uff9e"],
])("%s splits a long run of marks, once, and loses none", (form, marks) => {
  const runs = normalizeText(`x${marks.repeat(300)}`, form).split("\u034f");
  expect(runs.map((run) => [...run].length)).toEqual([31, ...Array(19).fill(30)]);
  expect(normalizeText(runs.join("\u034f"), form)).toBe(runs.join("\u034f"));
});

test.each([
  "big\xa0cat",
  "big\u202fcat",
  "big \u200bcat",
  "\ufeffbig cat\u200e",
  "bi\xadg cat",
  "big\u200d cat",
  "\u202abig cat\u202c",
])("%j is cleaned to what it looks like", (text) => {
  expect(cleanText(text)).toBe("big cat");
});

test.each(["👩\u200d💻", "می\u200cروم"])("%s keeps its joiner", (text) => {
  expect(cleanText(text)).toBe(text);
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { parseBlooperOptions } from "../../../src/core/blooper/blooper-options.ts";
import { explainRefusal } from "../../../src/files/refusal.ts";

test.each([
  "length=5",
  "--length 5",
  "--length=5",
  "length: 5",
  "length:5",
  "LENGTH = 5",
  "length 5",
  "—length 5",
  "length=“5”",
  "length=5,",
  "*length=5*.",
  "length=9 length=05",
])("%s sets the length", (text) => {
  expect(parseBlooperOptions(text)).toEqual({ ok: true, options: { length: 5 }, words: [] });
});

test.each([
  ["column=2", 2],
  ["Column=Guess", "Guess"],
  ['column="Final guess"', "Final guess"],
  ["column=“Final guess”", "Final guess"],
  ["--column 'Final guess'", "Final guess"],
  ["column: ‘Player’s guess’", "Player’s guess"],
  ['column="2024"', "2024"],
  ["column=length", "length"],
  ["column=guess.", "guess"],
  ["`column=2`!", 2],
  ["column=“Final guess”.", "Final guess"],
])("%s chooses column %j", (text, column) => {
  expect(parseBlooperOptions(text)).toEqual({ ok: true, options: { column }, words: [] });
});

test.each([
  ["https://example.com/files/a.txt?length=3"],
  ["<https://example.com/a?b=c>"],
  ["C:\\lists\\a.txt", "-", "please:", "length"],
])("leaves %s as words", (...words) => {
  const parsed = parseBlooperOptions(`occurrences=3 ${words.join(" ")}`);
  expect(parsed).toEqual({ ok: true, options: { occurrences: 3 }, words });
});

test.each([
  ["ignore=all", { ignore: ["case", "accents", "punctuation", "spaces"] }],
  ["ignore=Case,spaces.", { ignore: ["case", "spaces"] }],
  ["ignore: case, accents and spaces", { ignore: ["case", "accents", "spaces"] }],
  ["ignore case ignore=space", { ignore: ["case", "spaces"] }],
  ["sort longest", { sort: "longest" }],
  ["like=big cat, too! sort=LONGEST", { like: "big cat, too!", sort: "longest" }],
  ["like=“1 = 2” length=3", { like: "1 = 2", length: 3 }],
  ["`like=th_ c_t`", { like: "th_ c_t" }],
  ["like=*big cat*, sort=longest", { like: "big cat", sort: "longest" }],
  ['like="big cat,"', { like: "big cat," }],
  ["like=007", { like: "007" }],
  ["sheet=2 encoding=1254", { sheet: 2, encoding: "1254" }],
])("%s is understood", (text, options) => {
  expect(parseBlooperOptions(text)).toEqual({ ok: true, options, words: [] });
});

test("a sentence after like= ends at a link, and in a shell at its word", () => {
  const link = "<https://example.com/a>";
  expect(parseBlooperOptions(`like=big cat ${link}`).words).toEqual([link]);
  expect(parseBlooperOptions(["--like", "big cat", "a.txt"]).words).toEqual(["a.txt"]);
});

test("keeps a shell's words whole, and stops reading options at --", () => {
  expect(parseBlooperOptions(["my file.txt", "--column", "Final guess", "--", "a=b"])).toEqual({
    ok: true,
    options: { column: "Final guess" },
    words: ["my file.txt", "a=b"],
  });
});

test.each([
  ["lenght=5", 'There is no option "lenght". Did you mean length?'],
  ["--occurences 2", "Did you mean occurrences?"],
  ["colum: 2", "Did you mean column?"],
  ["occ=2", "Did you mean occurrences?"],
  ["size=3", "The options are length, occurrences, ignore,"],
  ["ignore=vowels", "takes all, or any of case, accents"],
  ["ignore=", "takes all, or any of"],
  ["sort=size", "takes largest or longest"],
  ["like= length=3", "like takes a sentence"],
  ["length=abc", 'The option length takes a whole number, not "abc"'],
  ["--length -1", 'not "-1"'],
  ["length=2.5", 'not "2.5"'],
  ["--occurrences", "occurrences takes a whole number. For example"],
  ["column= length=3", "column takes a name, or a number from 1."],
  ["column=0", 'not "0"'],
  ['column=""', "column takes a name"],
])("%s is refused: %s", (text, message) => {
  expect(explainRefusal(parseBlooperOptions(text))).toContain(message);
});

test("any options survive being typed in any form", () => {
  const form = fc.constantFrom("N=V", "--N V", "--N=V", "N: V", "N = V");
  const name = fc.stringMatching(/^\w[\w :=-]*\w$/);
  fc.assert(
    fc.property(fc.nat(), name, form, form, (length, column, first, second) => {
      const type = (how, option, value) =>
        how.replace("V", "\0").replace("N", option).replace("\0", value);
      const text = `${type(first, "column", `“${column}”`)} link ${type(second, "Length", length)}`;
      const options = { length, column };
      expect(parseBlooperOptions(text)).toEqual({ ok: true, options, words: ["link"] });
    }),
  );
});

test("any text gives valid options or a one-line refusal", () => {
  const piece = fc.constantFrom("length", "column", "occurrences", "--", ...`=: \n"“”'<>-07x🎡`);
  const text = fc.oneof(fc.string({ unit: piece, maxLength: 20 }), fc.string({ unit: "binary" }));
  fc.assert(
    fc.property(text, (typed) => {
      const parsed = parseBlooperOptions(typed);
      if (!parsed.ok) {
        expect(explainRefusal(parsed)).toMatch(/^.{20,200}$/);
        return;
      }
      const { length = 1, occurrences = 1, column } = parsed.options;
      expect([length, occurrences].every(Number.isSafeInteger)).toBe(true);
      expect([0, ""]).not.toContain(column);
    }),
    { numRuns: 2000 },
  );
});

test("a sentence of 20,000 words after like= is kept whole", () => {
  const like = "a b ".repeat(10_000).trim();
  expect(parseBlooperOptions(`like=${like}`).options).toEqual({ like });
});

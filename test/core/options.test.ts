import fc from "fast-check";
import { expect, test } from "vitest";
import { parseArguments } from "../../src/cli/options.ts";
import { BLOOPER_OPTIONS } from "../../src/core/blooper/blooper-options.ts";
import { explainOptionRefusal, parseOptions } from "../../src/core/options.ts";

const parse = (text, isCommandWord) => parseOptions(text, BLOOPER_OPTIONS, isCommandWord);

test.each([
  ...["length=5", "--length 5", "--length=5", "LENGTH=05", "—length 5", "length=“5”", "length= 5"]
    .concat("length=5,", "*length=5*.")
    .map((text) => [text, { length: 5 }]),
  ["column=2", { column: 2 }],
  ["Column=Final guess", { column: "Final guess" }],
  ["--column Final guess --sheet Season 4", { column: "Final guess", sheet: "Season 4" }],
  ["column=“Final guess”.", { column: "Final guess" }],
  ["--column ‘Player’s guess’", { column: "Player’s guess" }],
  ["column=length", { column: "length" }],
  ["`column=2`!", { column: 2 }],
  ["ignore=all", { ignore: ["case", "accents", "punctuation", "spaces"] }],
  ["ignore=Case,spaces.", { ignore: ["case", "spaces"] }],
  ["ignore=case, accents and spaces", { ignore: ["case", "accents", "spaces"] }],
  ["like=big  cat, too! sort=LONGEST", { like: "big  cat, too!", sort: "longest" }],
  ["like=“1 sort=2” length=3", { like: "1 sort=2", length: 3 }],
  ["`like=th_ c_t`", { like: "th_ c_t" }],
  ["like=*big cat*, sort=longest", { like: "big cat", sort: "longest" }],
  ['like="big cat,"', { like: "big cat," }],
  ["like='tis the '90s", { like: "'tis the '90s" }],
  ["like=007", { like: "007" }],
  ["sheet=2 encoding=1254", { sheet: 2, encoding: "1254" }],
])("%s is understood", (text, options) => {
  expect(parse(text)).toEqual({ ok: true, options, text: "" });
});

test.each([
  "column 5 is mine",
  "ignore all cats",
  "Like: a cat",
  "length = 5",
  "E=mc2 and 2+2=4",
  "wait —what  -- now",
  'say "length=3"',
  "<https://example.com/files/a.txt?length=3>",
  "a cat\nlength=3\n--sort longest",
])("%j is text", (text) => {
  expect(parse(text)).toEqual({ ok: true, options: {}, text });
});

test.each([
  ["length=3 big cat", { length: 3 }, "big cat"],
  ["big --length 3 cat\nlike=x", { length: 3 }, "big cat\nlike=x"],
  ["ignore=case, spaces and more", { ignore: ["case", "spaces"] }, "and more"],
  ['like="big cat" bag cut', { like: "big cat" }, "bag cut"],
  ["column=add to it add", { column: "add to it" }, "add"],
])("%j leaves the words that no option takes", (typed, options, text) => {
  expect(parse(typed, (word) => word === "add")).toEqual({ ok: true, options, text });
});

test.each([
  ["lenght=5", 'There is no option "lenght". Did you mean length?'],
  ["--occurences 2", "Did you mean occurrences?"],
  ["size=3", "The options are length, occurrences, ignore,"],
  ["constructor=3", "There is no option"],
  ["ignore=vowels", "takes all, or any of case, accents"],
  ["ignore=", "takes all, or any of"],
  ["sort=size", "takes largest or longest"],
  ["like= length=3", "like takes a sentence"],
  ["--like --length 3", "like takes a sentence"],
  ["length=abc", 'The option length takes a whole number, not "abc"'],
  ["--length -1", 'not "-1"'],
  ["length=2.5", 'not "2.5"'],
  ["--occurrences", "occurrences takes a whole number. For example"],
  ["column=0", 'not "0"'],
  ["--ignore case --ignore spaces", "given twice. Give it once, as in: ignore=case,spaces"],
])("%s is refused, in Slack and in a terminal: %s", (text, message) => {
  expect(explainOptionRefusal(parse(text))).toContain(message);
  expect(explainOptionRefusal(parseArguments(text.split(" "), BLOOPER_OPTIONS))).toContain(message);
});

test("a quote must be closed", () => {
  expect(explainOptionRefusal(parse('like="big cat'))).toContain("after like is never closed");
});

test("a terminal keeps a shell's words whole, and stops reading options at --", () => {
  const args = ["my file.txt", "--column", "Final guess", "like=a b,", "-", "--", "sort=b"];
  expect(parseArguments(args, BLOOPER_OPTIONS)).toEqual({
    ok: true,
    options: { column: "Final guess", like: "a b," },
    words: ["my file.txt", "-", "sort=b"],
  });
});

test("any options survive being typed in any form", () => {
  const form = fc.constantFrom(["", "="], ["--", " "], ["--", "="]);
  const name = fc.stringMatching(/^[a-z][\w :=-]*\w$/);
  fc.assert(
    fc.property(fc.nat(), name, form, form, (length, column, [a, b], [c, d]) => {
      const text = `${a}column${b}“${column}” link ${c}Length${d}${length}`;
      expect(parse(text)).toEqual({ ok: true, options: { length, column }, text: "link" });
    }),
  );
});

test("no word of any text is lost, unless it is refused in one line", () => {
  const piece = fc.constantFrom("length", "like", "column", "--", " zebra ", ...`=: \n"“”'<>-07🎡`);
  const zebras = (text) => text.split("zebra").length;
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 20, size: "max" }), (typed) => {
      const parsed = parse(typed);
      if (parsed.ok) expect(zebras(JSON.stringify(parsed))).toBe(zebras(typed));
      else expect(explainOptionRefusal(parsed)).toMatch(/^.{20,200}$/);
    }),
    { numRuns: 2000 },
  );
});

test("a sentence of 20,000 words after like= is kept whole", () => {
  const like = "a b ".repeat(10_000).trim();
  expect(parse(`like=${like}`).options).toEqual({ like });
});

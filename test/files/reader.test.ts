import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { readEntries } from "../../src/files/reader.ts";
import { explainRefusal, readingNotes } from "../../src/files/refusal.ts";

const read = (text, column, name = "guesses.csv") =>
  readEntries({ bytes: Buffer.from(text), name, column });
const entries = (result) => (result.ok ? result.text.split("\n").filter(Boolean) : result);

const CLEAN = ["AC Melon", "Hello, world", "slapstick"];
const BODY = '1,AC Melon\n2,"Hello, world"\n3,slapstick\n';
const TABLE = `id,sentence\n${BODY}`;
const LIST = 'AC Melon\n"Hello, world"\nslapstick\n';

test.each([
  ["a header", TABLE],
  ["no header", BODY],
  ["a header in another language", `Rang,Satz\n${BODY}`],
  ["CRLF", TABLE.replaceAll("\n", "\r\n")],
  ["CR", TABLE.replaceAll("\n", "\r")],
  ["doubled CRs", TABLE.replaceAll("\n", "\r\r\n")],
  ["semicolons", "id;sentence\n1,5;AC Melon\n2,5;Hello, world\n3,5;slapstick"],
  ["tabs", "1\tAC Melon\n2\tHello, world\n3\tslapstick"],
  ["bars", "id|sentence\n1|AC Melon\n2|Hello, world\n3|slapstick"],
  ["a sep= line", "sep=:\nid:sentence\n1:AC Melon\n2:Hello, world\n3:slapstick"],
  ["padding", 'id , sentence\n1 , AC Melon \n2 ,  "Hello, world" \n3 , slapstick'],
  ["trailing separators", TABLE.replaceAll("\n", ",\n")],
  ["blank rows", `\n,\n${TABLE.replaceAll("\n", "\n,\n\n")}`],
  [
    "title rows",
    `Season 4\nExported,2024-05-01\n\n${TABLE.replaceAll("\n", ",7\n").replace("7", "score")}`,
  ],
  ["a padded title", `Season 4,\n,\n${TABLE}`],
  [
    "a header of two rows",
    `Details,,Values\n${TABLE.replaceAll("\n", ",7\n").replace("7", "score")}`,
  ],
  ["a repeated header", TABLE.replace("3,", "id,sentence\n3,")],
  ["a code fence", `\`\`\`csv\n${TABLE}\`\`\`\n`],
  ["a line break in a cell", TABLE.replace("AC Melon", '"AC\r\nMelon"')],
  ["columns of details", 'author,text\nAl,AC Melon\nBo,"Hello, world"\nCy,slapstick'],
  ["a column of another name", 'mood,text\nup,AC Melon\ndown,"Hello, world"\nup,slapstick'],
  ["one column", LIST],
  ["one column and a header", `Sentence\n${LIST}`],
  ["one column under a title", `Season 4\n\nSentence\n${LIST}`],
  ["one column under comments", `# Season 4\nSentence\n${LIST}`],
  ["one column and a bare comma", LIST.replaceAll('"', "")],
])("a table with %s gives the clean result", (_, text) => {
  expect(entries(read(text))).toEqual(CLEAN);
});

test.each([
  ["a.txt", ["id,sentence", '1,"AC Melon"']],
  ["a.tsv", ["Hello, world", "Hallo, world"]],
  ["a.csv", ["Hello, world", "Hi, you, there", "Hallo, world", "AC Melon"]],
  ["a.csv", ["Hello, world", "I won $1,000", "AC Melon", "AC Milan", "slapstick"]],
  ["a.csv", ['"Hello" she said', 'a 12" wheel']],
  ["a.csv", ["It cost 1,000", "It cast 2,000"]],
  ["a.csv", ["I won $1,000", "I won $2,000", "AC Melon"]],
  ["a.csv", ["Hello, world", "It cost 1,000,000", "It cost 2,50"]],
  ["a.csv", ["1,000 reasons", "2,000 reasons"]],
  ["a.csv", ["Due April 15, 2023", "May 4, 2024"]],
  ["a.csv", ["owl", '"Hello" she said', '"Hallo" she said', "ox"]],
  ["a.tsv", ['"Go on', "big cat"]],
  ["a.csv", ["synergy", "word", "roadmap"]],
])("%s keeps the lines %j whole", (name, lines) => {
  expect(entries(read(lines.join("\n"), undefined, name))).toEqual(lines);
});

test.each([["answer"], [" ANSWER "], ["*answer*."], [2], ["2"]])(
  "column %j is chosen and reported",
  (column) => {
    expect(read("guess,Answer\nAC Melon,AC Milan\n", column, "a.txt")).toEqual({
      ok: true,
      text: "\nAC Milan",
      column: { number: 2, name: "Answer" },
      headerSkipped: true,
    });
  },
);

test.each([
  ["a.tsv", '1\t"Go on\n2\ta 5" nail\n', ['"Go on', 'a 5" nail']],
  ["a.tsv", '1\t"Go\non"\n2\tbig cat\n', ["Go on", "big cat"]],
  ["a.csv", '1,"Hi" she said\n2,"big, cat"\n', ['"Hi" she said', "big, cat"]],
  ["a.csv", '1, "say, ""hi"""\n2, ""\n3, """Go"""', ['say, "hi"', '"Go"']],
  ["a.csv", '1,"Go\non, on\nand, on"\n2,big cat\n', ["Go on, on and, on", "big cat"]],
  ["a.csv", "April 15, 2023;big cat;25.00;\nApril 16, 2023;bag cut\n", ["big cat", "bag cut"]],
  [
    "a.csv",
    "2,50;big cat;25;\n3,75;bog cot;26;\n1,20;bag cut\n",
    ["big cat", "bog cot", "bag cut"],
  ],
  ["a.csv", "1st May, 2023|big cat|7\n2 Sept, 2023|bag cut\n", ["big cat", "bag cut"]],
  ["a.csv", "big cat,100\nbag cut,250\n", ["big cat", "bag cut"]],
  ["a.csv", `${"1e+".repeat(33)}x,7\n`, [`${"1e+".repeat(33)}x`]],
])("%s with %j is not misread", (name, text, expected) => {
  expect(entries(read(text, undefined, name))).toEqual(expected);
});

test.each([
  ["a.PDF", undefined, "is a PDF"],
  ["a.heic", undefined, "is an image"],
  ["a.docx", undefined, "office document"],
  ["a.tar.gz", undefined, "archive"],
  ["Untitled", "rtf", "RTF"],
])("%s, of the type %s, is refused by its name: %s", (name, filetype, cause) => {
  expect(explainRefusal(readEntries({ bytes: Buffer.from("bat"), name, filetype }))).toContain(
    cause,
  );
});

test("lines that were joined into one cell are pointed out", () => {
  const [note] = readingNotes(read('owl\n"Go on\nbig cat\n5"\n'));
  expect(note).toContain("A quoted cell in row 2 runs over several lines");
});

test("a long column keeps every cell, in order", () => {
  const cells = Array.from({ length: 10_000 }, (_, n) => `line ${n}`);
  expect(entries(read(cells.map((cell) => `7,${cell}`).join("\n")))).toEqual(cells);
});

test("a value that reads like a column's name does not make its row a header", () => {
  expect(read("AC Melon,Phrase\nAC Milan,Phrase\n", 1)).toMatchObject({
    text: "AC Melon\nAC Milan",
    column: { number: 1, name: undefined },
    headerSkipped: false,
  });
});

test.each(["", "\n,\n", "id,sentence\n"])("the empty table %j has no entries", (text) => {
  expect(entries(read(text, "sentence"))).toEqual([]);
});

test.each([
  ["guess,answer\na,b\n", undefined, 'several columns: 1 "guess", 2 "answer". Choose'],
  ["AC Melon,AC Milan\na,b\n", undefined, 'several columns: 1 "AC Melon", 2 "AC Milan"'],
  ["I won,1\nI won,2\nAC Melon\n", undefined, "several columns"],
  [`${"a,".repeat(16_384)}a`, undefined, "Line 1 has more cells than a spreadsheet"],
  [`${"a;".repeat(16_384)}a\n`.repeat(3), 2, "Line 1 has more cells than a spreadsheet"],
  [`Title\n${"a\t".repeat(16_384)}a`, undefined, "Line 2 has more cells than a spreadsheet"],
  ["text,text\na,b\n", "text", "several columns"],
  [`${"a,".repeat(29)}a`, undefined, '20 "a" and 10 more'],
  [TABLE, "guess", 'no column "guess". Choose from 1 "id", 2 "sentence"'],
  [TABLE, 3, 'no column "3"'],
  [`${TABLE}4,Hello, world\n`, undefined, "Line 5 has more cells than the table"],
  [`${TABLE}4,"open\n5,"closed"\n`, undefined, "quoted cell on line 5"],
  [`${TABLE}4,"say \\"hi\\""\n`, undefined, "quoted cell on line 5"],
  ['1,"AC Melon\n2,AC Milan\n3,slapstick\n', undefined, "quoted cell on line 1"],
  [`${TABLE}${",".repeat(20_000)}`, undefined, "Line 5 has more cells than a spreadsheet"],
])("refusal %#: names the cause", (text, column, cause) => {
  expect(explainRefusal(read(text, column))).toContain(cause);
});

test("a column survives however a CSV library writes the table", () => {
  const cell = fc.string({ unit: fc.constantFrom(..."ab1é ,;|\t\"'\n") });
  const style = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t", "|"),
    newline: fc.constantFrom("\n", "\r\n", "\r"),
    quotes: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(fc.tuple(cell, cell, cell)), style, (rows, config) => {
      const text = Papa.unparse([["left", "middle", "right"], ...rows], config);
      const expected = rows.map(([, middle]) => middle.trim().replace(/\s*\n\s*/g, " "));
      expect(entries(read(text, "middle"))).toEqual(expected.filter(Boolean));
    }),
    { numRuns: 500 },
  );
});

test("any bytes give entries or a one-line refusal", () => {
  const piece = fc.constantFrom("sep=", "id", "text", "\xff\xfe", ...'a1,;\t" \n\r\0\xe9\\#');
  const bytes = fc.oneof(
    fc.uint8Array(),
    fc
      .array(piece, { maxLength: 40, size: "max" })
      .map((all) => Buffer.from(all.join(""), "latin1")),
  );
  const name = fc.constantFrom("a.txt", "a.csv", "a.tsv");
  const column = fc.constantFrom(undefined, 1, 2, "text");
  fc.assert(
    fc.property(fc.record({ bytes, name, column }), (file) => {
      const result = readEntries(file);
      if (result.ok) expect(result.text).not.toContain("\0");
      else expect(explainRefusal(result)).toMatch(/^.+\. .+\.$/);
    }),
    { numRuns: 3000 },
  );
});

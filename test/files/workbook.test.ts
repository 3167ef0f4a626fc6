import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readEntries } from "../../src/files/reader.ts";
import { explainRefusal, readingNotes } from "../../src/files/refusal.ts";
import { openZip } from "../../src/files/zip.ts";
import { withMark, xlsx, zip } from "./xlsx.ts";

const read = (bytes, options) => readEntries({ bytes, name: "book.xlsx", ...options });

const SEASONS = xlsx(
  { Old: [["owl"]], Cover: [], "Season 4": [["bat"], ["bit"]], 2024.5: [["ten"]] },
  { hidden: ["Old"] },
);

test("reads a workbook that XlsxWriter made, with each cell on the line of its row", () => {
  const result = read(readFileSync(new URL("guesses.xlsx", import.meta.url)));
  expect(result.text).toBe('\n\n\nAC Melon\nAC Milan\n\nR&D, "big" cat\ntwo lines\nslapstick');
  expect(result).toMatchObject({ column: { number: 3, name: "Sentence" }, headerSkipped: true });
});

test.each([
  ["styled runs", '<c t="s"><v>0</v></c>', "big cat"],
  ["a hint on pronunciation", '<c t="s"><v>1</v></c>', "東京"],
  ["a styled hint", '<c t="inlineStr"><is><t>京</t><rPh><r><t>キ</t></r></rPh></is></c>', "京"],
  ["a formula", '<c t="str"><f>A1&amp;B1</f><v>bag cut</v></c>', "bag cut"],
  ["prefixed names", '<x:c t="inlineStr"><x:is><x:t>bag</x:t></x:is></x:c>', "bag"],
  ["an escaped line break", '<c t="str"><v>a_x000D_b</v></c>', "a b"],
  ["a value beside its text", '<c t="inlineStr"><v>0</v><is><t>big cat</t></is></c>', "big cat"],
  ["a built-in format", '<c s="1"><v>1.1</v></c>', "110%"],
  ["a format of its own", '<c s="2"><v>46227</v></c>', "24/7"],
  ["an ISO date", '<c s="2" t="d"><v>2026-07-24T00:00:00</v></c>', "24/7"],
  ["a rounding error", "<c><v>0.30000000000000004</v></c>", "0.3"],
  ["many digits", "<c><v>123456789012345</v></c>", "123456789012345"],
  ["a truth value", '<c t="b"><v>1</v></c>', "TRUE"],
  ["empty cells before it", '<c r="A1" t="s"/><c r="AB1"><v>7</v></c>', "7"],
])("reads a cell with %s", (_, cell, text) => {
  const strings =
    "<si><r><t>big </t></r><r><t>cat</t></r></si><si><t>東京</t><rPh><t>トウキョウ</t></rPh></si>";
  const styles =
    '<numFmts><numFmt numFmtId="164" formatCode="d/m"/></numFmts><cellStyleXfs><xf numFmtId="10"/></cellStyleXfs><cellXfs><xf/><xf numFmtId="9"/><xf numFmtId="164"/></cellXfs>';
  expect(read(xlsx({ A: `<row>${cell}</row>` }, { strings, styles }))).toMatchObject({ text });
});

test("hidden rows and columns are left out, the rest keep their numbers, and a note says so", () => {
  const row = (attributes, ...texts) =>
    `<row ${attributes}>${texts.map((text) => `<c t="str"><v>${text}</v></c>`).join("")}</row>`;
  const rows = [
    row('hidden="false"', "pay", "bat"),
    row('hidden="1"', "pay", "secret"),
    row('ht="0"', "pay", "secret"),
    row('hidden="1"', ""),
    row('ht="15"', "pay", "bit"),
  ];
  const columns = '<col min="1" max="1" hidden="1"/><col min="3" max="16384" width="0"/>';
  const book = xlsx({ A: columns + rows.join("") });
  expect(read(book)).toMatchObject({ text: "bat\n\n\n\nbit", column: { number: 2 } });
  expect(readingNotes(read(book))).toEqual([
    expect.stringContaining("Left out: 2 hidden rows and 1 hidden column."),
  ]);
  expect(read(book, { column: 1 }).text.trim()).toBe("");
  expect(explainRefusal(read(book, { column: "x" }))).toContain('Choose from 2 "bat", with');
});

test("a column of words is chosen beside a few numbers", () => {
  expect(read(xlsx({ A: [["bat", "1"], ["bit"]] })).text).toBe("bat\nbit");
});

test("an entry that is cut short is noticed even where the rest makes sense", () => {
  const bytes = zip({ "a.json": "1234567890".repeat(9) });
  expect(openZip(bytes, 1_000).read("a.json")).toHaveLength(90);
  bytes.writeUInt32LE(5, bytes.lastIndexOf("PK\x01\x02") + 24);
  expect(() => openZip(bytes, 1_000).read("a.json")).toThrow("cut short");
});

test.each(["utf-8", "utf-16le", "utf-16be"])(
  "parts are found by their links, in %s",
  (encoding) => {
    const links = (attributes) => `<Relationships><Relationship ${attributes}/></Relationships>`;
    const parts = Object.entries({
      "_rels/.rels": links('Id="a" Type="x/officeDocument" Target="/book/main.xml"'),
      "book/main.xml": '<workbook><sheet name="A" r:id="b"/></workbook>',
      "book/_rels/main.xml.rels": links('Id="b" Target="../one.xml"'),
      "one.xml": '<worksheet><row><c t="str"><v>café</v></c></row></worksheet>',
    }).map(([path, xml]) => [path, withMark(xml, encoding)]);
    expect(read(zip(Object.fromEntries(parts)))).toMatchObject({ text: "café" });
  },
);

test("a part that is longer than its archive declares is damaged, and not cut short", () => {
  const bytes = xlsx({ A: [["bat"], ["bit"]] });
  bytes.writeUInt32LE(80, bytes.lastIndexOf("PK\x01\x02") + 24);
  expect(read(bytes).reason).toBe("damaged-workbook");
});

test("reads the first visible sheet with any text, and names the later ones", () => {
  const result = read(SEASONS);
  expect(result.text).toBe("bat\nbit");
  expect(readingNotes(result)).toEqual([
    'Only the sheet "Season 4" was read. To read "2024.5", add sheet=NAME.',
  ]);
});

test.each([
  ["2024.5", "ten"],
  [3, "ten"],
  ["SEASON 4", "bat\nbit"],
  ["cover", ""],
])("sheet=%s is read", (sheet, text) => {
  expect(read(SEASONS, { sheet })).toMatchObject({ text });
  expect(readingNotes(read(SEASONS, { sheet }))).toEqual([]);
});

test.each([
  ['no sheet "Old". Choose from "Cover", "Season 4"', () => SEASONS, { sheet: "Old" }],
  ["The file has no sheets", () => Buffer.from("bat"), { name: "a.txt", sheet: 1 }],
  ["damaged workbook", () => SEASONS.subarray(0, -30)],
  ["damaged workbook", () => xlsx({ A: "<row><c>" })],
  ["damaged workbook", () => xlsx({ A: '<row r="999999999"><c><v>1</v></c></row>' })],
  ["is no workbook", () => zip({ "word/document.xml": "<p/>" })],
  ["is no workbook", () => Buffer.from("bat")],
  ["Use a .txt, .csv or .xlsx file, under a name", () => SEASONS, { name: "book" }],
])("refusal %#: %s", (cause, bytes, options) => {
  expect(explainRefusal(read(bytes(), options))).toContain(cause);
});

test("a workbook with any byte changed is read or refused", () => {
  fc.assert(
    fc.property(fc.nat(SEASONS.length - 1), fc.nat(255), (at, byte) => {
      const result = read(Uint8Array.from(SEASONS).with(at, byte));
      expect(result.ok ? result.text : explainRefusal(result)).toBeTypeOf("string");
    }),
  );
});

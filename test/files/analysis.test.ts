import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { analyseFile, PREVIEW_LIMITS } from "../../src/files/analysis.ts";
import { obviousBloopers } from "../core/blooper/model.ts";

const analyse = (lines, options = {}) =>
  analyseFile({ bytes: Buffer.from(lines.join("\n")), name: "a.txt", options });
const csvRows = ({ csv }) =>
  Papa.parse(new TextDecoder().decode(csv), {
    delimiter: ",",
    newline: "\r\n",
    skipEmptyLines: true,
  }).data.slice(1);

test("counts, and puts the largest group first", () => {
  const lines = ["owl", "bat", "bit", "bit", "ten", "tin", "ton"];
  expect(analyse(lines, { occurrences: 2 })).toMatchObject({
    lineCount: 7,
    duplicateCount: 1,
    patternCount: 3,
    groupCount: 2,
    groups: [
      { pattern: "t_n", sentences: ["ten", "tin", "ton"], size: 3 },
      { pattern: "b_t", sentences: ["bat", "bit"], counts: [1, 2], size: 2 },
    ],
  });
});

test("previews only so many groups, while the CSV has them all", () => {
  const result = analyse(Array.from({ length: 9000 }, (_, n) => `line ${n}`));
  expect(result).toMatchObject({ groupCount: 9000 });
  expect(result.groups).toHaveLength(PREVIEW_LIMITS.groups);
  expect(csvRows(result)).toHaveLength(9000);
});

test("previews only so many sentences, and gives the true size", () => {
  const result = analyse([..."aeiou"].flatMap((a) => [..."aeiou"].map((b) => a + b)));
  expect(result).toMatchObject({ groups: [{ size: 25 }] });
  expect(result.groups[0].sentences).toHaveLength(PREVIEW_LIMITS.sentences);
});

test("shortens a long line between characters", () => {
  const line = `a${"🎡".repeat(1000)}`;
  const result = analyse([line]);
  const sentences = [line.slice(0, PREVIEW_LIMITS.length - 1)];
  expect(result).toMatchObject({ groups: [{ sentences }] });
  expect(csvRows(result)[0][2]).toBe(line);
});

test("the CSV is marked as UTF-8 and holds no formula", () => {
  expect(Buffer.from(analyse(["=a()", '@é,"x"']).csv).toString()).toBe(
    `\ufeffpattern,occurrences,sentence,lines,count\r\n"'=_()",1,"'=a()",1,1\r\n"'@é,""x""",1,"'@é,""x""",2,1\r\n`,
  );
});

test("the CSV makes a full-width formula text too, and quotes a semicolon", () => {
  expect(Buffer.from(analyse(["＝1", "1;2"]).csv).toString()).toContain(
    `"'＝1",1,"'＝1",1,1\r\n"1;2",1,"1;2",2,1`,
  );
});

test("the CSV reads back as the whole result", () => {
  const line = fc.string({ unit: fc.constantFrom(...'ae=+-@",; \t🎡') });
  const inert = (cell) => cell.replace(/^[=+@-]/, "'$&");
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      const expected = [...obviousBloopers(lines.join("\n"))].flatMap(([key, group]) =>
        [...group].map((sentence) => [inert(key), String(group.size), inert(sentence)]),
      );
      expect(
        csvRows(analyse(lines))
          .map((row) => row.slice(0, 3))
          .sort(),
      ).toEqual(expected.sort());
    }),
  );
});

test.each([
  ["a.txt", "bat\r\n\r\nbit\rowl\u2028bat"],
  ["a.csv", '1,bat\n\n1,bit\n2,"o\nwl"\n3,bat\n'],
  ["a.csv", "sep=;\r\n1;bat\r\r\n;\r\n2;bit\r\n3;\r\n4;bat"],
])("the CSV gives the line or row numbers of %s %j", (name, text) => {
  const result = analyseFile({ bytes: Buffer.from(text), name, options: { occurrences: 2 } });
  expect(csvRows(result)).toEqual([
    ["b_t", "2", "bat", "1; 5", "2"],
    ["b_t", "2", "bit", "3", "1"],
  ]);
});

test("the CSV lists only so many lines of a sentence, and counts them all", () => {
  const [[, , , lines, count]] = csvRows(analyse(Array(1500).fill("bat")));
  expect([lines.slice(-12), count]).toEqual(["999; 1000; …", "1500"]);
});

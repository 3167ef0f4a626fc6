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
    patternCount: 3,
    groupCount: 2,
    groups: [
      { pattern: "t_n", sentences: ["ten", "tin", "ton"], size: 3, shortened: false },
      { pattern: "b_t", sentences: ["bat", "bit"], size: 2, shortened: false },
    ],
    cut: false,
  });
});

test("previews only so many groups, while the CSV has them all", () => {
  const result = analyse(Array.from({ length: 9000 }, (_, n) => `line ${n}`));
  expect(result).toMatchObject({ groupCount: 9000, cut: true });
  expect(result.groups).toHaveLength(PREVIEW_LIMITS.groups);
  expect(csvRows(result)).toHaveLength(9000);
});

test("previews only so many sentences, and gives the true size", () => {
  const result = analyse([..."aeiou"].flatMap((a) => [..."aeiou"].map((b) => a + b)));
  expect(result).toMatchObject({ groups: [{ size: 25, shortened: false }], cut: true });
  expect(result.groups[0].sentences).toHaveLength(PREVIEW_LIMITS.sentences);
});

test("shortens a long line between characters", () => {
  const line = `a${"🎡".repeat(1000)}`;
  const result = analyse([line]);
  const sentences = [line.slice(0, PREVIEW_LIMITS.length - 1)];
  expect(result).toMatchObject({ groups: [{ sentences, shortened: true }], cut: true });
  expect(csvRows(result)[0][2]).toBe(line);
});

test("the CSV is marked as UTF-8 and holds no formula", () => {
  expect(Buffer.from(analyse(["=a()", '@é,"x"']).csv).toString()).toBe(
    `\ufeffpattern,occurrences,sentence\r\n'=_(),1,'=a()\r\n"'@é,""x""",1,"'@é,""x"""\r\n`,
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
      expect(csvRows(analyse(lines)).sort()).toEqual(expected.sort());
    }),
  );
});

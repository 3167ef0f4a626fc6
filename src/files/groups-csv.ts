import Papa from "papaparse";
import type { PatternIndex } from "../core/blooper/pattern-index.ts";

/** Without the byte order mark, Excel opens UTF-8 as Windows-1252. */
const HEADER = "\ufeffpattern,occurrences,sentence,lines,count\r\n";
const STYLE = {
  // A spreadsheet runs the full-width forms too.
  escapeFormulae: /^[=+\-@＝＋－＠]/,
  // In some regions, a spreadsheet splits a row at these.
  quotes: (cell: unknown): boolean => /[;\t]/.test(String(cell)),
};
/** Keeps a cell below the 32,767 characters that Excel can hold. */
const LISTED_LINES = 1000;
const ROWS_PER_PIECE = 4096;

/** The pieces of a CSV file with a row for each sentence, safe to open in a spreadsheet. */
export function* groupsCsv(index: PatternIndex, groups: Iterable<number>): Generator<Buffer> {
  const rows: (string | number)[][] = [];
  const takeRows = (): Buffer => Buffer.from(`${Papa.unparse(rows.splice(0), STYLE)}\r\n`);
  yield Buffer.from(HEADER);
  for (const group of groups) {
    const [pattern, size] = [index.patternOf(group), index.sizeOf(group)];
    for (const one of index.sentencesOf(group)) {
      rows.push([pattern, size, index.textOf(one), listLines(index, one), index.countOf(one)]);
      if (rows.length === ROWS_PER_PIECE) yield takeRows();
    }
  }
  if (rows.length > 0) yield takeRows();
}

function listLines(index: PatternIndex, sentence: number): string {
  const lines: number[] = [];
  for (const line of index.linesOf(sentence)) {
    if (lines.push(line) === LISTED_LINES) break;
  }
  return lines.join("; ") + (index.countOf(sentence) > lines.length ? "; …" : "");
}

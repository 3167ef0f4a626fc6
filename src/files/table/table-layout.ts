import { findHeader, isColumnName, namesContent } from "./header.ts";
import { NO_SEPARATOR, type Row, readRows } from "./rows.ts";

/** How a table is written, judged from its first rows. */
export interface Layout {
  readonly separator: string;
  /** The offset of the first row, which is past a `sep=` line. */
  readonly start: number;
  readonly sample: readonly Row[];
  /** The index of the header row in the sample. */
  readonly header: number | undefined;
  /** How many cells a row has. */
  readonly width: number;
}

/** In order of preference: a sentence is more likely to hold a comma than a tab. */
const SEPARATORS = ["\t", ";", ",", "|"];
const SEPARATOR_LINE = /^"?sep=([^\r\n])"?[,;\t ]*(?:\r\n?|\n)/i;
const SAMPLE_ROWS = 200;
/** Very wide rows end the sample early. */
const SAMPLE_CELLS = 50_000;
const SAMPLE_LENGTH = 65_536;
/** A comma in a figure that is part of a sentence: `1,000`, `it cost 1,50` or `April 15, 2023`. */
const COMMA_IN_FIGURE = /,(?<=\d,)(?:(?=\d{3}(?!\d))|(?<=\p{L}\S{0,3} [^,\s]{0,9}\d,)(?= ?\d))/gu;

interface Hints {
  /** The file's name. */
  readonly name?: string;
  readonly column?: string | number | undefined;
  /** The separator, if it is known. */
  readonly separator?: string;
}

/** A file is a table when its name or its first line says so. */
export function isTable(text: string, name: string): boolean {
  return /\.(csv|tsv|tab)$/i.test(name) || SEPARATOR_LINE.test(text);
}

export function findLayout(text: string, { name = "", column, separator }: Hints): Layout {
  const layOut = (separator: string, start = 0): Layout => {
    const fromTop = sampleRows(text, separator, start);
    // A table with a broken first row is still a table. Reading it will report the fault.
    const sample = fromTop.length > 0 ? fromTop : sampleRows(text, separator, secondLine(text));
    const header = findHeader(sample, typeof column === "string" ? column : undefined);
    const width = header === undefined ? usualWidth(sample) : (sample[header]?.cells.length ?? 1);
    return { separator, start, sample, header, width };
  };

  if (separator) return layOut(separator);
  const declared = SEPARATOR_LINE.exec(text);
  if (declared?.[1]) return layOut(declared[1], declared[0].length);

  const isTabbed = /\.(tsv|tab)$/i.test(name);
  const layouts = SEPARATORS.map((separator) => layOut(separator)).filter(
    (layout) => !isTabbed || layout.separator === "\t" || layout.header !== undefined,
  );
  const top = text.slice(0, SAMPLE_LENGTH);
  const [best] = layouts
    .filter((layout) => hasColumns(text, layout))
    .filter((layout) => column !== undefined || !splitsFigures(top, layout))
    .sort((a, b) => fit(top, b) - fit(top, a));
  const tooWide = (): Layout | undefined => layouts.find((layout) => isTooWide(text, layout));
  return best ?? tooWide() ?? layOut(isTabbed && !top.includes("\t") ? "\t" : NO_SEPARATOR);
}

function sampleRows(text: string, separator: string, start: number): Row[] {
  const sample: Row[] = [];
  let cells = 0;
  for (const row of readRows(text, separator, start)) {
    if (!row.ok || sample.push(row) === SAMPLE_ROWS) break;
    cells += row.cells.length;
    if (cells > SAMPLE_CELLS) break;
  }
  return sample;
}

/** Whether the sample ended at a row with too many cells, which reading will report. */
function isTooWide(text: string, { separator, sample }: Layout): boolean {
  const [first, second] = readRows(text, separator, sample.at(-1)?.offset ?? 0);
  return [first, second].some((row) => row?.ok === false && row.reason === "too-many-columns");
}

function secondLine(text: string): number {
  return text.search(/[\r\n]|$/);
}

function usualWidth(rows: readonly Row[]): number {
  const widths = rows.map(({ cells }) => cells.length);
  const count = (width: number): number => widths.filter((other) => other === width).length;
  return [...new Set(widths)].sort((a, b) => count(b) - count(a) || b - a)[0] ?? 1;
}

/** Whether the separator splits columns, and is not just punctuation in a list of sentences. */
function hasColumns(text: string, { separator, sample, header, width }: Layout): boolean {
  if (width < 2) return false;
  if (header !== undefined) {
    const rows = sample.slice(header);
    return (rows[0]?.cells.filter(isColumnName).length ?? 0) > 1 || fitsWidth(rows, width) > 0.5;
  }
  const [first] = sample;
  if (first?.cells.length === 1 && first.cells.some(namesContent)) return false;
  if (separator === "\t" || sample.every(({ cells }) => cells.length > 1)) return true;
  const sampled = text.slice(0, sample.at(-1)?.offset);
  return new RegExp(`[${separator}][^ ]`).test(sampled);
}

/** Whether the table is really one column of sentences such as `It cost 1,000`. */
function splitsFigures(top: string, { separator, sample, header }: Layout): boolean {
  if (separator !== "," || sample[header ?? -1]?.cells.some(isColumnName)) return false;
  const lines = top.split(/[\r\n]+/, SAMPLE_ROWS).filter((line) => line.includes(","));
  const rest = lines.map((line) => line.replace(COMMA_IN_FIGURE, ""));
  const withFigures = rest.filter((line, index) => line !== lines[index]);
  return withFigures.length >= lines.length / 2 && !rest.some((line) => /,\S/.test(line));
}

/** How well a separator explains the rows. Short rows are usual, since empty cells get left off. */
function fit(top: string, { separator, sample, header, width }: Layout): number {
  const fitting = sample.filter(({ cells }) => cells.length > 1 && cells.length <= width);
  const rest = top.replace(/(?<=\d),(?=\d)/g, "");
  const isPunctuation = separator !== "\t" && !new RegExp(`[${separator}][^ ]`).test(rest);
  return (
    fitting.length / sample.length + (header === undefined ? 0 : 0.5) - (isPunctuation ? 0.6 : 0)
  );
}

/** The share of rows that have exactly this many cells. */
function fitsWidth(rows: readonly Row[], width: number): number {
  return rows.filter(({ cells }) => cells.length === width).length / rows.length;
}

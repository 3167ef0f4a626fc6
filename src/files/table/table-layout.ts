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
const SEPARATOR_LINE = /^"?sep=([^\r\n])"?[,;\t ]*(?=[\r\n])/i;
const SAMPLE_ROWS = 200;

/** A file is a table when its name or its first line says so. */
export function isTable(text: string, name: string): boolean {
  return /\.(csv|tsv|tab)$/i.test(name) || SEPARATOR_LINE.test(text);
}

export function findLayout(text: string, name: string, columnName?: string): Layout {
  const layOut = (separator: string, start = 0): Layout => {
    const fromTop = sampleRows(text, separator, start);
    // A table with a broken first row is still a table. Reading it will report the fault.
    const sample = fromTop.length > 0 ? fromTop : sampleRows(text, separator, secondLine(text));
    const header = findHeader(sample, columnName);
    const width = header === undefined ? usualWidth(sample) : (sample[header]?.cells.length ?? 1);
    return { separator, start, sample, header, width };
  };

  const declared = SEPARATOR_LINE.exec(text);
  if (declared?.[1]) return layOut(declared[1], declared[0].length);

  const isTabbed = /\.(tsv|tab)$/i.test(name);
  const [best] = SEPARATORS.map((separator) => layOut(separator))
    .filter((layout) => !isTabbed || layout.separator === "\t" || layout.header !== undefined)
    .filter((layout) => hasColumns(text, layout))
    .sort((a, b) => fit(b) - fit(a));
  return best ?? layOut(NO_SEPARATOR);
}

function sampleRows(text: string, separator: string, start: number): Row[] {
  const sample: Row[] = [];
  for (const row of readRows(text, separator, start)) {
    if (!row.ok || sample.push(row) === SAMPLE_ROWS) break;
  }
  return sample;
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
    return rows[0]?.cells.every(isColumnName) || fitsWidth(rows, width) > 0.5;
  }
  const [first] = sample;
  if (first?.cells.length === 1 && first.cells.some(namesContent)) return false;
  if (separator === "\t" || sample.every(({ cells }) => cells.length > 1)) return true;
  const sampled = text.slice(0, sample.at(-1)?.offset);
  return new RegExp(`[${separator}][^ ]`).test(sampled);
}

function fit({ sample, header, width }: Layout): number {
  return fitsWidth(sample, width) + (header === undefined ? 0 : 0.5);
}

/** The share of rows that have exactly this many cells. */
function fitsWidth(rows: readonly Row[], width: number): number {
  return rows.filter(({ cells }) => cells.length === width).length / rows.length;
}

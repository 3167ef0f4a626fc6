import { replaceAll } from "../../core/long-text.ts";
import { findHeader, isColumnName, namesContent } from "./header.ts";
import { findWideRow, NO_SEPARATOR, type Row, type RowRefusal, readRows } from "./rows.ts";

/** How a table is laid out, judged from its first rows. */
export interface Layout {
  readonly sample: readonly Row[];
  /** The index of the header row in the sample. */
  readonly header: number | undefined;
  /** How many cells a row has. */
  readonly width: number;
}

export interface Table extends Layout {
  /** Returns the first fault. */
  forEachRow(visit: (row: Row) => void): RowRefusal | undefined;
}

type Candidate = Layout & { readonly separator: string };

interface Hints {
  readonly column?: string | number | undefined;
  /** The separator, if it is known. */
  readonly separator?: string;
  /** The file's name says that it has tabs. */
  readonly isTabbed?: boolean;
}

/** In order of preference: a sentence is more likely to hold a comma than a tab. */
const SEPARATORS = ["\t", ";", ",", "|"];
export const SEPARATOR_LINE = /^"?sep=([^\w\r\n"])"?[,;\t ]*(?:\r\n?|\n)/i;
const SAMPLE_ROWS = 200;
const SAMPLE_LINES = 1_000;
const SAMPLE_LENGTH = 262_144;
/** A comma in a figure that is part of a sentence: `1,000`, `it cost 1,50` or `April 15, 2023`. */
const COMMA_IN_FIGURE = /,(?<=\d,)(?:(?=\d{3}(?!\d))|(?<=\p{L}\S{0,3} [^,\s]{0,9}\d,)(?= ?\d))/gu;

/** A table whose rows are apart already. */
export function tableOf(rows: readonly Row[], width: number, { column }: Hints): Table {
  const sample = rows.slice(0, SAMPLE_ROWS).map((row) => ({
    ...row,
    cells: Array.from({ length: width }, (_, at) => row.cells[at] ?? ""),
  }));
  const forEachRow: Table["forEachRow"] = (visit) => void rows.forEach(visit);
  return { sample, header: findHeader(sample, column), width, forEachRow };
}

export function readCsv(anyText: string, hints: Hints): Table {
  // A file that was converted to CRLF twice ends its lines with two CRs.
  const whole = replaceAll(anyText, /\r\r\n|\r\n?/, "\n");
  const [declaration = "", declared = hints.separator] = SEPARATOR_LINE.exec(whole) ?? [];
  const text = whole.slice(declaration.length);
  const { separator, ...layout } = findLayout(text, { ...hints, separator: declared });
  const firstLine = declaration ? 2 : 1;
  return {
    ...layout,
    forEachRow: (visit) =>
      findWideRow(whole, separator) ?? readRows(text, separator, visit, firstLine),
  };
}

function findLayout(text: string, { column, separator, isTabbed }: Hints): Candidate {
  const top = text.slice(0, SAMPLE_LENGTH).split("\n", SAMPLE_LINES).join("\n");
  const layOut = (separator: string): Candidate => {
    const sample: Row[] = [];
    readRows(top, separator, (row) => sample.length < SAMPLE_ROWS && sample.push(row));
    const header = findHeader(sample, column);
    const width = header === undefined ? usualWidth(sample) : (sample[header]?.cells.length ?? 1);
    return { separator, sample, header, width };
  };
  if (separator) return layOut(separator);
  const [best] = SEPARATORS.map(layOut)
    .filter((one) => !isTabbed || one.separator === "\t" || one.header !== undefined)
    .filter((one) => hasColumns(top, one))
    .filter((one) => column !== undefined || !splitsFigures(top, one))
    .sort((a, b) => fit(top, b) - fit(top, a));
  return best ?? layOut(isTabbed && !top.includes("\t") ? "\t" : NO_SEPARATOR);
}

function usualWidth(rows: readonly Row[]): number {
  const widths = rows.map(({ cells }) => cells.length);
  const count = (width: number): number => widths.filter((other) => other === width).length;
  return [...new Set(widths)].sort((a, b) => count(b) - count(a) || b - a)[0] ?? 1;
}

/** Whether the separator splits columns, and is not just punctuation in a list of sentences. */
function hasColumns(top: string, { separator, sample, header, width }: Candidate): boolean {
  if (width < 2) return false;
  if (header !== undefined) {
    const rows = sample.slice(header);
    const full = rows.filter(({ cells }) => cells.length === width);
    return (rows[0]?.cells.filter(isColumnName).length ?? 0) > 1 || full.length > rows.length / 2;
  }
  const [first] = sample;
  if (first?.cells.length === 1 && first.cells.some(namesContent)) return false;
  if (separator === "\t" || sample.every(({ cells }) => cells.length > 1)) return true;
  return new RegExp(`[${separator}][^ ]`).test(top);
}

/** Whether the table is really one column of sentences such as `It cost 1,000`. */
function splitsFigures(top: string, { separator, sample, header }: Candidate): boolean {
  if (separator !== "," || sample[header ?? -1]?.cells.some(isColumnName)) return false;
  const lines = top.split("\n").filter((line) => line.includes(","));
  const rest = lines.map((line) => line.replace(COMMA_IN_FIGURE, ""));
  const withFigures = rest.filter((line, index) => line !== lines[index]);
  return withFigures.length >= lines.length / 2 && !rest.some((line) => /,\S/.test(line));
}

/** How well a separator explains the rows. Short rows are usual, since empty cells get left off. */
function fit(top: string, { separator, sample, header, width }: Candidate): number {
  const fitting = sample.filter(({ cells }) => cells.length > 1 && cells.length <= width);
  const rest = top.replace(/(?<=\d),(?=\d)/g, "");
  const isPunctuation = separator !== "\t" && !new RegExp(`[${separator}][^ ]`).test(rest);
  return (
    fitting.length / sample.length + (header === undefined ? 0 : 0.5) - (isPunctuation ? 0.6 : 0)
  );
}

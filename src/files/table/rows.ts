import type { Refusal, Success } from "../../core/result.ts";
import { lineNumberAt } from "../../core/text-lines.ts";

export type RowRefusal = Refusal<"bad-quote" | "too-many-columns", { line: number }>;

/** A row that is not blank: its trimmed cells, and the offset in the text where it starts. */
export interface Row {
  readonly cells: readonly string[];
  readonly offset: number;
  /** From 1, as a spreadsheet counts: blank rows count, and line breaks in a cell do not. */
  readonly number: number;
  readonly followsBlank: boolean;
  readonly isMultiline: boolean;
}

/** The separator of a table with one column, whose cells end only where their lines do. */
export const NO_SEPARATOR = "\n";

/** Excel's own limit. It keeps one endless row from filling the memory. */
export const MAX_COLUMNS = 16_384;
const LINE_END = /[\r\n]/;
const SAMPLE_LINES = 200;
/** Bare separators in a table of one column, or the code fence around one copied from a chat. */
const FILLER = /^([,;]+|```\w*)$/;

/**
 * The rows of a table from `start`, one at a time, ending with a refusal if one is malformed.
 * This is RFC 4180 plus what typed files need and CSV libraries misread: spaces around a quoted
 * cell, mixed line ends, and a sentence that merely begins with a quotation.
 */
export function* readRows(
  text: string,
  separator: string,
  start: number,
): Generator<Success<Row> | RowRefusal> {
  let at = start;
  let followsBlank = false;
  /** Before this offset, no quote carries a cell over a line end. */
  let singleLinesUntil = 0;
  for (let number = 1; at < text.length; number++) {
    const offset = at;
    let row = scanRow(text, separator, offset, offset >= singleLinesUntil);
    if (row.ok && row.isMultiline && hidesRows(text.slice(offset, row.end), separator, row)) {
      singleLinesUntil = row.end;
      row = scanRow(text, separator, offset, false);
    }
    if (!row.ok) return yield row;
    const { cells, end, isMultiline } = row;
    // A file that was converted to CRLF twice ends its lines with two CRs.
    at = end + (text.startsWith("\r\n", end) ? 2 : text.startsWith("\r\r\n", end) ? 3 : 1);
    const isBlank = !cells.some(Boolean) || (cells.length === 1 && FILLER.test(cells[0] ?? ""));
    if (!isBlank) yield { ok: true, cells, offset, number, followsBlank, isMultiline };
    followsBlank = isBlank;
  }
}

interface ScannedRow extends Pick<Row, "cells" | "isMultiline"> {
  readonly end: number;
}

function scanRow(
  text: string,
  separator: string,
  start: number,
  allowsMultiline: boolean,
): Success<ScannedRow> | RowRefusal {
  const cells: string[] = [];
  let isMultiline = false;
  let end = start - 1;
  do {
    const open = skipPadding(text, separator, end + 1);
    const cell = readCell(text, separator, open, allowsMultiline);
    if (!cell || cells.length === MAX_COLUMNS) {
      const reason = cell ? "too-many-columns" : "bad-quote";
      return { ok: false, reason, line: lineNumberAt(text, open) };
    }
    cells.push(cell.value.trim());
    isMultiline ||= text[open] === '"' && LINE_END.test(cell.value);
    end = cell.end;
  } while (!endsRow(text[end]));
  return { ok: true, cells, end, isMultiline };
}

/**
 * Whether two stray quotes, as in `"Go on` and `5"`, made one row of lines that are each a full row.
 * TSV is seldom quoted, so less evidence is needed there.
 */
function hidesRows(source: string, separator: string, { cells }: ScannedRow): boolean {
  if (separator === NO_SEPARATOR || source.includes('""')) return false;
  const lines = source.split(/[\r\n]+/, SAMPLE_LINES);
  const widths = new Set(lines.map((line) => line.split(separator, MAX_COLUMNS).length));
  const [width = 0] = widths;
  const spansCells = (cell: string): boolean => LINE_END.test(cell) && cell.includes(separator);
  if (widths.size > 1 || width < cells.length) return false;
  if (width > 1 && !cells.some(spansCells)) return false;
  return separator === "\t" || (width > 1 && lines.length > 2 && !source.includes(`${separator} `));
}

interface Cell {
  readonly value: string;
  /** The offset of the separator or line end after it. */
  readonly end: number;
}

/** Undefined for a quoted cell that is not closed properly. */
function readCell(
  text: string,
  separator: string,
  open: number,
  allowsMultiline: boolean,
): Cell | undefined {
  if (text[open] !== '"') return readBareCell(text, separator, open);

  let close = text.indexOf('"', open + 1);
  while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
  const quoted = close < 0 ? "" : text.slice(open + 1, close);
  const end = skipPadding(text, separator, close + 1);
  const isClosed = close >= 0 && (text[end] === separator || endsRow(text[end]));
  const isOneLine = close >= 0 && !LINE_END.test(quoted);
  if (isClosed && (isOneLine || allowsMultiline)) {
    // Splitting takes far less memory than `replaceAll` when a cell has millions of quotes.
    return { value: quoted.includes('"') ? quoted.split('""').join('"') : quoted, end };
  }
  const isQuotation = isOneLine ? !/\\$|\\"/.test(quoted) : separator === "\t" || !allowsMultiline;
  return isQuotation ? readBareCell(text, separator, open) : undefined;
}

function readBareCell(text: string, separator: string, start: number): Cell {
  let end = start;
  while (text[end] !== separator && !endsRow(text[end])) end++;
  return { value: text.slice(start, end), end };
}

function skipPadding(text: string, separator: string, start: number): number {
  let at = start;
  while (text[at] !== separator && (text[at] === " " || text[at] === "\t" || text[at] === "\xa0")) {
    at++;
  }
  return at;
}

function endsRow(character: string | undefined): boolean {
  return character === "\n" || character === "\r" || character === undefined;
}

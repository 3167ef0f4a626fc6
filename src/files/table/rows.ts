import type { Refusal, Success } from "../../core/result.ts";
import { lineNumberAt } from "../../core/text-lines.ts";

export type RowRefusal = Refusal<"bad-quote" | "too-many-columns", { line: number }>;

/** A row that is not blank: its trimmed cells, and the offset in the text where it starts. */
export interface Row {
  readonly cells: readonly string[];
  readonly offset: number;
  readonly followsBlank: boolean;
}

/** The separator of a table with one column, whose cells end only where their lines do. */
export const NO_SEPARATOR = "\n";

/** Excel's own limit. It keeps one endless row from filling the memory. */
const MAX_COLUMNS = 16_384;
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
  while (at < text.length) {
    if (endsRow(text[at])) {
      at++;
      followsBlank = true;
      continue;
    }
    const offset = at;
    const cells: string[] = [];
    do {
      const cell = readCell(text, separator, at);
      if (!cell || cells.length === MAX_COLUMNS) {
        const reason = cell ? "too-many-columns" : "bad-quote";
        yield { ok: false, reason, line: lineNumberAt(text, at) };
        return;
      }
      cells.push(cell.value.trim());
      at = cell.end + 1;
    } while (!endsRow(text[at - 1]));
    if (text[at - 1] === "\r" && text[at] === "\n") at++;
    const isBlank = !cells.some(Boolean) || (cells.length === 1 && FILLER.test(cells[0] ?? ""));
    if (!isBlank) yield { ok: true, cells, offset, followsBlank };
    followsBlank = isBlank;
  }
}

interface Cell {
  readonly value: string;
  /** The offset of the separator or line end after it. */
  readonly end: number;
}

function readCell(text: string, separator: string, start: number): Cell | undefined {
  const open = skipPadding(text, separator, start);
  if (text[open] !== '"') return readBareCell(text, separator, open);

  let close = text.indexOf('"', open + 1);
  while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
  if (close < 0) return undefined;

  const quoted = text.slice(open + 1, close);
  const end = skipPadding(text, separator, close + 1);
  if (text[end] === separator || endsRow(text[end])) {
    // Splitting takes far less memory than `replaceAll` when a cell has millions of quotes.
    return { value: quoted.includes('"') ? quoted.split('""').join('"') : quoted, end };
  }
  const isQuotation = !/[\r\n]|\\$|\\"/.test(quoted);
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

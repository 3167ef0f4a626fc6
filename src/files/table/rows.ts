import { createRequire } from "node:module";
import type * as PapaParse from "papaparse";
import type { Refusal } from "../../core/result.ts";
import { lineNumberAt } from "../../core/text-lines.ts";

export type RowRefusal = Refusal<"bad-quote" | "too-many-columns", { line: number }>;

/** A row that is not blank, with its cells trimmed. An empty cell may be missing. */
export interface Row {
  readonly cells: readonly string[];
  /** From 1, as a spreadsheet counts: blank rows count, and line breaks in a cell do not. */
  readonly number: number;
  /** The line on which an editor shows its start. */
  readonly line: number;
}

/** The separator of a table with one column. No text has this character. */
export const NO_SEPARATOR = "\0";
/** Excel's own limit. It keeps one endless row from filling the memory. */
export const MAX_COLUMNS = 16_384;
/** Bare separators in a table of one column, or the code fence around one copied from a chat. */
const FILLER = /^([,;]+|```\w*)$/;

/** Papa Parse builds a whole row before we see it, so this looks first. */
export function findWideRow(text: string, separator: string): RowRefusal | undefined {
  const code = `\\${separator}`;
  const at = text.search(new RegExp(`(?<![^\n])(?:[^${code}\n]*${code}){${MAX_COLUMNS}}`));
  if (at < 0) return undefined;
  return { ok: false, reason: "too-many-columns", line: lineNumberAt(text, at) };
}

/** Visits each row of a text whose lines end in LF, and returns the first fault. */
export function readRows(
  text: string,
  separator: string,
  visit: (row: Row) => void,
  firstLine = 1,
): RowRefusal | undefined {
  // Plain text needs no CSV parser, so it loads late.
  const Papa: typeof PapaParse = createRequire(import.meta.url)("papaparse");
  let [number, line] = [1, firstLine];
  const add = (untrimmed: readonly string[]): void => {
    const cells = untrimmed.map((cell) => cell.trim());
    const isBlank = !cells.some(Boolean) || (cells.length === 1 && FILLER.test(cells[0] ?? ""));
    if (!isBlank) visit({ cells, number, line });
    number++;
    line++;
    for (const cell of untrimmed)
      if (cell.includes("\n")) line += lineNumberAt(cell, cell.length) - 1;
  };
  // People type a space before a quoted cell, and Papa Parse would then keep its quotes.
  const code = `\\${separator}`;
  const padded = new RegExp(`(?<![^${code}\n])[^\\S${code}\n]*((?:"[^"]*"){1,999})`, "g");
  const csv = `${/[^\S\n]"/.test(text) ? text.replace(padded, "$1") : text}\n`;
  const format = { delimiter: separator, newline: "\n", fastMode: false } as const;
  let end = 0;
  Papa.parse<string[]>(csv, {
    ...format,
    step({ data, errors, meta }, parser) {
      if (errors.length > 0) return parser.abort();
      add(data);
      end = meta.cursor;
    },
  });

  // The rest was typed, or written without quoting: in `"Hello" she said` the quotes are text.
  let fault: RowRefusal | undefined;
  for (const [, typed = ""] of csv.slice(end).matchAll(/([^\n]*)\n/g)) {
    const { data, errors } = Papa.parse<string[]>(`${typed}\n`, format);
    const isOpen = errors[0]?.code === "MissingQuotes" && separator !== "\t";
    if (isOpen || (errors.length > 0 && typed.includes('\\"')))
      fault ??= { ok: false, reason: "bad-quote", line };
    add((errors.length === 0 && data[0]) || typed.split(separator));
  }
  return fault;
}

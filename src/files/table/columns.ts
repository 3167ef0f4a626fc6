import { excerpt } from "../../core/excerpt.ts";
import { Joiner } from "../../core/long-text.ts";
import type { Refusal, Success } from "../../core/result.ts";
import { joinLines } from "../../core/text-lines.ts";
import { cellsOf, findNamed, haveSameCells, holdsFigures, namesContent } from "./header.ts";
import type { Row, RowRefusal } from "./rows.ts";
import type { Layout, Table } from "./table.ts";

/** Which part of a table was read. */
export interface ColumnChoice {
  /** Undefined unless the file is a table. The number is from 1, and the name is the header's. */
  readonly column?: { readonly number: number; readonly name?: string | undefined } | undefined;
  readonly headerSkipped?: boolean | undefined;
  /** The first row in which a quoted cell runs over several lines. A stray quote looks the same. */
  readonly joinedRow?: number | undefined;
}

/** The columns of a table that have text, each with its top cell. */
export interface ColumnListing {
  readonly columns: readonly { readonly number: number; readonly label: string }[];
  readonly hasHeader: boolean;
}

export type TableRefusal =
  | RowRefusal
  | Refusal<"ambiguous-column", ColumnListing>
  | Refusal<"unknown-column", ColumnListing & { column: string }>
  | Refusal<"ragged-row", { line: number }>;

/** One column of a table, with row N on line N. A line break inside a cell becomes a space. */
export function readColumn(
  table: Table,
  wanted?: string | number,
): Success<ColumnChoice & { text: string }> | TableRefusal {
  const { sample, header, width } = table;
  const choice = chooseColumn(table, sample.length > 0 ? wanted : 1, likelyColumns(table));
  // A fault in the table may be why no column fits.
  if (!choice.ok) return table.forEachRow(() => {}) ?? choice;

  const headerRow = sample[header ?? -1];
  // Tables that were pasted together repeat their header.
  const isHeading = (row: Row): boolean =>
    headerRow !== undefined &&
    (row.number <= headerRow.number || (width > 1 && haveSameCells(row, headerRow)));
  const cells = new Joiner("\n");
  let lastRow = 0;
  let joinedRow: number | undefined;
  let ragged: TableRefusal | undefined;
  const fault = table.forEachRow((row) => {
    if (isHeading(row)) return;
    if (row.cells.some((cell) => cell.includes("\n"))) joinedRow ??= row.number;
    // An unquoted separator has split a cell, so the chosen one may be cut short or shifted.
    if (row.cells.findLastIndex(Boolean) >= width)
      ragged ??= { ok: false, reason: "ragged-row", line: row.line };
    cells.add("\n".repeat(row.number - lastRow - 1) + joinLines(row.cells[choice.index] ?? ""));
    lastRow = row.number;
  });
  const read = { text: cells.toString(), ...describeColumn(table, choice.index), joinedRow };
  return fault ?? ragged ?? { ok: true, ...read };
}

export function describeColumn(layout: Layout, index: number): ColumnChoice {
  const name = excerpt(headerCells(layout)[index] ?? "") || undefined;
  return { column: { number: index + 1, name }, headerSkipped: layout.header !== undefined };
}

/** The column that was asked for, or else the only one of those that are `likely`. */
export function chooseColumn(
  layout: Layout,
  wanted: string | number | undefined,
  likely: readonly number[],
): Success<{ index: number }> | TableRefusal {
  const names = allColumns(layout).map((column) => headerCells(layout)[column] ?? "");
  const [index, ...others] = wanted === undefined ? likely : findNamed(names, wanted);
  if (index === undefined) {
    const column = excerpt(String(wanted));
    return { ok: false, reason: "unknown-column", column, ...listColumns(layout) };
  }
  if (others.length === 0) return { ok: true, index };
  return { ok: false, reason: "ambiguous-column", ...listColumns(layout) };
}

export function headerCells({ sample, header }: Layout): readonly string[] {
  return header === undefined ? [] : (sample[header]?.cells ?? []);
}

/** The indexes of the columns that have any text. */
export function filledColumns(rows: readonly Row[]): number[] {
  const filled = new Set<number>();
  for (const { cells } of rows) cells.forEach((cell, column) => void (cell && filled.add(column)));
  return [...filled].sort((a, b) => a - b);
}

function likelyColumns(layout: Layout): number[] {
  const names = headerCells(layout);
  const body = layout.sample.slice((layout.header ?? -1) + 1);
  // With no header and rows of one cell, the separator may be punctuation, as in "I won $1,000".
  const isDoubtful = layout.header === undefined && body.some(({ cells }) => cells.length === 1);
  if (isDoubtful) return allColumns(layout);

  const tests: ((column: number) => boolean)[] = [
    (column) => cellsOf(body, column).length > 0 || namesContent(names[column] ?? ""),
    (column) => !holdsFigures(cellsOf(body, column)),
  ];
  // Each test narrows the choice, unless it would leave nothing.
  const textual = tests.reduce((columns, test) => {
    const passed = columns.filter(test);
    return passed.length > 0 ? passed : columns;
  }, allColumns(layout));

  const named = textual.filter((column) => namesContent(names[column] ?? ""));
  return named.length > 0 ? named : textual;
}

function allColumns({ width }: Layout): number[] {
  return Array.from({ length: width }, (_, column) => column);
}

function listColumns(layout: Layout): ColumnListing {
  const rows = layout.sample.slice(layout.header);
  // A title may stand above the first row that has several cells.
  const top =
    rows.find(({ cells }) => cells.filter(Boolean).length > 1)?.cells ?? rows[0]?.cells ?? [];
  const columns = filledColumns(rows)
    .filter((column) => column < layout.width)
    .map((column) => ({ number: column + 1, label: excerpt(top[column] ?? "", 40) }));
  return { columns, hasHeader: layout.header !== undefined };
}

import { excerpt } from "../../core/excerpt.ts";
import { Joiner } from "../../core/long-text.ts";
import type { Refusal, Success } from "../../core/result.ts";
import { joinLines, lineNumberAt } from "../../core/text-lines.ts";
import { cellsOf, findNamed, haveSameCells, holdsFigures, namesContent } from "./header.ts";
import { type Row, type RowRefusal, readRows } from "./rows.ts";
import type { Layout } from "./table-layout.ts";

/** Which part of a table was read. */
export interface ColumnChoice {
  /** Undefined unless the file is a table. The number is from 1, and the name is the header's. */
  readonly column?: { readonly number: number; readonly name?: string | undefined } | undefined;
  readonly headerSkipped: boolean;
  /** The first row in which a quoted cell runs over several lines. A stray quote looks the same. */
  readonly joinedRow?: number | undefined;
}

/** The first columns of a table, each with its top cell, and how many there are in all. */
export interface ColumnListing {
  readonly columns: readonly { readonly number: number; readonly label: string }[];
  readonly columnCount: number;
  readonly hasHeader: boolean;
}

export type TableRefusal =
  | RowRefusal
  | Refusal<"ambiguous-column", ColumnListing>
  | Refusal<"unknown-column", ColumnListing & { column: string }>
  | Refusal<"ragged-row", { line: number }>;

type Choice = Success<{ index: number }> | TableRefusal;

const LISTED_COLUMNS = 20;

/** One column of a table, with row N on line N. A line break inside a cell becomes a space. */
export function readColumn(
  text: string,
  layout: Layout,
  wanted?: string | number,
): Success<ColumnChoice & { text: string }> | TableRefusal {
  const { separator, start, sample, header, width } = layout;
  const [firstRow] = readRows(text, separator, start);
  if (!firstRow) return { ok: true, text: "", column: undefined, headerSkipped: false };
  if (!firstRow.ok) return firstRow;
  const choice = chooseColumn(layout, wanted);
  if (!choice.ok) return choice;

  const headerRow = header === undefined ? undefined : sample[header];
  // Tables that were pasted together repeat their header.
  const isHeading = (row: Row): boolean =>
    headerRow !== undefined &&
    (row.offset <= headerRow.offset || (width > 1 && haveSameCells(row, headerRow)));
  const cells = new Joiner("\n");
  let lastRow = 0;
  let joinedRow: number | undefined;
  for (const row of readRows(text, separator, start)) {
    if (!row.ok) return row;
    if (isHeading(row)) continue;
    if (row.isMultiline) joinedRow ??= row.number;
    // An unquoted separator has split a cell, so the chosen one may be cut short or shifted.
    if (row.cells.findLastIndex(Boolean) >= width) {
      return { ok: false, reason: "ragged-row", line: lineNumberAt(text, row.offset) };
    }
    cells.add("\n".repeat(row.number - lastRow - 1) + joinLines(row.cells[choice.index] ?? ""));
    lastRow = row.number;
  }

  const name = headerRow?.cells[choice.index];
  return {
    ok: true,
    text: cells.toString(),
    column: { number: choice.index + 1, name: name ? excerpt(name) : undefined },
    headerSkipped: header !== undefined,
    joinedRow,
  };
}

/** The column that was asked for, or else the only one that can be meant. */
export function chooseColumn(
  layout: Layout,
  wanted: string | number | undefined,
  isLikelyName = namesContent,
): Choice {
  const candidates =
    wanted === undefined ? likelyColumns(layout, isLikelyName) : matchingColumns(layout, wanted);
  const [index] = candidates;
  if (index === undefined) {
    const column = excerpt(String(wanted));
    return { ok: false, reason: "unknown-column", column, ...listColumns(layout) };
  }
  return candidates.length > 1 ? ambiguousColumn(layout) : { ok: true, index };
}

export function ambiguousColumn(layout: Layout): TableRefusal {
  return { ok: false, reason: "ambiguous-column", ...listColumns(layout) };
}

export function headerCells({ sample, header }: Layout): readonly string[] {
  return header === undefined ? [] : (sample[header]?.cells ?? []);
}

function matchingColumns(layout: Layout, wanted: string | number): number[] {
  const names = headerCells(layout);
  return findNamed(
    allColumns(layout).map((column) => names[column] ?? ""),
    wanted,
  );
}

function likelyColumns(layout: Layout, isLikelyName: (name: string) => boolean): number[] {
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

  const named = textual.filter((column) => isLikelyName(names[column] ?? ""));
  return named.length > 0 ? named : textual;
}

function allColumns({ width }: Layout): number[] {
  return Array.from({ length: width }, (_, column) => column);
}

function listColumns(layout: Layout): ColumnListing {
  const rows = layout.sample.slice(layout.header);
  const top = rows.find(({ cells }) => cells.length >= layout.width)?.cells ?? [];
  const columns = allColumns(layout)
    .slice(0, LISTED_COLUMNS)
    .map((column) => ({ number: column + 1, label: excerpt(top[column] ?? "", 40) }));
  return { columns, columnCount: layout.width, hasHeader: layout.header !== undefined };
}

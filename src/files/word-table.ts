// Which cells of a table are terms.
import {
  MAX_ROWS,
  type ParseResult,
  parseCells,
  parseTerms,
  TOO_MANY_TERMS,
} from "../core/bingo/list-parser.ts";
import { isNumbered } from "../core/bingo/list-text.ts";
import type { Success } from "../core/result.ts";
import type { Provenance, ReadRefusal } from "./reader.ts";
import { chooseColumn, describeColumn, filledColumns, headerCells } from "./table/columns.ts";
import { haveSameCells, namesTerms } from "./table/header.ts";
import type { Row } from "./table/rows.ts";
import type { Table } from "./table/table.ts";

export type TermsRead = Success<Provenance & { list: ParseResult }> | ReadRefusal;

/** The value of `column` that asks for the whole table. */
export const EVERY_CELL = "all";

const LEADING_NUMBER = /^\d{1,4}[.:)]/;
const TOTAL = /^(?:(?:grand |sub)?total|sum):?$/i;

/**
 * One row or one column is a list. Of a larger table, `wanted` or the header must name the column.
 * `isTyped` says that the file quotes no cell, so that one column of it is read as text is.
 */
export function readWordTable(table: Table, wanted?: string | number, isTyped = false): TermsRead {
  const rows: Row[] = [];
  const fault = table.forEachRow((row) => rows.length <= MAX_ROWS && rows.push(row));
  if (fault) return fault;
  if (rows.length > MAX_ROWS) return { ok: true, list: TOO_MANY_TERMS };

  const filled = filledColumns(rows);
  // In a single row, "jargon" may be one of the terms.
  const names = rows.length > 1 ? headerCells(table) : [];
  const named = filled.filter((column) => namesTerms(names[column] ?? ""));
  const choice = chooseColumn(table, wanted, named.length > 0 ? named : filled);
  if (choice.ok) return readOneColumn(table, rows, choice.index, isTyped);
  const isOneRow = wanted === undefined && rows.length <= 1 && table.header === undefined;
  if (!isOneRow && String(wanted).toLowerCase() !== EVERY_CELL) return choice;
  const cells = rows.flatMap((row) => row.cells);
  const isLine = isOneRow && isTyped && !cells.some((cell) => cell.includes(","));
  return { ok: true, list: isLine ? parseTerms(cells.join(", ")) : parseTableCells(cells) };
}

function readOneColumn(table: Table, rows: Row[], index: number, isTyped: boolean): TermsRead {
  const top = rows.slice(0, (table.header ?? -1) + 1);
  const header = top.at(-1);
  const body = rows.slice(top.length).filter((row) => !header || !haveSameCells(row, header));
  const total = header && TOTAL.test(body.at(-1)?.cells.find(Boolean) ?? "") ? body.splice(-1) : [];
  const notes = [...top, ...total].map((row) => row.cells.filter(Boolean).join(", "));
  // An unquoted separator has split a cell, which shifts every column but the first.
  const ragged = index > 0 && body.find(({ cells }) => cells.findLastIndex(Boolean) >= table.width);
  if (ragged) return { ok: false, reason: "ragged-row", line: ragged.line };
  const cells = body.map((row) => row.cells[index] ?? "");
  if (table.width > 1)
    return { ok: true, list: parseTableCells(cells, notes), ...describeColumn(table, index) };
  const list = isTyped ? parseTerms(cells.join("\n"), notes) : parseTableCells(cells, notes);
  return { ok: true, list };
}

/** A cell's number is a marker only if the cells are numbered, so `24. Juli` gets quotes to keep it. */
function parseTableCells(cells: readonly string[], notes: readonly string[] = []): ParseResult {
  const kept = cells.map((cell) => (LEADING_NUMBER.test(cell) ? `"${cell}"` : cell));
  return parseCells(isNumbered(cells) ? cells : kept, notes);
}

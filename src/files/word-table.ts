// Which cells of a table are terms.
import {
  MAX_ROWS,
  type ParseResult,
  parseCells,
  parseTerms,
  TOO_MANY_TERMS,
} from "../core/bingo/list-parser.ts";
import { excerpt } from "../core/excerpt.ts";
import type { Success } from "../core/result.ts";
import { lineNumberAt } from "../core/text-lines.ts";
import type { InputFile } from "./reader.ts";
import {
  ambiguousColumn,
  type ColumnChoice,
  chooseColumn,
  headerCells,
  type TableRefusal,
} from "./table/columns.ts";
import { haveSameCells, isColumnName, namesContent, namesTerms } from "./table/header.ts";
import { type Row, readRows } from "./table/rows.ts";
import type { Layout } from "./table/table-layout.ts";

export interface WordTable {
  readonly text: string;
  readonly layout: Layout;
  /** Set for a CSV or TSV file, which unlike a workbook may have been typed by hand. */
  readonly isTextFile?: boolean;
}

type TableTerms = Success<{ list: ParseResult } & Partial<ColumnChoice>> | TableRefusal;

/** The value of `column` that asks for the whole table. */
export const EVERY_CELL = "all";

const LEADING_NUMBER = /^\d{1,4}(?=[.:)]| [-–—] )/;
const HEADING = /\b(?:name|buzzword)s?$/i;
const TOTAL = /^(?:(?:grand |sub)?total|sum):?$/i;
/** The letters over a printed card, and its middle square. */
const CARD_HEADER = "BINGO";
const FREE_SQUARE = /^free(?: space| square)?$/i;

/** A saved card or a single row gives every cell, and any other table gives one column. */
export function readWordTable(
  table: WordTable,
  { column: wanted, canAsk }: Pick<InputFile, "column" | "canAsk"> = {},
): TableTerms {
  const { text, layout, isTextFile } = table;
  const rows: Row[] = [];
  for (const row of readRows(text, layout.separator, layout.start)) {
    if (!row.ok) return row;
    if (rows.push(row) > MAX_ROWS) return { ok: true, list: TOO_MANY_TERMS };
  }
  // A column such as "message" is too weak a hint to replace a list on, if we can ask instead.
  const choice = chooseColumn(layout, wanted, canAsk ? namesTerms : namesContent);
  if (wanted !== undefined) {
    if (choice.ok) return readOneColumn(table, rows, choice.index);
    return String(wanted).toLowerCase() === EVERY_CELL
      ? readEveryCell(rows, findSquare(rows))
      : choice;
  }

  const card = findCard(rows);
  if (card) return readEveryCell(rows, card);
  const names = headerCells(layout);
  const isOneRow = rows.length === 1 && !(names.some(namesContent) && names.every(isColumnName));
  const isUneven = names.length === 0 && rows.some(({ cells }) => cells.length !== layout.width);
  if (isTextFile && layout.separator === "," && (isOneRow || (isUneven && !choice.ok))) {
    return { ok: true, list: parseTerms(text.slice(layout.start)) };
  }
  if (isOneRow && layout.width > 1) return readEveryCell(rows);
  // One name at the top of a square, such as "jargon", may be a header or a card's first square.
  if (findSquare(rows) && names.filter(isColumnName).length === 1) return ambiguousColumn(layout);
  return choice.ok ? readOneColumn(table, rows, choice.index) : choice;
}

function readOneColumn(
  { text, layout, isTextFile }: WordTable,
  rows: Row[],
  index: number,
): TableTerms {
  const top = rows.slice(0, (layout.header ?? -1) + 1);
  const header = top.at(-1);
  const body = rows.slice(top.length).filter((row) => !header || !haveSameCells(row, header));
  const total = header && TOTAL.test(body.at(-1)?.cells.find(Boolean) ?? "") ? body.splice(-1) : [];
  const notes = [...top, ...total].map(asNote);
  // A program that writes CSV quotes its cells, and then each cell is one term.
  if (isTextFile && layout.width === 1 && !/^"/m.test(text)) {
    const lines = text.slice(body[0]?.offset ?? text.length, total[0]?.offset);
    return { ok: true, list: parseTerms(lines, notes) };
  }
  // An unquoted separator has split a cell, which shifts every column but the first.
  const ragged =
    index > 0 && body.find(({ cells }) => cells.findLastIndex(Boolean) >= layout.width);
  if (ragged) return { ok: false, reason: "ragged-row", line: lineNumberAt(text, ragged.offset) };
  // Without a header, nothing says what the other cells are, so the reply shows them.
  const others = header
    ? []
    : body.flatMap(({ cells }) => cells.toSpliced(index, 1)).filter(Boolean);
  const name = excerpt(header?.cells[index] ?? "") || undefined;
  return {
    ok: true,
    list: parseTableCells(
      body.map(({ cells }) => cells[index] ?? ""),
      [...notes, ...others.slice(0, MAX_ROWS)],
    ),
    column: layout.width > 1 ? { number: index + 1, name } : undefined,
    headerSkipped: header !== undefined,
  };
}

/** What stands above a `card` is its title. */
function readEveryCell(rows: readonly Row[], card?: readonly Row[]): TableTerms {
  const cells = (card ?? rows).flatMap((row) => row.cells);
  const isFree = (cell: string): boolean => card !== undefined && FREE_SQUARE.test(cell);
  const titles = card ? rows.slice(0, -card.length).map(asNote) : [];
  const terms = cells.filter((cell) => !isFree(cell));
  return { ok: true, list: parseTableCells(terms, [...titles, ...cells.filter(isFree)]) };
}

/** A square is a card, unless its top row names a column of terms or of people. */
export function findCard(rows: readonly Row[]): readonly Row[] | undefined {
  const square = findSquare(rows);
  const isHeaded = square?.[0]?.cells.some((cell) => namesContent(cell) || HEADING.test(cell));
  return isHeaded ? undefined : square;
}

/** The rows below any title, if they are a square of different cells, from 3×3. */
function findSquare(rows: readonly Row[]): readonly Row[] | undefined {
  const filled = rows.map(({ cells }) => cells.filter(Boolean));
  const start = filled.findIndex(
    (row) => row.length > 1 && row.join("").toUpperCase() !== CARD_HEADER,
  );
  const grid = filled.slice(start);
  const size = grid.length;
  // The middle square may be blank.
  const isFull = new Set(grid.flat()).size >= size ** 2 - 1;
  if (size < 3 || !isFull || grid.some((row) => row.length > size)) return undefined;
  const hasFigures = grid[0]?.some((_, at) =>
    grid.slice(1).every((row) => !/\p{L}/u.test(row[at] ?? "")),
  );
  return hasFigures ? undefined : rows.slice(start);
}

/** A cell's number is a marker only if the cells are numbered, so `24. Juli` gets quotes to keep it. */
function parseTableCells(cells: readonly string[], notes: readonly string[]): ParseResult {
  const numbers = cells.map((cell) => LEADING_NUMBER.exec(cell)?.[0]);
  const isNumbered = numbers.includes("1") && numbers.includes("2");
  return parseCells(
    cells.map((cell, at) => (numbers[at] && !isNumbered ? `"${cell}"` : cell)),
    notes,
  );
}

function asNote({ cells }: Row): string {
  return cells.filter(Boolean).join(", ");
}

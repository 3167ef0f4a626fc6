import type { Success } from "../../core/result.ts";
import { excerpt } from "../excerpt.ts";
import type { ColumnListing, TableRefusal } from "../refusal.ts";
import { cellsOf, foldName, holdsFigures, namesContent, namesDetail } from "./header.ts";
import type { Layout } from "./layout.ts";

type Choice = Success<{ index: number }> | TableRefusal;

const LISTED_COLUMNS = 20;

/** The column that was asked for, or else the only one that can be meant. */
export function chooseColumn(layout: Layout, wanted: string | number | undefined): Choice {
  const candidates = wanted === undefined ? likelyColumns(layout) : matchingColumns(layout, wanted);
  const [index] = candidates;
  if (index === undefined) {
    const column = excerpt(String(wanted));
    return { ok: false, reason: "unknown-column", column, ...listColumns(layout) };
  }
  if (candidates.length > 1)
    return { ok: false, reason: "ambiguous-column", ...listColumns(layout) };
  return { ok: true, index };
}

function headerCells({ sample, header }: Layout): readonly string[] {
  return header === undefined ? [] : (sample[header]?.cells ?? []);
}

function matchingColumns(layout: Layout, wanted: string | number): number[] {
  const names = headerCells(layout).map(foldName);
  const name = foldName(String(wanted));
  const named = allColumns(layout).filter((column) => names[column] === name);
  const numbered = allColumns(layout).filter((column) => String(column + 1) === name);
  const [preferred, fallback] = typeof wanted === "number" ? [numbered, named] : [named, numbered];
  return preferred.length > 0 ? preferred : fallback;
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

  const undecided = textual.filter((column) => !namesDetail(names[column] ?? ""));
  const isNamedContent = undecided.some((column) => namesContent(names[column] ?? ""));
  return isNamedContent ? undecided : textual;
}

function allColumns({ width }: Layout): number[] {
  return Array.from({ length: width }, (_, column) => column);
}

function listColumns(layout: Layout): ColumnListing {
  const rows = layout.sample.slice(layout.header);
  const top = rows.find(({ cells }) => cells.length >= layout.width)?.cells ?? [];
  const columns = allColumns(layout)
    .slice(0, LISTED_COLUMNS)
    .map((column) => ({ number: column + 1, label: excerpt(top[column] ?? "") }));
  return { columns, columnCount: layout.width };
}

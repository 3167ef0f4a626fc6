import { cleanText } from "../../core/unicode.ts";
import type { Row } from "./rows.ts";

/** Names of a column that holds the terms of a word list. */
const TERM_NAME =
  /^(phrase|word|term|buzz ?(word|phrase)|word or phrase|keyword|jargon|expression|clich[eé])(e?s)?$/;
const SENTENCE_NAME = /^(sentence|text|line|blooper|guess|answer|puzzle|quote|message)(e?s)?$/;
/** Names of a column that only says something about them. */
const DETAIL_NAME =
  /^(#|(.+ )?(id|no|nr|number|date|time|count)|index|author|user|speaker|player|contestant|category|type|tag|source|language|year|score|vote)s?$/;
/** Names that mark a header row, and leave open what the column is for. */
const OTHER_NAME =
  /^(name|title|note|comment|description|definition|meaning|explanation|example|value|column ?\d+)s?$/;

/** The only letters in a number, amount, date or time. */
const FIGURE_LETTERS =
  /(?<=\d)(?:[TZe]| ?[AP]M|st|nd|rd|th)(?![a-z])|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?\b|\b(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\b/gi;

const LONGEST_LABEL = 100;
const MAX_TITLE_ROWS = 20;
const MAX_LONE_TITLE_ROWS = 3;

/** A name as it is compared: whatever its case, composition, spacing or underscores. */
function foldName(name: string): string {
  const start = cleanText(name.slice(0, LONGEST_LABEL)).toLowerCase();
  return start.replace(/[\s_]+/g, " ").trim();
}

/** The same, also without the marks that a sentence or a style puts around it. */
function bareName(name: string): string {
  return foldName(name).replace(/^[*~`]+|[.,;:!?*~`]+$/g, "");
}

/** The indexes that `wanted` means among columns or sheets: by name, or by number from 1. */
export function findNamed(names: readonly string[], wanted: string | number): number[] {
  const text = String(wanted);
  const all = [...names.keys()];
  const named = (fold: typeof foldName): number[] =>
    all.filter((index) => fold(names[index] ?? "") === fold(text));
  const numbered = all.filter((index) => String(index + 1) === text.trim());
  const byName = [named(foldName), named(bareName)];
  const choices = typeof wanted === "number" ? [numbered, ...byName] : [...byName, numbered];
  return choices.find((indexes) => indexes.length > 0) ?? [];
}

export const namesTerms = (cell: string): boolean => TERM_NAME.test(foldName(cell));
export const namesContent = (cell: string): boolean =>
  namesTerms(cell) || SENTENCE_NAME.test(foldName(cell));

export function isColumnName(cell: string): boolean {
  return namesContent(cell) || DETAIL_NAME.test(foldName(cell)) || OTHER_NAME.test(foldName(cell));
}

function isFigure(cell: string): boolean {
  if (cell.length > LONGEST_LABEL || !/\d/.test(cell)) return false;
  return !/\p{L}/u.test(cell.replace(FIGURE_LETTERS, ""));
}

export function cellsOf(rows: readonly Row[], column: number): string[] {
  return rows.map(({ cells }) => cells[column] ?? "").filter(Boolean);
}

/** Whether a column holds figures, give or take the odd `n/a`. */
export function holdsFigures(cells: readonly string[]): boolean {
  return cells.filter(isFigure).length > cells.length * 0.7;
}

/** The index of the header among a table's first rows. What stands above it is a title. */
export function findHeader(rows: readonly Row[], wanted?: string | number): number | undefined {
  const top = rows.slice(0, MAX_TITLE_ROWS + 1);
  const widths = top.map(({ cells }) => cells.filter(Boolean).length);
  const widest = Math.max(...widths);
  const hasWantedName = ({ cells }: Row): boolean =>
    typeof wanted === "string" && cells.some((cell) => bareName(cell) === bareName(wanted));

  if (widest <= 1) {
    const index = top.some(hasWantedName) ? top.findIndex(hasWantedName) : findLoneHeader(top);
    return index < 0 ? undefined : index;
  }
  // A title may fill a few cells ("Exported,2024-05-01"), but not as many as a full row.
  const scores = top.slice(0, widths.indexOf(widest) + 1).map((row, index) => {
    if (widths[index] === 1) return 0;
    return hasWantedName(row) ? Number.POSITIVE_INFINITY : headerScore(row, rows.slice(index + 1));
  });
  const best = Math.max(...scores);
  return best > 0 ? scores.indexOf(best) : undefined;
}

export function haveSameCells(a: Row, b: Row): boolean {
  return a.cells.filter(Boolean).join("\0") === b.cells.filter(Boolean).join("\0");
}

/** In a single column "word" may be an entry, so below the top it must be set off from a title. */
function findLoneHeader(top: readonly Row[]): number {
  const first = top.findIndex(({ cells }) => !cells[0]?.startsWith("#"));
  if (top[first]?.cells.some(namesContent)) return first;
  const followsBlank = (at: number): boolean =>
    (top[at]?.number ?? 0) > (top[at - 1]?.number ?? Infinity) + 1;
  const gap = [...top.keys()].findIndex(followsBlank);
  const isSetOff = gap <= MAX_LONE_TITLE_ROWS && !followsBlank(gap + 1);
  return isSetOff && top[gap]?.cells.some(namesContent) ? gap : -1;
}

/** How many of the row's cells look like the name of the column under them. */
function headerScore(row: Row, below: readonly Row[]): number {
  const body = below.filter((other) => !haveSameCells(row, other));
  // A word that comes again further down is a value, like the category "Phrase".
  const names = row.cells.filter(
    (cell, column) => isColumnName(cell) && !cellsOf(body, column).includes(cell),
  ).length;
  if (row.cells.some(isFigure)) return names >= 2 ? names : 0;
  const headsFigures = row.cells.some(
    (cell, column) => cell && holdsFigures(cellsOf(body, column)),
  );
  return names + (headsFigures ? 1 : 0);
}

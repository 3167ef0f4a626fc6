import type { Row } from "./rows.ts";

/** Names of a column that holds the sentences or terms. */
const CONTENT_NAME =
  /^(sentence|phrase|text|line|word|term|buzzword|keyword|blooper|guess|answer|puzzle|quote|message)(e?s)?$/;
/** Names of a column that only says something about them. */
const DETAIL_NAME =
  /^(#|(.+ )?(id|no|nr|number|date|time|count)|index|author|user|speaker|player|contestant|category|type|tag|source|language|year|score)s?$/;
/** Names that mark a header row, and leave open what the column is for. */
const OTHER_NAME = /^(name|title|note|comment|description|definition|meaning|value|column ?\d+)s?$/;

/** A number, amount, date or time. */
const FIGURE = /^(?=.*\d)(?:[^\p{L}]|(?<=\d)(?:[TZe]| ?[AP]M)\b|(?<=\d)[Te](?=[\d+-]))+$/iu;

const LONGEST_LABEL = 100;
const MAX_TITLE_ROWS = 20;

/** A name as it is compared: whatever its case, composition, spacing or underscores. */
export function foldName(name: string): string {
  const start = name.slice(0, LONGEST_LABEL).normalize("NFC").toLowerCase();
  return start.replace(/[\s_]+/g, " ").trim();
}

export const namesContent = (cell: string): boolean => CONTENT_NAME.test(foldName(cell));
export const namesDetail = (cell: string): boolean => DETAIL_NAME.test(foldName(cell));

export function isColumnName(cell: string): boolean {
  return namesContent(cell) || namesDetail(cell) || OTHER_NAME.test(foldName(cell));
}

function isFigure(cell: string): boolean {
  return cell.length <= LONGEST_LABEL && FIGURE.test(cell);
}

export function cellsOf(rows: readonly Row[], column: number): string[] {
  return rows.map(({ cells }) => cells[column] ?? "").filter(Boolean);
}

/** Whether a column holds figures, give or take the odd `n/a`. */
export function holdsFigures(cells: readonly string[]): boolean {
  return cells.filter(isFigure).length > cells.length * 0.7;
}

/** The index of the header among a table's first rows. What stands above it is a title. */
export function findHeader(rows: readonly Row[], wantedName?: string): number | undefined {
  const top = rows.slice(0, MAX_TITLE_ROWS + 1);
  const widths = top.map(({ cells }) => cells.filter(Boolean).length);
  const isWanted = (cell: string): boolean =>
    wantedName !== undefined && foldName(cell) === foldName(wantedName);

  const widest = Math.max(...widths);
  if (widest === 1) return findLoneHeader(top, isWanted);

  // A title may fill a few cells ("Exported,2024-05-01"), but not as many as a full row.
  const firstFull = widths.indexOf(widest);
  for (const [index, { cells }] of top.slice(0, firstFull + 1).entries()) {
    if (cells.filter(Boolean).length < 2) continue;
    if (cells.some(isWanted) || isHeader(cells, rows.slice(index + 1))) return index;
  }
  return undefined;
}

function findLoneHeader(
  top: readonly Row[],
  isWanted: (cell: string) => boolean,
): number | undefined {
  const wanted = top.findIndex(({ cells }) => cells.some(isWanted));
  if (wanted >= 0) return wanted;
  // Further down, "word" or "text" is as likely to be an entry as a header.
  return top[0]?.cells.some(namesContent) ? 0 : undefined;
}

function isHeader(cells: readonly string[], below: readonly Row[]): boolean {
  const filled = cells.filter(Boolean);
  const names = filled.filter(isColumnName).length;
  if (filled.some(isFigure)) return names >= 2;
  const headsFigures = (cell: string, column: number): boolean =>
    cell !== "" && holdsFigures(cellsOf(below, column));
  return names > 0 || cells.some(headsFigures);
}

// Decides which cells of a list's rows are terms.

type Row = readonly string[];

/** Names of a column of terms. A table with several kinds means the first. */
const TERM_NAMES = [
  /^(?:(?:buzz ?)?(?:word|phrase)|term|keyword|expression|clich[eé]|jargon)s?(?: list| bingo| name| \(?\d+\)?)?$|^(?:\S+ ){1,3}(?:buzzwords|jargon|clich[eé]s|word list)$/,
  /^suggestions?$/,
  /^(?:name|title|label|text|entry|entries|item|square)s?$/,
];
const DEFINITION_NAME = /^(?:description|definition|meaning|explanation|stands for)s?$/;
const OTHER_NAME =
  /^(?:#|id|no\.?|number|count|votes?|rank|date|category|type|tags?|source|author|owner|who|\w+ by|team|status|notes?|comments?|remarks?|examples?|translation|plain english)$/;
const FIGURE = /^\P{L}*$/u;
const TOTAL = /^(?:(?:grand |sub)?totals?|sum)(?: terms| words)?:?[ \d,.]*(?:terms|words)?$/;
/** The letters over a printed card, and its middle square. */
const CARD_HEADER = "b,i,n,g,o";
const FREE_SQUARE = /^free(?: space| square)?$/i;
const MAX_TITLE_ROWS = 10;
const CAPITAL = /^\p{Lu}/u;
const SAMPLE_ROWS = 50;

export function namesTerms(cell: string): boolean {
  return TERM_NAMES.some((name) => name.test(foldCell(cell)));
}

/**
 * The cells of the column that a header names as the terms, or else every cell. Titles, the
 * header, a total and side columns go to `notes`. A blank line is a row without text.
 */
export function chooseCells(rows: readonly Row[]): {
  cells: string[];
  notes: string[];
  /** The header of the one column that was read, if others were left out. */
  column: { number: number; name: string } | undefined;
} {
  const start = rows.findIndex(hasText);
  const headerAt = findHeader(rows.slice(start)) + start;
  const header = headerAt < start ? [] : (rows[headerAt] ?? []);
  const all = rows.slice(headerAt + 1).filter(hasText);
  const endsInTotal = all.length > 1 && isTotal(all.at(-1) ?? []);
  const body = endsInTotal ? all.slice(0, -1) : all;
  const notes = [...rows.slice(0, headerAt + 1), ...all.slice(body.length)]
    .filter(hasText)
    .map((row) => filled(row).join(", "));

  const named = new Set(filled(header).length > 1 ? namedColumns(header) : []);
  const sideColumns = findSideColumns(header, body);
  const cells: string[] = [];
  for (const row of body) {
    for (const [at, cell] of row.entries()) {
      if (cell.trim() === "" || (named.size > 0 && !named.has(at))) continue;
      const isFree = row.length > 2 && body.length > 2 && FREE_SQUARE.test(cell.trim());
      (isFree || (named.size === 0 && sideColumns.has(at)) ? notes : cells).push(cell);
    }
  }
  const [only = -1] = named;
  const name = named.size === 1 ? header[only]?.trim() : undefined;
  return { cells, notes, column: name ? { number: only + 1, name } : undefined };
}

/** The header's index, or -1. What stands above it is a title. */
function findHeader(rows: readonly Row[]): number {
  const top = rows.slice(0, MAX_TITLE_ROWS);
  if (!rows.slice(1).some(hasText)) {
    return top.findIndex((row) => filled(row).length > 1 && filled(row).every(namesColumn));
  }
  const plain = top.findIndex(isPlainlyHeader);
  if (plain >= 0) return plain;
  // One word such as "jargon" may be a term, so it must stand first or below a title and a gap.
  const named = top.findIndex((row, at) => {
    const isBelowTitle = at < 5 && !hasText(top[at - 1] ?? []) && hasText(top[at + 1] ?? []);
    return (at === 0 || isBelowTitle) && mayBeHeader(row, rows.slice(at + 1, at + SAMPLE_ROWS));
  });
  return named < 0 && startsWithTitle(rows.slice(0, SAMPLE_ROWS)) ? 0 : named;
}

/** Whether one cell stands alone above the rest, with a gap or empty cells to set it off. */
function startsWithTitle([first = [], ...below]: readonly Row[]): boolean {
  const [title = "", ...beside] = filled(first);
  const rest = below.filter(hasText);
  if (beside.length > 0 || rest.length < 3) return false;
  const hasGap = !hasText(below[0] ?? []);
  if (rest.every((row) => filled(row).length > 2)) return hasGap || first.length > 1;
  // Above a plain list it must also look like a title, and have the list's only gap.
  const run = below.slice(below.findIndex(hasText), below.findLastIndex(hasText));
  return hasGap && run.every(hasText) && CAPITAL.test(title) && title.includes(" ");
}

function isPlainlyHeader(row: Row): boolean {
  const cells = filled(row);
  const names = new Set(cells.filter(namesColumn).map(foldCell)).size;
  return (names > 1 && names >= cells.length / 2) || cells.map(foldCell).join() === CARD_HEADER;
}

function mayBeHeader(row: Row, below: readonly Row[]): boolean {
  const [first = "", ...others] = filled(row);
  const headsFigures = [...figureColumns(below)].some((at) =>
    /^\p{L}\D*$/u.test(row[at]?.trim() ?? ""),
  );
  // The first square of a card may be "jargon", but it is hardly "term".
  const mayBeTerms = others.length > 1 && (isCard([row, ...below]) || !CAPITAL.test(first));
  const isName = mayBeTerms ? /^(?:term|word|phrase)$/.test(foldCell(first)) : namesTerms(first);
  return isName || headsFigures || (others.length === 1 && headsDefinitions(others[0] ?? ""));
}

export function namesColumn(cell: string): boolean {
  return namesTerms(cell) || namesSideColumn(cell);
}

function namesSideColumn(cell: string): boolean {
  const name = foldCell(cell);
  return DEFINITION_NAME.test(name) || OTHER_NAME.test(name);
}

/** In lower case, "meaning" is more likely a term. */
function headsDefinitions(cell: string): boolean {
  return CAPITAL.test(cell) && DEFINITION_NAME.test(foldCell(cell));
}

/** The columns that the header names as the terms. */
export function namedColumns(header: Row): number[] {
  const matches = TERM_NAMES.map((name) =>
    [...header.keys()].filter((at) => name.test(foldCell(header[at] ?? ""))),
  );
  return matches.find((columns) => columns.length > 0) ?? [];
}

/** The columns that only say something about the terms. */
function findSideColumns(header: Row, body: readonly Row[]): Set<number> {
  const sample = body.slice(0, SAMPLE_ROWS);
  const top = filled(header).length > 1 ? header : (sample[0] ?? []);
  const holdsLabels = (at: number): boolean => {
    const name = top[at]?.trim() ?? "";
    const cells = filled(sample.slice(1).map((row) => row[at] ?? ""));
    const isNamed = CAPITAL.test(name) && namesSideColumn(name);
    return cells.length > 0 && (isNamed || new Set(cells).size <= cells.length / 2);
  };
  const labels = isCard(sample) ? [] : [...top.keys()].filter(holdsLabels);
  const leavesTerms = labels.length < filled(top).length;
  return new Set([
    ...figureColumns(body),
    ...definitionColumns(body),
    ...(leavesTerms ? labels : []),
  ]);
}

/** Whether the rows are a square of different cells, from 3×3. */
function isCard(rows: readonly Row[]): boolean {
  const grid = rows.filter(hasText).map(filled);
  const isSquare = grid.length > 2 && grid.every((row) => row.length === grid.length);
  return isSquare && new Set(grid.flat()).size === grid.length ** 2;
}

/** Row numbers, counts and dates. A list of one column has none, so that `24/7` is a term. */
function figureColumns(rows: readonly Row[]): Set<number> {
  const sample = rows.slice(0, SAMPLE_ROWS).filter((row) => filled(row).length > 1);
  const holdsFigures = (at: number): boolean => {
    const cells = filled(sample.map((row) => row[at] ?? ""));
    return (
      cells.length > 1 && cells.filter((cell) => FIGURE.test(cell)).length > cells.length * 0.7
    );
  };
  return new Set([...(sample[0]?.keys() ?? [])].filter(holdsFigures));
}

/** The second of two columns, if it holds sentences and the first does not. */
function definitionColumns(rows: readonly Row[]): number[] {
  const sample = rows
    .slice(0, SAMPLE_ROWS)
    .map((row) => filled(row).map((cell) => cell.split(" ").length));
  const defining = sample.filter(
    ([term = 0, rest = 0, more]) => !more && rest >= 5 && rest > term * 2,
  );
  return sample.length > 2 && defining.length > sample.length / 2 ? [1] : [];
}

function isTotal(row: Row): boolean {
  const words = row.filter((cell) => !FIGURE.test(cell));
  return words.length === 1 && TOTAL.test(foldCell(words[0] ?? ""));
}

function hasText(row: Row): boolean {
  return row.some((cell) => cell.trim() !== "");
}

function filled(row: Row): string[] {
  return row.map((cell) => cell.trim()).filter(Boolean);
}

function foldCell(cell: string): string {
  const start = cell.trim().slice(0, 60).normalize("NFC").toLowerCase();
  return start.replace(/[\s*_]+/g, " ").trim();
}

// Splits a typed or pasted list into rows of cells. Every pattern here is anchored or bounded.
import { withoutStyling, withoutStylingOrQuotes } from "../styling.ts";
import { namesColumn, namesTerms } from "./list-table.ts";

const LINE_END = /\r\n?|[\n\u0085\u2028\u2029]/;
/** Text whose separators belong to it, or else a separator. */
const SEPARATOR = new RegExp(
  [
    /(?<![\p{L}\p{N}])["“„«][^"“”„«»]{1,200}["“”»]/u,
    /(?<![\p{L}\p{N}])['‘](?:[^'‘’]|['’]\p{L}){1,60}['’](?!\p{L})/u,
    /\([^()]{1,60}\)/u,
    /(?<![\p{L}\p{N}])\d{1,3}(?:,\d{3}){1,4}(?!\d)/u,
    /tl;dr/u,
    /(?<comma>[,，、])|(?<other>[;；•]| [|·] )/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "giu",
);
/** Quote bars, bullets, checkboxes, and numbering by digit, letter or Roman numeral. */
const MARKERS = new RegExp(
  `^(?:${[
    /[•◦▪‣●○■□►▸➤➢→·☐☑☒✓✔>\uF0A7\uF0B7] ?|[-*+–—] |[-–—](?=\p{L})|\*(?=\p{L}[^*]*$)|\p{Extended_Pictographic}\uFE0F? |:[\w+-]{1,50}: |\[[ xX]?\] /u,
    /[(#]?\d{1,4}(?:\.?\) ?|[.:] |\.(?=\p{L}{2})| [-–—] (?!\d))/u,
    /\(?(?:[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})(?:\) |\. (?!\p{L}\.))/u,
  ]
    .map(({ source }) => source)
    .join("|")}){1,4}`,
  "u",
);
/** `#blessed` is a term, but `# old ones` and `#old ones` are comments. */
const COMMENT =
  /^(?:#(?: |#|$)|\/\/|<!--|```\w*$|Note: |[-=]{2,20} .{1,60} [-=]{2,20}$|#\p{L}[^ #,]* [^#,]*$)/u;
const TRAILING_COMMENT = / (?:#|\/\/) (?!\d)/;
const LABELLED = /^([^,;:"“]{1,60}?)(:[*_]{0,2}| [-–—]) (.+)$/;
/** A line with this many entries is a list, whatever the other lines are. */
const ENTRIES_OF_A_LIST = 4;

export function isComment(line: string): boolean {
  return COMMENT.test(line);
}

/** Each line as a row, and the parts of lines that are plainly not terms. */
export function splitRows(text: string): { rows: string[][]; notes: string[] } {
  const notes: string[] = [];
  const note = (text: string, rest: string): string => {
    notes.push(text);
    return rest;
  };
  const lines = withoutLineNumbers(text.split(LINE_END)).flatMap((raw, at, all) => {
    // Word copies its hollow bullet as the letter o and a tab.
    const line = raw.replace(/[^\S\t]+/g, " ").replace(/^ ?o\t|^ | $/g, "");
    if (isComment(line) || isHeading(line) || isTitle(line, all.slice(at + 1, at + 3))) {
      notes.push(line);
      return [];
    }
    const end = line.search(TRAILING_COMMENT);
    return end < 0 ? line : note(line.slice(end + 1), line.slice(0, end));
  });

  const prose = lines.filter((line) => line !== "" && !cellsOf(line)).map(withoutMarkers);
  const isGlossary = prose.length > 1 && prose.filter(definesTerm).length > prose.length / 2;
  const commasSeparate = !isGlossary && areCommaLists(prose);
  const rows = lines.map((line) => {
    const cells = cellsOf(line);
    if (cells) return cells;
    const [, label = "", sign = "", rest = ""] = LABELLED.exec(withoutMarkers(line)) ?? [];
    if (label && isGlossary) return [note(rest, label + sign.replace(/^:| .$/, ""))];
    const isLabel = sign.startsWith(":") && (namesTerms(label) || (commasSeparate && isList(rest)));
    const list = isLabel ? note(`${label}:`, rest) : line;
    return splitLine(list, commasSeparate || isLabel || countEntries(list) >= ENTRIES_OF_A_LIST);
  });
  return { rows, notes };
}

/** The entries that name terms of a list, as in `cancel a, b`. Nothing is skipped. */
export function splitEntries(text: string): string[] {
  const lines = text.split(LINE_END).map((line) => line.replace(/[^\S\t]+/g, " "));
  return lines
    .flatMap((line) => cellsOf(line) ?? splitLine(line, true))
    .map(tidyEntry)
    .filter(Boolean);
}

/** An entry without its marker, styling, quotes, count and final stop. */
export function tidyEntry(entry: string): string {
  const plain = withoutMarkers(entry.replace(/[\s\p{Cc}\u200B\uFEFF]+/gu, " ").trim())
    .replace(/^\[([^\]]+)\]\(https?:[^)]*\)$/, "$1")
    .replace(/(?<=["”’'*_`])\.$| \(\d{1,6}\)$|\[\d{1,3}\]$/, "");
  return withoutStylingOrQuotes(withoutMarkers(withoutStyling(plain)))
    .replace(/^["“]([^"“”]*)$|^([^"“”]*)["”]$/, "$1$2")
    .replace(/^([^.]+)\.$/, "$1")
    .trim();
}

/** The colon that ends an emoji name, as in `ship it :rocket:`, makes no heading. */
export function isHeading(line: string): boolean {
  return /[:：][*_]{0,2}$(?<!:[\w+-]{1,50}:)/.test(line) && countEntries(line) === 1;
}

/** One entry that is underlined, or that stands in bold above several bullets. */
function isTitle(line: string, [next = "", afterNext = ""]: readonly string[]): boolean {
  if (/^={3,}\s*$/.test(next)) return line !== "" && countEntries(line) === 1;
  const isBold = /^\*{1,2}[^*\s][^*]*\*{1,2}$/.test(line);
  return isBold && [next, afterNext].every((one) => /^\s{0,8}(?:[•◦*-]|\d+[.)]) /.test(one));
}

/** A bare number is a marker only if the lines count up from 1, since `360 review` is a term. */
function withoutLineNumbers(lines: string[]): string[] {
  const [first = "", second] = lines;
  if (second === undefined && /^1[.)] .{1,60} 2[.)] /.test(first))
    return first.split(/ (?=\d{1,4}[.)] )/);
  const countsUp = lines.every((line, at) => line.startsWith(`${at + 1} `));
  const isOutline = first.startsWith("1.") && lines.every((line) => /^\d+\.\d+ /.test(line));
  const isNumbered = lines.length > 2 && (countsUp || isOutline);
  return isNumbered ? lines.map((line) => line.replace(/^[\d.]+ /, "- ")) : lines;
}

function withoutMarkers(line: string): string {
  return line.replace(MARKERS, "");
}

/** Undefined unless the line is a row of a sheet or of a Markdown table. */
function cellsOf(line: string): string[] | undefined {
  if (line.startsWith("|")) return line.slice(1).split("|");
  return line.trim().includes("\t") ? line.split("\t") : undefined;
}

/** Whether all lines have commas, or the first names columns. A list that was wrapped may end with one entry on its own. */
function areCommaLists(lines: readonly string[]): boolean {
  const worded = lines.filter((line) => /[\p{L}\p{N}]/u.test(line) && !namesTerms(line));
  const header = splitLine(lines[0] ?? "", true);
  if (header.length > 1 && header.every(namesColumn)) return true;
  const counts = worded.map(countEntries);
  const isWrapped = (line: string, at: number): boolean =>
    (counts[at] ?? 0) > (/[,，、;]$/.test(line) ? 1 : 2);
  return counts.every((count) => count > 1) || worded.slice(0, -1).every(isWrapped);
}

function definesTerm(line: string): boolean {
  const [, label, , rest = ""] = LABELLED.exec(line) ?? [];
  return label !== undefined && !namesTerms(label) && !isList(rest);
}

/** Tells `synergy, deep dive` from a sentence with a comma in it. */
function isList(text: string): boolean {
  const entries = countEntries(text);
  return entries > 1 && text.split(" ").length <= entries * 3;
}

function countEntries(line: string): number {
  return splitLine(line, true).length;
}

function splitLine(line: string, atCommas: boolean): string[] {
  if (!/[,，、;；•|·]/.test(line)) return [line];
  const text = withoutStyling(withoutMarkers(line)).replace(/[,，、;]$/, "");
  const cells: string[] = [];
  let start = 0;
  for (const { 0: found, index, groups } of text.matchAll(SEPARATOR)) {
    if (!groups?.other && !(atCommas && groups?.comma)) continue;
    cells.push(text.slice(start, index));
    start = index + found.length;
  }
  const last = text.slice(start);
  // In `a, b, and c` the "and" belongs to the sentence.
  return [
    ...cells,
    cells.length > 0 ? last.replace(/^ ?(?:(?:and|or|&) (?!so (?:on|forth))|etc\.?$)/i, "") : last,
  ];
}

// Splits a typed or pasted list into entries. Every pattern here is anchored or bounded.
import { withoutStyling, withoutStylingOrQuotes } from "../styling.ts";

/** Whether commas separate terms, or each line is kept whole. */
export type Commas = "split" | "whole";

const LINE_END = /\r\n?|[\n\u0085\u2028\u2029]/;
/** Text whose separators belong to it, or else a separator. */
const SEPARATOR = new RegExp(
  [
    /(?<![\p{L}\p{N}])["“„«][^"“”„«»]{1,200}["“”»]/u,
    /(?<![\p{L}\p{N}])['‘](?:[^'‘’]|['’]\p{L}){1,60}['’](?! ?\p{L})/u,
    /\([^()]{1,60}\)/u,
    /(?<![\p{L}\p{N}])\d{1,3}(?:,\d{3}){1,4}(?!\d)/u,
    /tl;dr/u,
    /(?<comma>[,，、])|(?<other>[;；•\t]| · |(?<!\S)\|(?!\S))/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "giu",
);
/** Quote bars, bullets, checkboxes, and numbering by digit, letter or Roman numeral. */
const MARKERS = new RegExp(
  `^(?:${[
    /[•◦▪‣●○■□►▸➤➢→·☐☑☒✓✔>\uF0A7\uF0B7] ?|[-*+–—] |[-–—](?=\p{L})|\*(?=\p{L}[^*]*$)|\p{Extended_Pictographic}\uFE0F? |:[\w+-]{1,50}: |\[[ xX]?\] /u,
    /[(#]?\d{1,4}(?:\.?\) ?|[.:] |\.(?=\p{L}{2}))/u,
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
/** What a spreadsheet shows for a formula that failed. */
const ERROR_VALUE = /^#(?:N\/A|GETTING_DATA|[A-Z/0]{3,12}[!?])$/;
const LABELLED = /^([^,;:"“\t]{1,60}?)(:[*_]{0,2} |\t(?!.*\t))(.+)$/;

/** Whether a line or cell is a comment, a heading that ends in a colon, or a formula's error. */
export function isNote(text: string): boolean {
  // The colon that ends an emoji name, as in `ship it :rocket:`, makes no heading.
  const isHeading = /[:：][*_]{0,2}$(?<!:[\w+-]{1,50}:)/.test(text) && countEntries(text) === 1;
  return isHeading || COMMENT.test(text) || ERROR_VALUE.test(text);
}

/** The lines that hold terms, without their comments, labels and definitions. Those are `notes`. */
export function findTermLines(text: string): { lines: string[]; notes: string[] } {
  const notes: string[] = [];
  const note = (text: string, rest: string): string => {
    notes.push(text);
    return rest;
  };
  const lines = linesOf(text)
    .map((line) => {
      if (isNote(line)) return note(line, "");
      const end = line.search(TRAILING_COMMENT);
      return end < 0 ? line : note(line.slice(end + 1), line.slice(0, end));
    })
    .filter(Boolean)
    .map((line) => {
      const [, label = "", sign = "", rest = ""] = LABELLED.exec(withoutMarkers(line)) ?? [];
      return { line, label, sign, rest };
    });
  // Beside a term, a short cell is another term.
  const defined = lines
    .filter(
      ({ label, sign, rest }) =>
        label && (sign === "\t" ? rest.split(" ").length > 4 : !isList(rest)),
    )
    .map(({ label }) => label);
  const isGlossary = new Set(defined).size > Math.max(1, lines.length / 2);
  const kept = lines.map(({ line, label, sign, rest }) => {
    // The colon may stand inside the term's styling, as in `**pivot:** a turn`.
    if (label && isGlossary) return note(rest, label + sign.replace(/[^*_]/g, ""));
    return sign.startsWith(":") && isList(rest) ? note(`${label}:`, rest) : line;
  });
  return { lines: kept, notes };
}

/** Whether the entries count 1, 2 and so on. Otherwise a number may belong to its term. */
export function isNumbered(entries: readonly string[]): boolean {
  const numbers = entries.map((entry) => /^\d(?=(?:[.:)]| [-–—] )(?!\d))/.exec(entry)?.[0]);
  return numbers.includes("1") && numbers.includes("2");
}

/** Commas separate terms, unless most lines have none. */
export function usualCommas(lines: readonly string[]): Commas {
  const worded = lines.filter((line) => /[\p{L}\p{N}]/u.test(line));
  const hasComma = (line: string): boolean =>
    splitLine(line, "split").length > splitLine(line, "whole").length || /[,，、]$/.test(line);
  return worded.filter(hasComma).length < worded.length / 2 ? "whole" : "split";
}

/** The entries that name terms of a list, as in `cancel a, b`. Nothing is skipped. */
export function splitEntries(text: string): string[] {
  return linesOf(text)
    .flatMap((line) => splitLine(line, "split"))
    .map(tidyEntry)
    .filter(Boolean);
}

/** An entry without its marker, styling, quotes, count and final stop. Quotes keep a marker. */
export function tidyEntry(entry: string): string {
  const plain = withoutMarkers(entry.replace(/[\s\p{Cc}\u200B\uFEFF]+/gu, " ").trim())
    .replace(/^\[([^\]]+)\]\(https?:[^)]*\)$/, "$1")
    .replace(/(?<=["”’'*_`])\.$| \(\d{1,6}\)$|\[\d{1,3}\]$/, "");
  return withoutWrapping(withoutMarkers(withoutStyling(plain)));
}

export function withoutWrapping(entry: string): string {
  return withoutStylingOrQuotes(entry.trim())
    .replace(/^["“]([^"“”]*)$|^([^"“”]*)["”]$/, "$1$2")
    .replace(/^([^.]+)\.$/, "$1")
    .trim();
}

export function linesOf(text: string): string[] {
  return text.split(LINE_END).map((raw) => {
    const line = raw.replace(/[^\S\t]+/g, " ").trim();
    // Word copies a tab after each marker, and its hollow bullet as the letter o.
    return line.replace(/^(?:o|[^\p{L}\p{N}\s]|\(?\w{1,3}[.)])\t(?=[^\t]*$)/u, "- ");
  });
}

function withoutMarkers(line: string): string {
  return line.replace(MARKERS, "");
}

/** Tells `synergy, deep dive` from a sentence with a comma in it. */
function isList(text: string): boolean {
  const entries = countEntries(text);
  return entries > 1 && text.split(" ").length <= entries * 3;
}

function countEntries(line: string): number {
  return splitLine(line, "split").length;
}

export function splitLine(line: string, commas: Commas): string[] {
  if (!/[,，、;；•|·\t]/.test(line)) return [line];
  const text = withoutStyling(withoutMarkers(line)).replace(/[,，、;]$/, "");
  // In cells that were pasted from a sheet, a comma belongs to its cell.
  const atCommas = commas === "split" && !text.includes("\t");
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
    cells.length > 0 ? last.replace(/^ ?(?:(?:and|or|&) (?!so (?:on|forth))|etc\.$)/i, "") : last,
  ];
}

// The one parser of word lists, typed or from a file. It also writes the format of an export.

import { excerpt } from "../excerpt.ts";
import { termKey } from "../hearing/term-key.ts";
import { LIMITS } from "../limits.ts";
import type { Refusal, Success } from "../result.ts";
import { withoutStyling } from "../styling.ts";
import { normalizeText } from "../unicode.ts";
import {
  type Commas,
  findTermLines,
  isNote,
  isNumbered,
  splitLine,
  tidyEntry,
  usualCommas,
  withoutWrapping,
} from "./list-text.ts";
import { spellingsOf, type Term } from "./term.ts";
import { addTerms, type LimitRefusal } from "./word-list.ts";

/** A `note` is a heading, comment, total, definition or error value. */
export const SKIP_REASONS = [
  "note",
  "repeat",
  "too-long",
  "no-word",
  "too-many-spellings",
] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

export interface Skipped {
  readonly text: string;
  readonly reason: SkipReason;
}

export interface ParsedList {
  readonly terms: readonly Term[];
  readonly skipped: readonly Skipped[];
}

export type ParseRefusal =
  | LimitRefusal
  | Refusal<"no-terms", { skipped: readonly Skipped[] }>
  | Refusal<"bad-json" | "no-family-name" | "transcript">
  | Refusal<"bad-family-name", { name: string }>;

type Reading = Success<ParsedList> | ParseRefusal;

export type ParseResult = Reading & {
  /** Set where a comma made a difference: the list with its commas read the other way. */
  readonly other?: ParsedList & { readonly commas: Commas };
};

/** Room for a full list with notes beside it. More is refused before it is parsed. */
export const MAX_LIST_CHARACTERS: number = LIMITS.termsPerList * 1_000;
/** Room for repeats, notes and blank lines. */
export const MAX_ROWS: number = LIMITS.termsPerList * 4;
const MAX_SEPARATORS = LIMITS.termsPerList * 40;
/** The fields of a JSON object that may hold its term, the likeliest first. */
const TERM_FIELDS = [/^(?:term|(?:buzz)?word|phrase|keyword)$/i, /^(?:name|title|label|text)$/i];
const STARTS_LIKE_JSON = /^(?:\[\s*["{[\]]|\{\s*")/;
/** Nobody says the brackets of `KPI (key performance indicator)`, so they would block the square. */
const EXPLANATION = /(?<=[^\s=] )\([^()]{1,200}\)(?=\.?\s{0,9}$)/;

export const TOO_MANY_TERMS: LimitRefusal = { ok: false, reason: "too-many-terms" };

/** Reads `a, b = c`, one term a line, or JSON. Text has no header. */
export function parseTerms(typed: string, notes: readonly string[] = []): ParseResult {
  if (typed.length > MAX_LIST_CHARACTERS) return TOO_MANY_TERMS;
  const text = withoutStyling(typed.trim().replace(/^```\w+(?=\s*\n)/, "```"));
  if (STARTS_LIKE_JSON.test(text) && !/^\[\s*\]./s.test(text)) return parseJsonTerms(text);
  const exceeds = (mark: RegExp, most: number): boolean => text.split(mark, most + 1).length > most;
  if (exceeds(/\r\n?|[\n\u0085\u2028\u2029]/, MAX_ROWS)) return TOO_MANY_TERMS;
  if (exceeds(/[,，、;；•·|\t]/, MAX_SEPARATORS)) return TOO_MANY_TERMS;
  // The brackets of a list that was copied from code, such as Python's, belong to no term.
  const found = findTermLines(text.replace(/^\[\s*('.*')[\s,]{0,9}\]$/s, "$1"));
  const cellsAt = (commas: Commas): string[] =>
    found.lines.flatMap((line) => splitLine(line, commas));
  const usual = usualCommas(found.lines);
  const commas = usual === "split" ? "whole" : "split";
  const [cells, otherCells] = [cellsAt(usual), cellsAt(commas)];
  const parsed = parseCells(cells, [...notes, ...found.notes]);
  const other = otherCells.length === cells.length ? undefined : parseCells(otherCells);
  return other?.ok ? { ...parsed, other: { ...other, commas } } : parsed;
}

/** For cells that are apart already, so that a comma in one belongs to its term. */
export function parseCells(all: readonly string[], earlierNotes: readonly string[] = []): Reading {
  const cells = all.map((cell) => cell.trim()).filter(Boolean);
  if (cells.length > MAX_ROWS) return TOO_MANY_TERMS;
  const notes = [...earlierNotes, ...cells.filter(isNote)];
  const hasNumbers = isNumbered(cells);
  const terms = cells
    .filter((cell) => !isNote(cell))
    .map((cell) => {
      const entry = tidyEntry(hasNumbers ? cell.replace(/^\d{1,4} [-–—] /, "") : cell);
      // Quotes around the cell keep its brackets.
      const [explanation = ""] = (EXPLANATION.test(cell) && EXPLANATION.exec(entry)) || [];
      if (explanation) notes.push(explanation);
      const [text = cell, ...spellings] = entry
        .replace(explanation, "")
        .split("=", 50)
        .map(withoutWrapping)
        .filter(Boolean);
      return { text, spellings };
    });
  return checkTerms(terms, notes);
}

/** Reads `name: a, b, c` as a list of one family. */
export function parseFamily(text: string): ParseResult {
  // A colon between digits belongs to the name, as in `The 1:1`. So does one inside quotes.
  const [, typedName, list = ""] =
    /^(["“][^"“”]{1,200}["”]|(?:[^:：\n]|(?<=\d):(?=\d)){1,200})\s?[:：](.*)$/s.exec(text.trim()) ??
    [];
  if (typedName === undefined) return { ok: false, reason: "no-family-name" };
  const name = tidyEntry(typedName);
  if (faultOf(name)) return { ok: false, reason: "bad-family-name", name };
  const asFamily = ({ terms, skipped }: ParsedList): Reading => {
    const family = checkTerms([{ text: name, phrases: terms.flatMap(spellingsOf) }], []);
    return family.ok ? { ...family, skipped } : family;
  };
  const { other, ...parsed } = parseTerms(list);
  const family = parsed.ok ? asFamily(parsed) : parsed;
  const otherFamily = other && asFamily(other);
  return other && otherFamily?.ok ? { ...family, other: { ...other, ...otherFamily } } : family;
}

/** One term a line, as JSON. `parseTerms` reads it back unchanged. */
export function writeTerms(terms: readonly Term[]): string {
  const lines = terms.map(({ text, ...rest }) =>
    JSON.stringify(Object.keys(rest).length > 0 ? { name: text, ...rest } : text),
  );
  return `[\n${lines.map((line) => `  ${line}`).join(",\n")}\n]\n`;
}

/** JSON has no markers or headings, so its strings are taken as they are. */
export function parseJsonTerms(text: string): ParseResult {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return { ok: false, reason: "bad-json" };
  }
  const items = itemsOf(json);
  if (items.length > MAX_ROWS) return TOO_MANY_TERMS;
  const terms = items.map(termOf);
  const notes = items.filter((_, at) => !terms[at]).map(labelOf);
  return checkTerms(
    terms.filter((term) => term !== undefined),
    notes,
  );
}

/** The items of an array, of the arrays in an object, or else a glossary's keys. */
function itemsOf(json: unknown): unknown[] {
  if (Array.isArray(json)) return json.flat();
  if (typeof json !== "object" || json === null) return [];
  if ("phrases" in json && "name" in json) return [json];
  const arrays = arraysIn(json);
  return arrays.length > 0 ? arrays.flat() : Object.keys(json);
}

/** An API may wrap its answer, as in `{"data": {"words": […]}}`. */
function arraysIn(json: object): unknown[][] {
  const values = Object.values(json);
  const isWrapper = values.length === 1 && !Array.isArray(values[0]);
  return (isWrapper ? Object.values(values[0] ?? {}) : values).filter(Array.isArray);
}

function termOf(item: unknown): Term | undefined {
  if (typeof item === "string") return { text: item };
  if (typeof item !== "object" || item === null) return undefined;
  const fields: Record<string, unknown> = { ...item };
  const { spellings, phrases, kind, perMillion, addedTo } = fields;
  const keys = TERM_FIELDS.flatMap((field) => Object.keys(fields).filter((key) => field.test(key)));
  const [text] = strings(keys.map((key) => fields[key]));
  if (text === undefined) return undefined;
  return {
    text,
    ...(Array.isArray(phrases) ? { phrases: strings(phrases) } : { spellings: strings(spellings) }),
    ...((kind === "everyday" || kind === "buzzword") && { kind }),
    ...(addedTo === "list" && { addedTo }),
    ...(typeof perMillion === "number" && perMillion >= 0 && perMillion <= 1e6 && { perMillion }),
  };
}

function labelOf(item: unknown): string {
  if (typeof item !== "object" || item === null) return String(item);
  return `{${Object.keys(item).slice(0, 5).join(", ")}}`;
}

function strings(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}

/** Skips what cannot be a term, and merges entries that are one term. The first wording is kept. */
function checkTerms(entries: readonly Term[], notes: readonly string[]): Reading {
  const phrases = entries.map((entry) => entry.phrases?.length ?? 0);
  if (phrases.reduce((sum, count) => sum + count, 0) > LIMITS.phrasesPerList * 2) {
    return { ok: false, reason: "too-many-phrases" };
  }
  const skipped: Skipped[] = [];
  const skip = (text: string, reason: SkipReason): [] => {
    skipped.push({ text: excerpt(text.trim()), reason });
    return [];
  };
  const check = (typed: string): string[] => {
    const text = typed.replace(/[\s\p{Cc}]+/gu, " ").trim();
    const fault = faultOf(text);
    return fault ? skip(text, fault) : [normalizeText(text)];
  };
  for (const note of notes) skip(note, "note");

  const seen = new Set<string>();
  const terms = entries.flatMap(
    ({ text: typed, spellings = [], phrases, ...estimates }): Term[] => {
      if (spellings.length >= LIMITS.spellingsPerTerm) return skip(typed, "too-many-spellings");
      const [text] = check(typed);
      if (text === undefined) return [];
      const others = [...new Set((phrases ?? spellings).flatMap(check))];
      if (others.length === 0 && phrases) return skip(text, "no-word");
      if (others.length === 0 && seen.has(termKey(text))) return skip(text, "repeat");
      for (const spelling of [text, ...(phrases ? [] : others)]) seen.add(termKey(spelling));
      const rest = others.length > 0 && (phrases ? { phrases: others } : { spellings: others });
      return [{ text, ...rest, ...estimates }];
    },
  );
  if (terms.length === 0) return { ok: false, reason: "no-terms", skipped };
  const merged = addTerms([], terms);
  return merged.ok ? { ok: true, terms: merged.terms, skipped } : merged;
}

/** The length is checked first, so that no long text is normalized or split into words. */
function faultOf(text: string): SkipReason | undefined {
  const isShort =
    text.length <= LIMITS.termLength * 4 && [...normalizeText(text)].length <= LIMITS.termLength;
  if (!isShort) return "too-long";
  return termKey(text) ? undefined : "no-word";
}

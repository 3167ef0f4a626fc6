import { termKey } from "../hearing/term-key.ts";
import { LIMITS } from "../limits.ts";
import type { Refusal, Success } from "../result.ts";
import { spellingsOf, type Term } from "./term.ts";

export const SPELLINGS_PER_TERM = 10;

export type TermsRefusal =
  | Refusal<"no-terms">
  | Refusal<"term-too-long" | "unhearable" | "too-many-spellings", { term: string }>
  | Refusal<"too-many-terms", { count: number }>;

export type TermsResult<Extra extends object = object> =
  Success<{ terms: readonly Term[] } & Extra> | TermsRefusal;

const SEPARATORS = /[,;，、；\r\n\u2028\u2029]/;
const LIST_MARKER = /^(?:[•◦▪‣●·]\s*|[-*+–—]\s+|\(?\d{1,4}(?:\)\s*|\.\s+|\.(?=\p{L}{2})))/u;
const QUOTES = /^["'“”‘’„«»`]+|["'“”‘’„«»`]+$/g;

/** The entries of a typed or pasted list, without bullets and numbering. */
export function splitEntries(text: string): string[] {
  return tidyEntries(text.split(SEPARATORS));
}

function tidyEntries(entries: readonly string[]): string[] {
  return entries.map((entry) => tidy(entry.trim().replace(LIST_MARKER, ""))).filter(Boolean);
}

function tidy(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .replace(QUOTES, "")
    .trim()
    .normalize("NFC");
}

/** Reads `a, b; c = d`. Entries that are one term are merged, and the first wording is kept. */
export function parseTerms(text: string): TermsResult {
  return parseTermEntries(text.split(SEPARATORS));
}

/** For entries that are apart already, as a table's cells are: a comma in one belongs to its term. */
export function parseTermEntries(entries: readonly string[]): TermsResult {
  const terms: Term[] = [];
  for (const entry of tidyEntries(entries)) {
    const [first, ...spellings] = entry.split("=").map(tidy).filter(Boolean);
    if (!first) return { ok: false, reason: "unhearable", term: entry };
    for (const term of [first, ...spellings]) {
      if ([...term].length > LIMITS.termLength) return { ok: false, reason: "term-too-long", term };
      if (!termKey(term)) return { ok: false, reason: "unhearable", term };
    }
    terms.push(spellings.length > 0 ? { text: first, spellings } : { text: first });
  }
  if (terms.length === 0) return { ok: false, reason: "no-terms" };
  const merged = addTerms([], terms);
  return merged.ok ? { ok: true, terms: merged.terms } : merged;
}

/** Finds a term by any of its spellings, however they are capitalised or hyphenated. */
export function termFinder(terms: readonly Term[]): (typed: string) => number | undefined {
  const indexes = indexesByKey(terms);
  return (typed) => indexes.get(termKey(typed)) ?? indexes.get(termKey(typed.toUpperCase()));
}

function indexesByKey(terms: readonly Term[]): Map<string, number> {
  return new Map(
    terms.flatMap((term, index) =>
      spellingsOf(term).map((text) => [termKey(text), index] as const),
    ),
  );
}

/** A term that shares a spelling with listed ones joins them, so that a spelling finds one term. */
export function addTerms(
  list: readonly Term[],
  additions: readonly Term[],
): TermsResult<{ added: readonly Term[]; known: readonly Term[] }> {
  const slots: (Term | undefined)[] = [...list];
  const indexes = indexesByKey(list);
  const named = new Set<number>();
  for (const addition of additions) {
    const duplicates = spellingsOf(addition).flatMap((text) => indexes.get(termKey(text)) ?? []);
    const home = duplicates[0] ?? slots.length;
    const joined = join(slots[home] ?? addition, [
      ...duplicates.flatMap((at) => slots[at] ?? []),
      addition,
    ]);
    if (spellingsOf(joined).length > SPELLINGS_PER_TERM) {
      return { ok: false, reason: "too-many-spellings", term: joined.text };
    }
    for (const duplicate of duplicates) slots[duplicate] = undefined;
    slots[home] = joined;
    for (const text of spellingsOf(joined)) indexes.set(termKey(text), home);
    named.add(home);
  }

  const terms = slots.filter((term) => term !== undefined);
  if (terms.length > LIMITS.termsPerList) {
    return { ok: false, reason: "too-many-terms", count: terms.length };
  }
  const before = new Set(list);
  const touched = [...named].flatMap((at) => slots[at] ?? []);
  return {
    ok: true,
    terms,
    added: touched.filter((term) => !before.has(term)),
    known: touched.filter((term) => before.has(term)),
  };
}

/** Returns `term` itself where the others bring no new spelling. */
function join(term: Term, others: readonly Term[]): Term {
  const byKey = new Map<string, string>();
  for (const text of [term, ...others].flatMap(spellingsOf)) {
    if (!byKey.has(termKey(text))) byKey.set(termKey(text), text);
  }
  const spellings = [...byKey.values()].slice(1);
  return String(spellings) === String(term.spellings ?? []) ? term : { ...term, spellings };
}

export function removeTerms(
  list: readonly Term[],
  removals: readonly Term[],
): { terms: Term[]; removed: Term[]; unknown: Term[] } {
  const find = termFinder(list);
  const removed = new Set(removals.map((term) => find(term.text)));
  return {
    terms: list.filter((_, index) => !removed.has(index)),
    removed: list.filter((_, index) => removed.has(index)),
    unknown: removals.filter((term) => find(term.text) === undefined),
  };
}

// Changes to a word list. A list is never changed in place.
import { termKey } from "../hearing/term-key.ts";
import { LIMITS } from "../limits.ts";
import type { Refusal, Success } from "../result.ts";
import { spellingsOf, type Term } from "./term.ts";

export type LimitRefusal =
  | Refusal<"too-many-terms" | "too-many-phrases">
  | Refusal<"too-many-spellings" | "large-family", { term: string }>;

/** Finds a term by any of its spellings, or a family by its name, whatever the case or hyphens. */
export function termFinder(terms: readonly Term[]): (typed: string) => number | undefined {
  const indexes = indexesByKey(terms);
  return (typed) => {
    if (typed.length > LIMITS.termLength * 4) return undefined;
    return indexes.get(termKey(typed)) ?? indexes.get(termKey(typed.toUpperCase()));
  };
}

function indexesByKey(terms: readonly Term[]): Map<string, number> {
  const indexes = new Map<string, number>();
  terms.forEach((term, index) => {
    for (const text of spellingsOf(term)) indexes.set(termKey(text), index);
  });
  return indexes;
}

/**
 * A term that shares a spelling with listed ones joins them, so that a spelling finds one term.
 * A family replaces whatever has its name. `known` are the additions that changed nothing.
 */
export function addTerms(
  list: readonly Term[],
  additions: readonly Term[],
  addedTo?: Term["addedTo"],
): Success<{ terms: Term[]; added: Term[]; known: Term[] }> | LimitRefusal {
  const slots: (Term | undefined)[] = [...list];
  const indexes = indexesByKey(list);
  const named = new Set<number>();
  for (const addition of additions) {
    const duplicates = spellingsOf(addition).flatMap((text) => indexes.get(termKey(text)) ?? []);
    const family = duplicates.find((at) => slots[at]?.phrases);
    if (family !== undefined && !addition.phrases) {
      named.add(family);
      continue;
    }
    const home = duplicates[0] ?? slots.length;
    const listed = duplicates.flatMap((at) => slots[at] ?? []);
    const term = addition.phrases ? replace(slots[home], addition) : join([...listed, addition]);
    if (spellingsOf(term).length > LIMITS.spellingsPerTerm) {
      return { ok: false, reason: "too-many-spellings", term: term.text };
    }
    if ((term.phrases?.length ?? 0) > LIMITS.phrasesPerFamily) {
      return { ok: false, reason: "large-family", term: term.text };
    }
    for (const text of listed.flatMap(spellingsOf)) indexes.delete(termKey(text));
    for (const duplicate of duplicates) slots[duplicate] = undefined;
    slots[home] = term;
    for (const text of spellingsOf(term)) indexes.set(termKey(text), home);
    named.add(home);
  }
  for (const at of named) {
    // A round's word belongs on its cards even if the list had it already.
    const isMarked = addedTo === "round" || at >= list.length;
    if (addedTo && isMarked && slots[at]) slots[at] = { ...slots[at], addedTo };
  }

  const terms = slots.filter((term) => term !== undefined);
  if (terms.length > LIMITS.termsPerList) return { ok: false, reason: "too-many-terms" };
  if (countPhrases(terms) > LIMITS.phrasesPerList) return { ok: false, reason: "too-many-phrases" };
  const before = new Set(list);
  const touched = [...named].flatMap((at) => slots[at] ?? []);
  return {
    ok: true,
    terms,
    added: touched.filter((term) => !before.has(term)),
    known: touched.filter((term) => before.has(term)),
  };
}

/** Returns the first term itself if the others bring no new spelling. */
function join(terms: readonly Term[]): Term {
  const [first] = terms as [Term, ...Term[]];
  const byKey = new Map<string, string>();
  for (const text of terms.flatMap(spellingsOf)) {
    if (!byKey.has(termKey(text))) byKey.set(termKey(text), text);
  }
  const spellings = [...byKey.values()].slice(1);
  const { spellings: old = [], ...rest } = first;
  if (String(spellings) === String(old)) return first;
  return spellings.length > 0 ? { ...rest, spellings } : rest;
}

function replace(old: Term | undefined, family: Term): Term {
  return old && wordingOf(old) === wordingOf(family)
    ? old
    : { ...family, ...(old?.addedTo && { addedTo: old.addedTo }) };
}

/** A name that is not a term's may be a phrase. It leaves its families, and an empty family goes. */
export function removeTerms(
  list: readonly Term[],
  names: readonly string[],
): { terms: Term[]; unknown: string[] } {
  const find = termFinder(list);
  const removed = new Set(names.map(find));
  const others = names.filter((name) => find(name) === undefined);
  const otherKeys = new Set(others.map(caselessKey));
  const found = new Set<string>();
  const terms = list.flatMap((term, index): Term[] => {
    if (removed.has(index)) return [];
    if (!term.phrases || others.length === 0) return [term];
    const phrases = term.phrases.filter((phrase) => {
      const key = caselessKey(phrase);
      if (otherKeys.has(key)) found.add(key);
      return !otherKeys.has(key);
    });
    if (phrases.length === term.phrases.length) return [term];
    return phrases.length > 0 ? [{ ...term, phrases }] : [];
  });
  return { terms, unknown: others.filter((name) => !found.has(caselessKey(name))) };
}

/** Unlike a term's key, it is the same for `IT` and `it`. */
function caselessKey(phrase: string): string {
  return termKey(phrase).toLowerCase();
}

/** `changed` are the terms that kept their name and have other spellings or phrases, as they are now. */
export function compareLists(
  before: readonly Term[],
  after: readonly Term[],
): Record<"added" | "removed" | "changed", Term[]> {
  const oldTerms = new Map(before.map((term) => [term.text.toLowerCase(), term]));
  const newNames = new Set(after.map((term) => term.text.toLowerCase()));
  return {
    added: after.filter(({ text }) => !oldTerms.has(text.toLowerCase())),
    removed: before.filter(({ text }) => !newNames.has(text.toLowerCase())),
    changed: after.filter((term) => {
      const old = oldTerms.get(term.text.toLowerCase());
      return old && old !== term && wordingOf(old) !== wordingOf(term);
    }),
  };
}

export function countPhrases(terms: readonly Term[]): number {
  return terms.reduce((sum, { phrases = [] }) => sum + phrases.length, 0);
}

function wordingOf({ text, spellings = [], phrases }: Term): string {
  return JSON.stringify([text, spellings, phrases]);
}

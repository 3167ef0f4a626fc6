import { termKey } from "../hearing/term-key.ts";
import { LIMITS } from "../limits.ts";
import type { Term } from "./term.ts";

/** How many messages held a term, in how many words of listening for it. */
export interface Tally {
  readonly heard: number;
  readonly words: number;
}

/** What a channel has said so far, as plain JSON. Every figure fades, so none need be whole. */
export interface Counts {
  readonly messages: number;
  readonly words: number;
  /** Rows, since a key may be `__proto__`. Those of the latest list come first. */
  readonly tallies: readonly (readonly [key: string, heard: number, words: number])[];
}

/** A stretch of talk, heard with one list. */
export interface Evidence {
  readonly messages: number;
  readonly words: number;
  /** A term's index, to the number of messages that held it. */
  readonly heard: ReadonlyMap<number, number>;
}

export const NO_COUNTS: Counts = { messages: 0, words: 0, tallies: [] };

/** Talk drifts, so evidence counts for half once this many words have followed it. */
const HALF_LIFE_WORDS = 20_000;

/** Room for the longest list and for the one before it, so that an undo loses nothing. */
const MAX_TALLIES = 2 * LIMITS.termsPerList;

/** Each term's tally, or undefined for a term that was never listened for. */
export function talliesOf(counts: Counts, terms: readonly Term[]): (Tally | undefined)[] {
  const byKey = talliesByKey(counts);
  return terms.map((term) => byKey.get(termKey(term.text)));
}

/** Whether some term was never listened for, so that the channel's history is worth reading. */
export function lacksCounts(counts: Counts, terms: readonly Term[]): boolean {
  return talliesOf(counts, terms).includes(undefined);
}

/** For showing: a whole number for each term, or null for one that no talk was listened to for. */
export function timesHeard(counts: Counts, terms: readonly Term[]): (number | null)[] {
  return talliesOf(counts, terms).map((tally) =>
    // However far it has faded, a term that was heard is not one that never is.
    tally?.words ? Math.max(Math.sign(tally.heard), Math.round(tally.heard)) : null,
  );
}

/** Adds a round's talk. Terms that are off the list were not listened for, and stay as they are. */
export function addEvidence(counts: Counts, terms: readonly Term[], evidence: Evidence): Counts {
  const kept = 0.5 ** (evidence.words / HALF_LIFE_WORDS);
  const add = (old: number, fresh: number): number => shorten(old * kept + fresh);
  return {
    messages: add(counts.messages, evidence.messages),
    words: add(counts.words, evidence.words),
    tallies: retally(counts, terms, (old, index) => ({
      heard: add(old?.heard ?? 0, evidence.heard.get(index) ?? 0),
      words: add(old?.words ?? 0, evidence.words),
    })),
  };
}

/** Starts the terms that were never listened for from history, which the rest have had already. */
export function prime(counts: Counts, terms: readonly Term[], evidence: Evidence): Counts {
  const { messages, words } = counts.messages > 0 ? counts : evidence;
  return {
    messages,
    words,
    tallies: retally(
      counts,
      terms,
      (old, index) => old ?? { heard: evidence.heard.get(index) ?? 0, words: evidence.words },
    ),
  };
}

function retally(
  counts: Counts,
  terms: readonly Term[],
  update: (old: Tally | undefined, index: number) => Tally,
): Counts["tallies"] {
  const old = talliesByKey(counts);
  const keys = terms.map((term) => termKey(term.text));
  const listed = new Map(keys.map((key, index) => [key, update(old.get(key), index)]));
  return [...listed, ...[...old].filter(([key]) => !listed.has(key))]
    .slice(0, MAX_TALLIES)
    .map(([key, { heard, words }]) => [key, heard, words]);
}

function talliesByKey(counts: Counts): ReadonlyMap<string, Tally> {
  return new Map(counts.tallies.map(([key, heard, words]) => [key, { heard, words }]));
}

/** Keeps the stored JSON small. */
function shorten(figure: number): number {
  return Number(figure.toPrecision(6));
}

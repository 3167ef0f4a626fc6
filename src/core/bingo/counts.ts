import type { Heard } from "../hearing/matcher.ts";
import { termKey } from "../hearing/term-key.ts";
import { LIMITS } from "../limits.ts";
import { DAY } from "../time.ts";
import { isUnderADay, type Length } from "./length.ts";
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
  /** Words said, and the working days that they took. Counts stored by older releases lack it. */
  readonly pace?: { readonly words: number; readonly days: number } | undefined;
}

/** A stretch of talk, heard with one list. */
export interface Evidence {
  readonly messages: number;
  readonly words: number;
  /** A term's index, to the number of messages that held it. */
  readonly heard: ReadonlyMap<number, number>;
  /** How many working days it took, where that is known. */
  readonly days?: number;
}

export const NO_COUNTS: Counts = { messages: 0, words: 0, tallies: [] };

/** Talk drifts, so evidence counts for half once this many words have followed it. */
const HALF_LIFE_WORDS = 20_000;
const PACE_HALF_LIFE_DAYS = 10;

/** Room for the longest list and for the one before it, so that an undo loses nothing. */
const MAX_TALLIES = 2 * LIMITS.termsPerList;

/** A longer silence is a holiday, or a channel that was not in use. It says nothing of the pace. */
const LONGEST_SILENCE_DAYS = 5;

/** Sums up messages, each with the time at which it was written. */
export function evidenceOf(messages: readonly (Heard & { readonly at: number })[]): Evidence {
  const heard = new Map<number, number>();
  for (const { hits } of messages) {
    for (const { term } of hits) heard.set(term, (heard.get(term) ?? 0) + 1);
  }
  const words = messages.reduce((sum, message) => sum + message.words, 0);
  const days = workingDays(messages.map(({ at }) => at));
  return { messages: messages.length, words, heard, days };
}

/** The weekdays from the earliest of these times to the latest. A weekend counts with its Friday. */
export function workingDays(times: readonly number[]): number {
  const days = times.map((at) => {
    // The epoch was a Thursday.
    const sinceMonday = Math.floor(at / DAY) + 3;
    return 5 * Math.floor(sinceMonday / 7) + Math.min(sinceMonday % 7, 4);
  });
  return [...new Set(days)]
    .sort((a, b) => a - b)
    .map((day, at, sorted) => Math.min(day - (sorted[at - 1] ?? day - 1), LONGEST_SILENCE_DAYS))
    .reduce((sum, gap) => sum + gap, 0);
}

export function wordsPerDay({ pace }: Counts): number | undefined {
  return pace && pace.words / pace.days;
}

/** Each term's tally, or undefined for a term that was never listened for. */
export function talliesOf(counts: Counts, terms: readonly Term[]): (Tally | undefined)[] {
  const byKey = talliesByKey(counts);
  return terms.map((term) => byKey.get(tallyKey(term)));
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
export function addEvidence(
  counts: Counts,
  terms: readonly Term[],
  evidence: Evidence,
  length: Length = "1d",
): Counts {
  const kept = 0.5 ** (evidence.words / HALF_LIFE_WORDS);
  const add = (old: number, fresh: number): number => shorten(old * kept + fresh);
  // A short round misses the rest of its day, so it can show a channel to be busier, but not quieter.
  const isPartOfADay = isUnderADay(length) && evidence.words < (wordsPerDay(counts) ?? 0);
  return {
    ...counts,
    messages: add(counts.messages, evidence.messages),
    words: add(counts.words, evidence.words),
    pace: isPartOfADay ? counts.pace : addPace(counts.pace, evidence),
    tallies: retally(counts, terms, (old, index) => ({
      heard: add(old?.heard ?? 0, evidence.heard.get(index) ?? 0),
      words: add(old?.words ?? 0, evidence.words),
    })),
  };
}

/** Starts the terms that were never listened for from history, which the rest have had already. */
export function fillFromHistory(
  counts: Counts,
  terms: readonly Term[],
  evidence: Evidence,
): Counts {
  const { messages, words } = counts.messages > 0 ? counts : evidence;
  return {
    messages,
    words,
    pace: counts.pace ?? addPace(undefined, evidence),
    tallies: retally(
      counts,
      terms,
      (old, index) => old ?? { heard: evidence.heard.get(index) ?? 0, words: evidence.words },
    ),
  };
}

function addPace(old: Counts["pace"], { words, days }: Evidence): Counts["pace"] {
  if (!days || words === 0) return old;
  const kept = 0.5 ** (days / PACE_HALF_LIFE_DAYS);
  return {
    words: shorten((old?.words ?? 0) * kept + words),
    days: shorten((old?.days ?? 0) * kept + days),
  };
}

/** A family whose phrases have changed gets another key, so that it is counted afresh. */
function tallyKey({ text, phrases }: Term): string {
  return phrases ? `${termKey(text)} (${checksum(phrases.join())})` : termKey(text);
}

function checksum(text: string): number {
  let sum = 0;
  for (let at = 0; at < text.length; at += 1) sum = (Math.imul(sum, 31) + text.charCodeAt(at)) | 0;
  return sum;
}

function retally(
  counts: Counts,
  terms: readonly Term[],
  update: (old: Tally | undefined, index: number) => Tally,
): Counts["tallies"] {
  const old = talliesByKey(counts);
  const keys = terms.map(tallyKey);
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

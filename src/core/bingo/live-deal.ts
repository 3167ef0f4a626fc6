// What a live round is dealt from: its list, its rules, and a talk in place of the channel's counts.

import { displayPhrase } from "../hearing/phrases.ts";
import { MINUTE } from "../time.ts";
import { MAX_PLACES, SMALL_ROOM } from "./claims.ts";
import { type Counts, NO_COUNTS } from "./counts.ts";
import { examplesOf } from "./examples.ts";
import { type Length, millisecondsIn } from "./length.ts";
import { DEFAULT_SETTINGS, RANGES, type Rules, type Settings } from "./rules.ts";
import type { Term } from "./term.ts";
import { termFinder } from "./word-list.ts";

export const TALK_LENGTHS = { usual: "1h", max: "12h" } as const;

/** The usual speed of a speaker. */
const WORDS_PER_MINUTE = 150;

/** If half of a larger channel plays, there are more than `SMALL_ROOM` players for each place. */
const LARGE_CHANNEL = 50;

/** Cards get one more row and column from these lengths. */
const GROWS_AT_MINUTES = { inLargeChannel: 30, anywhere: 120 };

/** Nobody can listen for fifty phrases a square, so each family becomes one of its short phrases. */
export function flattenFamilies(terms: readonly Term[]): Term[] {
  const flat = terms.map((term): Term => {
    if (!term.phrases) return term;
    const [text = term.text] = examplesOf(term, 1);
    const phrases = term.phrases.filter((phrase) => displayPhrase(phrase) === text);
    const perMillion = term.perMillion && term.perMillion / term.phrases.length;
    return { ...term, text, phrases, perMillion };
  });
  const find = termFinder(flat);
  return flat.filter(({ text }, index) => find(text) === index);
}

/**
 * A late card must be as good as an early one, so the channel's members stand in for the audience.
 * Of its settings only `diagonals` applies, since the others are made for days of chat.
 */
export function planTalk(
  { diagonals }: Settings,
  terms: readonly Term[],
  { length, members }: { length: Length; members: number },
): { rules: Rules; counts: Counts } {
  const minutes = millisecondsIn(length) / MINUTE;
  const isLarge = members > LARGE_CHANNEL;
  const wanted =
    RANGES.size.min +
    Number(isLarge && minutes >= GROWS_AT_MINUTES.inLargeChannel) +
    Number(minutes >= GROWS_AT_MINUTES.anywhere);
  const rules: Rules = {
    ...DEFAULT_SETTINGS,
    isLive: true,
    diagonals,
    length,
    size: Math.min(wanted, Math.floor(Math.sqrt(terms.length))),
    // A line that was heard in chat needs no witness, so its player must not be able to type it.
    "own-words": "never",
    forecast: { players: SMALL_ROOM * (isLarge ? MAX_PLACES : 1), days: 1 },
  };
  return { rules, counts: { ...NO_COUNTS, pace: { words: minutes * WORDS_PER_MINUTE, days: 1 } } };
}

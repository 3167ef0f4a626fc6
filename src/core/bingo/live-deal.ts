// What a live round is dealt from: its list, its rules, and a talk in place of the channel's counts.

import { MINUTE } from "../time.ts";
import { type Counts, NO_COUNTS } from "./counts.ts";
import { asExample, examplesOf } from "./examples.ts";
import { type Length, millisecondsIn } from "./length.ts";
import { DEFAULT_PACK, PACKS, type PackName } from "./packs.ts";
import type { Rules, Settings } from "./rules.ts";
import type { Term } from "./term.ts";
import { addTerms, termFinder } from "./word-list.ts";

export const TALK_LENGTHS = { usual: "1h", max: "12h" } as const;

/** The usual speed of a speaker. */
const WORDS_PER_MINUTE = 150;

/**
 * Nobody knows the audience when a round opens, and a late card must be as good as an early one. So
 * cards go by the talk's length. A short talk says little, and needs the strong cards of a few players.
 */
const TALKS = {
  longFromMinutes: 30,
  short: { size: 3, players: 4 },
  long: { size: 4, players: 8 },
};

export interface TalkList {
  readonly terms: readonly Term[];
  /** Undefined if it is the channel's list. */
  readonly pack: PackName | undefined;
  /** How many of the channel's terms are mixed into the pack. */
  readonly mixedIn: number;
}

/**
 * The default pack is what a stand-up writes, so `talk` takes its place. A list that the channel chose
 * is played as it is. Undefined if the talk's own words would make the list too long.
 */
export function listForTalk(
  list: readonly Term[],
  chosen: PackName | undefined,
  words: readonly Term[],
): TalkList | undefined {
  const hasPack = list.some(({ kind }) => kind);
  const isDefault = list.some((term) => term.kind && isIn(DEFAULT_PACK, term));
  const pack = chosen ?? (isDefault ? "talk" : undefined);
  const added = pack ? list.filter(({ kind, addedTo }) => !kind && (hasPack || addedTo)) : [];
  const mixed = addTerms(
    flattenFamilies(pack ? PACKS[pack] : list),
    flattenFamilies(added),
    "list",
  );
  const all = mixed.ok ? addTerms(mixed.terms, words, "round") : mixed;
  return all.ok ? { terms: all.terms, pack, mixedIn: added.length } : undefined;
}

function isIn(pack: PackName, { text }: Term): boolean {
  return PACKS[pack].some((term) => term.text === text);
}

/**
 * Nobody can listen for fifty phrases a square, so each family becomes one of its short phrases. One
 * of the `talk` pack stays whole, because its name says what to listen for.
 */
export function flattenFamilies(terms: readonly Term[]): Term[] {
  const flat = terms.map((term): Term => {
    if (!term.phrases || isIn("talk", term)) return term;
    const [text = term.text] = examplesOf(term, 1);
    const phrases = term.phrases.filter((phrase) => asExample(phrase) === text);
    const perMillion = term.perMillion && term.perMillion / term.phrases.length;
    return { ...term, text, phrases, perMillion };
  });
  const find = termFinder(flat);
  return flat.filter(({ text }, index) => find(text) === index);
}

/** Of the channel's settings only `diagonals` applies, since the others are made for days of chat. */
export function planTalk(
  { diagonals }: Settings,
  terms: readonly Term[],
  length: Length,
): { rules: Rules; counts: Counts } {
  const minutes = millisecondsIn(length) / MINUTE;
  const { size, players } = minutes < TALKS.longFromMinutes ? TALKS.short : TALKS.long;
  const rules: Rules = {
    win: "claim",
    diagonals,
    length,
    size: Math.min(size, Math.floor(Math.sqrt(terms.length))),
    // A line that was heard in chat needs no witness, so its player must not be able to type it.
    "own-words": "never",
    forecast: { players, days: 1 },
  };
  return { rules, counts: { ...NO_COUNTS, pace: { words: minutes * WORDS_PER_MINUTE, days: 1 } } };
}

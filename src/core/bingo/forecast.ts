// What a round is dealt for: its players, its talk, and so the size and strength of its cards.

import { chancesOf } from "./chances.ts";
import { type Counts, talliesOf, wordsPerDay } from "./counts.ts";
import { daysOfTalk } from "./length.ts";
import { type Forecast, RANGES, type Rules, type Settings } from "./rules.ts";
import { maxOwnSquares, type Term } from "./term.ts";

/** Too few is the safer guess: the round is then won early, and not never. */
const USUAL_PLAYERS = 4;

/** The full lines that all the cards together should expect by half time. */
const LINES_BY_HALF_TIME = 1.5;

/** This many of the likeliest terms count as equal, or one phrase would be in most winning lines. */
const EQUAL_FAVOURITES = 5;
/** No term is certain, and the dealer divides by the chance that one is not heard. */
const MAX_CHANCE = 0.999;

/** A channel that would say fewer `terms` in `words`, or in its own week if that is more, is hopeless. */
const HOPELESS = { terms: 4, words: 2_000 };
/** Less talk than this may lack terms by chance. */
const WORDS_TO_JUDGE = 800;

interface Goal {
  /** Each term's chance of being cancelled on a card by half time. */
  readonly chances: readonly number[];
  /** The full lines that one card should expect by then. */
  readonly strength: number;
}

export function goalOf(terms: readonly Term[], counts: Counts, { players, days }: Forecast): Goal {
  // A player's own share of the talk cancels nothing for them.
  const chances = chancesOf(terms, counts, (days / 2) * (1 - 1 / players));
  const ceiling = Math.min(
    MAX_CHANCE,
    chances.toSorted((a, b) => b - a)[EQUAL_FAVOURITES - 1] ?? 1,
  );
  return {
    chances: chances.map((chance) => Math.min(chance, ceiling)),
    strength: LINES_BY_HALF_TIME / players,
  };
}

/**
 * The rules for a round that opens now. `players` are those of the last round, or the regulars.
 * A count of one says nothing, because somebody always joins first.
 */
export function rulesFor(
  settings: Settings,
  terms: readonly Term[],
  counts: Counts,
  players: number,
): Rules {
  const days = daysOfTalk(settings.length);
  const forecast = { players: players > 1 ? players : USUAL_PLAYERS, days };
  if (settings.size !== "auto") return { ...settings, size: settings.size, forecast };
  const size = counts.pace ? autoSize(goalOf(terms, counts, forecast)) : RANGES.size.min;
  return { ...settings, size, isAutoSized: true, forecast };
}

/** The largest size at which a card is strong enough, if drawn from twice as many terms as it holds. */
function autoSize({ chances, strength }: Goal): number {
  const likeliestFirst = chances.toSorted((a, b) => b - a);
  const fits = (size: number): boolean => {
    const pool = likeliestFirst.slice(0, 2 * size ** 2);
    const chance = sum(pool) / pool.length;
    return pool.length >= size ** 2 && 2 * size * chance ** size >= strength;
  };
  return [5, 4].find(fits) ?? RANGES.size.min;
}

/** Whether the channel talks, but not in the terms of its list. It goes by counts, never by estimates. */
export function isHopeless(terms: readonly Term[], counts: Counts): boolean {
  const week = Math.max(HOPELESS.words, 5 * (wordsPerDay(counts) ?? 0));
  const chances = talliesOf(counts, terms).map((tally) =>
    tally && tally.words >= WORDS_TO_JUDGE ? 1 - Math.exp((-week * tally.heard) / tally.words) : 1,
  );
  const own = sum(chances.filter((_, term) => !terms[term]?.kind));
  const onCard = Math.min(own, maxOwnSquares(terms, RANGES.size.min ** 2));
  return sum(chances) - own + onCard < HOPELESS.terms;
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

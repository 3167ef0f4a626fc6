import type { Outcome } from "./play-round.ts";

export interface Summary {
  readonly rounds: number;
  readonly won: number;
  /** Rounds with more than one winner. */
  readonly shared: number;
  /** Of all rounds, won or not. Null where fewer than half were won. */
  readonly medianLength: number | null;
  /** A shared win counts for each of its seats. */
  readonly winsBySeat: readonly number[];
}

export function summarize(
  outcomes: readonly Outcome[],
  seats: number,
  messagesPerUnit: number,
): Summary {
  const wins = outcomes.filter(({ winners }) => winners.length > 0);
  const lengths = wins.map(({ length }) => length).sort((a, b) => a - b);
  const median = lengths[Math.ceil(outcomes.length / 2) - 1];
  return {
    rounds: outcomes.length,
    won: wins.length,
    shared: wins.filter(({ winners }) => winners.length > 1).length,
    medianLength: median === undefined ? null : Math.ceil(median / messagesPerUnit),
    winsBySeat: Array.from(
      { length: seats },
      (_, seat) => wins.filter(({ winners }) => winners.includes(seat)).length,
    ),
  };
}

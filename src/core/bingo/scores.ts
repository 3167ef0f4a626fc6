/** Why a win stays off the scores. Each of these is too easy to arrange. */
export type Uncounted = "alone" | "picked" | "by-hand" | "own-file";

export interface Score {
  readonly player: string;
  /** Wins by a full line, and wins by the closest card. */
  readonly wins: number;
  readonly closest: number;
  /** How many of the latest rounds they have won in a row, in either way. */
  readonly streak: number;
  readonly longestStreak: number;
}

/** Takes a channel's counted wins, oldest first. Most full lines come first in the result. */
export function tallyScores(
  wins: readonly { player: string; roundId: number; isClosest: boolean }[],
): Score[] {
  const rounds = new Map(
    [...new Set(wins.map(({ roundId }) => roundId))].map((id, at) => [id, at]),
  );
  const scores = new Map<string, Score & { lastRound: number }>();
  for (const { player, roundId, isClosest } of wins) {
    const lastRound = rounds.get(roundId) ?? 0;
    const old = scores.get(player);
    const streak = old?.lastRound === lastRound - 1 ? old.streak + 1 : 1;
    const longestStreak = Math.max(streak, old?.longestStreak ?? 0);
    scores.set(player, {
      player,
      wins: (old?.wins ?? 0) + Number(!isClosest),
      closest: (old?.closest ?? 0) + Number(isClosest),
      streak,
      longestStreak,
      lastRound,
    });
  }
  return [...scores.values()]
    .map(({ lastRound, ...score }) =>
      lastRound === rounds.size - 1 ? score : { ...score, streak: 0 },
    )
    .sort((a, b) => b.wins - a.wins || b.closest - a.closest || a.player.localeCompare(b.player));
}

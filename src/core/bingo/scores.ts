export interface Score {
  readonly player: string;
  readonly wins: number;
  /** How many of the latest rounds they have won in a row. */
  readonly streak: number;
  readonly longestStreak: number;
}

/** Takes a channel's counted wins, oldest first. Most wins come first in the result. */
export function tallyScores(wins: readonly { player: string; roundId: number }[]): Score[] {
  const rounds = new Map(
    [...new Set(wins.map(({ roundId }) => roundId))].map((id, at) => [id, at]),
  );
  const scores = new Map<string, Score & { lastRound: number }>();
  for (const { player, roundId } of wins) {
    const lastRound = rounds.get(roundId) ?? 0;
    const old = scores.get(player);
    const streak = old?.lastRound === lastRound - 1 ? old.streak + 1 : 1;
    const longestStreak = Math.max(streak, old?.longestStreak ?? 0);
    scores.set(player, { player, wins: (old?.wins ?? 0) + 1, streak, longestStreak, lastRound });
  }
  return [...scores.values()]
    .map(({ lastRound, ...score }) =>
      lastRound === rounds.size - 1 ? score : { ...score, streak: 0 },
    )
    .sort((a, b) => b.wins - a.wins || a.player.localeCompare(b.player));
}

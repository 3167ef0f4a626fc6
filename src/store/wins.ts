import type { Round } from "../core/bingo/round.ts";
import type { Uncounted } from "../core/bingo/scoring.ts";
import type { Session, Transaction } from "./store.ts";

export interface Win {
  readonly player: string;
  readonly uncounted: Uncounted | null;
}

export interface Score {
  readonly player: string;
  readonly wins: number;
}

export async function insertWins(
  { db, team }: Transaction,
  round: Round,
  wins: readonly Win[],
  at: number,
): Promise<void> {
  const shared = { team, channel_id: round.channelId, round_id: round.id, won_at: at };
  await db
    .insertInto("wins")
    .values(wins.map((win) => ({ ...shared, ...win })))
    .execute();
}

export function winsOf({ db }: Session, round: Round): Promise<Win[]> {
  return db
    .selectFrom("wins")
    .select(["player", "uncounted"])
    .where("round_id", "=", round.id)
    .orderBy("player")
    .execute();
}

/** Counted wins by player, most first. */
export function scoresSince({ db }: Session, channelId: number, since: number): Promise<Score[]> {
  return db
    .selectFrom("wins")
    .select((eb) => ["player", eb.fn.countAll<number>().as("wins")])
    .where("channel_id", "=", channelId)
    .where("won_at", ">=", since)
    .where("uncounted", "is", null)
    .groupBy("player")
    .orderBy((eb) => eb.fn.countAll(), "desc")
    .orderBy("player")
    .execute();
}

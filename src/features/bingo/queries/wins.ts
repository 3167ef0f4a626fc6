import type { Round, Uncounted } from "../../../core/bingo/round.ts";
import type { Db, Tx } from "../../../db/database.ts";

export interface Win {
  readonly player: string;
  readonly uncounted: Uncounted | null;
}

export interface Score {
  readonly player: string;
  readonly wins: number;
}

export async function insertWins(
  { kysely, team, now }: Tx,
  round: Round,
  wins: readonly Win[],
): Promise<void> {
  const shared = { team, channel_id: round.channelId, round_id: round.id, won_at: now };
  await kysely
    .insertInto("wins")
    .values(wins.map((win) => ({ ...shared, ...win })))
    .execute();
}

export function loadWins({ kysely }: Db, round: Round): Promise<Win[]> {
  return kysely
    .selectFrom("wins")
    .select(["player", "uncounted"])
    .$narrowType<Pick<Win, "uncounted">>()
    .where("round_id", "=", round.id)
    .orderBy("player")
    .execute();
}

/** Counted wins by player, most first. */
export function loadScores({ kysely }: Db, channelId: number, since: number): Promise<Score[]> {
  return kysely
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

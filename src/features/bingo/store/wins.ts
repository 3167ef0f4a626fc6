import type { Round } from "../../../core/bingo/round.ts";
import { type Score, tallyScores, type Uncounted } from "../../../core/bingo/scores.ts";
import type { Db, Tx } from "../../../db/database.ts";

export interface Win {
  readonly player: string;
  readonly uncounted: Uncounted | null;
}

/** They take the place of any that the round had. */
export async function saveWins(
  { kysely, team, now }: Tx,
  round: Round,
  wins: readonly Win[],
  isClosest: boolean,
): Promise<void> {
  await kysely.deleteFrom("wins").where("round_id", "=", round.id).execute();
  if (wins.length === 0) return;
  const shared = { team, channel_id: round.channelId, round_id: round.id, won_at: now };
  await kysely
    .insertInto("wins")
    .values(wins.map((win) => ({ ...shared, ...win, closest: Number(isClosest) })))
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

export async function loadScores(
  { kysely }: Db,
  channelId: number,
  since: number,
  until = Number.MAX_SAFE_INTEGER,
): Promise<Score[]> {
  const wins = await kysely
    .selectFrom("wins")
    .select(["player", "round_id as roundId", "closest"])
    .where("channel_id", "=", channelId)
    .where("won_at", ">=", since)
    .where("won_at", "<", until)
    .where("uncounted", "is", null)
    .orderBy("round_id")
    .execute();
  return tallyScores(wins.map((win) => ({ ...win, isClosest: win.closest === 1 })));
}

// A channel's regulars are the players whom a round deals in without being asked.

import {
  type Db,
  deleteFrom,
  insertIfNew,
  selectFrom,
  type Tx,
  updateWhere,
} from "../../../db/database.ts";
import { isDirectMessage } from "../../../slack/membership.ts";

/** For each regular, the number of rounds that have opened since they last touched the game. */
export async function loadRegulars(db: Db, channelId: number): Promise<Map<string, number>> {
  const query = selectFrom(db, "regulars").selectAll().where("channel_id", "=", channelId);
  const rows = await query.orderBy("player").execute();
  return new Map(rows.map((row) => [row.player, row.idle_rounds]));
}

export async function addRegular(tx: Tx, channelId: number, player: string): Promise<void> {
  await insertIfNew(tx, "regulars", { channel_id: channelId, player });
}

/** Returns whether they were one. */
export async function removeRegular(tx: Tx, channelId: number, player: string): Promise<boolean> {
  const query = deleteFrom(tx, "regulars").where("channel_id", "=", channelId);
  return (await query.where("player", "=", player).executeTakeFirstOrThrow()).numDeletedRows > 0;
}

/** A round opens. So far, only the person who opened it has touched it. */
export async function countIdleRound(
  { kysely }: Tx,
  channelId: number,
  opener: string | null,
): Promise<void> {
  await kysely
    .updateTable("regulars")
    .set((eb) => ({ idle_rounds: eb("idle_rounds", "+", 1) }))
    .where("channel_id", "=", channelId)
    .where("player", "<>", opener ?? "")
    .execute();
}

export async function loadNudgedAt(db: Db, channelId: number, player: string): Promise<number> {
  const query = selectFrom(db, "regulars").select("nudged_at").where("channel_id", "=", channelId);
  return (await query.where("player", "=", player).executeTakeFirst())?.nudged_at ?? 0;
}

export async function saveNudgedAt(
  db: Db,
  channelId: number,
  player: string,
  at: number,
): Promise<void> {
  await updateWhere(db, "regulars", { channel_id: channelId, player }, { nudged_at: at });
}

/** A command or a button counts for its channel. In a DM or on the Home tab, it counts for them all. */
export async function noteTouch(db: Db, player: string, slackId?: string): Promise<void> {
  let query = db.kysely
    .updateTable("regulars")
    .set({ idle_rounds: 0 })
    .where("team", "=", db.team)
    .where("player", "=", player)
    .where("idle_rounds", ">", 0);
  if (slackId && !isDirectMessage({ id: slackId })) {
    const channel = selectFrom(db, "channels").select("id").where("slack_id", "=", slackId);
    query = query.where("channel_id", "=", channel);
  }
  await query.execute();
}

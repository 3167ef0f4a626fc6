// What bingo deletes: for someone who opts out or asks to be forgotten, and with age.

import { type Database, deleteFrom, type Tx } from "../../db/database.ts";
import { enqueue } from "../../jobs/job.ts";
import type { Workspace } from "../../runtime/feature.ts";
import { retentionCutoff } from "../../runtime/retention.ts";
import { publishHome } from "./cards/delivery.ts";
import { clearDm, removeSentCard } from "./cards/removal.ts";
import { leave, recheckCardOf } from "./play/playing.ts";
import { redrawResult } from "./round/announcements.ts";
import { redrawClaims } from "./round/claim-posts.ts";
import { channelTx } from "./store/channel-tx.ts";
import { findChannelById, lockAllChannels } from "./store/channels.ts";
import { findOpenRoundsOf, outdateBoard } from "./store/rounds.ts";

/** Rows that belong to one player. */
const PLAYER_TABLES = ["cards", "wins", "regulars"] as const;

/** Rows that other people's games depend on. They stay, and lose the id. */
const PERSON_COLUMNS = [
  ["sightings", "speaker"],
  ["rounds", "opened_by"],
  ["rounds", "ended_by"],
  ["rounds", "list_changed_by"],
  ["channels", "list_changed_by"],
  ["channels", "scheduled_by"],
  ["channels", "locked_by"],
] as const;

/** Opting out leaves every round. Opting in does not join them again, and each card says so. */
export async function onOptChange(
  workspace: Workspace,
  tx: Tx,
  user: string,
  isOut: boolean,
): Promise<void> {
  await lockAllChannels(tx);
  if (isOut) await deleteFrom(tx, "regulars").where("player", "=", user).execute();
  for (const { channelId } of await findOpenRoundsOf(tx, user)) {
    const channel = await findChannelById(tx, channelId);
    if (!channel) continue;
    if (isOut) await leave(channelTx(workspace, tx, channel), user);
    await recheckCardOf(channelTx(workspace, tx, channel), user);
  }
}

/** It parses no stored JSON, so that a damaged row cannot keep anyone from being forgotten. */
export async function erasePlayer(tx: Tx, user: string): Promise<void> {
  const { kysely, team } = tx;
  await lockAllChannels(tx);
  const cards = await kysely
    .selectFrom("cards")
    .innerJoin("rounds", "rounds.id", "cards.round_id")
    .select(["round_id", "dm_channel as channel", "dm_ts as ts", "ended_at"])
    .select(["channel_id as channelId", "live"])
    .where("cards.team", "=", team)
    .where("player", "=", user)
    .execute();
  for (const { round_id: id, channel, ts, ended_at, channelId, live } of cards) {
    if (channel && ts) await removeSentCard(tx, { channel, ts }, ended_at === null);
    await outdateBoard(tx, { id });
    if (!live?.includes('"claim"')) continue;
    // A claim and a place show the player's own words in the channel.
    await redrawClaims(tx, id);
    await enqueue(tx, redrawResult, [{ channelId, roundId: id }]);
  }
  for (const table of PLAYER_TABLES) {
    await deleteFrom(tx, table).where("player", "=", user).execute();
  }
  for (const [table, column] of PERSON_COLUMNS) {
    await kysely
      .updateTable(table)
      .set({ [column]: null })
      .where("team", "=", team)
      .where(column, "=", user)
      .execute();
  }
}

/** Takes a forgotten player's cards off their Home tab and out of their DM. */
export async function eraseFromSlack(workspace: Workspace, user: string): Promise<void> {
  await clearDm(workspace, user).finally(() => publishHome(workspace, user));
}

/** A round's cards and sightings are deleted with it. */
export async function pruneGames({ kysely }: Database, now: number): Promise<void> {
  await kysely
    .deleteFrom("channels")
    .where("lost_at", "<", retentionCutoff("lists", now))
    .execute();
  await kysely
    .deleteFrom("rounds")
    .where("ended_at", "<", retentionCutoff("rounds", now))
    .execute();
  await kysely
    .deleteFrom("word_lists")
    .where("retired_at", "<", retentionCutoff("lists", now))
    .where("id", "not in", kysely.selectFrom("rounds").select("list_id"))
    .execute();
}

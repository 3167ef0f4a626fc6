// What bingo deletes: for someone who opts out or asks to be forgotten, and with age.

import { randomUUID } from "node:crypto";
import { monthOf } from "../../core/time.ts";
import { type Database, deleteFrom, selectFrom, type Tx, updateWhere } from "../../db/database.ts";
import type { Workspace } from "../../runtime/feature.ts";
import { retentionCutoff } from "../../runtime/retention.ts";
import { leave } from "./play/joining.ts";
import { publishHome } from "./posts/home.ts";
import { clearDm, removeSentCard } from "./posts/removal.ts";
import { channelTx } from "./store/channel-tx.ts";
import { findChannelById, lockAllChannels } from "./store/channels.ts";
import { AT_ONCE, cardsOf, findCardPosts, markStale, queuePosts } from "./store/posts.ts";
import { findOpenRoundsOf } from "./store/rounds.ts";

/** Rows that belong to one player. */
const PLAYER_TABLES = ["cards", "wins", "regulars"] as const;

/** Rows that other people's games depend on. They stay, and lose the id. */
const PERSON_COLUMNS = [
  ["sightings", "speaker"],
  ["round_files", "shared_by"],
  ["round_files", "asked_by"],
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
    const inside = await channelTx(workspace, tx, await findChannelById(tx, channelId));
    if (inside && isOut) await leave(inside, user);
    await markStale(tx, channelId, cardsOf([{ player: user }]), {});
  }
}

/** It parses no stored JSON, so that a damaged row cannot keep anyone from being forgotten. */
export async function erasePlayer(tx: Tx, user: string): Promise<void> {
  const { kysely, team } = tx;
  await lockAllChannels(tx);
  const held = selectFrom(tx, "cards").select("round_id").where("player", "=", user);
  const rounds = await kysely
    .updateTable("rounds")
    .set({ version: randomUUID() })
    .where("team", "=", team)
    .where((eb) =>
      eb("id", "in", held)
        .or("opened_by", "=", user)
        .or("ended_by", "=", user)
        .or("list_changed_by", "=", user),
    )
    .returning(["id", "channel_id", "ended_at"])
    .execute();
  for (const { id, channel_id, dm_channel: channel, ts } of await findCardPosts(tx, user)) {
    const isInPlay = rounds.some((one) => one.channel_id === channel_id && one.ended_at === null);
    if (channel && ts) await removeSentCard(tx, { channel, ts }, isInPlay);
    await deleteFrom(tx, "posts").where("id", "=", id).execute();
  }
  // An opening, a claim and a result may name them, or show their own words. So may a month's champion.
  const won = await selectFrom(tx, "wins")
    .select("channel_id")
    .distinct()
    .where("player", "=", user)
    .execute();
  for (const id of new Set([...rounds, ...won].map(({ channel_id }) => channel_id))) {
    const posts = selectFrom(tx, "posts").selectAll().where("round_id", "is not", null);
    await queuePosts(tx, await posts.where("channel_id", "=", id).execute(), AT_ONCE);
  }
  for (const table of PLAYER_TABLES) {
    await deleteFrom(tx, table).where("player", "=", user).execute();
  }
  for (const [table, column] of PERSON_COLUMNS)
    await updateWhere(tx, table, { [column]: user }, { [column]: null });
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
    // Its result shares a post with an opening that may still change.
    .where(({ not, exists, selectFrom: from }) =>
      not(
        exists(
          from("rounds as next")
            .select("next.id")
            .whereRef("next.follows", "=", "rounds.id")
            .where("next.ended_at", "is", null),
        ),
      ),
    )
    .execute();
  await kysely.deleteFrom("phrase_counts").where("month", "<", monthOf(now, -3)).execute();
  await kysely
    .deleteFrom("word_lists")
    .where("retired_at", "<", retentionCutoff("lists", now))
    .where("id", "not in", kysely.selectFrom("rounds").select("list_id"))
    .execute();
}

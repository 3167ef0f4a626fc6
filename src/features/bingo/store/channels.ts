import type { ExpressionOrFactory, SqlBool } from "kysely";
import type { z } from "zod";
import { type Counts, NO_COUNTS } from "../../../core/bingo/counts.ts";
import { DEFAULT_SETTINGS, type Settings } from "../../../core/bingo/rules.ts";
import type { Schedule } from "../../../core/bingo/schedule.ts";
import {
  type Db,
  insertIfNew,
  parseJson,
  selectFrom,
  type Tx,
  updateWhere,
} from "../../../db/database.ts";
import type { Schema } from "../../../db/schema.ts";
import { COUNTS, OTHER_APPS, SCHEDULE, SETTINGS } from "./stored-json.ts";

export interface Channel {
  readonly id: number;
  readonly slackId: string;
  readonly settings: Partial<Settings>;
  /** Who turned `lock` on. Null once they are forgotten, which leaves it to the admins. */
  readonly lockedBy: string | null;
  readonly listId: number | null;
  readonly listChangedBy: string | null;
  readonly isGreeted: boolean;
  readonly schedule: Schedule | null;
  readonly scheduledBy: string | null;
  /** Null without a schedule, and while the schedule rests. */
  readonly nextRunAt: number | null;
  /** The apps that are heard even under `bots off`, and those that someone was asked about. */
  readonly apps: z.output<typeof OTHER_APPS>;
  /** False once the bot has been removed, or the channel archived. */
  readonly hasBot: boolean;
  readonly isPublic: boolean;
  /** These two leave live rounds out. */
  readonly roundsOpened: number;
  readonly lastResultAt: number | null;
}

export type ChannelChange = Partial<Omit<Channel, "id"> & { counts: Counts; lostAt: number }>;

/** A channel for which nothing is stored has the defaults. */
export function settingsOf(channel: Channel | undefined): Settings {
  return { ...DEFAULT_SETTINGS, ...channel?.settings };
}

// The counts are left out, because they are long and hearing a message does not need them.
async function findChannels(
  db: Db,
  filter: ExpressionOrFactory<Schema, "channels", SqlBool>,
  shouldLock = false,
): Promise<Channel[]> {
  const rows = await selectFrom(db, "channels")
    .select(["id", "slack_id as slackId", "settings", "greeted", "list_id as listId"])
    .select(["list_changed_by as listChangedBy", "schedule", "scheduled_by as scheduledBy"])
    .select(["next_run_at as nextRunAt", "rounds_opened as roundsOpened", "apps"])
    .select(["locked_by as lockedBy", "has_bot", "is_public", "last_result_at as lastResultAt"])
    .where(filter)
    .orderBy("id")
    .$if(shouldLock, (query) => query.forUpdate())
    .execute();
  return rows.map(({ greeted, has_bot, is_public, ...row }) => ({
    ...row,
    isGreeted: greeted === 1,
    hasBot: has_bot === 1,
    isPublic: is_public === 1,
    settings: parseJson(SETTINGS, row.settings),
    apps: parseJson(OTHER_APPS, row.apps),
    schedule: row.schedule === null ? null : parseJson(SCHEDULE, row.schedule),
  }));
}

export async function findChannel(db: Db, slackId: string): Promise<Channel | undefined> {
  return (await findChannels(db, (eb) => eb("slack_id", "=", slackId)))[0];
}

export async function findChannelById(db: Db, id: number): Promise<Channel | undefined> {
  return (await findChannels(db, (eb) => eb("id", "=", id)))[0];
}

export async function findChannelOfRound(db: Db, roundId: number): Promise<Channel | undefined> {
  const id = db.kysely.selectFrom("rounds").select("channel_id").where("id", "=", roundId);
  return (await findChannels(db, (eb) => eb("id", "=", id)))[0];
}

/** A channel's row is the lock for everything in that channel: its rounds, cards and lists. */
export async function lockChannel(tx: Tx, slackId: string): Promise<Channel | undefined> {
  return (
    await findChannels(tx, (eb) => eb("slack_id", "=", slackId), tx.engine === "postgres")
  )[0];
}

/** Stores a channel, unless another process has just done that, and locks it. */
export async function insertChannel(tx: Tx, slackId: string): Promise<Channel | undefined> {
  await insertIfNew(tx, "channels", { slack_id: slackId });
  return lockChannel(tx, slackId);
}

/** The order of the ids keeps two such transactions from waiting for each other. */
export async function lockAllChannels(tx: Tx): Promise<void> {
  if (tx.engine !== "postgres") return;
  await selectFrom(tx, "channels").select("id").orderBy("id").forUpdate().execute();
}

export async function updateChannel(
  tx: Tx,
  channel: Channel,
  change: ChannelChange,
): Promise<void> {
  const columns = {
    slack_id: change.slackId,
    settings: change.settings && JSON.stringify(change.settings),
    locked_by: change.lockedBy,
    list_id: change.listId,
    list_changed_by: change.listChangedBy,
    greeted: flagOf(change.isGreeted),
    schedule: change.schedule && JSON.stringify(change.schedule),
    scheduled_by: change.scheduledBy,
    next_run_at: change.nextRunAt,
    rounds_opened: change.roundsOpened,
    last_result_at: change.lastResultAt,
    has_bot: flagOf(change.hasBot),
    is_public: flagOf(change.isPublic),
    lost_at: change.hasBot ? null : change.lostAt,
    apps: change.apps && JSON.stringify(change.apps),
    counts: change.counts && JSON.stringify(change.counts),
  };
  await tx.kysely.updateTable("channels").set(columns).where("id", "=", channel.id).execute();
}

function flagOf(value: boolean | undefined): number | undefined {
  return value === undefined ? undefined : Number(value);
}

export async function loadTermStats({ kysely }: Db, channel: Channel | undefined): Promise<Counts> {
  if (!channel) return NO_COUNTS;
  const query = kysely.selectFrom("channels").select("counts").where("id", "=", channel.id);
  const stored = (await query.executeTakeFirst())?.counts;
  return stored ? parseJson(COUNTS, stored) : NO_COUNTS;
}

/** Everything in the channel goes with it. */
export async function deleteChannel({ kysely }: Tx, channel: Channel): Promise<void> {
  await kysely.deleteFrom("channels").where("id", "=", channel.id).execute();
}

/** Hands one channel's rounds, lists, wins and posts to another, and deletes it. */
export async function mergeChannel(tx: Tx, from: Channel, into: Channel): Promise<void> {
  // A player may have a card's post in both.
  const cards = tx.kysely.deleteFrom("posts").where("round_id", "is", null);
  await cards.where("channel_id", "=", from.id).execute();
  for (const table of ["rounds", "word_lists", "wins", "posts"] as const)
    await updateWhere(tx, table, { channel_id: from.id }, { channel_id: into.id });
  await deleteChannel(tx, from);
}

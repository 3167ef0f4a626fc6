import type { Selectable, SelectQueryBuilder, Updateable } from "kysely";
import type { Counts } from "../core/bingo/counts.ts";
import type { Rules } from "../core/bingo/rules.ts";
import type { Schedule } from "../core/bingo/schedule.ts";
import type { Schema } from "./schema.ts";
import type { Session, Transaction } from "./store.ts";

export interface Channel {
  readonly id: number;
  readonly slackId: string;
  readonly settings: Partial<Rules>;
  readonly listId: number | null;
  readonly listChangedBy: string | null;
  readonly isGreeted: boolean;
  readonly schedule: Schedule | null;
  readonly scheduledBy: string | null;
  readonly nextRunAt: number | null;
  readonly silentRounds: number;
}

// All but the counts, which are long and which hearing a message does not need.
const COLUMNS = [
  "id",
  "slack_id",
  "settings",
  "list_id",
  "list_changed_by",
  "greeted",
  "schedule",
  "scheduled_by",
  "next_run_at",
  "silent_rounds",
] as const;

type Row = Pick<Selectable<Schema["channels"]>, (typeof COLUMNS)[number]>;
type Query = SelectQueryBuilder<Schema, "channels", Row>;

function channels({ db, team }: Session): Query {
  return db.selectFrom("channels").select(COLUMNS).where("team", "=", team);
}

async function read(query: Query): Promise<Channel[]> {
  return (await query.execute()).map((row) => ({
    id: row.id,
    slackId: row.slack_id,
    settings: JSON.parse(row.settings),
    listId: row.list_id,
    listChangedBy: row.list_changed_by,
    isGreeted: row.greeted === 1,
    schedule: row.schedule === null ? null : JSON.parse(row.schedule),
    scheduledBy: row.scheduled_by,
    nextRunAt: row.next_run_at,
    silentRounds: row.silent_rounds,
  }));
}

export async function findChannel(session: Session, slackId: string): Promise<Channel | undefined> {
  return (await read(channels(session).where("slack_id", "=", slackId)))[0];
}

export async function channelById(session: Session, id: number): Promise<Channel | undefined> {
  return (await read(channels(session).where("id", "=", id)))[0];
}

/**
 * A channel's row is the lock for everything in that channel: its rounds, cards and lists.
 * Rows are locked in order of id, so that two batches cannot deadlock.
 */
export function lockChannels(tx: Transaction, slackIds: readonly string[]): Promise<Channel[]> {
  if (slackIds.length === 0) return Promise.resolve([]);
  const query = channels(tx).where("slack_id", "in", slackIds).orderBy("id");
  return read(tx.engine === "postgres" ? query.forUpdate() : query);
}

/** Locks a channel, making its row if this is the first that we hear of it. */
export async function lockChannel(tx: Transaction, slackId: string): Promise<Channel> {
  for (;;) {
    const [channel] = await lockChannels(tx, [slackId]);
    if (channel) return channel;
    await tx.db
      .insertInto("channels")
      .values({ team: tx.team, slack_id: slackId })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

export async function lockAllChannels(tx: Transaction): Promise<Channel[]> {
  const all = await read(channels(tx));
  return lockChannels(
    tx,
    all.map((channel) => channel.slackId),
  );
}

/** Channels whose schedule is due, or whose round is out of time. */
export function dueChannels(session: Session, now: number): Promise<Channel[]> {
  const expired = session.db
    .selectFrom("rounds")
    .select("channel_id")
    .where("ended_at", "is", null)
    .where("paused", "=", 0)
    .where("ends_at", "<=", now);
  return read(
    channels(session).where((eb) => eb.or([eb("next_run_at", "<=", now), eb("id", "in", expired)])),
  );
}

export async function updateChannel(
  tx: Transaction,
  channel: Channel,
  change: Partial<Omit<Channel, "id">>,
): Promise<Channel> {
  const next = { ...channel, ...change };
  await set(tx, channel, {
    slack_id: change.slackId,
    settings: change.settings && JSON.stringify(change.settings),
    list_id: change.listId,
    list_changed_by: change.listChangedBy,
    greeted: change.isGreeted === undefined ? undefined : Number(change.isGreeted),
    schedule: change.schedule && JSON.stringify(change.schedule),
    scheduled_by: change.scheduledBy,
    next_run_at: change.nextRunAt,
    silent_rounds: change.silentRounds,
  });
  return next;
}

export async function loadCounts({ db }: Session, channel: Channel): Promise<Counts | undefined> {
  const query = db.selectFrom("channels").select("counts").where("id", "=", channel.id);
  const stored = (await query.executeTakeFirst())?.counts;
  return stored ? JSON.parse(stored) : undefined;
}

export function saveCounts(tx: Transaction, channel: Channel, counts: Counts): Promise<void> {
  return set(tx, channel, { counts: JSON.stringify(counts) });
}

/** Everything in the channel goes with it. */
export async function deleteChannel({ db }: Transaction, channel: Channel): Promise<void> {
  await db.deleteFrom("channels").where("id", "=", channel.id).execute();
}

/** Hands one channel's rounds, lists and wins to another, and deletes it. */
export async function mergeChannel(tx: Transaction, from: Channel, into: Channel): Promise<void> {
  for (const table of ["rounds", "word_lists", "wins"] as const) {
    await tx.db
      .updateTable(table)
      .set({ channel_id: into.id })
      .where("channel_id", "=", from.id)
      .execute();
  }
  await deleteChannel(tx, from);
}

async function set(
  { db }: Transaction,
  channel: Channel,
  columns: Updateable<Schema["channels"]>,
): Promise<void> {
  await db.updateTable("channels").set(columns).where("id", "=", channel.id).execute();
}

// A gap is a time in which events may have been lost. After one, a channel's members must be checked,
// and its open round must read its history. Only this module knows of gaps, beside the two jobs that
// do that work. Others ask whether a result may go out, and whether a card may be shown.

import { type Kysely, type SelectQueryBuilder, sql } from "kysely";
import { z } from "zod";
import { MINUTE, SECOND } from "../../../core/time.ts";
import {
  type Db,
  deleteFrom,
  perDatabase,
  slices,
  type Tx,
  transaction,
} from "../../../db/database.ts";
import type { Schema } from "../../../db/schema.ts";
import { enqueue, PRIORITY, type Urgency } from "../../../jobs/job.ts";
import type { Gap, Services, Timer, Workspace } from "../../../runtime/feature.ts";
import type { Channel } from "./channels.ts";

type Part = Schema["gaps"]["part"];

export interface OpenGap extends Pick<Gap, "from" | "to"> {
  /** The open round had heard no later message when the gap was noted. */
  readonly heardUntil: number | null;
}

/** After the bot is back, nobody waits longer than this for a win or for `/bingo end`. */
const MAX_HOLD = 2 * MINUTE;

const checkLane = ({ channelId }: { channelId: number }): string => `check:${channelId}`;

export const CHECK_MEMBERS = {
  name: "check-channel",
  payload: z.object({ channelId: z.number() }),
  lane: checkLane,
  mergeKey: checkLane,
  priority: PRIORITY.whenFree,
};

/** How far one pass over a round's history has come. It holds times and ids only. */
export const PASS = z.object({
  /** The pass finds everything that was written before this time. */
  startedAt: z.number(),
  /** It looks for what was written after this time. */
  since: z.number(),
  /** A message that was written after this time, and before the pass, may never have been seen. */
  unseenAfter: z.number(),
  /** Whether it has read back to the start of the gap. */
  hasReadGap: z.boolean(),
  /** Where the channel's next page starts. Null after its last. */
  latest: z.string().nullish(),
  /** The pages that reached back past the round's opening. */
  oldPages: z.number(),
  /** The threads to read, where the first one's next page starts, and the threads that are read. */
  threads: z.array(z.string()),
  oldest: z.string().optional(),
  readThreads: z.array(z.string()),
});

const historyLane = ({ roundId }: { roundId: number }): string => `catch-up:${roundId}`;

export const READ_HISTORY = {
  name: "catch-up",
  payload: z.object({ roundId: z.number(), pass: PASS.optional() }),
  lane: historyLane,
  mergeKey: historyLane,
  priority: PRIORITY.redraw,
};

/** One commit for all workspaces, and no call to Slack, so that a start does not wait for it. */
export function noteGap(
  { database }: Services,
  gap: Gap,
  parts: readonly Part[] = ["members", "history"],
): Promise<void> {
  return database.transaction(gap.team ?? "", async (tx) => {
    let ids = tx.kysely.selectFrom("channels").select("id").orderBy("id");
    if (gap.team) ids = ids.where("team", "=", gap.team);
    if (gap.channel) ids = ids.where("slack_id", "=", gap.channel);
    if (tx.engine === "postgres") await ids.forUpdate().execute();
    const channels = await tx.kysely
      .selectFrom("channels")
      .leftJoin("rounds", (on) =>
        on.onRef("channel_id", "=", "channels.id").on("ended_at", "is", null),
      )
      .leftJoin("talk", "talk.round_id", "rounds.id")
      .select(["channels.team", "channels.id as channelId", "has_bot", "schedule"])
      .select(["rounds.id as roundId", "heard_until"])
      .where("channels.id", "in", ids)
      .execute();
    for (const team of new Set(channels.map((channel) => channel.team))) {
      const own = channels.filter((channel) => channel.team === team);
      const inTeam = { ...tx, team };
      if (parts.includes("members")) {
        await saveGaps(inTeam, "members", own, gap);
        // A channel that has lost the bot may have invited it back, and its schedule then goes on.
        const playing = own.filter(({ has_bot, schedule }) => has_bot || schedule);
        await enqueue(inTeam, CHECK_MEMBERS, playing, { delay: 0 });
      }
      const open = own.flatMap(({ roundId, ...row }) => (roundId ? { ...row, roundId } : []));
      await saveGaps(inTeam, "history", open, gap);
      // A message that could not be stored is likely to come again at once.
      await enqueue(inTeam, READ_HISTORY, open, { delay: gap.channel ? SECOND : 0, rank: tx.now });
    }
  });
}

/** Joins the gap to any that is still open. */
async function saveGaps(
  { kysely, team }: Tx,
  part: Part,
  channels: readonly { channelId: number; heard_until?: number | null }[],
  { from, to }: Pick<Gap, "from" | "to">,
): Promise<void> {
  // A message's time has a fraction of a millisecond, which PostgreSQL refuses in this column.
  const times = { starts_at: Math.floor(from), ends_at: to };
  for (const slice of slices(channels)) {
    await kysely
      .insertInto("gaps")
      .values(
        slice.map(({ channelId, heard_until = null }) => ({
          team,
          channel_id: channelId,
          part,
          heard_until,
          ...times,
        })),
      )
      .onConflict((conflict) =>
        conflict.columns(["channel_id", "part"]).doUpdateSet({
          starts_at: sql`case when gaps.starts_at < excluded.starts_at
            then gaps.starts_at else excluded.starts_at end`,
          ends_at: to,
          heard_until: sql`coalesce(gaps.heard_until, excluded.heard_until)`,
        }),
      )
      .execute();
  }
}

/** For each channel, the first message that could not be stored. The database may be what failed. */
const unstoredIn = perDatabase(() => new Map<string, Required<Gap>>());

/** Slack retries an event only three times, so a message that could not be stored is a gap. */
export async function noteUnstored(
  { db: { database, team }, services, clock }: Workspace,
  channel: string,
  writtenAt: number,
): Promise<void> {
  const key = `${team}:${channel}`;
  const from = Math.min(writtenAt, unstoredIn(database).get(key)?.from ?? writtenAt);
  unstoredIn(database).set(key, { team, channel, from, to: clock() });
  // Until this is stored, other replicas do not know that they must hold a win back.
  await storeUnstored(services, key).catch(() => {});
}

async function storeUnstored(services: Services, key: string): Promise<void> {
  const unstored = unstoredIn(services.database);
  const gap = unstored.get(key);
  if (gap) await noteGap(services, { ...gap, to: services.clock() });
  if (unstored.get(key) === gap) unstored.delete(key);
}

/** Tries again until the database is back. */
export const unstoredTimer: Timer = {
  name: "missed-messages",
  everyMs: SECOND,
  async run(services) {
    for (const key of [...unstoredIn(services.database).keys()]) await storeUnstored(services, key);
  },
};

export function findGap(db: Db, channelId: number, part: Part): Promise<OpenGap | undefined> {
  return db.kysely
    .selectFrom("gaps")
    .select(["starts_at as from", "ends_at as to", "heard_until as heardUntil"])
    .where("channel_id", "=", channelId)
    .where("part", "=", part)
    .executeTakeFirst();
}

/** Closes a gap, or leaves only the `rest` of it. */
export async function closeGap(
  tx: Tx,
  channelId: number,
  part: Part,
  rest?: OpenGap,
): Promise<void> {
  await deleteFrom(tx, "gaps")
    .where("channel_id", "=", channelId)
    .where("part", "=", part)
    .execute();
  if (rest) await saveGaps(tx, part, [{ channelId, heard_until: rest.heardUntil }], rest);
}

/** While the bot is not in a channel, it does not hear who leaves. */
export function doubtMembers(tx: Tx, channelId: number): Promise<void> {
  return saveGaps(tx, "members", [{ channelId }], { from: tx.now, to: tx.now });
}

export async function isCatchingUp(db: Db, channelId: number): Promise<boolean> {
  return (await findGap(db, channelId, "history")) !== undefined;
}

/** The ids of the channels whose open round may still have to hear something. */
export function channelsCatchingUp(
  kysely: Kysely<Schema>,
): SelectQueryBuilder<Schema, "gaps", { channel_id: number }> {
  return kysely.selectFrom("gaps").select("channel_id").where("part", "=", "history");
}

/**
 * Undefined if a result that was decided at this time may go out. Otherwise it hurries what the result
 * waits for, and returns when the wait ends. Nobody is waiting for a deadline, so that wait has no end.
 */
export async function holdResult(
  tx: Tx & { channel: Channel },
  roundId: number,
  decidedAt: number,
  isDeadline = false,
): Promise<number | undefined> {
  const { id: channelId, slackId } = tx.channel;
  const waits: number[] = [];
  // The result that has waited longest gets the next call to Slack, even after a failure.
  const urgency = { priority: PRIORITY.note, rank: Math.floor(decidedAt) };
  const unstored = unstoredIn(tx.database).get(`${tx.team}:${slackId}`);
  if (unstored && unstored.from <= decidedAt) waits.push(unstored.to + MAX_HOLD);
  const history = await findGap(tx, channelId, "history");
  if (history && (isDeadline || history.from <= decidedAt)) {
    waits.push(isDeadline ? Number.POSITIVE_INFINITY : history.to + MAX_HOLD);
    const delay = Math.max(0, history.to - tx.now);
    await enqueue(tx, READ_HISTORY, [{ roundId }], { ...urgency, delay });
  }
  const members = await hurryMembers(tx, channelId, urgency);
  if (members && members.from <= decidedAt)
    waits.push(Math.max(members.to, Math.floor(decidedAt)) + MAX_HOLD);
  const until = Math.max(0, ...waits);
  return until > tx.now ? until : undefined;
}

/** Whether a card may be shown outside its channel. Its player may have left that during a gap. */
export async function mayShowCard(db: Db, channel: Channel): Promise<boolean> {
  // A public channel keeps no secret, and one without the bot has no news.
  if (channel.isPublic || !channel.hasBot) return true;
  if (!(await findGap(db, channel.id, "members"))) return true;
  return !(await transaction(db, (tx) => hurryMembers(tx, channel.id)));
}

/** Has the members checked at once, if there is a gap to check them for. Returns that gap. */
export async function hurryMembers(
  tx: Tx,
  channelId: number,
  urgency: Urgency = { priority: PRIORITY.card },
): Promise<OpenGap | undefined> {
  const gap = await findGap(tx, channelId, "members");
  if (gap) await enqueue(tx, CHECK_MEMBERS, [{ channelId }], { ...urgency, delay: 0 });
  return gap;
}

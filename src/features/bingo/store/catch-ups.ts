import { z } from "zod";
import type { Round } from "../../../core/bingo/round.ts";
import { type Db, parseJson, selectFrom, type Tx } from "../../../db/database.ts";
import { PRIORITY } from "../../../jobs/job.ts";

/** How far one pass over a round's history has come. It holds times and ids only. */
const PROGRESS = z.object({
  /** The last gap before the pass. */
  gapAt: z.number(),
  /** The pass finds everything that was written before this time. */
  startedAt: z.number(),
  /** The channel's own messages come first, and then each of the `threads`. */
  isInThreads: z.boolean().default(false),
  threads: z.array(z.string()).default([]),
  /** The message at which the last page ended. */
  last: z.string().optional(),
  /** The pages that reached back past the round's opening. */
  oldPages: z.number().default(0),
});

export type Progress = z.output<typeof PROGRESS>;

/** Notes a gap in open rounds: those of one channel, or else of every workspace. */
export function markCatchingUp(
  { kysely, now }: Tx,
  only?: { team: string; channel: string },
): Promise<{ team: string; roundId: number }[]> {
  let query = kysely.updateTable("rounds").set({ gap_at: now }).where("ended_at", "is", null);
  if (only) {
    const channels = kysely.selectFrom("channels").select("id").where("team", "=", only.team);
    query = query.where("channel_id", "in", channels.where("slack_id", "=", only.channel));
  }
  return query.returning(["team", "id as roundId"]).execute();
}

/** Undefined unless the round is catching up. If no pass is under way, one starts `now`. */
export async function loadProgress(
  db: Db,
  roundId: number,
  now: number,
): Promise<{ progress: Progress; lastGapAt: number } | undefined> {
  const query = selectFrom(db, "rounds").select(["gap_at", "catch_up"]).where("id", "=", roundId);
  const row = await query.executeTakeFirst();
  if (!row?.gap_at) return undefined;
  const progress = row.catch_up
    ? parseJson(PROGRESS, row.catch_up)
    : PROGRESS.parse({ gapAt: row.gap_at, startedAt: now });
  return { progress, lastGapAt: row.gap_at };
}

export async function saveProgress({ kysely }: Tx, { id }: Round, next: Progress): Promise<void> {
  await kysely
    .updateTable("rounds")
    .set({ catch_up: JSON.stringify(next) })
    .where("id", "=", id)
    .execute();
}

/** Returns whether there has been another gap since the pass started. */
export async function endPass({ kysely }: Tx, { id }: Round, pass: Progress): Promise<boolean> {
  const { gap_at } = await kysely
    .updateTable("rounds")
    .set({ catch_up: null })
    .where("id", "=", id)
    .returning("gap_at")
    .executeTakeFirstOrThrow();
  return gap_at !== pass.gapAt;
}

export async function markCaughtUp({ kysely }: Db, roundId: number): Promise<void> {
  await kysely
    .updateTable("rounds")
    .set({ gap_at: null, catch_up: null })
    .where("id", "=", roundId)
    .execute();
}

export function catchUpLane({ roundId }: { roundId: number }): string {
  return `catch-up:${roundId}`;
}

/** Puts a round ahead of those that nobody is waiting for. */
export async function hurryCatchUp({ kysely, team }: Tx, { id }: Round): Promise<void> {
  await kysely
    .updateTable("outbox")
    .set({ priority: PRIORITY.card })
    .where("team", "=", team)
    .where("merge_key", "=", catchUpLane({ roundId: id }))
    .execute();
}

/** The threads in which the round has heard something. */
export async function loadHeardThreads(db: Db, roundId: number): Promise<string[]> {
  const query = selectFrom(db, "sightings").select("thread_ts").distinct();
  const rows = await query.where("round_id", "=", roundId).execute();
  return rows.flatMap(({ thread_ts }) => thread_ts ?? []);
}

/** The messages of one thread, or else of the channel itself, in which the round has heard something. */
export async function loadHeardMessages(
  db: Db,
  roundId: number,
  thread: string | undefined,
): Promise<string[]> {
  const rows = await selectFrom(db, "sightings")
    .select("ts")
    .distinct()
    .where("round_id", "=", roundId)
    .where("thread_ts", thread ? "=" : "is", thread ?? null)
    .execute();
  return rows.map(({ ts }) => ts);
}

import { z } from "zod";
import type { Round } from "../../../core/bingo/round.ts";
import { type Db, parseJson, selectFrom, type Tx } from "../../../db/database.ts";
import { PRIORITY } from "../../../jobs/job.ts";

/** How far a round has read its history again. It holds times and ids only. */
const PROGRESS = z.object({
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

/** Sets open rounds to catch up from the start: those of one channel, or else of every workspace. */
export function markCatchingUp(
  { kysely, now }: Tx,
  only?: { team: string; channel: string },
): Promise<{ team: string; roundId: number }[]> {
  let query = kysely
    .updateTable("rounds")
    .set({ catch_up: JSON.stringify({ startedAt: now }) })
    .where("ended_at", "is", null);
  if (only) {
    const channels = kysely.selectFrom("channels").select("id").where("team", "=", only.team);
    query = query.where("channel_id", "in", channels.where("slack_id", "=", only.channel));
  }
  return query.returning(["team", "id as roundId"]).execute();
}

/** `stored` is for `saveProgress`. */
export async function loadProgress(
  db: Db,
  roundId: number,
): Promise<{ progress: Progress; stored: string } | undefined> {
  const query = selectFrom(db, "rounds").select("catch_up").where("id", "=", roundId);
  const stored = (await query.executeTakeFirst())?.catch_up;
  return stored ? { progress: parseJson(PROGRESS, stored), stored } : undefined;
}

/** Null ends the catch-up. Returns false, and saves nothing, if a new gap has replaced `stored`. */
export async function saveProgress(
  { kysely }: Db,
  roundId: number,
  progress: Progress | null,
  stored?: string,
): Promise<boolean> {
  let query = kysely
    .updateTable("rounds")
    .set({ catch_up: progress && JSON.stringify(progress) })
    .where("id", "=", roundId);
  if (stored) query = query.where("catch_up", "=", stored);
  return (await query.executeTakeFirstOrThrow()).numUpdatedRows > 0;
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

// After a gap, a channel's members must be checked, and its open round must read what it missed.

import { sql } from "kysely";
import { z } from "zod";
import type { Round } from "../../../core/bingo/round.ts";
import { type Db, parseJson, perDatabase, selectFrom, type Tx } from "../../../db/database.ts";
import type { Gap } from "../../../runtime/feature.ts";
import type { Channel } from "./channels.ts";

/** How far one pass over a round's history has come. It holds times and ids only. */
const PASS = z.object({
  /** The pass finds everything that was written before this time. */
  startedAt: z.number(),
  /** It looks for what was written after this time. */
  since: z.number(),
  /** Whether it has read back to the start of the gap, and is only looking for older threads. */
  hasReadGap: z.boolean().default(false),
  /** Where the channel's next page starts. Null after its last. */
  latest: z.string().nullish(),
  /** The pages that reached back past the round's opening. */
  oldPages: z.number().default(0),
  /** The threads with new replies, and where the first one's next page starts. */
  threads: z.array(z.string()).default([]),
  oldest: z.string().optional(),
});

export type Pass = z.output<typeof PASS>;

/** For each channel, the first message that could not be stored. The database may be what failed. */
export const unstoredIn = perDatabase(() => new Map<string, Required<Gap>>());

export function unstoredKey({ team }: Db, channel: string): string {
  return `${team}:${channel}`;
}

export function catchUpLane({ roundId }: { roundId: number }): string {
  return `catch-up:${roundId}`;
}

/** Joins the gap to any that is still open. Returns its open rounds, and its channels that have the bot. */
export async function markGap(
  { kysely }: Tx,
  { team, channel, from, to }: Gap,
): Promise<Record<"channels" | "rounds", { team: string; id: number }[]>> {
  // A message's time has a fraction of a millisecond, which PostgreSQL refuses in this column.
  const start = Math.floor(from);
  const gap = {
    gap_from: sql<number>`case when gap_from < ${start} then gap_from else ${start} end`,
    gap_at: to,
  };
  let ids = kysely.selectFrom("channels").select("id");
  if (team) ids = ids.where("team", "=", team);
  if (channel) ids = ids.where("slack_id", "=", channel);
  const channels = kysely.updateTable("channels").set(gap).where("id", "in", ids);
  const rounds = kysely.updateTable("rounds").set(gap).where("channel_id", "in", ids);
  const marked = await channels.returning(["team", "id", "has_bot"]).execute();
  return {
    channels: marked.filter(({ has_bot }) => has_bot),
    rounds: await rounds.where("ended_at", "is", null).returning(["team", "id"]).execute(),
  };
}

/** Returns false if that was done before, or another gap has come since the channel was read. */
export async function markMembersChecked({ kysely }: Tx, { id, gap }: Channel): Promise<boolean> {
  const { numUpdatedRows } = await kysely
    .updateTable("channels")
    .set({ gap_from: null, gap_at: null })
    .where("id", "=", id)
    .where("gap_at", "=", gap?.to ?? 0)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

/** The pass that is under way, or a new one if a gap needs it. Undefined once the round has caught up. */
export async function loadPass(db: Db, round: Round, now: number): Promise<Pass | undefined> {
  const query = selectFrom(db, "rounds").select("catch_up").where("id", "=", round.id);
  const stored = (await query.executeTakeFirst())?.catch_up;
  const pass = stored ? parseJson(PASS, stored) : undefined;
  if (!round.gap || pass?.hasReadGap === false) return pass;
  // The new pass takes over the search for older threads.
  const since = Math.max(round.openedAt, Math.min(round.gap.from, pass?.since ?? now));
  return PASS.parse({ startedAt: now, since });
}

/** With a null `gap`, nothing holds the round's result back any more. */
export async function savePass(
  { kysely }: Db,
  id: number,
  pass: Pass | null,
  gap: Round["gap"],
): Promise<void> {
  await kysely
    .updateTable("rounds")
    .set({
      catch_up: pass && JSON.stringify(pass),
      gap_from: gap?.from ?? null,
      gap_at: gap?.to ?? null,
    })
    .where("id", "=", id)
    .execute();
}

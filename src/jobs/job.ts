import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import type { z } from "zod";
import type { Failure } from "../core/retry.ts";
import { SECOND } from "../core/time.ts";
import { slices, type Tx } from "../db/database.ts";

/** Lower numbers run first. */
export const PRIORITY = { post: 0, note: 1, card: 2, redraw: 3, whenFree: 4 } as const;

/** A job that merges waits this long for others to merge with. */
export const MERGE_WINDOW = SECOND;

/** What `run` returns if it found nothing to send. The job then costs none of its budget. */
export const NOTHING_SENT = "nothing-sent";

/** What `run` returns if it cannot run yet. The job keeps its place, and uses up no try. */
export const NOT_YET = "not-yet";

/** How jobs of one kind are stored and ordered. It is all that `enqueue` needs. */
export interface JobKind<Payload extends object = object> {
  /** Stored with each job. A change of the name or the payload needs a migration. */
  readonly name: string;
  /** Never a message's text. A `user` field lets that person's forget-me delete the job. */
  readonly payload: z.ZodType<Payload>;
  /** Jobs of one lane run one at a time, oldest first. */
  lane(payload: NoInfer<Payload>): string;
  readonly priority: number;
  /** If set, a job merges into a waiting one with the same key, even one of another kind. */
  mergeKey?(payload: NoInfer<Payload>): string;
  /** After this long a job is of no more use, and is dropped. */
  readonly lifetime?: number;
}

/** A kind of job, and how it is limited and run. */
export interface JobType<Payload extends object = object, Context = never>
  extends JobKind<Payload> {
  /** Without a limit, a job is tried for a week while Slack is unavailable. */
  readonly tries?: number;
  /** How often its process may end during it. Raise it for a job that must outlast many restarts. */
  readonly maxCutShort?: number;
  /** The Slack method whose `Retry-After` holds the job back. */
  readonly method: string;
  /** If set, jobs are paced evenly at this rate. The paced types of one method share one budget. */
  readonly perMinute?: number;
  /** How far ahead that budget may be spent, if more than a few seconds. */
  readonly burst?: number;
  /** How many one process runs at once, for each workspace. The default is four. */
  readonly slots?: number;
  /** May run more than once. It ends the job by returning, or with `finishJob`. */
  run(
    context: Context,
    job: Job<NoInfer<Payload>>,
  ): Promise<void> | Promise<typeof NOTHING_SENT | typeof NOT_YET | undefined>;
  /** Called after the last failure. Without it, the job is parked for an admin to look at. */
  onGiveUp?(context: Context, job: Job<NoInfer<Payload>>, failure: Failure): Promise<void>;
  /** Called when the job is parked. */
  onParked?(context: Context, job: Job<NoInfer<Payload>>): Promise<void>;
  /** What is logged then, if admins are to tell it from other jobs. */
  readonly giveUpMessage?: string;
}

/** A job that this process has leased. */
export interface Job<Payload = unknown> {
  readonly id: number;
  readonly name: string;
  readonly payload: Payload;
  /** Goes out with the job's post, so that the post can be found again. */
  readonly marker: string;
  /** Counts the jobs that have merged into it. */
  readonly revision: number;
  readonly createdAt: number;
  /** The tries before this one. */
  readonly attempts: number;
  /** How many of the last tries never ended, because their process died or was stopped. */
  readonly timesCutShort: number;
  /** An earlier try may have reached Slack. */
  readonly mayHaveBeenSent: boolean;
  readonly lease: string;
  /** Extends the lease. Rejects if another process has taken the job over, or it was deleted. */
  renewLease(): Promise<void>;
}

export interface Urgency {
  readonly priority?: number;
  /** Within one priority, jobs with a lower rank run first. */
  readonly rank?: number;
  readonly delay?: number;
}

/** Queues jobs in the transaction that caused them, so that both commit or neither does. */
export async function enqueue<Payload extends object>(
  tx: Tx,
  type: JobKind<Payload>,
  payloads: readonly NoInfer<Payload>[],
  { priority = type.priority, rank = 0, delay = type.mergeKey ? MERGE_WINDOW : 0 }: Urgency = {},
): Promise<void> {
  for (const slice of slices(payloads)) {
    const rows = slice.map((payload) => ({
      team: tx.team,
      marker: randomUUID(),
      kind: type.name,
      // The schema drops every field that it does not name, so that none is stored by accident.
      payload: JSON.stringify(type.payload.parse(payload)),
      person: "user" in payload && payload.user ? String(payload.user) : null,
      lane: type.lane(payload),
      merge_key: type.mergeKey?.(payload) ?? null,
      priority,
      rank,
      created_at: tx.now,
      due_at: tx.now + delay,
      expires_at: type.lifetime === undefined ? null : tx.now + type.lifetime,
    }));
    await tx.kysely
      .insertInto("outbox")
      .values(rows)
      .onConflict((conflict) =>
        conflict.columns(["team", "merge_key"]).doUpdateSet((eb) => ({
          revision: eb("outbox.revision", "+", 1),
          // The merged job does the work of both, so it becomes as urgent as either.
          priority: sql`case when excluded.priority < outbox.priority
            then excluded.priority else outbox.priority end`,
          rank: sql`case when excluded.priority < outbox.priority
            then excluded.rank else outbox.rank end`,
          // A job that waits to be tried again keeps its time.
          due_at: sql`case when excluded.due_at < outbox.due_at and outbox.in_doubt = 0
            then excluded.due_at else outbox.due_at end`,
          expires_at: eb.ref("excluded.expires_at"),
        })),
      )
      .execute();
    tx.queued.add(type.name);
  }
}

/**
 * Ends a job in the transaction that commits its effect and queues its follow-up, so that the
 * effect happens once. Throws, which rolls all of that back, if the job is no longer ours. Returns
 * its urgency, and whether another has merged into it while it ran.
 */
export async function finishJob(
  { kysely }: Tx,
  { id, lease, revision }: Job,
): Promise<Urgency & { hasMerged: boolean }> {
  const query = kysely.deleteFrom("outbox").where("id", "=", id).where("lease", "=", lease);
  const row = await query.returning(["priority", "rank", "revision"]).executeTakeFirst();
  if (!row) throw new LeaseLostError();
  return { priority: row.priority, rank: row.rank, hasMerged: row.revision !== revision };
}

export class LeaseLostError extends Error {
  constructor() {
    super("the job was deleted, or another process has taken it over");
  }
}

// What becomes of a job after a try. This is the retry policy of every job.

import { backoff, type Failure } from "../core/retry.ts";
import { DAY, MINUTE, SECOND } from "../core/time.ts";
import { type Db, transaction, updateWhere } from "../db/database.ts";
import type { Columns } from "../db/schema.ts";
import { holdMethod } from "./budgets.ts";
import { type Job, type JobType, MERGE_WINDOW } from "./job.ts";
import { deleteJob } from "./queue.ts";

/** A call that timed out may still arrive. The retry waits this long, so that it finds the post. */
const ARRIVAL_TIME = 5 * SECOND;
const TOKEN_RETRY_DELAY = 15 * SECOND;
const RETRIES_FOR_A_BUG = 12;
const RETRY_PERIOD = 7 * DAY;

/**
 * A job that crashes its process leaves no error, only a try that never ended. Any other kill looks
 * the same. So a job without `onGiveUp`, which nobody can ask for again, gets more tries.
 */
export function wasCutShortTooOften(
  { onGiveUp, maxCutShort }: Pick<JobType, "onGiveUp" | "maxCutShort">,
  job: Job,
): boolean {
  return job.timesCutShort >= (maxCutShort ?? (onGiveUp ? 3 : 5));
}

/** A 429 or an auth error does not use up a try. */
export function willRetry(
  { tries }: Pick<JobType, "tries">,
  job: Job,
  { kind }: Failure,
  now: number,
): boolean {
  if (kind === "rate-limited" || kind === "unauthorised") return true;
  if (kind === "refused") return false;
  if (tries !== undefined) return job.attempts + 1 < tries;
  return (
    job.attempts < RETRIES_FOR_A_BUG ||
    (kind === "unavailable" && now - job.createdAt <= RETRY_PERIOD)
  );
}

/** A job that another has merged into while it ran is run once more. */
export async function completeJob(db: Db, job: Job, now: number): Promise<void> {
  if (!(await deleteJob(db, job)))
    await release(db, job, { due_at: now + MERGE_WINDOW, in_doubt: 0, attempts: 0 });
}

/** The longer a job has waited, the less often it looks. */
export function postponeJob(db: Db, job: Job, now: number): Promise<void> {
  const wait = Math.round(Math.min(Math.max((now - job.createdAt) / 10, SECOND), MINUTE));
  const { attempts, mayHaveBeenSent } = job;
  return release(db, job, { due_at: now + wait, attempts, in_doubt: Number(mayHaveBeenSent) });
}

export async function retryJob(
  db: Db,
  { method }: Pick<JobType, "method">,
  job: Job,
  failure: Failure,
  now: number,
): Promise<void> {
  const { attempts } = job;
  if (failure.kind === "rate-limited") {
    // A job may make other calls after its post, so only a 429 on the post itself rules it out.
    const mayHaveBeenSent = job.mayHaveBeenSent || failure.method !== "chat.postMessage";
    await holdMethod(db, failure.method, failure.until);
    await release(db, job, { due_at: failure.until, in_doubt: Number(mayHaveBeenSent), attempts });
  } else if (failure.kind === "unauthorised") {
    // The jobs behind it would fail too, and there may be thousands.
    await holdMethod(db, method, now + TOKEN_RETRY_DELAY);
    await release(db, job, { due_at: now + TOKEN_RETRY_DELAY, attempts });
  } else {
    const extra = failure.kind === "unavailable" && failure.timedOut ? ARRIVAL_TIME : 0;
    await release(db, job, { due_at: now + extra + backoff(attempts, Math.random) });
  }
}

/** Keeps a failed job for an admin to look at, and lets the next in its lane run. */
export function parkJob(db: Db, job: Job, { code }: Failure): Promise<void> {
  return transaction(db, async (tx) => {
    await release(tx, job, { parked_for: code, due_at: tx.now, merge_key: null });
    await updateWhere(tx, "outbox", { waits_for: job.id }, { waits_for: null });
  });
}

/** Hands back unfinished work at shutdown, so that the next process need not wait for the lease. */
export function handBackJob(db: Db, job: Job, now: number): Promise<void> {
  return release(db, job, { due_at: now + ARRIVAL_TIME, unsettled_tries: job.timesCutShort + 1 });
}

/** It changes nothing once the lease has passed to another process. */
async function release(db: Db, { id, lease }: Job, columns: Columns<"outbox">): Promise<void> {
  const released = { unsettled_tries: 0, ...columns, lease: null, leased_until: 0 };
  await updateWhere(db, "outbox", { id, lease }, released);
}

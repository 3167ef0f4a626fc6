import { randomUUID } from "node:crypto";
import type { Selectable } from "kysely";
import { z } from "zod";
import { type Clock, SECOND } from "../core/time.ts";
import { lockName } from "../db/connection.ts";
import { type Db, parseJson, selectFrom, type Tx, transaction } from "../db/database.ts";
import type { Schema } from "../db/schema.ts";
import { type Job, type JobType, LeaseLostError } from "./job.ts";
import { deleteJob, updateLeased } from "./queue.ts";

/** A dead process's jobs are free again after this long. A living process renews its leases. */
export const LEASE = 10 * SECOND;

/** A minute, plus a margin for the time between a claim and its call to Slack. */
const RATE_WINDOW = 62 * SECOND;
const JOBS_PER_CLAIM = 50;

/** How many more jobs of one type this process can take. */
export interface Capacity extends Pick<JobType, "name" | "method" | "perMinute"> {
  readonly freeSlots: number;
}

/** What all replicas together know of Slack's rate limit for one method. */
interface MethodLimit {
  readonly heldUntil: number;
  readonly recentSends: readonly number[];
}

const UNLIMITED: MethodLimit = { heldUntil: 0, recentSends: [] };

/**
 * Leases the jobs that may run now, with their payloads still as JSON. Replicas take turns, so that
 * together they keep to the rate limits. `hasMore` means that another claim may find more.
 */
export function claimJobs(
  db: Db,
  clock: Clock,
  capacities: readonly Capacity[],
  running: readonly Job[],
): Promise<{ jobs: Job<string>[]; hasMore: boolean }> {
  return transaction(db, async (tx) => {
    const limitOf = await lockLimits(tx);
    const now = clock();
    const recentSends = (method: string): number[] =>
      limitOf(method).recentSends.filter((at) => at > now - RATE_WINDOW);
    const room = new Map(
      capacities.map(({ name, method, perMinute = Number.POSITIVE_INFINITY, freeSlots }) => {
        const isHeld = limitOf(method).heldUntil > now;
        return [name, isHeld ? 0 : Math.min(freeSlots, perMinute - recentSends(method).length)];
      }),
    );
    const wanted = [...room].filter(([, count]) => count > 0).map(([name]) => name);
    // After an outage, the lease may have run out on a job that this process is still running.
    const due = (await loadDueRows(tx, wanted, now)).filter(
      ({ id }) => !running.some((job) => job.id === id),
    );

    const chosen: Row[] = [];
    for (const row of due) {
      const left = room.get(row.kind) ?? 0;
      if (row.expires_at !== null && row.expires_at <= now) {
        await deleteJob(tx, row);
      } else if (left > 0) {
        room.set(row.kind, left - 1);
        chosen.push(row);
      }
    }
    for (const { name, method, perMinute } of capacities) {
      const sends = chosen.filter(({ kind }) => kind === name).map(() => now);
      if (perMinute === undefined || sends.length === 0) continue;
      await saveLimit(tx, method, {
        ...limitOf(method),
        recentSends: [...recentSends(method), ...sends],
      });
    }
    return { jobs: await leaseRows(tx, chosen, clock), hasMore: chosen.length < due.length };
  });
}

/** Keeps every replica from calling one method, as a `Retry-After` asks. */
export function holdMethod(db: Db, method: string, until: number): Promise<void> {
  return transaction(db, async (tx) => {
    const limit = (await lockLimits(tx))(method);
    if (until > limit.heldUntil) await saveLimit(tx, method, { ...limit, heldUntil: until });
  });
}

type Row = Selectable<Schema["outbox"]>;

/** The jobs that are due, free and first in their lanes, most urgent first. */
async function loadDueRows(tx: Tx, names: readonly string[], now: number): Promise<Row[]> {
  if (names.length === 0) return [];
  return (
    selectFrom(tx, "outbox")
      .selectAll()
      .where("kind", "in", names)
      .where("parked_for", "is", null)
      .where("due_at", "<=", now)
      .where("leased_until", "<=", now)
      .where(({ not, exists, selectFrom }) =>
        not(
          exists(
            selectFrom("outbox as earlier")
              .select("earlier.id")
              .where("earlier.team", "=", tx.team)
              .whereRef("earlier.lane", "=", "outbox.lane")
              .whereRef("earlier.id", "<", "outbox.id")
              .where("earlier.parked_for", "is", null),
          ),
        ),
      )
      .orderBy("priority")
      .orderBy("due_at")
      .orderBy("id")
      .limit(JOBS_PER_CLAIM)
      // Waiting for a row that a game's transaction is merging into could deadlock with it.
      .$if(tx.engine === "postgres", (query) => query.forUpdate().skipLocked())
      .execute()
  );
}

/** Counts the try, and marks it as maybe sent, before it runs: a crash leaves no time to do it after. */
async function leaseRows(
  { kysely, database }: Tx,
  rows: readonly Row[],
  clock: Clock,
): Promise<Job<string>[]> {
  if (rows.length === 0) return [];
  const lease = randomUUID();
  const ids = rows.map(({ id }) => id);
  await kysely
    .updateTable("outbox")
    .set((eb) => ({
      lease,
      leased_until: clock() + LEASE,
      in_doubt: 1,
      attempts: eb("attempts", "+", 1),
    }))
    .where("id", "in", ids)
    .execute();
  return rows.map((row) => ({
    id: row.id,
    name: row.kind,
    payload: row.intent,
    marker: row.marker,
    revision: row.revision,
    createdAt: row.created_at,
    attempts: row.attempts,
    mayHaveBeenSent: row.in_doubt === 1,
    lease,
    async renewLease(): Promise<void> {
      const isOurs = await updateLeased(
        database,
        { id: row.id, lease },
        { leased_until: clock() + LEASE },
      );
      if (!isOurs) throw new LeaseLostError();
    },
  }));
}

async function lockLimits(tx: Tx): Promise<(method: string) => MethodLimit> {
  await lockName(tx, `outbox:${tx.team}`);
  const rows = await selectFrom(tx, "method_limits").selectAll().execute();
  const limits = new Map(
    rows.map((row) => [
      row.method,
      { heldUntil: row.held_until, recentSends: parseSends(row.recent_sends) },
    ]),
  );
  return (method) => limits.get(method) ?? UNLIMITED;
}

/** A damaged row costs at most one minute's budget, which is better than stopping every job. */
function parseSends(stored: string): number[] {
  try {
    return parseJson(SENDS, stored);
  } catch {
    return [];
  }
}

const SENDS = z.array(z.number());

async function saveLimit({ kysely, team }: Tx, method: string, limit: MethodLimit): Promise<void> {
  const columns = { held_until: limit.heldUntil, recent_sends: JSON.stringify(limit.recentSends) };
  await kysely
    .insertInto("method_limits")
    .values({ team, method, ...columns })
    .onConflict((conflict) => conflict.columns(["team", "method"]).doUpdateSet(columns))
    .execute();
}

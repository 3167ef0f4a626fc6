import { randomUUID } from "node:crypto";
import { type Clock, SECOND } from "../core/time.ts";
import { type Db, perDatabase, type Tx, transaction } from "../db/database.ts";
import { Budgets } from "./budgets.ts";
import { type DueRow, findDueKinds, loadDueRows, setAside } from "./due-jobs.ts";
import { type Job, type JobType, LeaseLostError } from "./job.ts";
import { deleteJob, updateLeased } from "./queue.ts";

/** A dead process's jobs are free again after this long. A living process renews its leases. */
export const LEASE = 10 * SECOND;

/** How many more jobs of one type this process can take. */
export interface Capacity extends Pick<JobType, "name" | "method" | "perMinute"> {
  readonly freeSlots: number;
}

interface Candidate {
  readonly row: DueRow;
  readonly type: Capacity;
  /** Whether its group has had its turn, and so waits for the groups after it. */
  readonly hadTurn: boolean;
}

/** For each workspace, method and priority: the group whose job this process took last. */
const lastGroupsIn = perDatabase(() => new Map<string, number>());
const turnKey = (tx: Tx, { method }: Capacity, { priority }: DueRow): string =>
  `${tx.team}:${method}:${priority}`;

/**
 * A job that was cut short twice may be what ends the process. Such jobs run one at a time, so that
 * one which only ran beside the cause can finish.
 */
const isSuspect = (timesCutShort: number): boolean => timesCutShort >= 2;

/**
 * Leases the jobs that may run now, with their payloads still as JSON. `hasMore` means that another
 * claim may find more.
 */
export function claimJobs(
  db: Db,
  clock: Clock,
  capacities: readonly Capacity[],
  running: readonly Job[],
): Promise<{ jobs: Job<string>[]; hasMore: boolean }> {
  return transaction(db, async (tx) => {
    const budgets = await Budgets.lock(tx);
    const now = clock();
    const open = capacities.filter((type) => type.freeSlots > 0 && budgets.allows(type, now));
    const chosen: DueRow[] = [];
    const blocked: DueRow[] = [];
    let hasExpired = false;
    let hasSuspect = running.some((job) => isSuspect(job.timesCutShort));

    for (const { row, type } of await loadCandidates(tx, open, now)) {
      // After an outage, the lease may have run out on a job that this process is still running.
      if (running.some(({ id }) => id === row.id)) continue;
      if (row.earlier !== null) {
        blocked.push(row);
      } else if (row.expires_at !== null && row.expires_at <= now) {
        await deleteJob(tx, row);
        hasExpired = true;
      } else if (
        budgets.allows(type, now) &&
        chosen.filter(({ kind }) => kind === type.name).length < type.freeSlots &&
        !(hasSuspect && isSuspect(row.unsettled_tries))
      ) {
        chosen.push(row);
        budgets.spend(type, now);
        hasSuspect ||= isSuspect(row.unsettled_tries);
        lastGroupsIn(tx.database).set(turnKey(tx, type, row), row.turn_group);
      }
    }
    await setAside(tx, blocked);
    await budgets.save();
    return { jobs: await leaseRows(tx, chosen, clock), hasMore: hasExpired || blocked.length > 0 };
  });
}

/** The next jobs of these types: the most urgent first, and of those, each group in its turn. */
async function loadCandidates(
  tx: Tx,
  types: readonly Capacity[],
  now: number,
): Promise<Candidate[]> {
  const names = types.map(({ name }) => name);
  const dueKinds = await findDueKinds(tx, names, now);
  const candidates = new Map<number, Candidate>();
  for (const type of types.filter(({ name }) => dueKinds.includes(name))) {
    const lastGroup = (row: DueRow): number =>
      lastGroupsIn(tx.database).get(turnKey(tx, type, row)) ?? 0;
    const rows = await loadDueRows(tx, type.name, now);
    const [first] = rows;
    if (first && first.turn_group <= lastGroup(first)) {
      const after = { priority: first.priority, group: lastGroup(first) };
      rows.push(...(await loadDueRows(tx, type.name, now, after)));
    }
    for (const row of rows)
      candidates.set(row.id, { row, type, hadTurn: row.turn_group <= lastGroup(row) });
  }
  return [...candidates.values()].sort(
    (a, b) =>
      a.row.priority - b.row.priority ||
      Number(a.hadTurn) - Number(b.hadTurn) ||
      a.row.turn_group - b.row.turn_group ||
      a.row.due_at - b.row.due_at ||
      a.row.id - b.row.id,
  );
}

/** Counts the try, and marks it as maybe sent, before it runs: a crash leaves no time to do it after. */
async function leaseRows(
  { kysely, database }: Tx,
  rows: readonly DueRow[],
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
      unsettled_tries: eb("unsettled_tries", "+", 1),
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
    timesCutShort: row.unsettled_tries,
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

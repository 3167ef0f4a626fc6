import { randomUUID } from "node:crypto";
import { type Clock, SECOND } from "../core/time.ts";
import { type Db, type Tx, transaction, updateWhere } from "../db/database.ts";
import { Budgets } from "./budgets.ts";
import { type DueRow, findDueKinds, loadDueRows, setAside } from "./due-jobs.ts";
import { type Job, type JobType, LeaseLostError } from "./job.ts";
import { deleteJob } from "./queue.ts";

/** A dead process's jobs are free again after this long. A living process renews its leases. */
export const LEASE = 10 * SECOND;

/** How many more jobs of one type this process can take. */
export interface Capacity extends Pick<JobType, "name" | "method" | "perMinute" | "burst"> {
  readonly freeSlots: number;
}

/**
 * A job that was cut short twice may be what crashes the process. Such jobs run one at a time.
 * Otherwise a win's post would restart beside the cause every time, and be parked with it.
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
      }
    }
    await setAside(tx, blocked);
    await budgets.save();
    return { jobs: await leaseRows(tx, chosen, clock), hasMore: hasExpired || blocked.length > 0 };
  });
}

/** The next jobs of these types, in the order in which they should run. */
async function loadCandidates(
  tx: Tx,
  types: readonly Capacity[],
  now: number,
): Promise<{ row: DueRow; type: Capacity }[]> {
  const names = types.map(({ name }) => name);
  const dueKinds = await findDueKinds(tx, names, now);
  const candidates = [];
  for (const type of types.filter(({ name }) => dueKinds.includes(name))) {
    for (const row of await loadDueRows(tx, type.name, now)) candidates.push({ row, type });
  }
  return candidates.sort(
    ({ row: a }, { row: b }) =>
      a.priority - b.priority || a.rank - b.rank || a.due_at - b.due_at || a.id - b.id,
  );
}

/** The try is counted and marked as maybe sent before it runs, because the process may crash. */
async function leaseRows(
  { kysely, database, team }: Tx,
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
    payload: row.payload,
    marker: row.marker,
    revision: row.revision,
    createdAt: row.created_at,
    attempts: row.attempts,
    timesCutShort: row.unsettled_tries,
    mayHaveBeenSent: row.in_doubt === 1,
    lease,
    async renewLease(): Promise<void> {
      const [db, renewed] = [database.forTeam(team), { leased_until: clock() + LEASE }];
      if (!(await updateWhere(db, "outbox", { id: row.id, lease }, renewed)))
        throw new LeaseLostError();
    },
  }));
}

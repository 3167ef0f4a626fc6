import { HOUR, MINUTE } from "../core/time.ts";
import type { Connection } from "../db/connection.ts";
import { type Db, deleteFrom, selectFrom, type Tx, UNINSTALLED } from "../db/database.ts";
import { type Job, PRIORITY } from "./job.ts";

/** Returns false, and keeps the job, if another has merged into it since it was read. */
export async function deleteJob(
  { kysely }: Db,
  { id, revision }: Pick<Job, "id" | "revision">,
): Promise<boolean> {
  const query = kysely.deleteFrom("outbox").where("id", "=", id).where("revision", "=", revision);
  return (await query.executeTakeFirstOrThrow()).numDeletedRows > 0;
}

export async function deleteJobsOf(tx: Tx, user: string): Promise<void> {
  await deleteFrom(tx, "outbox").where("person", "=", user).execute();
}

/** Deletes the jobs whose payload has this Slack id as its `channel`. */
export async function deleteJobsIn(tx: Tx, channel: string): Promise<void> {
  await deleteFrom(tx, "outbox").where("payload", "like", `%"channel":"${channel}"%`).execute();
}

export async function deleteParkedJobs({ kysely }: Connection, before: number): Promise<void> {
  await kysely
    .deleteFrom("outbox")
    .where("parked_for", "is not", null)
    .where("due_at", "<", before)
    .execute();
}

/**
 * A clock that ran ahead leaves times in the future, and its jobs would wait until then. This resets
 * those times. The margins are longer than any wait that a correct clock writes.
 */
export async function repairTimes({ kysely }: Connection, now: number): Promise<void> {
  const [soon, later] = [now + 5 * MINUTE, now + HOUR];
  await kysely
    .updateTable("outbox")
    .set((eb) => ({
      created_at: now,
      due_at: now,
      expires_at: eb(eb("expires_at", "-", eb.ref("created_at")), "+", now),
    }))
    .where("created_at", ">", soon)
    .execute();
  await kysely
    .updateTable("outbox")
    .set({ due_at: now, leased_until: 0 })
    .where((eb) => eb("due_at", ">", later).or("leased_until", ">", soon))
    .execute();
  await kysely
    .deleteFrom("method_limits")
    .where((eb) => eb("held_until", ">", later).or("spent_until", ">", soon))
    .execute();
}

/** The user of each waiting or running job with one of these names. */
export async function loadWaitingUsers(
  db: Db,
  names: readonly string[],
): Promise<(string | null)[]> {
  const rows = await selectFrom(db, "outbox")
    .select("person")
    .where("kind", "in", names)
    .where("parked_for", "is", null)
    .execute();
  return rows.map(({ person }) => person);
}

/** `oldestPostAt` looks only at channel posts, because other jobs may wait for their budget. */
export function loadBacklog(
  { kysely }: Connection,
  team: string | undefined,
): Promise<{ waiting: number; parked: number; oldestPostAt: number | null }> {
  return kysely
    .selectFrom("outbox")
    .select(({ fn }) => [
      fn.countAll<number>().filterWhere("parked_for", "is", null).as("waiting"),
      fn.count<number>("parked_for").as("parked"),
      fn
        .min("created_at")
        .filterWhere("parked_for", "is", null)
        .filterWhere("priority", "=", PRIORITY.post)
        .as("oldestPostAt"),
    ])
    .where("team", "not in", UNINSTALLED)
    .$if(team !== undefined, (query) => query.where("team", "=", team ?? ""))
    .executeTakeFirstOrThrow();
}

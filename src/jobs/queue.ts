import type { Updateable } from "kysely";
import type { Connection } from "../db/connection.ts";
import { type Db, deleteFrom, selectFrom, type Tx } from "../db/database.ts";
import type { Schema } from "../db/schema.ts";
import { type Job, PRIORITY } from "./job.ts";

/** The workspaces that have a job that is due. One without such a job costs no further query. */
export async function findTeamsWithDueJobs({ kysely }: Connection, now: number): Promise<string[]> {
  const rows = await kysely
    .selectFrom("outbox")
    .select("team")
    .distinct()
    .where("parked_for", "is", null)
    .where("due_at", "<=", now)
    .where("leased_until", "<=", now)
    .execute();
  return rows.map(({ team }) => team);
}

/** Returns false, and changes nothing, once the lease has passed to another process. */
export async function updateLeased(
  { kysely }: Connection,
  { id, lease }: Pick<Job, "id" | "lease">,
  columns: Updateable<Schema["outbox"]>,
): Promise<boolean> {
  const query = kysely
    .updateTable("outbox")
    .set(columns)
    .where("id", "=", id)
    .where("lease", "=", lease);
  return (await query.executeTakeFirstOrThrow()).numUpdatedRows > 0;
}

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

export async function deleteParkedJobs({ kysely }: Connection, before: number): Promise<void> {
  await kysely
    .deleteFrom("outbox")
    .where("parked_for", "is not", null)
    .where("created_at", "<", before)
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

/** `oldestPostAt` looks only at channel posts, since cards and redraws wait by design. */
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
    .$if(team !== undefined, (query) => query.where("team", "=", team ?? ""))
    .executeTakeFirstOrThrow();
}

// Finds the jobs that are due. Each query follows the index `outbox_ready`, and stops early.

import { type ExpressionBuilder, type Selectable, type SelectQueryBuilder, sql } from "kysely";
import type { Connection } from "../db/connection.ts";
import { type Tx, UNINSTALLED } from "../db/database.ts";
import type { Schema } from "../db/schema.ts";

/** `earlier` is the job before it in its lane, if there is one. */
export type DueRow = Selectable<Schema["outbox"]> & { earlier: number | null };

const ROWS_AT_A_TIME = 50;

function dueJobs(
  { kysely }: Connection,
  now: number,
): SelectQueryBuilder<Schema, "outbox", object> {
  return kysely
    .selectFrom("outbox")
    .where("parked_for", "is", null)
    .where("waits_for", "is", null)
    .where("team", "not in", UNINSTALLED)
    .where("due_at", "<=", now)
    .where("leased_until", "<=", now);
}

function earlierInLane(eb: ExpressionBuilder<Schema, "outbox">) {
  return eb
    .selectFrom("outbox as earlier")
    .select("earlier.id")
    .whereRef("earlier.team", "=", "outbox.team")
    .whereRef("earlier.lane", "=", "outbox.lane")
    .whereRef("earlier.id", "<", "outbox.id")
    .where("earlier.parked_for", "is", null)
    .orderBy("earlier.id", "desc")
    .limit(1);
}

/** A workspace without a job that is due costs no further query. */
export async function findTeamsWithDueJobs(database: Connection, now: number): Promise<string[]> {
  const rows = await dueJobs(database, now).select("team").distinct().execute();
  return rows.map(({ team }) => team);
}

/** Those of these kinds of which a job is due. */
export async function findDueKinds(
  tx: Tx,
  kinds: readonly string[],
  now: number,
): Promise<string[]> {
  if (kinds.length === 0) return [];
  // Both databases give this name to the first column of a list of values.
  const kind = sql<string>`kinds.column1`;
  const list = sql`(values ${sql.join(kinds.map((name) => sql`(${name})`))})`;
  const due = dueJobs(tx, now).select("id").where("team", "=", tx.team).where("kind", "=", kind);
  const rows = await tx.kysely
    .selectFrom(list.as("kinds"))
    .select(kind.as("kind"))
    .where(due.limit(1), "is not", null)
    .execute();
  return rows.map((row) => row.kind);
}

/** The first due jobs of one kind, locked, by priority and then by rank. */
export function loadDueRows(tx: Tx, kind: string, now: number): Promise<DueRow[]> {
  return (
    dueJobs(tx, now)
      .where("team", "=", tx.team)
      .where("kind", "=", kind)
      .selectAll()
      .select((eb) => earlierInLane(eb).as("earlier"))
      .orderBy("priority")
      .orderBy("rank")
      .orderBy("due_at")
      .orderBy("id")
      .limit(ROWS_AT_A_TIME)
      // Waiting for a row that a game's transaction is merging into could deadlock with it.
      .$if(tx.engine === "postgres", (rows) => rows.forUpdate().skipLocked())
      .execute()
  );
}

/**
 * Takes jobs out of the index while an earlier job of their lane is there, so that no claim has to
 * step over them. Deleting that job clears `waits_for`, which is a foreign key.
 */
export async function setAside({ kysely, engine }: Tx, rows: readonly DueRow[]): Promise<void> {
  if (rows.length === 0) return;
  const ids = rows.map(({ id }) => id);
  await kysely
    .updateTable("outbox")
    .set((eb) => ({
      // The lock keeps the earlier job from ending unnoticed before this commits.
      waits_for: earlierInLane(eb).$if(engine === "postgres", (job) => job.forShare().skipLocked()),
    }))
    .where("id", "in", ids)
    .execute();
}

import { randomUUID } from "node:crypto";
import type { Intent, IntentKind } from "../core/intent.ts";
import { type Session, slices, type Transaction } from "./store.ts";

export interface NewEntry {
  readonly intent: Intent;
  /** Entries of one lane are sent one at a time, oldest first. */
  readonly lane: string;
  /** An entry joins a waiting one with the same key instead of queueing behind it. */
  readonly mergeKey: string | null;
  readonly priority: number;
  readonly createdAt: number;
  readonly dueAt: number;
  readonly expiresAt: number | null;
}

export interface Entry<I extends Intent = Intent> {
  readonly id: number;
  readonly marker: string;
  readonly intent: I;
  readonly revision: number;
  readonly createdAt: number;
  /** Tries before this one. */
  readonly attempts: number;
  /** An earlier try may have reached Slack. */
  readonly isInDoubt: boolean;
}

export interface LeasedEntry<I extends Intent = Intent> extends Entry<I> {
  readonly lease: string;
}

export async function insertEntries(tx: Transaction, entries: readonly NewEntry[]): Promise<void> {
  for (const slice of slices(entries)) {
    const rows = slice.map(({ intent, ...entry }) => ({
      team: tx.team,
      marker: randomUUID(),
      kind: intent.kind,
      intent: JSON.stringify(intent),
      person: "user" in intent ? intent.user : null,
      lane: entry.lane,
      merge_key: entry.mergeKey,
      priority: entry.priority,
      created_at: entry.createdAt,
      due_at: entry.dueAt,
      expires_at: entry.expiresAt,
    }));
    await tx.db
      .insertInto("outbox")
      .values(rows)
      .onConflict((conflict) =>
        conflict.columns(["team", "merge_key"]).doUpdateSet((eb) => ({
          revision: eb("outbox.revision", "+", 1),
          priority: eb.ref("excluded.priority"),
          expires_at: eb.ref("excluded.expires_at"),
        })),
      )
      .execute();
    tx.hasQueued = true;
  }
}

/** The entries that are due, free and first in their lanes, most urgent first. */
export async function dueEntries(
  { db, team, engine }: Transaction,
  kinds: readonly IntentKind[],
  now: number,
  limit: number,
): Promise<(Entry & { hasExpired: boolean })[]> {
  if (kinds.length === 0) return [];
  const rows = await db
    .selectFrom("outbox")
    .selectAll()
    .where("team", "=", team)
    .where("kind", "in", kinds)
    .where("parked_for", "is", null)
    .where("due_at", "<=", now)
    .where("leased_until", "<=", now)
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom("outbox as earlier")
            .select("earlier.id")
            .where("earlier.team", "=", team)
            .whereRef("earlier.lane", "=", "outbox.lane")
            .whereRef("earlier.id", "<", "outbox.id")
            .where("earlier.parked_for", "is", null),
        ),
      ),
    )
    .orderBy("priority")
    .orderBy("due_at")
    .orderBy("id")
    .limit(limit)
    // Waiting for a row that a game's transaction is merging into could deadlock with it.
    .$if(engine === "postgres", (query) => query.forUpdate().skipLocked())
    .execute();
  return rows.map((row) => ({
    id: row.id,
    marker: row.marker,
    intent: JSON.parse(row.intent),
    revision: row.revision,
    createdAt: row.created_at,
    attempts: row.attempts,
    isInDoubt: row.in_doubt === 1,
    hasExpired: row.expires_at !== null && row.expires_at <= now,
  }));
}

/** Marks the entries in doubt before they are sent, because a crash leaves no time to do it after. */
export async function leaseEntries(
  { db }: Transaction,
  entries: readonly Entry[],
  until: number,
): Promise<LeasedEntry[]> {
  if (entries.length === 0) return [];
  const lease = randomUUID();
  await db
    .updateTable("outbox")
    .set((eb) => ({ lease, leased_until: until, in_doubt: 1, attempts: eb("attempts", "+", 1) }))
    .where(
      "id",
      "in",
      entries.map((entry) => entry.id),
    )
    .execute();
  return entries.map((entry) => ({ ...entry, lease }));
}

/** Returns false if the lease has passed to another process, or the entry is gone. */
export async function extendLease(
  { db }: Session,
  entry: LeasedEntry,
  until: number,
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable("outbox")
    .set({ leased_until: until })
    .where("id", "=", entry.id)
    .where("lease", "=", entry.lease)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

/** Returns false, and keeps the entry, if another has merged into it since it was read. */
export async function deleteEntry({ db }: Session, entry: Entry): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom("outbox")
    .where("id", "=", entry.id)
    .where("revision", "=", entry.revision)
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0;
}

/** Does nothing once the lease has passed to another process. */
export async function releaseEntry(
  { db }: Session,
  entry: LeasedEntry,
  next: { dueAt: number; isInDoubt: boolean; attempts: number } | { parkedFor: string },
): Promise<void> {
  const columns =
    "parkedFor" in next
      ? { parked_for: next.parkedFor, merge_key: null }
      : { due_at: next.dueAt, in_doubt: Number(next.isInDoubt), attempts: next.attempts };
  await db
    .updateTable("outbox")
    .set({ ...columns, lease: null, leased_until: 0 })
    .where("id", "=", entry.id)
    .where("lease", "=", entry.lease)
    .execute();
}

export interface Backlog {
  readonly kind: IntentKind;
  readonly waiting: number;
  readonly parked: number;
  readonly oldestAt: number | null;
}

export async function backlogByKind({ db, team }: Session): Promise<Backlog[]> {
  return db
    .selectFrom("outbox")
    .select(({ fn }) => [
      "kind",
      fn.countAll<number>().filterWhere("parked_for", "is", null).as("waiting"),
      fn.count<number>("parked_for").as("parked"),
      fn.min("created_at").filterWhere("parked_for", "is", null).as("oldestAt"),
    ])
    .where("team", "=", team)
    .groupBy("kind")
    .execute();
}

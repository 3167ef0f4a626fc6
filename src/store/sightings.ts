import { sql } from "kysely";
import type { Sighting } from "../core/bingo/board.ts";
import type { Evidence } from "../core/bingo/counts.ts";
import { writtenAt } from "../core/bingo/message-time.ts";
import { anyOf, jsonRows, numberAt, textAt } from "./json-rows.ts";
import type { Session, Transaction } from "./store.ts";

/** What is kept of a message while its round is open. */
export interface MessageRecord {
  readonly id: string;
  /** 0 as first posted, and higher with each edit. */
  readonly version: number;
  readonly words: number;
}

export async function messageVersions(
  session: Session,
  roundId: number,
  ids: readonly string[],
): Promise<Map<string, number>> {
  const rows = await session.db
    .selectFrom("messages")
    .select(["ts", "version"])
    .where("round_id", "=", roundId)
    .where("ts", "in", anyOf(session, ids))
    .execute();
  return new Map(rows.map((row) => [row.ts, row.version]));
}

/** Each message may stand in the list once. An older version never replaces a newer. */
export async function saveMessages(
  tx: Transaction,
  roundId: number,
  messages: readonly MessageRecord[],
): Promise<void> {
  if (messages.length === 0) return;
  const rows = messages.map(({ id, version, words }) => [tx.team, roundId, id, version, words]);
  const cells = sql.join([textAt(0), numberAt(1), textAt(2), numberAt(3), numberAt(4)]);
  // Without "where true", SQLite would read "on conflict" as the start of a join.
  await sql`
    insert into messages (team, round_id, ts, version, words)
    select ${cells} from ${jsonRows(tx, rows)} where true
    on conflict (round_id, ts) do update set version = excluded.version, words = excluded.words
    where excluded.version > messages.version`.execute(tx.db);
}

export async function deleteMessages({ db }: Transaction, roundId: number): Promise<void> {
  await db.deleteFrom("messages").where("round_id", "=", roundId).execute();
}

/** A round's sightings, oldest first; with `messages`, only those in these messages. */
export async function sightingsOf(
  { db }: Session,
  roundId: number,
  messages?: readonly string[],
): Promise<Sighting[]> {
  if (messages?.length === 0) return [];
  const all = db
    .selectFrom("sightings")
    .select(["ts", "term", "thread_ts", "speaker", "edited_at"])
    .where("round_id", "=", roundId)
    .orderBy("ts");
  const rows = await (messages ? all.where("ts", "in", messages) : all).execute();
  return rows.map(({ ts, term, thread_ts, speaker, edited_at }) => ({
    term,
    message: ts,
    thread: thread_ts,
    speaker,
    at: writtenAt(ts),
    editedAt: edited_at === null ? undefined : edited_at / 1_000,
  }));
}

export async function insertSightings(
  tx: Transaction,
  roundId: number,
  sightings: readonly Sighting[],
): Promise<void> {
  if (sightings.length === 0) return;
  const rows = sightings.map(({ message, term, thread, speaker, editedAt }) => [
    tx.team,
    roundId,
    message,
    term,
    thread,
    speaker,
    editedAt === undefined ? null : Math.round(editedAt * 1_000),
  ]);
  const cells = sql.join([
    textAt(0),
    numberAt(1),
    textAt(2),
    numberAt(3),
    textAt(4),
    textAt(5),
    numberAt(6),
  ]);
  await sql`
    insert into sightings (team, round_id, ts, term, thread_ts, speaker, edited_at)
    select ${cells} from ${jsonRows(tx, rows)}`.execute(tx.db);
}

export async function deleteSighting(
  { db }: Transaction,
  roundId: number,
  { message, term }: Sighting,
): Promise<void> {
  await db
    .deleteFrom("sightings")
    .where("round_id", "=", roundId)
    .where("ts", "=", message)
    .where("term", "=", term)
    .execute();
}

/** What an open round has heard so far, as the dealer counts it. */
export async function evidenceOf({ db }: Session, roundId: number): Promise<Evidence> {
  const totals = await db
    .selectFrom("messages")
    .select((eb) => [eb.fn.countAll().as("messages"), eb.fn.sum("words").as("words")])
    .where("round_id", "=", roundId)
    .executeTakeFirstOrThrow();
  const terms = await db
    .selectFrom("sightings")
    .select((eb) => ["term", eb.fn.countAll<number>().as("times")])
    .where("round_id", "=", roundId)
    .where("term", ">=", 0)
    .groupBy("term")
    .execute();
  return {
    messages: Number(totals.messages),
    words: Number(totals.words),
    heard: new Map(terms.map(({ term, times }) => [term, times])),
  };
}

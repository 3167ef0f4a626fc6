import type { Sighting } from "../core/bingo/board.ts";
import type { Evidence } from "../core/bingo/counts.ts";
import { writtenAt } from "../core/bingo/message-time.ts";
import { type Session, slices, type Transaction } from "./store.ts";

/** What is kept of a message while its round is open. */
export interface MessageRecord {
  readonly id: string;
  /** 0 as first posted, and higher with each edit. */
  readonly version: number;
  readonly words: number;
}

export async function messageVersions(
  { db }: Session,
  roundId: number,
  ids: readonly string[],
): Promise<Map<string, number>> {
  const rows = await db
    .selectFrom("messages")
    .select(["ts", "version"])
    .where("round_id", "=", roundId)
    .where("ts", "in", ids)
    .execute();
  return new Map(rows.map((row) => [row.ts, row.version]));
}

/** Each message may stand in the list once. An older version never replaces a newer. */
export async function saveMessages(
  { db, team }: Transaction,
  roundId: number,
  messages: readonly MessageRecord[],
): Promise<void> {
  for (const slice of slices(messages)) {
    await db
      .insertInto("messages")
      .values(
        slice.map(({ id, version, words }) => ({
          team,
          round_id: roundId,
          ts: id,
          version,
          words,
        })),
      )
      .onConflict((conflict) =>
        conflict
          .columns(["round_id", "ts"])
          .doUpdateSet((eb) => ({
            version: eb.ref("excluded.version"),
            words: eb.ref("excluded.words"),
          }))
          .whereRef("excluded.version", ">", "messages.version"),
      )
      .execute();
  }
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
    .select(["ts", "term", "thread_ts", "speaker"])
    .where("round_id", "=", roundId)
    .orderBy("ts");
  const rows = await (messages ? all.where("ts", "in", messages) : all).execute();
  return rows.map(({ ts, term, thread_ts, speaker }) => ({
    term,
    message: ts,
    thread: thread_ts,
    speaker,
    at: writtenAt(ts),
  }));
}

export async function insertSightings(
  { db, team }: Transaction,
  roundId: number,
  sightings: readonly Sighting[],
): Promise<void> {
  for (const slice of slices(sightings)) {
    const rows = slice.map(({ message, term, thread, speaker }) => ({
      team,
      round_id: roundId,
      ts: message,
      term,
      thread_ts: thread,
      speaker,
    }));
    await db.insertInto("sightings").values(rows).execute();
  }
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

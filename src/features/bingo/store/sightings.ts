import { sql } from "kysely";
import type { Sighting } from "../../../core/bingo/board.ts";
import { type Evidence, workingDays } from "../../../core/bingo/counts.ts";
import type { Round } from "../../../core/bingo/round.ts";
import { type Db, slices, type Tx } from "../../../db/database.ts";
import { messageTime } from "../../../slack/incoming-message.ts";
import type { MessageAddress } from "../../../slack/links.ts";

/** A sighting, and the message in Slack that it links to. */
export interface StoredSighting extends Sighting, MessageAddress {
  /** An index into the term's phrases. */
  readonly phrase: number;
  /** Set if it was heard in a meeting: the time into it. */
  readonly seconds?: number | null;
}

/** What is kept of a message while its round is open. */
export interface MessageRecord {
  readonly id: string;
  /** 0 as first posted, and higher with each edit. */
  readonly version: number;
  readonly words: number;
}

export async function loadMessageVersions(
  { kysely }: Db,
  roundId: number,
  ids: readonly string[],
): Promise<Map<string, number>> {
  const rows = await kysely
    .selectFrom("messages")
    .select(["ts", "version"])
    .where("round_id", "=", roundId)
    .where("ts", "in", ids)
    .execute();
  return new Map(rows.map((row) => [row.ts, row.version]));
}

/** Each message may be in the list only once. An older version never replaces a newer one. */
export async function saveMessages(
  { kysely, team }: Tx,
  roundId: number,
  messages: readonly MessageRecord[],
): Promise<void> {
  for (const slice of slices(messages)) {
    await kysely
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
          .doUpdateSet(({ ref }) => ({
            version: ref("excluded.version"),
            words: ref("excluded.words"),
          }))
          .whereRef("excluded.version", ">", "messages.version"),
      )
      .execute();
  }
}

export async function deleteMessages({ kysely }: Tx, roundId: number): Promise<void> {
  await kysely.deleteFrom("messages").where("round_id", "=", roundId).execute();
}

interface SightingFilter {
  readonly sources?: readonly string[];
  readonly terms?: readonly number[];
  /** The earliest time of speaking. */
  readonly since?: number;
}

/** A round's sightings, oldest first. */
export async function loadSightings(
  { kysely }: Db,
  roundId: number,
  { sources, terms, since }: SightingFilter = {},
): Promise<StoredSighting[]> {
  if (sources?.length === 0) return [];
  let query = kysely
    .selectFrom("sightings")
    .select(["term", "phrase", "source", "position", "said_at", "speaker", "ts"])
    .select(["thread_ts as thread", "seconds"])
    .where("round_id", "=", roundId);
  if (sources) query = query.where("source", "in", sources);
  if (terms) query = query.where("term", "in", terms);
  if (since) query = query.where("said_at", ">=", Math.floor(since) * 1_000);
  // Sorting here lets the database choose its index by the filter.
  const rows = (await query.execute()).sort((a, b) => a.said_at - b.said_at);
  return rows.map(({ said_at, ts, ...row }) => ({
    ...row,
    at: fromMicroseconds(said_at),
    // A meeting counts from when it was heard, however old its file is.
    writtenAt: row.seconds === null ? messageTime(ts) : fromMicroseconds(said_at),
    message: ts,
  }));
}

/** The channel's own messages in which the round has heard a term. */
export async function loadSightedMessages({ kysely }: Db, roundId: number): Promise<string[]> {
  const query = kysely.selectFrom("sightings").select("ts").distinct();
  const rows = await query.where("round_id", "=", roundId).where("thread_ts", "is", null).execute();
  return rows.map(({ ts }) => ts);
}

/** It divides as `messageTime` does, so that a stored time equals the one that was heard. */
function fromMicroseconds(time: number): number {
  const micros = time % 1_000_000;
  return (time - micros) / 1_000 + micros / 1_000;
}

export async function insertSightings(
  { kysely, team }: Tx,
  roundId: number,
  sightings: readonly StoredSighting[],
): Promise<void> {
  for (const slice of slices(sightings)) {
    const rows = slice.map(({ at, writtenAt: _, message, thread, ...sighting }) => ({
      ...sighting,
      team,
      round_id: roundId,
      said_at: Math.round(at * 1_000),
      ts: message,
      thread_ts: thread,
    }));
    await kysely.insertInto("sightings").values(rows).execute();
  }
}

export async function deleteSighting(
  { kysely }: Tx,
  roundId: number,
  { source, term }: Sighting,
): Promise<void> {
  await kysely
    .deleteFrom("sightings")
    .where("round_id", "=", roundId)
    .where("source", "=", source)
    .where("term", "=", term)
    .execute();
}

/** What an open round has heard so far, as the dealer counts it. */
export async function loadEvidence(
  { kysely }: Db,
  { id: roundId, openedAt }: Round,
): Promise<Evidence> {
  const totals = await kysely
    .selectFrom("messages")
    .select((eb) => [eb.fn.countAll().as("messages"), eb.fn.sum("words").as("words")])
    .where("round_id", "=", roundId)
    .where("words", ">", 0)
    .executeTakeFirstOrThrow();
  const terms = await kysely
    .selectFrom("sightings")
    .select((eb) => ["term", eb.fn.countAll<number>().as("times")])
    .where("round_id", "=", roundId)
    .where("term", ">=", 0)
    // The words of clips and meetings are not in the totals.
    .whereRef("source", "=", "ts")
    .groupBy("term")
    .execute();
  // The first seven digits of a message's id give its time to 1,000 seconds, which tells its day.
  const times = await kysely
    .selectFrom("messages")
    .select(sql<string>`substr(ts, 1, 7)`.as("start"))
    .distinct()
    .where("round_id", "=", roundId)
    .where("words", ">", 0)
    .execute();
  return {
    days: workingDays([openedAt, ...times.map(({ start }) => Number(start) * 1_000_000)]),
    messages: Number(totals.messages),
    words: Number(totals.words),
    heard: new Map(terms.map(({ term, times }) => [term, times])),
  };
}

export interface PhraseCount {
  readonly term: number;
  readonly phrase: number;
  readonly times: number;
}

/** The phrases that a round heard most often, without who said them. */
export function loadTopPhrases(
  { kysely }: Db,
  roundId: number,
  limit: number,
): Promise<PhraseCount[]> {
  return (
    kysely
      .selectFrom("sightings")
      // A meeting keeps only a term's first mentions, so it counts once, as a message does.
      .select((eb) => ["term", "phrase", eb.fn.count<number>("source").distinct().as("times")])
      .where("round_id", "=", roundId)
      .where("term", ">=", 0)
      .groupBy(["term", "phrase"])
      .orderBy("times", "desc")
      .orderBy((eb) => eb.fn.min("said_at"))
      .orderBy((eb) => eb.fn.min("position"))
      .orderBy("term")
      .limit(limit)
      .execute()
  );
}

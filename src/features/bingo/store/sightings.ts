import type { Sighting } from "../../../core/bingo/board.ts";
import { type Db, slices, type Tx } from "../../../db/database.ts";
import { messageTime } from "../../../slack/incoming-message.ts";
import type { MessageAddress } from "../../../slack/links.ts";

/** A sighting, and the message in Slack that it links to. */
export interface StoredSighting extends Sighting, MessageAddress {
  /** An index into the term's phrases. */
  readonly phrase: number;
}

export interface MessageVersion {
  readonly id: string;
  /** 0 as first posted, and higher with each edit. */
  readonly version: number;
}

/** Returns the ids of those that are newer than what was stored. Each may be in the list only once. */
export async function saveVersions(
  { kysely, team }: Tx,
  roundId: number,
  messages: readonly MessageVersion[],
): Promise<Set<string>> {
  const newer = new Set<string>();
  for (const slice of slices(messages)) {
    const rows = await kysely
      .insertInto("messages")
      .values(slice.map(({ id, version }) => ({ team, round_id: roundId, ts: id, version })))
      .onConflict((conflict) =>
        conflict
          .columns(["round_id", "ts"])
          .doUpdateSet(({ ref }) => ({ version: ref("excluded.version") }))
          .whereRef("excluded.version", ">", "messages.version"),
      )
      .returning("ts")
      .execute();
    for (const { ts } of rows) newer.add(ts);
  }
  return newer;
}

export async function deleteVersions({ kysely }: Tx, roundId: number): Promise<void> {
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

/** The messages in which the round has heard a term: those of one thread, or else the channel's own. */
export async function loadSightedMessages(
  { kysely }: Db,
  roundId: number,
  thread?: string,
): Promise<string[]> {
  const rows = await kysely
    .selectFrom("sightings")
    .select("ts")
    .distinct()
    .where("round_id", "=", roundId)
    .where((eb) =>
      thread ? eb("thread_ts", "=", thread).or("ts", "=", thread) : eb("thread_ts", "is", null),
    )
    .execute();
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

export interface PhraseCount {
  readonly term: number;
  readonly phrase: number;
  readonly times: number;
}

/** How often a round heard each phrase between two times, commonest first, and not from whom. */
export function countPhrases(
  { kysely }: Db,
  roundId: number,
  since = 0,
  until = Number.MAX_SAFE_INTEGER / 1_000,
): Promise<PhraseCount[]> {
  return (
    kysely
      .selectFrom("sightings")
      // A meeting keeps only a term's first mentions, so it counts once, as a message does.
      .select((eb) => ["term", "phrase", eb.fn.count<number>("source").distinct().as("times")])
      .where("round_id", "=", roundId)
      .where("term", ">=", 0)
      .where("said_at", ">=", since * 1_000)
      .where("said_at", "<", Math.floor(until) * 1_000)
      .groupBy(["term", "phrase"])
      .orderBy("times", "desc")
      .orderBy((eb) => eb.fn.min("said_at"))
      .orderBy((eb) => eb.fn.min("position"))
      .orderBy("term")
      .execute()
  );
}

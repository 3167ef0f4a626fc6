// How much a channel talks, and how often it says each phrase. None of it says who spoke.

import { sql } from "kysely";
import { type Evidence, workingDays } from "../../../core/bingo/counts.ts";
import type { Round } from "../../../core/bingo/round.ts";
import { type Db, selectFrom, slices, type Tx } from "../../../db/database.ts";

/** Adds messages to a round's counter. It is only a hint for the dealer, so a repeat may count twice. */
export async function countTalk(
  { kysely, team }: Tx,
  round: Round,
  messages: readonly { writtenAt: number; words: number }[],
): Promise<void> {
  if (messages.length === 0) return;
  const words = messages.reduce((sum, message) => sum + message.words, 0);
  const newest = Math.ceil(Math.max(...messages.map(({ writtenAt }) => writtenAt)));
  await sql`insert into talk (team, round_id, messages, words, heard_until)
    values (${team}, ${round.id}, ${messages.length}, ${words}, ${newest})
    on conflict (round_id) do update set
      messages = talk.messages + excluded.messages,
      words = talk.words + excluded.words,
      heard_until = case when talk.heard_until > excluded.heard_until
        then talk.heard_until else excluded.heard_until end`.execute(kysely);
}

/** What a round has heard so far, as the dealer counts it. */
export async function loadEvidence({ kysely }: Db, round: Round): Promise<Evidence> {
  const talk = kysely.selectFrom("talk").selectAll().where("round_id", "=", round.id);
  const { messages = 0, words = 0, heard_until } = (await talk.executeTakeFirst()) ?? {};
  const sightings = await kysely
    .selectFrom("sightings")
    .select(["term", "said_at"])
    .where("round_id", "=", round.id)
    .where("term", ">=", 0)
    // The words of clips and meetings are not in the counter.
    .whereRef("source", "=", "ts")
    .execute();
  const heard = new Map<number, number>();
  for (const { term } of sightings) heard.set(term, (heard.get(term) ?? 0) + 1);
  const times = sightings.map(({ said_at }) => said_at / 1_000);
  const days = workingDays([round.openedAt, ...times, heard_until ?? round.openedAt]);
  return { messages, words, heard, days };
}

export interface PhraseTotal {
  readonly phrase: string;
  readonly times: number;
}

/** Each phrase may be in the list only once. */
export async function addToMonth(
  { kysely, team }: Tx,
  channelId: number,
  month: number,
  totals: readonly PhraseTotal[],
): Promise<void> {
  for (const slice of slices(totals)) {
    await kysely
      .insertInto("phrase_counts")
      .values(slice.map((total) => ({ ...total, team, channel_id: channelId, month })))
      .onConflict((conflict) =>
        conflict
          .columns(["channel_id", "month", "phrase"])
          .doUpdateSet({ times: sql`phrase_counts.times + excluded.times` }),
      )
      .execute();
  }
}

export function loadTopOfMonth(
  db: Db,
  channelId: number,
  month: number,
  limit: number,
): Promise<PhraseTotal[]> {
  return selectFrom(db, "phrase_counts")
    .select(["phrase", "times"])
    .where("channel_id", "=", channelId)
    .where("month", "=", month)
    .orderBy("times", "desc")
    .orderBy("phrase")
    .limit(limit)
    .execute();
}

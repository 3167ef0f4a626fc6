import type { Term } from "../core/bingo/term.ts";
import type { Session, Transaction } from "./store.ts";

/** A version of a channel's list. It never changes, so a round can point at it. */
export interface WordList {
  readonly terms: readonly Term[];
  /** The pack that it is an unchanged copy of. */
  readonly pack: string | null;
  readonly previousId: number | null;
}

export async function loadList({ db }: Session, id: number): Promise<WordList | undefined> {
  const row = await db.selectFrom("word_lists").selectAll().where("id", "=", id).executeTakeFirst();
  return row && { terms: JSON.parse(row.terms), pack: row.pack, previousId: row.previous_id };
}

export async function insertList(
  { db, team }: Transaction,
  channelId: number,
  list: WordList,
): Promise<number> {
  const { id } = await db
    .insertInto("word_lists")
    .values({
      team,
      channel_id: channelId,
      terms: JSON.stringify(list.terms),
      pack: list.pack,
      previous_id: list.previousId,
    })
    .returning("id")
    .executeTakeFirstOrThrow();
  return id;
}

/** Notes when a list stopped being its channel's, or with null that it is again. */
export async function retireList(
  { db }: Transaction,
  id: number,
  at: number | null,
): Promise<void> {
  await db.updateTable("word_lists").set({ retired_at: at }).where("id", "=", id).execute();
}

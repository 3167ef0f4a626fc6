import type { Session, Transaction } from "./store.ts";

export interface OwnLexicon {
  readonly name: string;
  readonly author: string;
  readonly columns: readonly (readonly string[])[];
}

export async function findLexicon(
  { db, team }: Session,
  name: string,
): Promise<OwnLexicon | undefined> {
  const query = db.selectFrom("lexicons").selectAll().where("team", "=", team);
  const row = await query.where("name", "=", name).executeTakeFirst();
  return row && { name, author: row.author, columns: JSON.parse(row.word_columns) };
}

export function listLexicons({ db, team }: Session): Promise<Omit<OwnLexicon, "columns">[]> {
  const query = db.selectFrom("lexicons").select(["name", "author"]).where("team", "=", team);
  return query.orderBy("name").execute();
}

export async function saveLexicon({ db, team }: Transaction, lexicon: OwnLexicon): Promise<void> {
  const columns = { word_columns: JSON.stringify(lexicon.columns) };
  await db
    .insertInto("lexicons")
    .values({ team, name: lexicon.name, author: lexicon.author, ...columns })
    .onConflict((conflict) => conflict.columns(["team", "name"]).doUpdateSet(columns))
    .execute();
}

export async function deleteLexicon({ db, team }: Transaction, name: string): Promise<void> {
  await db.deleteFrom("lexicons").where("team", "=", team).where("name", "=", name).execute();
}

import { z } from "zod";
import { columnsLexicon, type Lexicon, type Phrase } from "../../core/buzz/lexicons.ts";
import type { BuzzRequest } from "../../core/buzz/request.ts";
import {
  type Database,
  type Db,
  deleteFrom,
  insertIfNew,
  parseJson,
  selectFrom,
  type Tx,
  updateWhere,
  upsert,
} from "../../db/database.ts";
import { savePerson } from "../../runtime/people.ts";
import { retentionCutoff } from "../../runtime/retention.ts";

const COLUMNS = z.array(z.array(z.string()));
const REQUEST = z.object({
  lexicon: z.string(),
  count: z.number(),
  topic: z.string().optional(),
});
const PHRASES = z.array(z.object({ text: z.string(), number: z.string().optional() }));
const MEMORY = z.object({
  /** The one that the person last chose. It may have been deleted since. */
  lexicon: z.string().optional(),
  /** For each list of templates, the indexes of those that they have seen, newest first. */
  templates: z.record(z.string(), z.array(z.number())),
});
type Memory = z.infer<typeof MEMORY>;

export interface OwnLexicon {
  readonly name: string;
  readonly author: string;
  readonly columns: readonly (readonly string[])[];
}

export async function findLexicon(db: Db, name: string): Promise<Lexicon | undefined> {
  const query = selectFrom(db, "lexicons").select("word_columns");
  const row = await query.where("name", "=", name).executeTakeFirst();
  return row && columnsLexicon(parseJson(COLUMNS, row.word_columns));
}

export function listLexicons(db: Db): Promise<Omit<OwnLexicon, "columns">[]> {
  const query = selectFrom(db, "lexicons").select(["name", "author"]);
  return query.orderBy("name").execute();
}

export function saveLexicon(tx: Tx, { name, author, columns }: OwnLexicon): Promise<void> {
  return upsert(tx, "lexicons", { name, author, word_columns: JSON.stringify(columns) }, "name");
}

/** Returns whether this author had such a lexicon. */
export async function deleteLexicon(db: Db, name: string, author: string): Promise<boolean> {
  const query = deleteFrom(db, "lexicons").where("name", "=", name).where("author", "=", author);
  return (await query.executeTakeFirstOrThrow()).numDeletedRows > 0;
}

/** Phrases that were shown to one person, kept so that Send posts exactly these, once. */
export interface Preview {
  readonly id: string;
  readonly person: string;
  readonly createdAt: number;
  readonly request: Pick<BuzzRequest, "lexicon" | "count" | "topic">;
  readonly phrases: readonly Phrase[];
}

export async function insertPreview(
  db: Db,
  { id, person, createdAt, request, phrases }: Preview,
): Promise<void> {
  const json = { request: JSON.stringify(request), phrases: JSON.stringify(phrases) };
  await insertIfNew(db, "previews", { id, person, created_at: createdAt, ...json });
}

/** Finds only this person's own preview. */
export async function findPreview(
  db: Db,
  person: string,
  id: string,
): Promise<Preview | undefined> {
  const query = selectFrom(db, "previews").selectAll();
  const row = await query.where("id", "=", id).where("person", "=", person).executeTakeFirst();
  return (
    row && {
      id,
      person,
      createdAt: row.created_at,
      request: parseJson(REQUEST, row.request),
      phrases: parseJson(PHRASES, row.phrases),
    }
  );
}

/** Returns whether this call changed it, which only one of several at once can. */
export function markSent(db: Db, id: string, isSent: boolean): Promise<boolean> {
  return updateWhere(db, "previews", { id, sent: Number(!isSent) }, { sent: Number(isSent) });
}

export async function loadMemory(db: Db, person: string): Promise<Memory> {
  const query = selectFrom(db, "people").select("buzz_memory").where("person", "=", person);
  const stored = (await query.executeTakeFirst())?.buzz_memory;
  return stored ? parseJson(MEMORY, stored) : { templates: {} };
}

/** It is kept in the person's row, which forget-me deletes. */
export async function saveMemory(tx: Tx, person: string, memory: Memory): Promise<void> {
  await savePerson(tx, person, { buzz_memory: JSON.stringify(memory) });
}

export async function prunePreviews({ kysely }: Database, now: number): Promise<void> {
  await kysely
    .deleteFrom("previews")
    .where("created_at", "<", retentionCutoff("requests", now))
    .execute();
}

export async function eraseAuthor(tx: Tx, user: string): Promise<void> {
  await deleteFrom(tx, "lexicons").where("author", "=", user).execute();
  await deleteFrom(tx, "previews").where("person", "=", user).execute();
}

import type { Kysely } from "kysely";

/** A person keeps the lexicon that they last chose, and the templates that they have seen. */
export async function up<Tables>(db: Kysely<Tables>): Promise<void> {
  await db.schema.alterTable("people").addColumn("buzz_memory", "text").execute();
}

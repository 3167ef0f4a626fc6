import type { Kysely } from "kysely";

/** A win may be the closest card's, and a list notes that somebody was told that it is hopeless. */
export async function up<Tables>(db: Kysely<Tables>): Promise<void> {
  for (const [table, flag] of [
    ["wins", "closest"],
    ["word_lists", "warned"],
  ] as const) {
    await db.schema
      .alterTable(table)
      .addColumn(flag, "integer", (column) => column.notNull().defaultTo(0))
      .execute();
  }
}

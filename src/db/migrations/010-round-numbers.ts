import { type Kysely, sql } from "kysely";

/** A round knows how many came before it, what its opening last said, and where its result is. */
export async function up<Tables>(db: Kysely<Tables>): Promise<void> {
  for (const [table, column] of [
    ["channels", "rounds_opened"],
    ["rounds", "number"],
    ["rounds", "progress_at"],
  ] as const) {
    await db.schema
      .alterTable(table)
      .addColumn(column, "bigint", (one) => one.notNull().defaultTo(0))
      .execute();
  }
  for (const column of ["progress", "result_ts"])
    await db.schema.alterTable("rounds").addColumn(column, "text").execute();
  await sql`update channels set rounds_opened = 1 where id in (select channel_id from rounds)`.execute(
    db,
  );
}

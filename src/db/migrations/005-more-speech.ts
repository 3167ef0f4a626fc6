import type { Kysely } from "kysely";

/** For catching up, stand-up apps, meetings and clips. */
export async function up<Tables>(db: Kysely<Tables>): Promise<void> {
  await db.schema.alterTable("rounds").addColumn("gap_at", "bigint").execute();
  await db.schema.alterTable("rounds").addColumn("catch_up", "text").execute();
  await db.schema
    .alterTable("channels")
    .addColumn("apps", "text", (column) => column.notNull().defaultTo("[]"))
    .execute();
  await db.schema.alterTable("people").addColumn("opted_in_at", "bigint").execute();
  await db.schema.alterTable("sightings").addColumn("seconds", "bigint").execute();
  await db.schema
    .createTable("round_files")
    .addColumn("team", "text", (column) => column.notNull())
    .addColumn("round_id", "bigint", (column) =>
      column.notNull().references("rounds.id").onDelete("cascade"),
    )
    .addColumn("file", "text", (column) => column.notNull())
    .addColumn("ts", "text", (column) => column.notNull())
    .addColumn("heard", "bigint", (column) => column.notNull())
    .addPrimaryKeyConstraint("round_files_key", ["round_id", "file"])
    .execute();
  await db.schema.createIndex("round_files_by_file").on("round_files").column("file").execute();
}

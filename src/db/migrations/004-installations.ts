import type { Kysely } from "kysely";

/** One row for each workspace that has installed the app with Add to Slack. */
export async function up<Tables>(db: Kysely<Tables>): Promise<void> {
  await db.schema
    .createTable("installations")
    .addColumn("team", "text", (column) => column.primaryKey())
    .addColumn("enterprise", "text")
    .addColumn("bot_id", "text", (column) => column.notNull())
    .addColumn("bot_user_id", "text", (column) => column.notNull())
    .addColumn("workspace_url", "text", (column) => column.notNull())
    .addColumn("installed_at", "bigint", (column) => column.notNull())
    .addColumn("key_id", "text", (column) => column.notNull())
    .addColumn("tokens", "text", (column) => column.notNull())
    .addColumn("refreshing_until", "bigint", (column) => column.notNull().defaultTo(0))
    .execute();
}

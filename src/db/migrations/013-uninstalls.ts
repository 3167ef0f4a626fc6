import type { Kysely } from "kysely";

/** An uninstall may be an accident, so the workspace's data waits before it is erased. */
export async function up<Tables>(db: Kysely<Tables>): Promise<void> {
  await db.schema
    .createTable("uninstalls")
    .addColumn("team", "text", (column) => column.primaryKey())
    .addColumn("uninstalled_at", "bigint", (column) => column.notNull())
    .execute();
}

import type { Kysely } from "kysely";

/** A channel keeps who turned its `lock` on. */
export async function up<Tables>(db: Kysely<Tables>): Promise<void> {
  await db.schema.alterTable("channels").addColumn("locked_by", "text").execute();
}

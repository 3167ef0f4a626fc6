import type { Kysely } from "kysely";

/** A sighting keeps which phrase was heard, and a card whether its player has been nudged. */
export async function up<Tables>(db: Kysely<Tables>): Promise<void> {
  await db.schema
    .alterTable("sightings")
    .addColumn("phrase", "bigint", (column) => column.notNull().defaultTo(0))
    .execute();
  await db.schema
    .alterTable("cards")
    .addColumn("nudged", "bigint", (column) => column.notNull().defaultTo(0))
    .execute();
  await db.schema
    .createIndex("sightings_by_time")
    .on("sightings")
    .columns(["round_id", "said_at"])
    .execute();
}

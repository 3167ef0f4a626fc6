import { type Kysely, sql } from "kysely";

/** Gives each sighting its own source, time and position. SQLite needs a new table for a new key. */
export async function up<Tables>(db: Kysely<Tables>): Promise<void> {
  await db.schema
    .createTable("new_sightings")
    .addColumn("team", "text", (column) => column.notNull())
    .addColumn("round_id", "bigint", (column) =>
      column.notNull().references("rounds.id").onDelete("cascade"),
    )
    .addColumn("source", "text", (column) => column.notNull())
    .addColumn("term", "bigint", (column) => column.notNull())
    .addColumn("position", "bigint", (column) => column.notNull())
    .addColumn("said_at", "bigint", (column) => column.notNull())
    .addColumn("ts", "text", (column) => column.notNull())
    .addColumn("thread_ts", "text")
    .addColumn("speaker", "text")
    .addPrimaryKeyConstraint("sightings_by_source", ["round_id", "source", "term", "position"])
    .execute();
  await sql`
    insert into new_sightings (team, round_id, source, term, position, said_at, ts, thread_ts, speaker)
    select team, round_id, ts, term, 0,
      coalesce(edited_at, cast(round(cast(ts as numeric) * 1000000) as bigint)),
      ts, thread_ts, speaker
    from sightings`.execute(db);
  await db.schema.dropTable("sightings").execute();
  await db.schema.alterTable("new_sightings").renameTo("sightings").execute();
}

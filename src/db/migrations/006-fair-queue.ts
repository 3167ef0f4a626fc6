import { type Kysely, sql } from "kysely";

/** Lets jobs take turns and be paced, and keeps a claim cheap however many wait. */
export async function up<Tables>(db: Kysely<Tables>): Promise<void> {
  for (const [table, name] of [
    ["outbox", "turn_group"],
    ["outbox", "unsettled_tries"],
    ["method_limits", "spent_until"],
  ] as const) {
    await db.schema
      .alterTable(table)
      .addColumn(name, "bigint", (column) => column.notNull().defaultTo(0))
      .execute();
  }
  await db.schema.alterTable("method_limits").dropColumn("recent_sends").execute();
  await db.schema
    .alterTable("outbox")
    .addColumn("waits_for", "bigint", (column) =>
      // The check is deferred so that `copy-db` may insert the rows in any order.
      column
        .references("outbox.id")
        .onDelete("set null")
        .modifyEnd(sql`deferrable initially deferred`),
    )
    .execute();
  await db.schema
    .createIndex("outbox_waiting")
    .on("outbox")
    .column("waits_for")
    .where("waits_for", "is not", null)
    .execute();
  await db.schema
    .createIndex("outbox_ready")
    .on("outbox")
    .columns(["team", "kind", "priority", "turn_group", "due_at", "id", "leased_until"])
    .where(sql.ref("parked_for"), "is", null)
    .where(sql.ref("waits_for"), "is", null)
    .execute();
}

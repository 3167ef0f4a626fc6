import type { Kysely } from "kysely";

/** A card holds its player's predictions and claim, and a round knows the posts that show claims. */
export async function up<Tables>(db: Kysely<Tables>): Promise<void> {
  await db.schema.alterTable("cards").addColumn("live", "text").execute();
  await db.schema.alterTable("rounds").addColumn("claim_posts", "text").execute();
}

import { type Kysely, sql } from "kysely";

/** The first version that stores when an opt-out ended. */
const KNOWS_OPT_INS = 5;

/** For cards that freeze, channels that vanish, and reading only what was missed. */
export async function up<Tables>(
  db: Kysely<Tables>,
  _engine: string,
  { from, now }: { from: number; now: number },
): Promise<void> {
  const times = [
    ["channels", "lost_at"],
    ["cards", "frozen_at"],
    ["rounds", "gap_from"],
    ["rounds", "held_until"],
    ["channels", "gap_from"],
    ["channels", "gap_at"],
  ] as const;
  for (const [table, column] of times)
    await db.schema.alterTable(table).addColumn(column, "bigint").execute();
  for (const [flag, value] of Object.entries({ has_bot: 1, is_public: 0 })) {
    await db.schema
      .alterTable("channels")
      .addColumn(flag, "bigint", (column) => column.notNull().defaultTo(value))
      .execute();
  }
  await db.schema
    .createTable("listening")
    .addColumn("team", "text", (column) => column.primaryKey())
    .addColumn("until", "bigint", (column) => column.notNull())
    .execute();

  // Nothing says whether the bot is still in an idle channel, and a private one would look deleted.
  await sql`update channels set has_bot = 0 where schedule is null
    and id not in (select channel_id from rounds where ended_at is null)`.execute(db);

  // The bot was listening at least until the last message that it stored.
  await sql`insert into listening (team, until)
    select '', cast(substr(ts, 1, 10) as bigint) * 1000 from messages order by ts desc limit 1`.execute(
    db,
  );
  // A catch-up that was under way starts again, and a win may be waiting for it.
  await sql`update rounds set gap_from = opened_at, held_until = gap_at, catch_up = null
    where gap_at is not null and ended_at is null`.execute(db);

  // The first release left only a row behind when an opt-out ended, and opening Home made one too.
  // A later release has already read such a person's words, so there only a certain case is marked.
  const couldHaveOptedIn = from < KNOWS_OPT_INS ? sql`1 = 1` : sql`opened_home = 0`;
  await sql`update people set opted_in_at = ${now}
    where ignored = 0 and opted_in_at is null and ${couldHaveOptedIn}`.execute(db);
}

import { setTimeout } from "node:timers/promises";
import { sql } from "kysely";
import { SECOND } from "../../core/time.ts";
import type { Connection } from "../../db/connection.ts";
import { describeError } from "../../slack/log.ts";

/** Even an idle bot's worker reads the outbox several times in this time. */
const WATCH_MS = 2 * SECOND;

/** How SQLite and PostgreSQL say that another connection holds a lock. */
const LOCKED = ["SQLITE_BUSY", "55P03"];

/** Whether a bot, or another program such as a backup, is using this database. */
export async function isInUse(connection: Connection): Promise<boolean> {
  try {
    if (connection.engine === "postgres") return await isOutboxWanted(connection);
    // SQLite leaves WAL mode only if no other connection has the file open.
    await sql`pragma journal_mode = delete`.execute(connection.kysely);
    return false;
  } catch (error) {
    if (LOCKED.includes(describeError(error).code ?? "")) return true;
    throw error;
  }
}

/** Open connections prove nothing, because a pooler keeps those of a stopped bot. */
function isOutboxWanted({ kysely }: Connection): Promise<boolean> {
  return kysely.transaction().execute(async (tx) => {
    await sql`set local lock_timeout = '3s'; lock table outbox`.execute(tx);
    const waiting = sql`
      select pid from pg_locks join pg_database on oid = database
      where datname = current_database() and relation = 'outbox'::regclass and not granted`;
    // It looks often, so that a running bot is held up for only a moment.
    for (const end = performance.now() + WATCH_MS; performance.now() < end; ) {
      await setTimeout(50);
      if ((await waiting.execute(tx)).rows.length > 0) return true;
    }
    return false;
  });
}

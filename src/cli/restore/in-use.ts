import { sql } from "kysely";
import type { Connection } from "../../db/connection.ts";
import { describeError } from "../../slack/log.ts";

/** Even an idle bot looks for jobs several times a second. */
const WATCH_SECONDS = 2;

/** Whether a bot is running on this database. */
export function isInUse(connection: Connection): Promise<boolean> {
  return connection.engine === "sqlite" ? isFileOpen(connection) : isQueried(connection);
}

/** Only its last user may end a file's log. */
async function isFileOpen({ kysely }: Connection): Promise<boolean> {
  try {
    await sql`pragma journal_mode = delete`.execute(kysely);
    return false;
  } catch (error) {
    if (describeError(error).code === "SQLITE_BUSY") return true;
    throw error;
  }
}

/** An open connection proves nothing, because a pooler keeps those of a stopped bot. */
function isQueried({ kysely }: Connection): Promise<boolean> {
  return kysely.transaction().execute(async (tx) => {
    await sql`select pg_sleep(${WATCH_SECONDS})`.execute(tx);
    const { rows } = await sql`
      select pid from pg_stat_activity
      where datname = current_database() and application_name = current_setting('application_name')
        and pid <> pg_backend_pid() and query_start > transaction_timestamp()`.execute(tx);
    return rows.length > 0;
  });
}

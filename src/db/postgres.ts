import { Socket } from "node:net";
import { Kysely, PostgresDialect } from "kysely";
import pg from "pg";
import type { Schema } from "./schema.ts";

const LONGEST_WAIT_MS = 10_000;

/**
 * No wait lasts this long on a living connection. pg's own `query_timeout` fails the query but
 * returns the connection to the pool, where it would fail every later one too.
 */
function socketWithTimeout(): Socket {
  const socket = new Socket();
  return socket.setTimeout(LONGEST_WAIT_MS + 2_000, () =>
    socket.destroy(new Error("PostgreSQL has stopped answering")),
  );
}

export function openPostgres(url: string): Kysely<Schema> {
  // pg returns bigint as text. Ours are ids, counts and times, which all fit a number.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    application_name: "buzzbingo",
    stream: socketWithTimeout,
    connectionTimeoutMillis: 5_000,
    idleTimeoutMillis: LONGEST_WAIT_MS,
    statement_timeout: LONGEST_WAIT_MS,
    // A replica that freezes must not keep a channel locked.
    idle_in_transaction_session_timeout: LONGEST_WAIT_MS,
  });
  // A lost connection also fails the query that uses it. Without a listener, it would end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  return new Kysely({ dialect: new PostgresDialect({ pool }) });
}

import { Kysely, PostgresDialect } from "kysely";
import pg from "pg";
import type { Schema } from "./schema.ts";

export function openPostgres(url: string): Kysely<Schema> {
  // pg returns bigint as text. Ours are ids, counts and times, which all fit a number.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    application_name: "buzzbingo",
    keepAlive: true,
    connectionTimeoutMillis: 5_000,
    // The server gives up first. The client's limit is for a server that has gone silent.
    statement_timeout: 15_000,
    query_timeout: 20_000,
    // A replica that freezes must not keep a channel locked.
    idle_in_transaction_session_timeout: 15_000,
  });
  // A lost connection also fails the query that uses it. Unheard, it would end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  return new Kysely({ dialect: new PostgresDialect({ pool }) });
}

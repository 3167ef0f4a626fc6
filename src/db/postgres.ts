import { Socket } from "node:net";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  Kysely,
  PostgresDialect,
  PostgresDriver,
  type TransactionSettings,
} from "kysely";
import pg from "pg";
import type { Schema } from "./schema.ts";

const MAX_WAIT_MS = 10_000;

const TIMEOUTS = {
  statement_timeout: MAX_WAIT_MS,
  // A replica that freezes must not keep a channel locked.
  idle_in_transaction_session_timeout: MAX_WAIT_MS,
};

const SET_TIMEOUTS = Object.entries(TIMEOUTS)
  .map(([name, ms]) => `set local ${name} = ${ms}`)
  .join("; ");

/**
 * No wait lasts this long on a living connection. pg's own `query_timeout` fails the query but
 * returns the connection to the pool, where it would fail every later one too.
 */
function socketWithTimeout(): Socket {
  const socket = new Socket();
  return socket.setTimeout(MAX_WAIT_MS + 2_000, () =>
    socket.destroy(new Error("PostgreSQL has stopped answering")),
  );
}

function createPool(url: string, startUpParameters: pg.PoolConfig): pg.Pool {
  // pg returns bigint as text. Ours are ids, counts and times, which all fit a number.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    application_name: "buzzbingo",
    stream: socketWithTimeout,
    connectionTimeoutMillis: 5_000,
    idleTimeoutMillis: MAX_WAIT_MS,
    ...startUpParameters,
  });
  // A lost connection also fails the query that uses it. Without a listener, it would end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  return pool;
}

/** PgBouncer refuses the time-outs as start-up parameters, so we connect to it without them. */
async function openPool(url: string): Promise<pg.Pool> {
  const pool = createPool(url, TIMEOUTS);
  try {
    (await pool.connect()).release();
    return pool;
  } catch (error) {
    if (!/unsupported startup parameter/.test(String(error))) throw error;
    return createPool(url, {});
  }
}

/** Behind a pooler a setting lasts for one transaction, so each one sets the time-outs itself. */
class TimeoutDriver extends PostgresDriver {
  override async beginTransaction(
    connection: DatabaseConnection,
    { isolationLevel }: TransactionSettings,
  ): Promise<void> {
    const begin = isolationLevel ? `begin isolation level ${isolationLevel}` : "begin";
    await connection.executeQuery(CompiledQuery.raw(`${begin}; ${SET_TIMEOUTS}`));
  }
}

export function openPostgres(url: string): Kysely<Schema> {
  const config = { pool: (): Promise<pg.Pool> => openPool(url) };
  class Dialect extends PostgresDialect {
    override createDriver(): Driver {
      return new TimeoutDriver(config);
    }
  }
  return new Kysely({ dialect: new Dialect(config) });
}

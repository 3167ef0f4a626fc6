import { chmodSync, mkdirSync, realpathSync } from "node:fs";
import { dirname } from "node:path";
import { setImmediate, setTimeout } from "node:timers/promises";
import Database from "better-sqlite3";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  Kysely,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
} from "kysely";
import { LRUCache } from "lru-cache";
import type { Schema } from "./schema.ts";

/** How long a statement waits for another process's lock. */
const LOCK_TIMEOUT_MS = 2_000;
/** SQLite's own waiting blocks the process, socket and all, so it waits only this long at a time. */
const BLOCKING_MS = 5;

async function whenUnlocked<T>(statement: () => Promise<T>): Promise<T> {
  const giveUpAt = performance.now() + LOCK_TIMEOUT_MS;
  for (;;) {
    try {
      return await statement();
    } catch (error) {
      const isLocked =
        error instanceof Database.SqliteError && error.code.startsWith("SQLITE_BUSY");
      if (!isLocked || performance.now() > giveUpAt) throw error;
      await setTimeout(2 * BLOCKING_MS);
    }
  }
}

/** SQLite answers at once, so without a pause a queue of queries would keep the socket from being read. */
const YIELD_AFTER_MS = 10;

class NonBlockingDriver extends SqliteDriver {
  /** When the first query began, counting from the last time that the event loop ran. */
  #busySince: number | undefined;

  async #yieldIfBusy(): Promise<void> {
    if (this.#busySince !== undefined && performance.now() - this.#busySince > YIELD_AFTER_MS)
      await setImmediate();
    if (this.#busySince !== undefined) return;
    this.#busySince = performance.now();
    void setImmediate().then(() => {
      this.#busySince = undefined;
    });
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    const connection = await super.acquireConnection();
    return {
      executeQuery: async (query) => {
        await this.#yieldIfBusy();
        return whenUnlocked(() => connection.executeQuery(query));
      },
      streamQuery: (query) => connection.streamQuery(query),
    };
  }

  // A deferred transaction that reads and then writes fails if another process wrote in between.
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }
}

export function openSqlite(path: string, keepsMode: boolean): Kysely<Schema> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const database = new Database(path, { timeout: LOCK_TIMEOUT_MS });
  if (!keepsMode) makePrivate(path);
  try {
    // An acknowledged message must outlive a power cut, so every commit reaches the disk.
    database.pragma("synchronous = full");
    database.pragma("foreign_keys = on");
    // What a person asks us to forget must not linger in free pages.
    database.pragma("secure_delete = on");
    database.pragma(`busy_timeout = ${BLOCKING_MS}`);
  } catch (error) {
    database.close();
    throw error;
  }

  const config = { database: reusingStatements(database) };
  class Dialect extends SqliteDialect {
    override createDriver(): Driver {
      return new NonBlockingDriver(config);
    }
  }
  return new Kysely({ dialect: new Dialect(config) });
}

/** SQLite gives a new log the mode of its database, so only a log that exists needs changing. */
function makePrivate(path: string): void {
  for (const ending of ["", "-wal", "-shm"]) {
    try {
      chmodSync(realpathSync(path) + ending, 0o600);
    } catch {
      // The file is not there, or it belongs to another user, who has chosen to share it with us.
    }
  }
}

/** Kysely prepares every query anew, which is slow. */
function reusingStatements(database: Database.Database): SqliteDatabase {
  const statements = new LRUCache<string, Database.Statement>({
    max: 200,
    memoMethod: (sql) => database.prepare(sql),
  });
  return {
    prepare: (sql) => statements.memo(sql),
    close: () => database.close(),
    get inTransaction() {
      return database.inTransaction;
    },
  };
}

import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import Database from "better-sqlite3";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  Kysely,
  SqliteDialect,
  SqliteDriver,
} from "kysely";
import type { Schema } from "./schema.ts";

/** Waiting for another process's lock blocks this one, so it must end well before a ping is due. */
const BUSY_TIMEOUT_MS = 2_000;

class TurnTakingDriver extends SqliteDriver {
  // A deferred transaction that reads and then writes fails if another process wrote in between.
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }

  // After a full disk SQLite has rolled back by itself, and a second try would hide the cause.
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    await super.rollbackTransaction(connection).catch((error: Error) => {
      if (!error.message.includes("no transaction is active")) throw error;
    });
  }
}

export function openSqlite(path: string): Kysely<Schema> {
  mkdirSync(dirname(path), { recursive: true });
  const database = new Database(path, { timeout: BUSY_TIMEOUT_MS });
  try {
    // An acknowledged message must outlive a power cut, so every commit reaches the disk.
    database.pragma("synchronous = full");
    database.pragma("foreign_keys = on");
    // What a person asks us to forget must not linger in free pages.
    database.pragma("secure_delete = on");
  } catch (error) {
    database.close();
    throw error;
  }

  class Dialect extends SqliteDialect {
    override createDriver(): Driver {
      return new TurnTakingDriver({ database });
    }
  }
  return new Kysely({ dialect: new Dialect({ database }) });
}

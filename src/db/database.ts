import { type DeleteQueryBuilder, type DeleteResult, type SelectQueryBuilder, sql } from "kysely";
import type { z } from "zod";
import type { Connection } from "./connection.ts";
import { ROOT_TABLES, type Schema } from "./schema.ts";

/** What every query is given: a connection or a transaction, and the workspace to keep to. */
export interface Db extends Connection {
  readonly database: Database;
  readonly team: string;
}

export interface Tx extends Db {
  readonly now: number;
  /** The names of the jobs that it has queued, so that the commit can wake the worker. */
  readonly queued: Set<string>;
}

// These are SQLite's and PostgreSQL's error codes.
const DEADLOCK = "40P01";
const DISK_FULL = ["SQLITE_FULL", "SQLITE_IOERR_WRITE", "53100"];

/** The open database, shared by every workspace. */
export class Database implements Connection {
  readonly kysely: Connection["kysely"];
  readonly engine: Connection["engine"];
  onQueued: (team: string) => void = () => {};
  /** When a transaction last found the disk full. Such a disk may still take a small write. */
  wasFullAt = Number.NEGATIVE_INFINITY;
  /** A reader, such as a backup, keeps the log from being emptied. The last process may have met one. */
  needsScrub = true;
  readonly #clock: () => number;

  constructor({ kysely, engine }: Connection, clock: () => number) {
    this.kysely = kysely;
    this.engine = engine;
    this.#clock = clock;
  }

  /** For queries outside a transaction. */
  forTeam(team: string): Db {
    return { kysely: this.kysely, engine: this.engine, database: this, team };
  }

  /** `work` must use only `tx`, and never the network: SQLite has one connection. */
  async transaction<T>(team: string, work: (tx: Tx) => Promise<T>, triesLeft = 3): Promise<T> {
    try {
      const queued = new Set<string>();
      const result = await this.kysely
        .transaction()
        .execute((kysely) => work({ ...this.forTeam(team), kysely, now: this.#clock(), queued }));
      if (queued.size > 0) this.onQueued(team);
      return result;
    } catch (error) {
      const code = error instanceof Error && "code" in error ? String(error.code) : "";
      if (DISK_FULL.includes(code)) this.wasFullAt = this.#clock();
      // Two channels can queue the same people's Home tabs in opposite orders.
      if (code === DEADLOCK && triesLeft > 1) return this.transaction(team, work, triesLeft - 1);
      throw error;
    }
  }

  /** Empties SQLite's write-ahead log, where deleted rows would otherwise stay readable. */
  async scrub(): Promise<void> {
    if (this.engine !== "sqlite") return;
    this.needsScrub = true;
    const checkpoint = sql<{ busy: number }>`pragma wal_checkpoint(truncate)`;
    this.needsScrub = (await checkpoint.execute(this.kysely)).rows[0]?.busy !== 0;
  }
}

const erased = new WeakSet<Db>();

/** Work that began before an uninstall holds such a `Db`, and must not store anything again. */
export function isErased(db: Db): boolean {
  return erased.has(db);
}

export function transaction<T>(db: Db, work: (tx: Tx) => Promise<T>): Promise<T> {
  return db.database.transaction(db.team, (tx) => {
    if (isErased(db)) throw new Error("the workspace was erased while this work waited");
    return work(tx);
  });
}

type Table = keyof Schema;

// These two keep a query to its workspace. The casts are needed because Kysely cannot see that
// every table has a `team`.
export function selectFrom<T extends Table>(
  db: Db,
  table: T,
): SelectQueryBuilder<Schema, T, object> {
  return db.kysely.selectFrom(table as "people").where("team", "=", db.team) as never;
}

export function deleteFrom<T extends Table>(
  db: Db,
  table: T,
): DeleteQueryBuilder<Schema, T, DeleteResult> {
  return db.kysely.deleteFrom(table as "people").where("team", "=", db.team) as never;
}

export async function eraseWorkspace(db: Db): Promise<void> {
  await transaction(db, async (tx) => {
    for (const table of ROOT_TABLES) await deleteFrom(tx, table).execute();
  });
  erased.add(db);
  await db.database.scrub();
}

/** Makes a getter for a cache that lives as long as its database is open. */
export function perDatabase<T extends object>(create: () => T): (database: Database) => T {
  const values = new WeakMap<Database, T>();
  return (database) => {
    const value = values.get(database) ?? create();
    values.set(database, value);
    return value;
  };
}

/** Reads a JSON column. A field that a later release adds needs a default in the schema. */
export function parseJson<T>(schema: z.ZodType<T>, stored: string): T {
  return schema.parse(JSON.parse(stored));
}

/** Both databases limit the parameters of a statement, so bulk work goes in slices. */
export function* slices<T>(items: readonly T[], size = 500): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

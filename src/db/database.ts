import {
  type DeleteQueryBuilder,
  type DeleteResult,
  type Insertable,
  type SelectQueryBuilder,
  sql,
} from "kysely";
import type { z } from "zod";
import type { Connection } from "./connection.ts";
import { type Columns, ROOT_TABLES, type Schema } from "./schema.ts";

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
export const DAMAGED = /^(SQLITE_CORRUPT|XX00[12])/;

/** The open database, shared by every workspace. */
export class Database implements Connection {
  readonly kysely: Connection["kysely"];
  readonly engine: Connection["engine"];
  onQueued: (team: string) => void = () => {};
  /** When a transaction last found the disk full. Such a disk may still take a small write. */
  wasFullAt = Number.NEGATIVE_INFINITY;
  /** Set by a query or a check that meets a damaged page. Only the next check clears it. */
  isDamaged = false;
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
      // Two channels can queue the same people's Home tabs in opposite orders.
      if (codeOf(error) === DEADLOCK && triesLeft > 1)
        return this.transaction(team, work, triesLeft - 1);
      this.rethrow(error);
    }
  }

  /** Notes what an error says about the database's health, and throws it again. */
  rethrow(error: unknown): never {
    if (DISK_FULL.includes(codeOf(error))) this.wasFullAt = this.#clock();
    this.isDamaged ||= DAMAGED.test(codeOf(error));
    throw error;
  }

  /** Empties SQLite's write-ahead log, where deleted rows would stay readable. False if it is in use. */
  async scrub(): Promise<boolean> {
    if (this.engine !== "sqlite") return true;
    this.needsScrub = true;
    const checkpoint = sql<{ busy: number }>`pragma wal_checkpoint(truncate)`;
    this.needsScrub = (await checkpoint.execute(this.kysely)).rows[0]?.busy !== 0;
    return !this.needsScrub;
  }
}

function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

/** Reads every page of a SQLite file, and rejects if one is damaged. PostgreSQL has no such check. */
export async function checkPages({ kysely, engine }: Connection): Promise<void> {
  if (engine !== "sqlite") return;
  const { rows } = await sql<{ quick_check: string }>`pragma quick_check(1)`.execute(kysely);
  if (rows[0]?.quick_check !== "ok")
    throw Object.assign(new Error("its check of pages failed"), { code: "SQLITE_CORRUPT" });
}

export function transaction<T>(db: Db, work: (tx: Tx) => Promise<T>): Promise<T> {
  return db.database.transaction(db.team, work);
}

type Table = keyof Schema;

// These keep a query to its workspace. The casts are needed because Kysely cannot see that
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

/** A row that is about to be stored, without its workspace. */
type NewRow<T extends Table> = Omit<Insertable<Schema[T]>, "team">;

/** Returns false, and changes nothing, if a row has that key already. */
export async function insertIfNew<T extends Table>(
  db: Db,
  table: T,
  row: NewRow<T>,
): Promise<boolean> {
  const { numInsertedOrUpdatedRows } = await db.kysely
    .insertInto(table)
    .values({ ...row, team: db.team } as never)
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  return Boolean(numInsertedOrUpdatedRows);
}

/** Adds a row, or changes the one with its key. `key` names that key's columns after `team`. */
export async function upsert<T extends Table>(
  db: Db,
  table: T,
  row: NewRow<T>,
  ...key: (keyof NewRow<T>)[]
): Promise<void> {
  await db.kysely
    .insertInto(table)
    .values({ ...row, team: db.team } as never)
    .onConflict((conflict) => conflict.columns(["team", ...key] as never).doUpdateSet(row as never))
    .execute();
}

/** Changes the rows that have all the values of `match`. Returns whether there were any. */
export async function updateWhere<T extends Table>(
  db: Db,
  table: T,
  match: Columns<T>,
  to: Columns<T>,
): Promise<boolean> {
  let query = db.kysely.updateTable(table as "people").set(to as Columns<"people">);
  for (const [column, value] of Object.entries({ ...match, team: db.team }))
    query = query.where(sql.ref(column), "=", value);
  return (await query.executeTakeFirstOrThrow()).numUpdatedRows > 0;
}

/** For a query over all workspaces. Nothing runs for these until the app is back. */
export const UNINSTALLED = sql<string>`(select team from uninstalls)`;

/** Every workspace for which something is stored. */
export async function loadTeams({ kysely }: Connection): Promise<string[]> {
  const teams = new Set<string>();
  for (const table of ROOT_TABLES) {
    const rows = await kysely.selectFrom(table).select("team").distinct().execute();
    for (const { team } of rows) if (team) teams.add(team);
  }
  return [...teams];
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

/** Reads a JSON column. A change of its shape needs a migration that rewrites the rows. */
export function parseJson<T>(schema: z.ZodType<T>, stored: string): T {
  return schema.parse(JSON.parse(stored));
}

/** Both databases limit the parameters of a statement, so bulk work goes in slices. */
export function* slices<T>(items: readonly T[], size = 500): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

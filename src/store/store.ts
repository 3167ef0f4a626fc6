import { sql } from "kysely";
import type { Clock } from "../core/time.ts";
import type { Connection } from "./connection.ts";

/** What every query is given: a connection or a transaction, and the workspace to keep to. */
export interface Session extends Connection {
  readonly team: string;
}

export interface Transaction extends Session {
  /** Set by whatever adds to the outbox, so that the sender is woken after the commit. */
  hasQueued: boolean;
}

// SQLite's error codes, and PostgreSQL's.
const DEADLOCK = "40P01";
const NO_ROOM = ["SQLITE_FULL", "SQLITE_IOERR_WRITE", "53100"];

/** One workspace's share of the database. As a session, it reads outside any transaction. */
export class Store implements Session {
  readonly db: Connection["db"];
  readonly engine: Connection["engine"];
  readonly team: string;
  onQueued: () => void = () => {};
  /** When a transaction last found no room. A nearly full disk still takes the probe's small write. */
  wasFullAt = Number.NEGATIVE_INFINITY;
  readonly #clock: Clock;

  constructor({ db, engine }: Connection, team: string, clock: Clock) {
    this.db = db;
    this.engine = engine;
    this.team = team;
    this.#clock = clock;
  }

  /** `work` must use only `tx`, and never the network: SQLite has one connection. */
  async transaction<T>(work: (tx: Transaction) => Promise<T>, triesLeft = 3): Promise<T> {
    try {
      const { tx, result } = await this.db.transaction().execute(async (db) => {
        const tx: Transaction = { db, engine: this.engine, team: this.team, hasQueued: false };
        return { tx, result: await work(tx) };
      });
      if (tx.hasQueued) this.onQueued();
      return result;
    } catch (error) {
      const code = error instanceof Error && "code" in error ? String(error.code) : "";
      if (NO_ROOM.includes(code)) this.wasFullAt = this.#clock();
      // Two channels can queue the same people's Home tabs in opposite orders.
      if (code === DEADLOCK && triesLeft > 1) return this.transaction(work, triesLeft - 1);
      throw error;
    }
  }

  /** Writes, because a database on a full disk or in read-only mode still answers reads. */
  async probe(now: number): Promise<void> {
    await this.db
      .insertInto("probes")
      .values({ team: this.team, written_at: now })
      .onConflict((conflict) => conflict.column("team").doUpdateSet({ written_at: now }))
      .execute();
  }

  /** Empties SQLite's write-ahead log, where deleted rows would otherwise stay readable. */
  async scrub(): Promise<void> {
    if (this.engine === "sqlite") await sql`pragma wal_checkpoint(truncate)`.execute(this.db);
  }
}

/** Both databases cap the parameters of a statement, so bulk work goes in slices. */
export function* slices<T>(items: readonly T[], size = 500): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

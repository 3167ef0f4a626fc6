import { type Kysely, sql } from "kysely";
import type { Schema } from "./schema.ts";

export type Engine = "sqlite" | "postgres";

export type DatabaseAddress =
  | { readonly engine: "sqlite"; readonly path: string }
  | { readonly engine: "postgres"; readonly url: string };

export interface Connection {
  readonly kysely: Kysely<Schema>;
  readonly engine: Engine;
}

/** Reads `sqlite:<path>` or `postgres://…`. Undefined for anything else. */
export function parseAddress(url: string): DatabaseAddress | undefined {
  if (/^postgres(ql)?:\/\//.test(url)) return { engine: "postgres", url };
  if (!/^sqlite:(?!\/*$)/.test(url)) return undefined;
  return { engine: "sqlite", path: url.replace(/^sqlite:(\/\/)?/, "") };
}

/** Loads only the driver that is needed. Without `keepsMode`, a SQLite file is made private. */
export async function connect(
  address: DatabaseAddress,
  { keepsMode = false } = {},
): Promise<Connection> {
  const kysely =
    address.engine === "sqlite"
      ? (await import("./sqlite.ts")).openSqlite(address.path, keepsMode)
      : (await import("./postgres.ts")).openPostgres(address.url);
  return { kysely, engine: address.engine };
}

/** Waits for other transactions that hold this name. SQLite runs only one at a time anyway. */
export async function lockName({ kysely, engine }: Connection, name: string): Promise<void> {
  if (engine !== "postgres") return;
  await sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`.execute(kysely);
}

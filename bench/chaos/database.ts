import { randomUUID } from "node:crypto";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import pg from "pg";

/** An empty database for one run, read with plain SQL and not through the bot's store. */
export interface Database {
  readonly url: string;
  query<Row>(sql: string): Promise<Row[]>;
  /** Ends the bot's connections from the server's side, where there is a server. */
  cutConnections?(): Promise<void>;
  close(): Promise<void>;
}

export function sqliteDatabase(folder: string): Database {
  const path = join(folder, "chaos.db");
  return {
    url: `sqlite:${path}`,
    // Opened for each query, so that after a kill it is the bot that recovers the file.
    async query<Row>(sql: string): Promise<Row[]> {
      const database = new Sqlite(path, { fileMustExist: true });
      try {
        const statement = database.prepare<[], Row>(sql);
        if (statement.reader) return statement.all();
        statement.run();
        return [];
      } finally {
        database.close();
      }
    },
    close: async () => {},
  };
}

export async function postgresDatabase(serverUrl: string): Promise<Database> {
  const schema = `chaos_${randomUUID().replaceAll("-", "")}`;
  const client = new pg.Client(serverUrl);
  await client.connect();
  await client.query(`create schema ${schema}; set search_path = ${schema}`);
  const url = new URL(serverUrl);
  url.searchParams.set("options", `-c search_path=${schema}`);
  url.searchParams.set("application_name", schema);
  return {
    url: url.href,
    query: async (sql) => (await client.query(sql)).rows,
    async cutConnections(): Promise<void> {
      await client.query(
        "select pg_terminate_backend(pid) from pg_stat_activity where application_name = $1",
        [schema],
      );
    },
    async close(): Promise<void> {
      await client.query(`drop schema ${schema} cascade`).finally(() => client.end());
    },
  };
}

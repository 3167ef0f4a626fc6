import { randomUUID } from "node:crypto";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Database from "better-sqlite3";
import { Kysely, PostgresDialect, SqliteDialect, sql } from "kysely";
import pg from "pg";
import { onTestFinished } from "vitest";

/** A PostgreSQL server on which tests may make schemas. Without it they run on SQLite alone. */
export const POSTGRES_URL = process.env.TEST_POSTGRES_URL;

if (process.env.REQUIRE_POSTGRES && !POSTGRES_URL) {
  throw new Error("REQUIRE_POSTGRES is set, so TEST_POSTGRES_URL must be too");
}

export const ENGINES = POSTGRES_URL ? ["sqlite", "postgres"] : ["sqlite"];

/** On a disk, a test spends a third of its time waiting for SQLite's commits. */
const IN_MEMORY = existsSync("/dev/shm") ? "/dev/shm" : tmpdir();

export function scratchFolder(parent = tmpdir()) {
  const folder = mkdtempSync(join(parent, "buzzbingo-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The engine of the tests that do not choose one. */
export const ENGINE = process.env.TEST_ENGINE ?? "sqlite";

/** The `DATABASE_URL` of an empty database that lasts until the test ends. */
export async function emptyDatabase(engine = ENGINE) {
  if (engine === "sqlite") return `sqlite:${join(scratchFolder(IN_MEMORY), "test.db")}`;
  if (!POSTGRES_URL) throw new Error("this test needs TEST_POSTGRES_URL");
  const schema = `test_${randomUUID().replaceAll("-", "")}`;
  await runSql(POSTGRES_URL, `create schema ${schema}`);
  onTestFinished(() => runSql(POSTGRES_URL, `drop schema ${schema} cascade`));
  const url = new URL(POSTGRES_URL);
  // No test crashes the server, so a commit need not wait for the disk.
  url.searchParams.set("options", `-c search_path=${schema} -c synchronous_commit=off`);
  return url.href;
}

/** Runs SQL statements on a connection of its own, as an operator would. */
export async function runSql(databaseUrl, statements) {
  if (databaseUrl.startsWith("sqlite:")) {
    const database = new Database(databaseUrl.slice("sqlite:".length));
    try {
      database.exec(statements);
    } finally {
      database.close();
    }
  } else {
    const client = new pg.Client(databaseUrl);
    await client.connect();
    await client.query(statements).finally(() => client.end());
  }
}

/** The rows of every table that has any, by the table's name. */
export async function readTables(databaseUrl) {
  const db = new Kysely({
    dialect: databaseUrl.startsWith("sqlite:")
      ? new SqliteDialect({ database: new Database(databaseUrl.slice("sqlite:".length)) })
      : new PostgresDialect({ pool: new pg.Pool({ connectionString: databaseUrl }) }),
  });
  const names = databaseUrl.startsWith("sqlite:")
    ? sql`select name from sqlite_master where type = 'table' and name not like 'sqlite%'`
    : sql`select tablename as name from pg_tables where schemaname = current_schema()`;
  try {
    const tables = {};
    for (const { name } of (await names.execute(db)).rows) {
      const rows = await db.selectFrom(name).selectAll().execute();
      if (rows.length > 0 && name !== "migrations") tables[name] = rows;
    }
    return tables;
  } finally {
    await db.destroy();
  }
}

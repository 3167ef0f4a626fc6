import { randomUUID } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import Database from "better-sqlite3";
import { Kysely, PostgresDialect, SqliteDialect, sql } from "kysely";
import pg from "pg";
import { onTestFinished } from "vitest";
import { connect, parseAddress } from "../../src/db/connection.ts";
import { migrate } from "../../src/db/migrations/migrate.ts";

const DUPLICATE_DATABASE = "42P04";

/**
 * Each test has a schema, but the bot's named locks hold for a whole database. In a shared one, a
 * test that freezes a transaction would stall the tests of the other workers.
 */
async function databaseOfWorker(serverUrl) {
  const name = `buzzbingo_test_${process.env.VITEST_POOL_ID}`;
  await runSql(serverUrl, `create database ${name}`).catch((error) => {
    if (error.code !== DUPLICATE_DATABASE) throw error;
  });
  return Object.assign(new URL(serverUrl), { pathname: name }).href;
}

/** A PostgreSQL database in which tests may make schemas. Without it they run on SQLite alone. */
export const POSTGRES_URL =
  process.env.TEST_POSTGRES_URL && (await databaseOfWorker(process.env.TEST_POSTGRES_URL));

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

let migratedFile;

/** Like `emptyDatabase`, with the tables. Migrating takes longer than most tests, so SQLite's file is copied. */
export async function migratedDatabase(engine = ENGINE) {
  const url = await emptyDatabase(engine);
  const address = parseAddress(url);
  if (address.path && migratedFile) {
    writeFileSync(address.path, migratedFile, { mode: 0o600 });
    return url;
  }
  const connection = await connect(address);
  await migrate(connection).finally(() => connection.kysely.destroy());
  if (address.path) migratedFile = readFileSync(address.path);
  return url;
}

/** SQLite's own waiting would block this process, and with it the bot that holds the lock. */
function isLocked(database) {
  try {
    database.exec("begin immediate; commit");
    return false;
  } catch (error) {
    if (error.code === "SQLITE_BUSY") return true;
    throw error;
  }
}

/** Runs SQL statements on a connection of its own, as an operator would. */
export async function runSql(databaseUrl, statements) {
  if (databaseUrl.startsWith("sqlite:")) {
    const database = new Database(databaseUrl.slice("sqlite:".length), { timeout: 0 });
    try {
      while (isLocked(database)) await setTimeout(1);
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

/**
 * For comparing two moments of a running bot. It notes now and then that it is listening, and a job
 * that had nothing to send gives its budget back just after it has left the outbox.
 */
export async function readSteadyTables(databaseUrl) {
  const { listening: _, ...tables } = await readTables(databaseUrl);
  for (const limit of tables.method_limits ?? []) delete limit.spent_until;
  return tables;
}

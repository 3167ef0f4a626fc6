import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import {
  checkVersion,
  LATEST_VERSION,
  migrate,
  NewerDatabaseError,
} from "../../src/db/migrations/migrate.ts";
import { ENGINES, emptyDatabase } from "../support/database.ts";
import { connectTo } from "../support/stores.ts";

async function tablesOf({ kysely, engine }) {
  const query =
    engine === "sqlite"
      ? sql`select name from sqlite_master where type = 'table' order by 1`
      : sql`select tablename as name from pg_tables where schemaname = current_schema() order by 1`;
  return (await query.execute(kysely)).rows.map(({ name }) => name);
}

async function makeNewer(url) {
  const { kysely } = await connectTo(url);
  await sql`create table migrations (version integer primary key)`.execute(kysely);
  await sql`insert into migrations values (${LATEST_VERSION + 1})`.execute(kysely);
  await kysely.destroy();
}

describe.each(ENGINES)("on %s", (engine) => {
  test("replicas that start together migrate once", async () => {
    const url = await emptyDatabase(engine);
    const connections = await Promise.all([1, 2, 3, 4].map(() => connectTo(url)));
    await Promise.all(connections.map(migrate));
    await migrate(connections[0]);
    const { rows } = await sql`select version from migrations`.execute(connections[0].kysely);
    expect(rows).toHaveLength(LATEST_VERSION);
    expect(await checkVersion(connections[3])).toBe(LATEST_VERSION);
  });

  test("a migration that fails half-way leaves nothing, and can be run again", async () => {
    const connection = await connectTo(await emptyDatabase(engine));
    await sql`create table outbox (id integer)`.execute(connection.kysely);
    await expect(migrate(connection)).rejects.toThrow(/already exists/);
    expect(await tablesOf(connection)).toEqual(["outbox"]);
    await sql`drop table outbox`.execute(connection.kysely);
    await migrate(connection);
    expect(await checkVersion(connection)).toBe(LATEST_VERSION);
  });

  test("a newer database is refused, and gains no table or row", async () => {
    const url = await emptyDatabase(engine);
    await makeNewer(url);
    const connection = await connectTo(url);
    await expect(migrate(connection)).rejects.toThrow(NewerDatabaseError);
    expect(await tablesOf(connection)).toEqual(["migrations"]);
    const { rows } = await sql`select version from migrations`.execute(connection.kysely);
    expect(rows).toEqual([{ version: LATEST_VERSION + 1 }]);
  });
});

test.each(["delete", "wal"])("a newer SQLite file (%s) is left byte for byte", async (mode) => {
  const url = await emptyDatabase("sqlite");
  const first = await connectTo(url);
  await sql.raw(`pragma journal_mode = ${mode}`).execute(first.kysely);
  await first.kysely.destroy();
  await makeNewer(url);
  const folder = dirname(url.replace("sqlite:", ""));
  const files = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);
  const before = files();

  const connection = await connectTo(url);
  await expect(migrate(connection)).rejects.toThrow(/left untouched/);
  await connection.kysely.destroy();
  expect(files()).toEqual(before);
});

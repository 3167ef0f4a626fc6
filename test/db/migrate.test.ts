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

  test("an import's choice moves to its list, and a waiting job keeps its mention", async () => {
    const connection = await connectTo(await emptyDatabase(engine));
    const { kysely } = connection;
    await migrate(connection, 12);
    const insert = (table, row) =>
      kysely
        .insertInto(table)
        .values({ team: "T1", ...row })
        .execute();
    await insert("channels", { id: 1, slack_id: "C1" });
    for (const id of [4, 5]) await insert("word_lists", { id, channel_id: 1, terms: "[]" });
    for (const id of ["choice:C1:F1:4:5", "trigger"])
      await insert("file_requests", { id, person: "", asked_at: 0 });
    const payload = (key) =>
      JSON.stringify({ task: { kind: "blooper", [key]: { message: "1.5" } } });
    const job = {
      marker: "m",
      kind: "find-files",
      lane: "l",
      priority: 1,
      created_at: 0,
      due_at: 0,
    };
    await insert("outbox", { ...job, intent: payload("likeIn") });

    await migrate(connection);
    const rows = (table) => kysely.selectFrom(table).selectAll().orderBy("id").execute();
    expect((await rows("word_lists")).map(({ choice }) => choice)).toEqual([null, "F1:4"]);
    expect((await rows("file_requests")).map(({ id }) => id)).toEqual(["trigger"]);
    expect(Object.values((await rows("outbox"))[0])).toContain(payload("mention"));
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

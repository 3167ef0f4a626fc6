import { resolve } from "node:path";
import { expect, test, vi } from "vitest";
import { run } from "../../src/cli/copy-db.ts";
import { connect, parseAddress } from "../../src/db/connection.ts";
import { checkVersion, LATEST_VERSION, migrate } from "../../src/db/migrations/migrate.ts";
import { emptyDatabase, readTables, runSql } from "../support/database.ts";
import { read } from "../support/sources.ts";
import { startTestBot } from "../support/test-bot.ts";

function copy(from, to) {
  vi.spyOn(console, "log").mockImplementation(() => {});
  return run([from, to]);
}

async function using(url, use) {
  const connection = await connect(parseAddress(url));
  return use(connection).finally(() => connection.kysely.destroy());
}

/** PostgreSQL's plain driver gives numbers as text, and rows come in no set order. */
async function contentOf(url) {
  const { probes: _, listening: __, ...tables } = await readTables(url);
  return Object.entries(tables)
    .flatMap(([name, rows]) => rows.map((row) => `${name}: ${Object.entries(row).sort()}`))
    .sort();
}

test("a game moves in the middle of a round, and goes on", async () => {
  // Clean-up runs in reverse, so the bot stops before this is dropped.
  const to = await emptyDatabase();
  const bot = await startTestBot({ engine: "sqlite" });
  await bot.useNine();
  const [line] = (await bot.card(bot.ada)).rows;
  await bot.cy.post(bot.channel, line[0]);
  await bot.settle();
  const from = bot.environment.DATABASE_URL;
  await bot.restart(async () => {
    // A bot that was started on the target by mistake has left its tables and a probe.
    await using(to, migrate);
    await runSql(to, "insert into probes values ('T1', 1)");
    await copy(from, to);
    expect(await contentOf(to)).toEqual(await contentOf(from));
    bot.environment.DATABASE_URL = to;
  });
  await bot.cy.post(bot.channel, line.slice(1).join(". "));
  await expect.poll(bot.wins).toHaveLength(1);
  await expect(copy(from, to)).rejects.toThrow("TO already holds data");
});

test("a copy there and back keeps many rows, and no id is given out twice", async () => {
  const urls = [
    await emptyDatabase("sqlite"),
    await emptyDatabase(),
    await emptyDatabase("sqlite"),
  ];
  const [first, middle, last] = urls;
  const add = (url, values) =>
    using(url, ({ kysely }) =>
      kysely.insertInto("channels").values(values).returning("id").execute(),
    );
  await using(first, migrate);
  await add(
    first,
    Array.from({ length: 450 }, (_, n) => ({ team: "T1", slack_id: `C${n}` })),
  );
  await runSql(first, "delete from channels where id > 440");
  await copy(first, middle);
  await copy(middle, last);
  expect(await contentOf(last)).toEqual(await contentOf(first));
  for (const url of urls)
    expect(await add(url, { team: "T1", slack_id: "C" })).toEqual([{ id: 451 }]);
});

test("an older format is upgraded in the copy alone", async () => {
  const [from, to] = [await emptyDatabase("sqlite"), await emptyDatabase()];
  await runSql(from, read("test/upgrade/format-1/sqlite.sql"));
  await copy(from, to);
  expect([await using(from, checkVersion), await using(to, checkVersion)]).toEqual([
    1,
    LATEST_VERSION,
  ]);
  await using(from, migrate);
  // Each upgrade stores its own time.
  for (const url of [from, to]) await runSql(url, "update people set opted_in_at = null");
  expect(await contentOf(to)).toEqual(await contentOf(from));
});

test("a copy that fails leaves no rows behind", async () => {
  const [from, to] = [await emptyDatabase("sqlite"), await emptyDatabase()];
  await using(from, migrate);
  await runSql(
    from,
    `pragma foreign_keys = off;
     insert into channels (team, slack_id) values ('T1', 'C1');
     insert into regulars (team, channel_id, player) values ('T1', 7, 'U1')`,
  );
  await expect(copy(from, to)).rejects.toThrow("TO was left empty");
  expect(await readTables(to)).toEqual({});
});

test.each([
  ["mysql://ada:hunter2@127.0.0.1/bingo", "FROM must be sqlite:<path> or postgres://…"],
  ["ada:hunter2@127.0.0.1/bingo", "FROM must be"],
  ["postgres://ada:hunter2#@127.0.0.1:x/bingo", "percent-encode"],
  ["no-such.db", `FROM names no file: ${resolve("no-such.db")}`],
])("%s is refused, and no password is shown", async (from, message) => {
  const error = await copy(from, await emptyDatabase("sqlite")).catch((thrown) => thrown);
  expect(error.message).toContain(message);
  expect(error.message).not.toContain("hunter2");
});

test.each(["bingo", "db.example.com/bingo"])("%s is not taken for a SQLite file", async (to) => {
  await expect(copy("sqlite:a.db", to)).rejects.toThrow("TO must be sqlite:<path> or postgres://");
});

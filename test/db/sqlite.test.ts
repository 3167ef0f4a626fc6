import * as fs from "node:fs";
import { dirname, join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { run } from "../support/cli.ts";
import { scratchFolder } from "../support/database.ts";
import { startWatchedBot } from "../support/failures.ts";
import { runTimer, startTestBot } from "../support/test-bot.ts";

const modeOf = (path) => (fs.statSync(path).mode & 0o777).toString(8);
const modesOf = (path) => ["", "-wal", "-shm"].map((ending) => modeOf(path + ending));

test("a new database, its logs and the folders made for it are private", async () => {
  const parent = scratchFolder();
  fs.chmodSync(parent, 0o755);
  const path = join(parent, "new/data/bot.db");
  await startTestBot({ databaseUrl: `sqlite:${path}` });
  expect(modesOf(path)).toEqual(["600", "600", "600"]);
  expect([dirname(path), join(parent, "new"), parent].map(modeOf)).toEqual(["700", "700", "755"]);
});

test("a start makes an old database private, also through a link, and doctor leaves it alone", async () => {
  const folder = scratchFolder();
  const path = join(folder, "old.db");
  const old = new Database(path);
  fs.chmodSync(path, 0o644);
  old.exec("pragma journal_mode = wal; create table other (id)");
  fs.symlinkSync(path, join(folder, "link.db"));
  const bot = await startTestBot({ databaseUrl: `sqlite:${folder}/link.db`, start: false });
  await run(["doctor"], bot.environment);
  expect(modesOf(path)).toEqual(["644", "644", "644"]);
  await bot.startReplica();
  expect(modesOf(path)).toEqual(["600", "600", "600"]);
  old.close();
});

/** Stops the bot, zeroes the first page of a table, and starts it again. */
async function withZeroedPage(table) {
  const bot = await startWatchedBot({ engine: "sqlite" });
  await bot.card(bot.ada);
  await bot.settle();
  const path = bot.environment.DATABASE_URL.slice("sqlite:".length);
  await bot.restart(() => {
    const database = new Database(path);
    const size = database.pragma("page_size", { simple: true });
    const page = database
      .prepare("select rootpage from sqlite_master where name = ?")
      .pluck()
      .get(table);
    database.close();
    fs.writeFileSync(path, fs.readFileSync(path).fill(0, (page - 1) * size, page * size));
  });
  return bot;
}

test.each(["rounds", "lexicons"])(
  "a zeroed page in %s fails /healthz, and doctor names the fix",
  async (table) => {
    const bot = await withZeroedPage(table);
    await expect.poll(() => bot.health()).toMatchObject({ status: 503, database: "damaged" });
    expect(await run(["doctor"], bot.environment)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(
        /FIX {2}DATABASE_URL.*damaged, so stop the bot and restore a backup/,
      ),
    });
  },
);

test("a command that meets damage fails /healthz without waiting for the hourly check", async () => {
  const bot = await withZeroedPage("lexicons");
  await expect(runTimer(bot.replica, "damage check")).rejects.toThrow();
  await expect.poll(() => bot.logged("background work is failing")).not.toEqual([]);
  // As if the page had been whole at the last check.
  bot.replica.services.database.isDamaged = false;
  expect(await bot.ask(bot.ada, "/buzz define mine a | b")).toContain("something went wrong");
  expect(await bot.health()).toMatchObject({ status: 503, database: "damaged" });
});

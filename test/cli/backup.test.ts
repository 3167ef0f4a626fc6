import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, statSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BUILD } from "../support/build.ts";
import { oneLine, run } from "../support/cli.ts";
import { emptyDatabase, readTables, runSql, scratchFolder } from "../support/database.ts";
import { startTestBot } from "../support/test-bot.ts";

test("a backup of a running bot is private, whole and never overwritten", async () => {
  const bot = await startTestBot({ engine: "sqlite" });
  const { rows } = await bot.card(bot.ada);
  await bot.settle();
  const folder = scratchFolder();
  const file = (await run(["backup", folder], bot.environment)).stdout.trim();
  expect(readdirSync(folder).map((name) => join(folder, name))).toEqual([file]);
  expect(statSync(file).mode & 0o077).toBe(0);
  expect(await readTables(`sqlite:${file}`)).toEqual(
    await readTables(bot.environment.DATABASE_URL),
  );
  expect(await run(["backup", file], bot.environment)).toMatchObject({
    status: 1,
    stderr: oneLine(".* exists already"),
  });
  expect(await run(["backup", join(folder, "missing/")], bot.environment)).toMatchObject({
    status: 1,
    stderr: oneLine("could not write .*ENOENT"),
  });

  await bot.restart(() => Object.assign(bot.environment, { DATABASE_URL: `sqlite:${file}` }));
  expect((await bot.card(bot.ada)).rows).toEqual(rows);
});

test.each([
  [{}, "there is no database at"],
  [{ DATABASE_URL: "postgres://127.0.0.1/bingo" }, ".*pg_dump"],
])("with %j there is nothing to back up", async (env, message) => {
  const folder = scratchFolder();
  expect(await run(["backup"], env, folder)).toMatchObject({ status: 1, stderr: oneLine(message) });
  expect(readdirSync(folder)).toEqual([]);
});

test("a damaged database is blamed, and not the folder", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "bad.db"), "This is not a database.");
  expect(await run(["backup"], { DATABASE_URL: "sqlite:bad.db" }, folder)).toMatchObject({
    status: 1,
    stderr: oneLine("DATABASE_URL .*SQLITE_NOTADB"),
  });
  expect(readdirSync(folder)).toEqual(["bad.db"]);
});

test("of two backups to one name one succeeds, and a killed one's files are removed", async () => {
  const bot = await startTestBot({ engine: "sqlite" });
  await bot.useNine();
  const folder = scratchFolder();
  const killed = join(folder, ".buzzbingo-backup-999999999");
  mkdirSync(killed);
  writeFileSync(join(killed, "partial"), "half a database");
  const both = [1, 2].map(() => run(["backup", join(folder, "one.db")], bot.environment));
  expect((await Promise.all(both)).map(({ status }) => status).sort()).toEqual([0, 1]);
  expect(readdirSync(folder)).toEqual(["one.db"]);
  expect(await readTables(`sqlite:${join(folder, "one.db")}`)).toHaveProperty("channels");
});

test("a backup that is interrupted leaves no partial file", async () => {
  const folder = scratchFolder();
  const url = await emptyDatabase("sqlite");
  await runSql(url, "create table ballast as select zeroblob(50000000)");
  const env = { DATABASE_URL: url };
  const child = spawn(process.execPath, [`${BUILD}/cli/main.js`, "backup", `${folder}/one.db`], {
    env,
  });
  const watcher = watch(folder, () => child.kill("SIGINT"));
  await once(child, "close");
  watcher.close();
  expect(readdirSync(folder)).toEqual(["one.db"]);
});

import { mkdirSync, readdirSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launch } from "../support/cli.ts";
import { emptyDatabase, readTables, runSql, scratchFolder } from "../support/database.ts";
import { startTestBot } from "../support/test-bot.ts";

test("of two backups to one name one succeeds, and a killed one's files are removed", async () => {
  const bot = await startTestBot({ engine: "sqlite" });
  await bot.useNine();
  const folder = scratchFolder();
  const killed = join(folder, ".buzzbingo-backup-999999999");
  mkdirSync(killed);
  writeFileSync(join(killed, "partial"), "half a database");
  const both = [1, 2].map(() => launch(["backup", join(folder, "one.db")], bot.environment).ended);
  expect((await Promise.all(both)).map(({ status }) => status).sort()).toEqual([0, 1]);
  expect(readdirSync(folder)).toEqual(["one.db"]);
  expect(await readTables(`sqlite:${join(folder, "one.db")}`)).toHaveProperty("channels");
});

test("a backup that is interrupted leaves no partial file", async () => {
  const folder = scratchFolder();
  const url = await emptyDatabase("sqlite");
  await runSql(url, "create table ballast as select zeroblob(50000000)");
  const { child, ended } = launch(["backup", `${folder}/one.db`], { DATABASE_URL: url });
  const watcher = watch(folder, () => child.kill("SIGINT"));
  await ended;
  watcher.close();
  // The signal is seen before the copy begins, or after it has ended.
  expect([[], ["one.db"]]).toContainEqual(readdirSync(folder));
});

import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { oneLine, run } from "../support/cli.ts";
import { readSteadyTables, scratchFolder } from "../support/database.ts";
import { startTestBot } from "../support/test-bot.ts";

test("a backup of a running bot is private, whole and never overwritten", async () => {
  const bot = await startTestBot({ engine: "sqlite" });
  const { rows } = await bot.card(bot.ada);
  await bot.settle();
  const folder = scratchFolder();
  const file = (await run(["backup", folder], bot.environment)).stdout.trim();
  expect(readdirSync(folder).map((name) => join(folder, name))).toEqual([file]);
  expect(statSync(file).mode & 0o077).toBe(0);
  expect(await readSteadyTables(`sqlite:${file}`)).toEqual(
    await readSteadyTables(bot.environment.DATABASE_URL),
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
  [{}, "DATABASE_URL names no file: .*buzzbingo.db"],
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

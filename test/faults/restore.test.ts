import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { describe, expect, test } from "vitest";
import { HOUR, MINUTE } from "../../src/core/time.ts";
import { launch, oneLine, run } from "../support/cli.ts";
import {
  ENGINES,
  emptyDatabase,
  POSTGRES_URL,
  readTables,
  scratchFolder,
} from "../support/database.ts";
import { inRound } from "../support/in-round.ts";

const urlOf = (bot) => bot.environment.DATABASE_URL;
const pathOf = (bot) => urlOf(bot).slice("sqlite:".length);
const stored = async (bot) => JSON.stringify(await readTables(urlOf(bot)));

async function backUp(bot) {
  const file = join(scratchFolder(), "backup");
  const [, schema] = /search_path%3D(\w+)/.exec(urlOf(bot)) ?? [];
  if (schema) execFileSync("pg_dump", ["-Fc", "-n", schema, "-f", file, POSTGRES_URL]);
  else await run(["backup", file], bot.environment);
  return file;
}

const restore = (bot, file) =>
  run(["restore", file], { ...bot.environment, PATH: process.env.PATH });

/** Stops the bot, restores, and starts it again. */
async function goBack(bot, file, before) {
  let result;
  await bot.settle();
  bot.moveClock(MINUTE);
  await bot.restart(async () => {
    await before?.();
    result = await restore(bot, file);
  });
  expect(result).toMatchObject({ status: 0, stderr: "" });
  bot.moveClock(2_000);
  await bot.settle();
  return result.stdout;
}

describe.each(ENGINES)("a restore on %s", (engine) => {
  test("brings back squares and lists, keeps an opt-out, and hears only what follows", async () => {
    const bot = await inRound({}, { engine });
    const { ada, bob, cy, channel, rows } = bot;
    await bot.run(ada, "/bingo words add naïve\\plan");
    await bot.say(rows[2][0]);
    const file = await backUp(bot);
    await bot.run(ada, "/bingo words reset");
    await bot.run(bob, "/bingo ignore-me on");
    await bob.post(channel, rows[0].join(" and "));
    await bot.say(rows[1][1]);

    expect(await goBack(bot, file)).toContain("are kept");
    await bob.post(channel, rows[0][0]);
    await cy.post(channel, rows[1][2]);
    expect(await bot.cancelled()).toEqual([rows[2][0], rows[1][2]].sort());
    expect(await bot.ask(ada, "/bingo status")).toContain("1 player,");
    expect(await bot.ask(ada, "/bingo words")).toContain("naïve\\plan");
    expect(bot.posts()).toHaveLength(1);
  });

  test("keeps the erasure of a person, and the end of an opt-out", async () => {
    const bot = await inRound({}, { engine });
    await bot.run(bot.cy, "/bingo ignore-me on");
    await bot.settle();
    const file = await backUp(bot);
    await bot.run(bot.cy, "/bingo ignore-me off");
    await bot.click(bot.bob, await bot.run(bot.bob, "/bingo forget-me"), "Yes, forget me");
    await goBack(bot, file);
    expect(await stored(bot)).not.toContain(bot.bob.id);
    await bot.say("synergy");
    expect(await bot.cancelled()).toEqual(["synergy"]);
  });

  test("keeps the erasure of a workspace, also through a second restore", async () => {
    const bot = await inRound({}, { engine });
    await bot.settle();
    const file = await backUp(bot);
    await run(["forget", "--workspace", bot.slack.teamId], bot.environment);
    for (const _ of [1, 2]) {
      await goBack(bot, file);
      expect(await stored(bot)).not.toContain(bot.ada.id);
    }
  });

  test.each(["off", "on"])("repeats no result, with repeat %s", async (repeat) => {
    const bot = await inRound({ repeat, length: "1d" }, { engine });
    await bot.settle();
    const file = await backUp(bot);
    await bot.say(bot.rows[0].join(" and "));
    await bot.settle();
    bot.moveClock(25 * HOUR);
    await goBack(bot, file);
    await bot.pass(MINUTE);
    await bot.settle();
    expect(bot.wins()).toHaveLength(1);
    const results = await bot.sql.selectFrom("rounds").select("outcome").orderBy("id").execute();
    expect(results.map(({ outcome }) => outcome)).toEqual(
      repeat === "on" ? ["abandoned", null] : ["abandoned"],
    );
  });

  test("repeats neither a post that was waiting nor a scheduled round", async () => {
    const bot = await inRound({}, { engine, startAt: "2030-01-07T08:00Z" });
    await bot.run(bot.ada, "/bingo schedule daily 09:00 UTC");
    await bot.settle();
    await bot.sql
      .insertInto("method_limits")
      .values({ team: bot.slack.teamId, method: "chat.postMessage", held_until: bot.clock() + 9e3 })
      .onConflict((c) =>
        c.columns(["team", "method"]).doUpdateSet({ held_until: bot.clock() + 9e3 }),
      )
      .execute();
    await bot.say(bot.rows[0].join(" and "));
    const file = await backUp(bot);
    expect(bot.wins()).toHaveLength(0);
    await bot.settle();
    await bot.pass(HOUR);
    await bot.settle();
    expect(bot.posts()).toHaveLength(3);

    await goBack(bot, file);
    await bot.pass(MINUTE);
    await bot.settle();
    expect(bot.posts()).toHaveLength(3);
  });

  test("a button of a round that is lost does not act on a new round", async () => {
    const bot = await inRound({}, { engine });
    await bot.run(bot.ada, "/bingo end");
    await bot.settle();
    const file = await backUp(bot);
    await bot.card(bot.ada);
    const roundIds = async () =>
      (await bot.sql.selectFrom("rounds").select("id").orderBy("id").execute()).map(({ id }) => id);
    const [, lost] = await roundIds();
    await goBack(bot, file);
    await bot.card(bot.ada);
    expect((await roundIds())[1]).toBeGreaterThan(lost);
  });

  test("into a new database says what is lost, and still hears no history", async () => {
    const bot = await inRound({}, { engine });
    const file = await backUp(bot);
    await bot.run(bot.cy, "/bingo ignore-me on");
    await bot.say(bot.rows[0].join(" and "));
    const said = await goBack(bot, file, async () => {
      bot.environment.DATABASE_URL = await emptyDatabase(engine);
    });
    expect(said).toContain("opt-outs and erasures from after the backup are lost");
    expect(await bot.cancelled()).toEqual([]);
    expect(bot.wins()).toHaveLength(0);
  });

  test("over a database that was started afresh keeps the backup's opt-outs", async () => {
    const bot = await inRound({}, { engine });
    await bot.run(bot.cy, "/bingo ignore-me on");
    const file = await backUp(bot);
    await bot.restart(async () => {
      bot.environment.DATABASE_URL = await emptyDatabase(engine);
    });
    await bot.run(bot.cy, "/buzz standup");
    await goBack(bot, file);
    await bot.cy.post(bot.channel, bot.rows[0][0]);
    expect(await bot.cancelled()).toEqual([]);
  });

  test("of a file that is cut short, or is no backup, changes nothing", async () => {
    const bot = await inRound({}, { engine });
    const file = await backUp(bot);
    const whole = readFileSync(file);
    await bot.restart(async () => {
      const before = await stored(bot);
      for (const bytes of [whole.subarray(0, -3_000), "synergy\n".repeat(100), ""]) {
        writeFileSync(file, bytes);
        expect(await restore(bot, file)).toMatchObject({
          status: 1,
          stderr: oneLine(".* cannot be restored: "),
        });
      }
      rmSync(file);
      expect((await restore(bot, file)).stderr).toEqual(oneLine("there is no file"));
      expect(await stored(bot)).toBe(before);
    });
  });
});

test.each(ENGINES)("a database on %s is not replaced while a bot uses it", async (engine) => {
  const bot = await inRound({}, { engine });
  const file = await backUp(bot);
  await bot.say("synergy");
  expect((await restore(bot, file)).stderr).toEqual(oneLine(".*stop the bot"));
  expect(await bot.cancelled()).toEqual(["synergy"]);
});

describe.runIf(POSTGRES_URL)("on PostgreSQL", () => {
  test("a bot in another schema does not stop a restore", async () => {
    const bot = await inRound({}, { engine: "postgres" });
    await inRound({}, { engine: "postgres" });
    expect(await goBack(bot, await backUp(bot))).toContain("are kept");
  });

  test("a backup that is under way stops a restore", async () => {
    const bot = await inRound({}, { engine: "postgres" });
    const file = await backUp(bot);
    await bot.restart(async () => {
      const backup = new pg.Client(urlOf(bot));
      await backup.connect();
      // This is the lock that pg_dump takes.
      await backup.query("begin; lock table outbox in access share mode");
      const { stderr } = await restore(bot, file).finally(() => backup.end());
      expect(stderr).toEqual(oneLine(".*let any backup finish"));
    });
  });
});

test("a restore that is interrupted leaves no copy of the backup", async () => {
  const folder = scratchFolder();
  const bot = await inRound({}, { engine: "sqlite" });
  // Nothing is ever written to this pipe, so the restore waits on it.
  const pipe = join(scratchFolder(), "backup");
  execFileSync("mkfifo", [pipe]);
  const database = { DATABASE_URL: `sqlite:${join(folder, "bingo.db")}` };
  const { child, ended } = launch(["restore", pipe], { ...bot.environment, ...database });
  await expect.poll(() => readdirSync(folder)).toHaveLength(1);
  child.kill("SIGINT");
  await ended;
  expect(readdirSync(folder)).toEqual([]);
});

test("an unreadable SQLite file is put aside, and the new one is private", async () => {
  const bot = await inRound({}, { engine: "sqlite" });
  await bot.say("synergy");
  const said = await goBack(bot, await backUp(bot), () =>
    writeFileSync(pathOf(bot), "x".repeat(999)),
  );
  expect(said).toContain("are lost");
  expect(readFileSync(/is now (.*)\. Delete/.exec(said)[1], "utf8")).toHaveLength(999);
  expect(statSync(pathOf(bot)).mode & 0o777).toBe(0o600);
  expect(await bot.cancelled()).toEqual(["synergy"]);
});

test("the wrong backup can be undone, by restoring the file that was put aside", async () => {
  const bot = await inRound({}, { engine: "sqlite" });
  const file = await backUp(bot);
  await bot.say("synergy");
  const [, aside] = /is now (.*)\. Delete/.exec(await goBack(bot, file));
  expect(await bot.cancelled()).toEqual([]);
  await goBack(bot, aside);
  expect(await bot.cancelled()).toEqual(["synergy"]);
});

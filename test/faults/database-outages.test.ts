import Sqlite from "better-sqlite3";
import { sql } from "kysely";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { MINUTE } from "../../src/core/time.ts";
import { emptyDatabase, POSTGRES_URL } from "../support/database.ts";
import { startDatabaseProxy } from "../support/database-proxy.ts";
import { startWatchedBot } from "../support/failures.ts";

/** A winning message arrives during an outage, and again after it. */
async function winThroughOutage(bot, { begin, end }) {
  const [line] = (await bot.card(bot.ada)).rows;
  await bot.settle();
  const event = await bot.write(line);
  await begin();
  bot.slack.transport.ackTimeoutMs = 500;
  const [acknowledged, health] = await Promise.all([bot.offer(event), bot.health()]);
  expect(acknowledged).toBe(false);
  expect(health).toMatchObject({ status: 503, database: "down" });
  await end();

  bot.slack.events.retryDelaysMs = Array(40).fill(500);
  expect(await bot.slack.events.deliver(event)).toBe(true);
  await expect.poll(bot.wins).toHaveLength(1);
  await expect.poll(bot.health).toMatchObject({ status: 200, database: "up" });
  expect(await bot.rows("sightings")).toHaveLength(3);
}

function lockFromOutside(bot) {
  const outsider = new Sqlite(bot.environment.DATABASE_URL.replace("sqlite:", ""), { timeout: 0 });
  onTestFinished(() => void outsider.close());
  // The bot runs in this process, so it could not end a transaction while SQLite waited for it.
  const begin = () =>
    vi.waitFor(() => outsider.exec("begin immediate"), { timeout: 20_000, interval: 5 });
  return { begin, end: () => outsider.exec("rollback") };
}

describe.each(["socket", "http"])("over %s", (transport) => {
  test("a locked SQLite file loses nothing", async () => {
    const bot = await startWatchedBot({ transport, engine: "sqlite" });
    await winThroughOutage(bot, lockFromOutside(bot));
  });

  test("a full disk loses nothing, and /healthz reports it", async () => {
    const bot = await startWatchedBot({ transport, engine: "sqlite" });
    const db = bot.sql;
    const { terms } = await bot.card(bot.ada);
    await bot.settle();
    await bot.health();
    await sql`pragma max_page_count = 1`.execute(db);
    bot.slack.transport.ackTimeoutMs = 500;
    let event: unknown;
    let stored = -1;
    do {
      stored += 1;
      event = await bot.write([terms[0]]);
    } while (await bot.offer(event));
    await expect
      .poll(() => bot.logged("a listener failed")[0])
      .toMatchObject({ err: { code: "SQLITE_FULL" } });
    expect(await bot.health()).toMatchObject({ status: 503, database: "full" });

    await sql`pragma max_page_count = 1000000`.execute(db);
    await bot.slack.events.deliver(event);
    expect(await bot.rows("sightings")).toHaveLength(stored + 1);
    await bot.pass(2 * MINUTE);
    expect(await bot.health()).toMatchObject({ status: 200, database: "up" });
  });

  test.runIf(POSTGRES_URL)("a PostgreSQL that goes away and comes back loses nothing", async () => {
    const proxy = await startDatabaseProxy(await emptyDatabase("postgres"));
    const bot = await startWatchedBot({ transport, databaseUrl: proxy.url });
    await winThroughOutage(bot, {
      begin: proxy.cut,
      async end() {
        bot.slack.transport.ackTimeoutMs = 3_000;
        expect(await bot.ask(bot.bob, "/bingo")).toMatch(/went wrong/);
        await expect.poll(() => bot.logged('"loop":"outbox"')).toHaveLength(1);
        proxy.restore();
      },
    });
    expect(bot.logged('"loop":"outbox"')).toMatchObject([{ level: "error" }, { level: "info" }]);
  });
});

test("waiting for SQLite's lock leaves the process free, and a short lock fails nothing", async () => {
  const bot = await startWatchedBot({ engine: "sqlite" });
  const { terms } = await bot.card(bot.ada);
  const event = await bot.write([terms[0]]);
  const lock = lockFromOutside(bot);
  await lock.begin();
  setTimeout(lock.end, 300);
  expect(await bot.offer(event)).toBe(true);
  expect(bot.logged('"level":"error"')).toEqual([]);
});

test.runIf(POSTGRES_URL)("connections to PostgreSQL that go silent are replaced", async () => {
  const proxy = await startDatabaseProxy(await emptyDatabase("postgres"));
  const bot = await startWatchedBot({ databaseUrl: proxy.url });
  await winThroughOutage(bot, { begin: proxy.silence, end: proxy.restore });
});

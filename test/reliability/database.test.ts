import Sqlite from "better-sqlite3";
import { sql } from "kysely";
import { describe, expect, onTestFinished, test } from "vitest";
import { MINUTE } from "../../src/core/time.ts";
import { emptyDatabase, POSTGRES_URL } from "../support/database.ts";
import { startRelay } from "./relay.ts";
import { troubledOffice } from "./trouble.ts";

/** A winning message arrives during an outage, and again after it. */
async function winThroughOutage(office, { begin, end }) {
  const [line] = (await office.card(office.ada)).rows;
  await office.settle();
  const event = await office.write(line);
  await begin();
  office.slack.transport.ackTimeoutMs = 500;
  const [acknowledged, health] = await Promise.all([office.offer(event), office.health()]);
  expect(acknowledged).toBe(false);
  expect(health).toMatchObject({ status: 503, database: "down" });
  await end();

  office.slack.events.retryDelaysMs = Array(40).fill(500);
  expect(await office.slack.events.deliver(event)).toBe(true);
  await expect.poll(office.wins).toHaveLength(1);
  await expect.poll(office.health).toMatchObject({ status: 200, database: "up" });
  expect(await office.rows("sightings")).toHaveLength(3);
}

function lockFromOutside(office) {
  const outsider = new Sqlite(office.environment.DATABASE_URL.replace("sqlite:", ""));
  onTestFinished(() => void outsider.close());
  return { begin: () => outsider.exec("begin immediate"), end: () => outsider.exec("rollback") };
}

describe.each(["socket", "http"])("over %s", (transport) => {
  test("a locked SQLite file loses nothing", async () => {
    const office = await troubledOffice({ transport, engine: "sqlite" });
    await winThroughOutage(office, lockFromOutside(office));
  });

  test("a full disk loses nothing, and /healthz tells of it", async () => {
    const office = await troubledOffice({ transport, engine: "sqlite" });
    const { db } = office.replica.bot.game.store;
    const { terms } = await office.card(office.ada);
    await office.settle();
    await office.health();
    await sql`pragma max_page_count = 1`.execute(db);
    office.slack.transport.ackTimeoutMs = 500;
    let event: unknown;
    let stored = -1;
    do {
      stored += 1;
      event = await office.write([terms[0]]);
    } while (await office.offer(event));
    await expect
      .poll(() => office.logged("a listener failed")[0])
      .toMatchObject({ err: { code: "SQLITE_FULL" } });
    expect(await office.health()).toMatchObject({ status: 503, database: "full" });

    await sql`pragma max_page_count = 1000000`.execute(db);
    await office.slack.events.deliver(event);
    expect(await office.rows("sightings")).toHaveLength(stored + 1);
    await office.pass(2 * MINUTE);
    expect(await office.health()).toMatchObject({ status: 200, database: "up" });
  });

  test.runIf(POSTGRES_URL)("a PostgreSQL that goes away and comes back loses nothing", async () => {
    const relay = await startRelay(await emptyDatabase("postgres"));
    const office = await troubledOffice({ transport, databaseUrl: relay.url });
    await winThroughOutage(office, {
      begin: relay.cut,
      async end() {
        office.slack.transport.ackTimeoutMs = 3_000;
        expect(await office.ask(office.bob, "/bingo")).toMatch(/went wrong/);
        await expect.poll(() => office.logged('"loop":"outbox"')).toHaveLength(1);
        relay.mend();
      },
    });
    expect(office.logged('"loop":"outbox"')).toMatchObject([{ level: "error" }, { level: "info" }]);
  });
});

test("waiting for SQLite's lock leaves the process free, and a short lock fails nothing", async () => {
  const office = await troubledOffice({ engine: "sqlite" });
  const { terms } = await office.card(office.ada);
  const event = await office.write([terms[0]]);
  const lock = lockFromOutside(office);
  lock.begin();
  setTimeout(lock.end, 300);
  expect(await office.offer(event)).toBe(true);
  expect(office.logged('"level":"error"')).toEqual([]);
});

test.runIf(POSTGRES_URL)("connections to PostgreSQL that go silent are replaced", async () => {
  const relay = await startRelay(await emptyDatabase("postgres"));
  const office = await troubledOffice({ databaseUrl: relay.url });
  await winThroughOutage(office, { begin: relay.silence, end: relay.mend });
});

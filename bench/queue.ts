// What a claim costs behind a backlog: `npx tsx bench/queue.ts`. `.ci/with-postgres` tries PostgreSQL.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FEATURES } from "../src/app.ts";
import { readSetting } from "../src/config.ts";
import { connect } from "../src/db/connection.ts";
import { Database, eraseWorkspace } from "../src/db/database.ts";
import { migrate } from "../src/db/migrations/migrate.ts";
import { claimJobs } from "../src/jobs/claim.ts";
import { findTeamsWithDueJobs } from "../src/jobs/due-jobs.ts";
import { enqueue } from "../src/jobs/job.ts";
import { completeJob } from "../src/jobs/settle.ts";

const folder = mkdtempSync(join(tmpdir(), "buzzbingo-queue-"));
const DATABASE_URL = process.env.TEST_POSTGRES_URL ?? `sqlite:${join(folder, "queue.db")}`;
const connection = await connect(readSetting({ DATABASE_URL }, "DATABASE_URL"));
await migrate(connection);
let now = Date.now();
const clock = (): number => now;
const database = new Database(connection, clock);
const db = database.forTeam("T0BENCH");
const types = FEATURES.flatMap(({ jobs = [] }) => jobs);
const capacities = types.map((type) => ({ ...type, freeSlots: type.slots }));

async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const median = (times: number[]): number =>
  Number(times.sort((a, b) => a - b)[times.length >> 1]?.toFixed(2));

/** Rounds of eight players. Each has an unsent card, with a redraw waiting behind it. */
async function measure(waiting: number): Promise<object> {
  const cards = Array.from({ length: waiting / 2 }, (_, at) => ({
    roundId: 1 + (at >> 3),
    user: `U${at}`,
  }));
  for (const type of types.filter(({ name }) => name === "post-card" || name === "redraw-card"))
    await database.transaction(db.team, (tx) => enqueue(tx, type, cards));
  const claims: number[] = [];
  const polls: number[] = [];
  const claim = async (): Promise<boolean> => {
    const start = performance.now();
    const { jobs, hasMore } = await claimJobs(db, clock, capacities, []);
    claims.push(performance.now() - start);
    for (const job of jobs) await completeJob(db, job, now);
    return hasMore;
  };
  for (let second = 0; second < 50; second += 1) {
    now += 1_000;
    while (await claim());
    polls.push(await millisecondsOf(() => findTeamsWithDueJobs(database, now)));
  }
  await eraseWorkspace(db);
  return { waiting, "claim ms, last 50": median(claims.slice(-50)), "poll ms": median(polls) };
}

await measure(200);
console.table([await measure(200), await measure(20_000)]);
await connection.kysely.destroy();
rmSync(folder, { recursive: true });

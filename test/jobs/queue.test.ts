import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { backoff } from "../../src/core/retry.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../src/core/time.ts";
import { transaction } from "../../src/db/database.ts";
import { holdMethod } from "../../src/jobs/budgets.ts";
import { claimJobs, LEASE } from "../../src/jobs/claim.ts";
import { enqueue, finishJob, LeaseLostError, MERGE_WINDOW, PRIORITY } from "../../src/jobs/job.ts";
import {
  completeJob,
  parkJob,
  retryJob,
  wasCutShortTooOften,
  willRetry,
} from "../../src/jobs/settle.ts";
import { pruning } from "../../src/runtime/retention.ts";
import { queueRepair } from "../../src/runtime/worker.ts";
import { ENGINES } from "../support/database.ts";
import { rowsOf, twoWorkspaces } from "../support/stores.ts";

const post = (kind, channelId = 1) => ({ kind, channelId, roundId: 1 });
const redraw = (user = "U1", roundId = 1) => ({ kind: "redraw-card", roundId, user });
const redraws = (count, roundId) =>
  Array.from({ length: count }, (_, at) => redraw(`U${at}`, roundId));
const UNAVAILABLE = { kind: "unavailable", code: "http_500", timedOut: false };

const POST = {
  payload: z.object({ channelId: z.number(), roundId: z.number() }),
  lane: ({ channelId }) => `channel:${channelId}`,
  priority: PRIORITY.post,
  method: "chat.postMessage",
};
const cardLane = ({ roundId, user }) => `card:${roundId}:${user}`;
const REDRAW = {
  payload: z.object({ roundId: z.number(), user: z.string() }),
  lane: cardLane,
  mergeKey: cardLane,
  priority: PRIORITY.redraw,
  lifetime: HOUR,
  method: "chat.update",
};

/** The queue knows no job by name, so these need not be the bot's own. */
const typeOf = (name) => ({ ...(name === "redraw-card" ? REDRAW : POST), name });

const queue = ({ db }, ...jobs) =>
  transaction(db, async (tx) => {
    for (const { kind, ...payload } of jobs) await enqueue(tx, typeOf(kind), [payload]);
  });

async function claim({ db, clock }, perMinute) {
  const capacities = [
    { name: "opening", method: "chat.postMessage", freeSlots: 50 },
    { name: "result", method: "chat.postMessage", freeSlots: 50 },
    { name: "redraw-card", method: "chat.update", freeSlots: 50, perMinute },
  ];
  return (await claimJobs(db, clock, capacities, [])).jobs;
}

const succeed = ({ db, clock }, job) => completeJob(db, job, clock());

async function fail({ db, clock }, job, failure) {
  const isRetried = willRetry(typeOf(job.name), job, failure, clock());
  await (isRetried
    ? retryJob(db, typeOf(job.name), job, failure, clock())
    : parkJob(db, job, failure));
  return isRetried ? "retrying" : "parked";
}

const contentsOf = (jobs) =>
  jobs.map(({ name, payload }) => ({ kind: name, ...JSON.parse(payload) }));

describe.each(ENGINES)("the job queue on %s", (engine) => {
  test("loses its rows with a rollback, and wakes the worker only after a commit", async () => {
    const { one } = await twoWorkspaces(engine);
    one.db.database.onQueued = vi.fn();
    const failing = transaction(one.db, async (tx) => {
      await enqueue(tx, typeOf("opening"), [post("opening")]);
      throw new Error("changed my mind");
    });
    await expect(failing).rejects.toThrow("changed my mind");
    expect(await rowsOf(one, "outbox")).toEqual([]);
    expect(one.db.database.onQueued).not.toHaveBeenCalled();
    await queue(one, post("opening"));
    expect(one.db.database.onQueued).toHaveBeenCalledOnce();
  });

  test("gives each entry to only one of several workers", async () => {
    const { one, other } = await twoWorkspaces(engine);
    await queue(one, ...Array.from({ length: 120 }, (_, channel) => post("opening", channel)));
    const claimed = (
      await Promise.all([one, other, one, other].map((workspace) => claim(workspace)))
    ).flat();
    expect(claimed).toHaveLength(120);
    expect(new Set(claimed.map(({ id }) => id)).size).toBe(120);
  });

  test("keeps a channel's order through a failure, and lets other channels pass", async () => {
    const { one, time } = await twoWorkspaces(engine);
    await queue(one, post("opening"), post("result"));
    const [first, ...rest] = await claim(one);
    expect(contentsOf([first, ...rest])).toEqual([post("opening")]);
    await fail(one, first, UNAVAILABLE);
    await queue(one, post("result", 2));
    expect(contentsOf(await claim(one))).toEqual([post("result", 2)]);
    time.now += SECOND;
    const [again] = await claim(one);
    expect(again).toMatchObject({ marker: first.marker, attempts: 1, mayHaveBeenSent: true });
    await succeed(one, again);
    expect(contentsOf(await claim(one))).toEqual([post("result")]);
  });

  test("passes on a lease that was not renewed, and ignores its old holder", async () => {
    const { one, other, time } = await twoWorkspaces(engine);
    await queue(one, post("opening"));
    const [held] = await claim(one);
    expect(held.mayHaveBeenSent).toBe(false);
    time.now += LEASE - 1;
    await expect(held.renewLease()).resolves.toBeUndefined();
    time.now += LEASE - 1;
    expect(await claim(other)).toEqual([]);
    time.now += 1;
    const [taken] = await claim(other);
    expect(taken).toMatchObject({ id: held.id, mayHaveBeenSent: true });

    await expect(held.renewLease()).rejects.toThrow(LeaseLostError);
    await expect(transaction(one.db, (tx) => finishJob(tx, held))).rejects.toThrow(LeaseLostError);
    await fail(one, held, { kind: "refused", code: "is_archived" });
    expect(await rowsOf(one, "outbox")).toMatchObject([{ lease: taken.lease, parked_for: null }]);
  });

  test("merges redraws, and draws once more for one that came during the send", async () => {
    const { one, other, time } = await twoWorkspaces(engine);
    await Promise.all([one, other, one].map((workspace) => queue(workspace, redraw())));
    expect(await claim(one)).toEqual([]);
    for (const changesMeanwhile of [true, false]) {
      time.now += MERGE_WINDOW;
      const entries = await claim(one);
      expect(contentsOf(entries)).toEqual([redraw()]);
      if (changesMeanwhile) await queue(other, redraw());
      await succeed(one, entries[0]);
    }
    expect(await rowsOf(one, "outbox")).toEqual([]);
  });

  test("puts results before redraws, and drops only the redraws when they are stale", async () => {
    const { one, time } = await twoWorkspaces(engine);
    await queue(one, redraw("U1"));
    time.now += HOUR - MINUTE;
    await queue(one, redraw("U2"));
    time.now += MINUTE;
    await queue(one, post("result"));
    expect(contentsOf(await claim(one))).toEqual([post("result"), redraw("U2")]);
    time.now += DAY;
    expect(contentsOf(await claim(one))).toEqual([post("result")]);
    expect(await rowsOf(one, "outbox")).toHaveLength(1);
  });

  test("shares a method's budget and its Retry-After between replicas", async () => {
    const { one, other, time } = await twoWorkspaces(engine);
    await queue(one, ...redraws(5));
    time.now += MERGE_WINDOW;
    const sent = (await Promise.all([claim(one, 30), claim(other, 30)])).flat();
    expect(sent).toHaveLength(3);
    for (const entry of sent) await succeed(one, entry);

    await holdMethod(one.db, "chat.update", time.now + 2 * MINUTE);
    await holdMethod(other.db, "chat.update", time.now + SECOND);
    time.now += 2 * MINUTE - 1;
    await queue(one, post("result"));
    expect(contentsOf(await claim(other, 30))).toEqual([post("result")]);
    time.now += 1;
    expect(await claim(other, 30)).toHaveLength(1);
    time.now += 2 * SECOND;
    expect(await claim(other, 30)).toHaveLength(1);
  });

  /** Runs the queue for a time, and returns the second and the round of each redraw. */
  async function drawFor({ one, time }, seconds) {
    const drawn = [];
    for (let second = 1; second <= seconds; second += 1) {
      time.now += SECOND;
      for (const job of await claim(one, 45)) {
        drawn.push({ second, round: JSON.parse(job.payload).roundId });
        await succeed(one, job);
      }
    }
    return drawn;
  }

  test("spends a budget evenly, and never past Slack's limit", async () => {
    const stores = await twoWorkspaces(engine);
    await queue(stores.one, ...redraws(60));
    const seconds = (await drawFor(stores, 61)).map(({ second }) => second);
    expect(seconds.length).toBeGreaterThanOrEqual(45);
    expect(seconds.length).toBeLessThanOrEqual(50);
    expect(Math.max(...seconds.map((second, at) => (seconds[at + 1] ?? 61) - second))).toBe(2);
  });

  test("runs jobs by priority and then by rank, and a merged one as urgently as either", async () => {
    const stores = await twoWorkspaces(engine);
    for (const [roundId, count, urgency] of [
      [1, 9, { rank: 60 }],
      [2, 3, { rank: 3 }],
      [3, 4, { rank: 12, delay: HOUR / 2 }],
      [3, 2, { rank: 12, priority: PRIORITY.note }],
      [4, 2, { rank: 2 }],
    ]) {
      const jobs = redraws(count, roundId);
      await transaction(stores.one.db, (tx) => enqueue(tx, typeOf("redraw-card"), jobs, urgency));
    }
    const rounds = (await drawFor(stores, 25)).map(({ round }) => round);
    expect(rounds.join("")).toBe(`3344222${"1".repeat(9)}`);
  });

  test("runs jobs that were cut short twice one at a time", async () => {
    const { one, time } = await twoWorkspaces(engine);
    await queue(one, post("result", 1), post("result", 2));
    for (const expected of [[0, 0], [1, 1], [2]]) {
      expect((await claim(one)).map((job) => job.timesCutShort)).toEqual(expected);
      time.now += LEASE;
    }
    await fail(one, (await claim(one))[0], UNAVAILABLE);
    time.now += MINUTE;
    expect((await claim(one)).map((job) => job.timesCutShort).sort()).toEqual([0, 2]);
  });

  test("parks a job that crashes every process, but not the win that ran beside it", async () => {
    const { one, time } = await twoWorkspaces(engine);
    await queue(one, post("opening", 1), post("result", 2));
    for (let start = 0; start < 10; start += 1) {
      const toRun = [];
      for (const job of await claim(one)) {
        if (!wasCutShortTooOften(typeOf(job.name), job)) toRun.push(job);
        else await parkJob(one.db, job, { code: "cut_short" });
      }
      const crashes = toRun.some(({ name }) => name === "opening");
      if (!crashes) for (const job of toRun) await succeed(one, job);
      time.now += LEASE;
    }
    expect(await rowsOf(one, "outbox")).toMatchObject([
      { kind: "opening", parked_for: "cut_short" },
    ]);
  });

  test("does not wait a year for what a clock that was a year ahead wrote", async () => {
    const { one, time } = await twoWorkspaces(engine);
    await queue(one, post("result", 1), post("result", 2));
    time.now += 365 * DAY;
    const [limited] = await claim(one);
    const until = time.now + SECOND;
    await fail(one, limited, { kind: "rate-limited", method: "chat.postMessage", until });
    await queue(one, ...redraws(2));
    time.now += MERGE_WINDOW;
    await claim(one, 1);
    time.now -= 365 * DAY;
    expect(await claim(one, 45)).toEqual([]);

    await queueRepair.run(one.services);
    const jobs = await claim(one, 45);
    expect(jobs).toHaveLength(4);
    // The search for a doubled post starts from this time.
    for (const { createdAt } of jobs) expect(createdAt).toBeLessThanOrEqual(time.now);
  });

  test("parks a refusal so that its lane goes on, and prunes it after a week", async () => {
    const { one, time } = await twoWorkspaces(engine);
    await queue(one, post("opening"), post("result"));
    await fail(one, (await claim(one))[0], { kind: "refused", code: "is_archived" });
    expect(contentsOf(await claim(one))).toEqual([post("result")]);
    for (const left of [["is_archived", null], [null]]) {
      time.now += 4 * DAY;
      await pruning.run(one.services);
      expect((await rowsOf(one, "outbox")).map((row) => row.parked_for)).toEqual(left);
    }
  });

  test.each([
    ["a bug", { kind: "broken", code: "TypeError" }, MINUTE, 13],
    ["a week without Slack", UNAVAILABLE, DAY / 2, 16],
    ["a rejected token", { kind: "unauthorised", code: "token_revoked" }, DAY, undefined],
  ])("%s parks an entry at the right try, or never", async (_, failure, step, parkedAt) => {
    const { one, time } = await twoWorkspaces(engine);
    await queue(one, post("result"));
    let lastTry: number | undefined;
    for (let tries = 1; tries <= 20 && !lastTry; tries += 1) {
      if ((await fail(one, (await claim(one))[0], failure)) === "parked") lastTry = tries;
      time.now += step;
    }
    expect(lastTry).toBe(parkedAt);
  });
});

test.each([
  [0, SECOND],
  [3, 8 * SECOND],
  [2_000, MINUTE],
])("the backoff after %i failures is spread over the upper half of %i ms", (attempts, most) => {
  const waits = Array.from({ length: 100 }, () => backoff(attempts, Math.random));
  expect(Math.min(...waits)).toBeGreaterThanOrEqual(most / 2);
  expect(Math.max(...waits)).toBeLessThanOrEqual(most);
  expect(new Set(waits).size).toBeGreaterThan(20);
});

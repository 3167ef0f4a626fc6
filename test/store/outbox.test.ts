import { describe, expect, test, vi } from "vitest";
import { claimEntries, holdMethod, LEASE, renewLease } from "../../src/app/outbox/claim.ts";
import { enqueue, MERGE_WINDOW } from "../../src/app/outbox/enqueue.ts";
import { backoff, settleFailed, settleSent } from "../../src/app/outbox/settle.ts";
import { pruneOldData } from "../../src/app/upkeep.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../src/core/time.ts";
import { ENGINES } from "../support/database.ts";
import { rowsOf, twoGames } from "../support/stores.ts";

const post = (kind, channelId = 1) => ({ kind, channelId, roundId: 1 });
const redraw = (user = "U1") => ({ kind: "redraw-card", roundId: 1, user });
const UNAVAILABLE = { kind: "unavailable", code: "http_500", timedOut: false };

const queue = (game, ...intents) =>
  game.store.transaction((tx) => enqueue({ tx, now: game.clock() }, intents));

async function claim(game, perMinute) {
  const appetites = [
    { kind: "opening", method: "chat.postMessage", freeSlots: 50 },
    { kind: "result", method: "chat.postMessage", freeSlots: 50 },
    { kind: "redraw-card", method: "chat.update", freeSlots: 50, perMinute },
  ];
  return (await claimEntries(game, appetites, [])).entries;
}

const intentsOf = (entries) => entries.map(({ intent }) => intent);

describe.each(ENGINES)("the outbox on %s", (engine) => {
  test("loses its rows with a rollback, and wakes the sender only after a commit", async () => {
    const { one } = await twoGames(engine);
    one.store.onQueued = vi.fn();
    const failing = one.store.transaction(async (tx) => {
      await enqueue({ tx, now: 0 }, [post("opening")]);
      throw new Error("changed my mind");
    });
    await expect(failing).rejects.toThrow("changed my mind");
    expect(await rowsOf(one, "outbox")).toEqual([]);
    expect(one.store.onQueued).not.toHaveBeenCalled();
    await queue(one, post("opening"));
    expect(one.store.onQueued).toHaveBeenCalledOnce();
  });

  test("gives each entry to one of several claimants", async () => {
    const { one, other } = await twoGames(engine);
    await queue(one, ...Array.from({ length: 120 }, (_, channel) => post("opening", channel)));
    const claimed = (await Promise.all([one, other, one, other].map((game) => claim(game)))).flat();
    expect(claimed).toHaveLength(120);
    expect(new Set(claimed.map(({ id }) => id)).size).toBe(120);
  });

  test("keeps a channel's order through a failure, and lets other channels pass", async () => {
    const { one, time } = await twoGames(engine);
    await queue(one, post("opening"), post("result"));
    const [first, ...rest] = await claim(one);
    expect([first.intent, rest]).toEqual([post("opening"), []]);
    await settleFailed(one, first, UNAVAILABLE);
    await queue(one, post("result", 2));
    expect(intentsOf(await claim(one))).toEqual([post("result", 2)]);
    time.now += SECOND;
    const [again] = await claim(one);
    expect(again).toMatchObject({ marker: first.marker, attempts: 1, isInDoubt: true });
    await settleSent(one, again);
    expect(intentsOf(await claim(one))).toEqual([post("result")]);
  });

  test("passes on a lease that was not renewed, and ignores its old holder", async () => {
    const { one, other, time } = await twoGames(engine);
    await queue(one, post("opening"));
    const [held] = await claim(one);
    expect(held.isInDoubt).toBe(false);
    time.now += LEASE - 1;
    expect(await renewLease(one, held)).toBe(true);
    time.now += LEASE - 1;
    expect(await claim(other)).toEqual([]);
    time.now += 1;
    const [taken] = await claim(other);
    expect(taken).toMatchObject({ id: held.id, isInDoubt: true });

    expect(await renewLease(one, held)).toBe(false);
    await settleFailed(one, held, { kind: "refused", code: "is_archived" });
    expect(await rowsOf(one, "outbox")).toMatchObject([{ lease: taken.lease, parked_for: null }]);
  });

  test("merges redraws, and draws once more for one that came during the send", async () => {
    const { one, other, time } = await twoGames(engine);
    await Promise.all([one, other, one].map((game) => queue(game, redraw())));
    expect(await claim(one)).toEqual([]);
    for (const changesMeanwhile of [true, false]) {
      time.now += MERGE_WINDOW;
      const entries = await claim(one);
      expect(intentsOf(entries)).toEqual([redraw()]);
      if (changesMeanwhile) await queue(other, redraw());
      await settleSent(one, entries[0]);
    }
    expect(await rowsOf(one, "outbox")).toEqual([]);
  });

  test("puts results before redraws, and drops only the redraws when they are stale", async () => {
    const { one, time } = await twoGames(engine);
    await queue(one, redraw("U1"));
    time.now += HOUR - MINUTE;
    await queue(one, redraw("U2"));
    time.now += MINUTE;
    await queue(one, post("result"));
    expect(intentsOf(await claim(one))).toEqual([post("result"), redraw("U2")]);
    time.now += DAY;
    expect(intentsOf(await claim(one))).toEqual([post("result")]);
    expect(await rowsOf(one, "outbox")).toHaveLength(1);
  });

  test("shares a method's budget and its Retry-After between replicas", async () => {
    const { one, other, time } = await twoGames(engine);
    await queue(one, ...["U1", "U2", "U3", "U4", "U5"].map(redraw));
    time.now += MERGE_WINDOW;
    const sent = (await Promise.all([claim(one, 3), claim(other, 3)])).flat();
    expect(sent).toHaveLength(3);
    for (const entry of sent) await settleSent(one, entry);

    await holdMethod(one, "chat.update", time.now + 2 * MINUTE);
    await holdMethod(other, "chat.update", time.now + SECOND);
    time.now += 2 * MINUTE - 1;
    await queue(one, post("result"));
    expect(intentsOf(await claim(other, 3))).toEqual([post("result")]);
    time.now += 1;
    expect(await claim(other, 3)).toHaveLength(2);
  });

  test("parks a refusal out of its lane's way, and prunes it after a week", async () => {
    const { one, time } = await twoGames(engine);
    await queue(one, post("opening"), post("result"));
    await settleFailed(one, (await claim(one))[0], { kind: "refused", code: "is_archived" });
    expect(intentsOf(await claim(one))).toEqual([post("result")]);
    for (const left of [["is_archived", null], [null]]) {
      time.now += 4 * DAY;
      await pruneOldData(one);
      expect((await rowsOf(one, "outbox")).map((row) => row.parked_for)).toEqual(left);
    }
  });

  test.each([
    ["a bug", { kind: "broken", code: "TypeError" }, MINUTE, 13],
    ["a week without Slack", UNAVAILABLE, DAY / 2, 16],
    ["a rejected token", { kind: "unauthorised", code: "token_revoked" }, DAY, undefined],
  ])("%s parks an entry at the right try, or never", async (_, failure, step, parkedAt) => {
    const { one, time } = await twoGames(engine);
    await queue(one, post("result"));
    let lastTry: number | undefined;
    for (let tries = 1; tries <= 20 && !lastTry; tries += 1) {
      if ((await settleFailed(one, (await claim(one))[0], failure)) === "parked") lastTry = tries;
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
  const waits = Array.from({ length: 100 }, () => backoff(attempts));
  expect(Math.min(...waits)).toBeGreaterThanOrEqual(most / 2);
  expect(Math.max(...waits)).toBeLessThanOrEqual(most);
  expect(new Set(waits).size).toBeGreaterThan(20);
});

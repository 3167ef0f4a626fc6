import { setTimeout } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { DAY } from "../../../../src/core/time.ts";
import { transaction } from "../../../../src/db/database.ts";
import { roundClock } from "../../../../src/features/bingo/settings/clock.ts";
import { setSchedule } from "../../../../src/features/bingo/settings/scheduling.ts";
import { changeChannel, inChannel } from "../../../../src/features/bingo/store/channel-tx.ts";
import { findCardState } from "../../../../src/features/bingo/store/reports.ts";
import { ENGINES, POSTGRES_URL } from "../../../support/database.ts";
import { hear, incoming, join, rowsOf, twoWorkspaces } from "../../../support/stores.ts";

const idAt = ({ now }, step) => `${now / 1_000}.${String(step + 1).padStart(6, "0")}`;
/** What each waiting job is to show. */
async function kindsQueued(workspace) {
  const names = new Map((await rowsOf(workspace, "posts")).map(({ id, name }) => [id, name]));
  const jobs = (await rowsOf(workspace, "outbox")).sort((a, b) => a.id - b.id);
  return jobs.flatMap(({ payload }) => names.get(JSON.parse(payload).postId)?.split(":")[0] ?? []);
}

describe.each(ENGINES)("two connections to %s", (engine) => {
  test("take turns in a channel, even one that neither has seen", async () => {
    const { one, other } = await twoWorkspaces(engine);
    const addOne = (workspace) =>
      inChannel({ workspace, channel: "C1" }, async (tx) => {
        await setTimeout(2);
        await changeChannel(tx, { roundsOpened: tx.channel.roundsOpened + 1 });
      });
    await Promise.all([one, other, one, other, one, other].map(addOne));
    expect(await rowsOf(one, "channels")).toMatchObject([{ rounds_opened: 6 }]);
  });

  test("open one round, and give each player one card and seat", async () => {
    const { one, other } = await twoWorkspaces(engine);
    await Promise.all(["U1", "U2", "U3"].flatMap((user) => [join(one, user), join(other, user)]));
    expect(await rowsOf(one, "rounds")).toMatchObject([{ players_dealt: 3 }]);
    expect((await rowsOf(one, "cards")).map(({ seat }) => seat).sort()).toEqual([0, 1, 2]);
    expect((await kindsQueued(one)).filter((kind) => kind === "opening")).toHaveLength(1);
  });

  test("lose no cancel when each hears half of a line, and both hear it again", async () => {
    const { one, other, time } = await twoWorkspaces(engine);
    const { terms } = await join(one, "U1");
    const line = terms.slice(0, 3).map((term, step) => incoming(idAt(time, step), term));
    const hearings = [0, 1].flatMap((turn) =>
      line.map((said, step) => hear((step + turn) % 2 ? one : other, [said])),
    );
    await Promise.all(hearings);
    expect(await rowsOf(one, "wins")).toMatchObject([{ player: "U1" }]);
    expect((await kindsQueued(one)).filter((kind) => kind === "result")).toHaveLength(1);
  });

  test("record no second winner when each hears a winning message", async () => {
    const { one, other, time } = await twoWorkspaces(engine);
    const cards = [await join(one, "U1"), await join(other, "U2")];
    await Promise.all(
      [one, other].map((workspace, seat) => {
        const text = cards[seat].terms.slice(0, 3).join(". ");
        return hear(workspace, [incoming(idAt(time, seat), text)]);
      }),
    );
    expect(await rowsOf(one, "wins")).toHaveLength(1);
    const sightings = (await rowsOf(one, "sightings")).filter(
      (row) => row.round_id === cards[0].round.id,
    );
    expect(new Set(sightings.map(({ ts }) => ts)).size).toBe(1);
    expect(await kindsQueued(one)).toEqual(["opening", "card", "card", "opening"]);
  });

  test("open a scheduled round once, and end it once", async () => {
    const { one, other, time } = await twoWorkspaces(engine);
    const schedule = { days: [1], hour: 9, minute: 30, zone: "UTC" };
    await inChannel({ workspace: one, channel: "C1" }, (tx) => setSchedule(tx, "U1", schedule));
    for (const step of [DAY / 24, 7 * DAY]) {
      time.now += step;
      await Promise.all([one, other, one, other].map(({ services }) => roundClock.run(services)));
    }
    expect(await kindsQueued(one)).toEqual(["opening", "card", "result", "opening"]);
  });

  test("forget a cancel that was rolled back, in the cache too", async () => {
    const { one, other, time } = await twoWorkspaces(engine);
    const { round, terms } = await join(one, "U1");
    const said = [incoming(idAt(time, 0), terms[0])];
    const { database } = one.db;
    const original = database.transaction.bind(database);
    vi.spyOn(database, "transaction").mockImplementationOnce((team, work) =>
      original(team, (tx) => work(tx).then(() => Promise.reject(new Error("no commit")))),
    );
    const isCancelled = async (workspace) =>
      (await findCardState(workspace.db, round.id, "U1")).standing.marks[0] !== undefined;

    await expect(hear(one, said)).rejects.toThrow("no commit");
    expect([await isCancelled(one), await isCancelled(other)]).toEqual([false, false]);
    await hear(other, said);
    expect([await isCancelled(one), await isCancelled(other)]).toEqual([true, true]);
  });
});

test.runIf(POSTGRES_URL)("the loser of a deadlock in PostgreSQL tries again", async () => {
  const { one, other } = await twoWorkspaces("postgres");
  for (const id of ["C1", "C2"]) await inChannel({ workspace: one, channel: id }, async () => {});
  let holding = 0;
  const lockBoth = ({ db }, order) =>
    transaction(db, async ({ kysely }) => {
      for (const id of order) {
        await kysely
          .updateTable("channels")
          .set((eb) => ({ rounds_opened: eb("rounds_opened", "+", 1) }))
          .where("slack_id", "=", id)
          .execute();
        holding += 1;
        while (holding < 2) await setTimeout(5);
      }
    });
  await Promise.all([lockBoth(one, ["C1", "C2"]), lockBoth(other, ["C2", "C1"])]);
  expect((await rowsOf(one, "channels")).map((row) => row.rounds_opened)).toEqual([2, 2]);
});

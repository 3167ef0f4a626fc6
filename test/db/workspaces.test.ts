import { describe, expect, test } from "vitest";
import { DAY } from "../../src/core/time.ts";
import { transaction } from "../../src/db/database.ts";
import { erasePlayer } from "../../src/features/bingo/erasure.ts";
import { roundClock } from "../../src/features/bingo/settings/clock.ts";
import { findCardState } from "../../src/features/bingo/store/reports.ts";
import { findOpenRoundsOf } from "../../src/features/bingo/store/rounds.ts";
import { holdMethod } from "../../src/jobs/budgets.ts";
import { claimJobs } from "../../src/jobs/claim.ts";
import { eraseWorkspace } from "../../src/runtime/people.ts";
import { pruning } from "../../src/runtime/retention.ts";
import { ENGINES } from "../support/database.ts";
import { hear, incoming, join, rowsOf, twoWorkspaces } from "../support/stores.ts";

const TABLES =
  "channels word_lists rounds cards messages sightings talk posts regulars outbox".split(" ");

describe.each(ENGINES)("two workspaces with the same ids, in one %s database", (engine) => {
  async function bothPlaying() {
    const games = await twoWorkspaces(engine, ["T1", "T2"]);
    const [ours, theirs] = [await join(games.one, "U1"), await join(games.other, "U1")];
    const id = `${games.time.now / 1_000}.000001`;
    await hear(games.other, [incoming(id, theirs.terms[0])]);
    const rowsOfTeam = async (team) =>
      (await Promise.all(TABLES.map((table) => rowsOf(games.one, table))))
        .flat()
        .filter((row) => row.team === team);
    return { ...games, ours, theirs, id, rowsOfTeam };
  }

  test("see only their own rounds and outbox", async () => {
    const { one, other, time, ours, theirs } = await bothPlaying();
    expect((await findOpenRoundsOf(one.db, "U1")).map(({ id }) => id)).toEqual([ours.round.id]);
    expect(await findCardState(one.db, theirs.round.id, "U1")).toBeUndefined();
    await holdMethod(other.db, "chat.postMessage", time.now + DAY);
    const capacity = { name: "send-post", method: "chat.postMessage", freeSlots: 9 };
    const { jobs } = await claimJobs(one.db, one.clock, [capacity], []);
    expect(jobs.map(({ payload }) => JSON.parse(payload).channelId)).toEqual([
      ours.round.channelId,
    ]);
  });

  test("are untouched by each other's messages, deadlines, pruning and erasure", async () => {
    const { one, time, ours, id, rowsOfTeam } = await bothPlaying();
    const before = await rowsOfTeam("T2");
    await hear(one, [incoming(id, ours.terms.join(". "))]);
    time.now += 90 * DAY;
    await roundClock.run(one.services);
    await pruning.run(one.services);
    await transaction(one.db, (tx) => erasePlayer(tx, "U1"));
    await transaction(one.db, eraseWorkspace);
    expect(await rowsOfTeam("T1")).toEqual([]);
    expect(await rowsOfTeam("T2")).toEqual(before);
  });
});

import { describe, expect, test } from "vitest";
import { findCard, openCardsOf } from "../../src/app/bingo/card-state.ts";
import { hearMessages } from "../../src/app/bingo/hearing.ts";
import { claimEntries, holdMethod } from "../../src/app/outbox/claim.ts";
import { pruneOldData, runDueChannels } from "../../src/app/upkeep.ts";
import { DAY } from "../../src/core/time.ts";
import { erasePerson, eraseWorkspace } from "../../src/store/erasure.ts";
import { ENGINES } from "../support/database.ts";
import { join, rowsOf, twoGames, utterance } from "../support/stores.ts";

const TABLES = "channels word_lists rounds cards messages sightings regulars outbox".split(" ");

describe.each(ENGINES)("two workspaces with the same ids, in one %s database", (engine) => {
  async function bothPlaying() {
    const games = await twoGames(engine, ["T1", "T2"]);
    const [ours, theirs] = [await join(games.one, "U1"), await join(games.other, "U1")];
    const id = `${games.time.now / 1_000}.000001`;
    await hearMessages(games.other, [utterance(id, theirs.terms[0])]);
    const rowsOfTeam = async (team) =>
      (await Promise.all(TABLES.map((table) => rowsOf(games.one, table))))
        .flat()
        .filter((row) => row.team === team);
    return { ...games, ours, theirs, id, rowsOfTeam };
  }

  test("see only their own rounds and outbox", async () => {
    const { one, other, time, ours, theirs } = await bothPlaying();
    expect((await openCardsOf(one, "U1")).map(({ round }) => round.id)).toEqual([ours.round.id]);
    expect(await findCard(one, theirs.round.id, "U1")).toBeUndefined();
    await holdMethod(other, "chat.postMessage", time.now + DAY);
    const appetite = { kind: "opening", method: "chat.postMessage", freeSlots: 9 };
    const { entries } = await claimEntries(one, [appetite], []);
    expect(entries.map(({ intent }) => intent.roundId)).toEqual([ours.round.id]);
  });

  test("are untouched by each other's talk, deadlines, pruning and erasure", async () => {
    const { one, time, ours, id, rowsOfTeam } = await bothPlaying();
    const before = await rowsOfTeam("T2");
    await hearMessages(one, [utterance(id, ours.terms.join(". "))]);
    time.now += 90 * DAY;
    await runDueChannels(one);
    await pruneOldData(one);
    await one.store.transaction((tx) => erasePerson(tx, "U1"));
    await one.store.transaction(eraseWorkspace);
    expect(await rowsOfTeam("T1")).toEqual([]);
    expect(await rowsOfTeam("T2")).toEqual(before);
  });
});

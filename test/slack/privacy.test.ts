import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { pruneOldData } from "../../src/app/upkeep.ts";
import { DAY } from "../../src/core/time.ts";
import { NINE, openOffice, textOf } from "../support/office.ts";

const onSqlite = { engine: "sqlite" };

/** Every byte on disk, the write-ahead log and free pages included. */
function bytesOnDisk(office) {
  const folder = dirname(office.environment.DATABASE_URL.slice("sqlite:".length));
  return readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), "latin1"))
    .join("");
}

async function rowCounts(office) {
  const { db } = office.replica.bot.game.store;
  const counts = {};
  for (const { name } of await db.introspection.getTables()) {
    const rows = await db.selectFrom(name).selectAll().execute();
    if (rows.length > 0 && name !== "migrations") counts[name] = rows.length;
  }
  return counts;
}

/** Ada leaves her id everywhere that it can go, and wins one round. A second is open. */
async function withHistory(options) {
  const office = await openOffice({ ...onSqlite, ...options });
  const { ada, bob, channel } = office;
  await office.useNine();
  await office.run(ada, "/bingo schedule daily 09:00");
  await office.run(ada, "/buzz define mine a | b");
  await office.run(ada, "/buzz mine");
  await ada.openHome();
  await office.card(ada);
  await office.card(bob);
  await bob.post(channel, NINE.join(", "));
  await office.card(ada);
  await office.card(bob);
  await ada.post(channel, "synergy");
  await office.settle();
  return office;
}

test.each(["socket", "http"])(
  "no message text or token reaches the database or the log (%s)",
  async (transport) => {
    const office = await openOffice({ ...onSqlite, transport, allowRefusals: ["already_reacted"] });
    const { ada, bob, channel, slack } = office;
    await bob.post(channel, "zanzibar before the round");
    await office.useNine({ reactions: "on", bots: "on" });
    await office.card(ada);
    slack.faults.once("chat.postMessage", { status: 500 });
    await bob.edit(await bob.post(channel, "zanzibar synergy"), "zanzibar pivot");
    await bob.delete(await bob.post(channel, "zanzibar"));
    await slack.addApp("app").post(channel, "", { attachments: [{ text: "zanzibar roadmap" }] });
    await office.run(ada, "/bingo words test zanzibar synergy");
    await office.run(ada, "/bingo zanzibar");
    await bob.post(channel, `zanzibar ${NINE}`);
    await office.settle();

    expect(office.wins()).toHaveLength(1);
    expect(bytesOnDisk(office)).toContain(bob.id);
    expect(office.logs).not.toEqual([]);
    for (const secret of ["zanzibar", slack.botToken, slack.appToken, slack.signingSecret]) {
      expect(bytesOnDisk(office) + office.logs.join("")).not.toContain(secret);
    }
  },
);

test("ignore-me silences a person everywhere and sits them out, until it is turned off", async () => {
  const office = await openOffice();
  const { ada, bob, channel } = office;
  await office.useNine();
  await office.card(ada);
  const { terms } = await office.card(bob);
  await office.run(bob, "/bingo ignore-me on", bob.dm);
  await bob.post(channel, "synergy");
  expect(await office.ask(bob, "/bingo")).toContain("ignore-me off");
  expect(await office.ask(ada, "/bingo status")).not.toContain(bob.id);

  await office.run(bob, "/bingo ignore-me off");
  await bob.post(channel, "pivot");
  expect((await office.card(ada)).cancelled).toEqual(["pivot"]);
  expect((await office.card(bob)).terms).toEqual(terms);
});

test("forget-me asks first, then leaves no trace of the id and takes no square from others", async () => {
  const office = await withHistory();
  const { ada, bob } = office;
  await office.click(ada, await office.run(ada, "/bingo forget-me"), "Cancel");
  expect(await office.ask(bob, "/bingo scores")).toContain(ada.id);

  const done = await office.click(ada, await office.run(ada, "/bingo forget-me"), "Yes, forget me");
  expect(textOf(done)).toContain("Your data is deleted");
  expect(bytesOnDisk(office)).not.toContain(ada.id);
  expect((await office.card(bob)).cancelled).toEqual(["synergy"]);
  expect(await office.ask(bob, "/bingo status")).toContain("1 player,");
  await office.settle();
  expect(textOf(ada.dm.timeline.at(-1))).toContain("This card was deleted");
  expect(textOf(ada.home)).toContain("no open card");
});

test("forget-me keeps a wish not to be heard", async () => {
  const office = await openOffice();
  await office.run(office.ada, "/bingo ignore-me");
  await office.click(
    office.ada,
    await office.run(office.ada, "/bingo forget-me"),
    "Yes, forget me",
  );
  expect(await office.ask(office.ada, "/bingo")).toContain("asked not to be heard");
});

test("an uninstall deletes everything, and a revoked token nothing", async () => {
  const office = await withHistory();
  const before = await rowCounts(office);
  await office.slack.admin.revokeToken();
  expect(await rowCounts(office)).toEqual(before);
  await office.slack.admin.uninstall();
  expect(await rowCounts(office)).toEqual({});
  expect(bytesOnDisk(office)).not.toContain(office.ada.id);
});

test("pruning takes old rounds with their sightings, and leaves scores and open rounds", async () => {
  const office = await withHistory();
  await office.run(office.ada, "/bingo schedule off");
  await office.run(office.ada, "/bingo pause");
  await office.settle();
  await office.pass(6 * DAY);
  await pruneOldData(office.replica.bot.game);
  expect(await rowCounts(office)).toMatchObject({ rounds: 2, sightings: 10 });

  await office.pass(25 * DAY);
  await pruneOldData(office.replica.bot.game);
  const counts = await rowCounts(office);
  expect(counts).toMatchObject({ rounds: 1, cards: 2, sightings: 1, word_lists: 1, wins: 1 });
  expect(counts.previews).toBeUndefined();
  expect((await office.card(office.bob)).cancelled).toEqual(["synergy"]);
  expect(await office.ask(office.bob, "/bingo words undo")).toContain("no earlier list");
});

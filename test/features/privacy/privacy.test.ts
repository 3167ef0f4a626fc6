import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { DAY } from "../../../src/core/time.ts";
import { NINE, startTestBot, textOf } from "../../support/test-bot.ts";

const onSqlite = { engine: "sqlite" };

/** Every byte on disk, the write-ahead log and free pages included. */
function bytesOnDisk(bot) {
  const folder = dirname(bot.environment.DATABASE_URL.slice("sqlite:".length));
  return readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), "latin1"))
    .join("");
}

async function rowCounts(bot) {
  const db = bot.sql;
  const counts = {};
  for (const { name } of await db.introspection.getTables()) {
    const rows = await db.selectFrom(name).selectAll().execute();
    if (rows.length > 0 && name !== "migrations") counts[name] = rows.length;
  }
  return counts;
}

/** Ada leaves her id everywhere that it can go, and wins one round. A second is open. */
async function withHistory(options) {
  const bot = await startTestBot({ ...onSqlite, ...options });
  const { ada, bob, channel } = bot;
  await bot.useNine();
  await bot.run(ada, "/bingo schedule daily 09:00");
  await bot.run(ada, "/buzz define mine a | b");
  await bot.run(ada, "/buzz mine");
  await ada.openHome();
  await bot.card(ada);
  await bot.card(bob);
  await bob.post(channel, NINE.join(", "));
  await bot.card(ada);
  await bot.card(bob);
  await ada.post(channel, "synergy");
  await bot.settle();
  return bot;
}

test.each(["socket", "http"])(
  "no message text or token reaches the database or the log (%s)",
  async (transport) => {
    const bot = await startTestBot({ ...onSqlite, transport, allowRefusals: ["already_reacted"] });
    const { ada, bob, channel, slack } = bot;
    await bob.post(channel, "zanzibar before the round");
    await bot.useNine({ reactions: "on", bots: "on" });
    await bot.card(ada);
    slack.faults.once("chat.postMessage", { status: 500 });
    await bob.edit(await bob.post(channel, "zanzibar synergy"), "zanzibar pivot");
    await bob.delete(await bob.post(channel, "zanzibar"));
    await slack.addApp("app").post(channel, "", { attachments: [{ text: "zanzibar roadmap" }] });
    await bot.run(ada, "/bingo words test zanzibar synergy");
    await bot.run(ada, "/bingo zanzibar");
    await bob.post(channel, `zanzibar ${NINE}`);
    await bot.settle();

    expect(bot.wins()).toHaveLength(1);
    expect(bytesOnDisk(bot)).toContain(bob.id);
    expect(bot.logs).not.toEqual([]);
    for (const secret of ["zanzibar", slack.botToken, slack.appToken, slack.signingSecret]) {
      expect(bytesOnDisk(bot) + bot.logs.join("")).not.toContain(secret);
    }
  },
);

test("ignore-me stops hearing a person and takes them out of every round, until it is turned off", async () => {
  const bot = await startTestBot();
  const { ada, bob, channel } = bot;
  await bot.useNine();
  await bot.card(ada);
  const { terms } = await bot.card(bob);
  await bot.run(bob, "/bingo ignore-me on", bob.dm);
  await bob.post(channel, "synergy");
  expect(await bot.ask(bob, "/bingo")).toContain("ignore-me off");
  expect(await bot.ask(ada, "/bingo status")).not.toContain(bob.id);

  await bot.run(bob, "/bingo ignore-me off");
  await bob.post(channel, "pivot");
  expect((await bot.card(ada)).cancelled).toEqual(["pivot"]);
  expect((await bot.card(bob)).terms).toEqual(terms);
});

test("forget-me asks first, then leaves no trace of the id and takes no square from others", async () => {
  const bot = await withHistory();
  const { ada, bob } = bot;
  await bot.click(ada, await bot.run(ada, "/bingo forget-me"), "Cancel");
  expect(await bot.ask(bob, "/bingo scores")).toContain(ada.id);

  const done = await bot.click(ada, await bot.run(ada, "/bingo forget-me"), "Yes, forget me");
  expect(textOf(done)).toContain("Your data is deleted");
  expect(bytesOnDisk(bot)).not.toContain(ada.id);
  expect((await bot.card(bob)).cancelled).toEqual(["synergy"]);
  expect(await bot.ask(bob, "/bingo status")).toContain("1 player,");
  await bot.settle();
  expect(textOf(ada.dm.timeline.at(-1))).toContain("This card was deleted");
  expect(textOf(ada.home)).toContain("no open card");
});

test("forget-me keeps a wish not to be heard", async () => {
  const bot = await startTestBot();
  await bot.run(bot.ada, "/bingo ignore-me");
  await bot.click(bot.ada, await bot.run(bot.ada, "/bingo forget-me"), "Yes, forget me");
  expect(await bot.ask(bot.ada, "/bingo")).toContain("asked not to be heard");
});

test("an uninstall deletes everything, and a revoked token nothing", async () => {
  const bot = await withHistory();
  const before = await rowCounts(bot);
  await bot.slack.admin.revokeToken();
  expect(await rowCounts(bot)).toEqual(before);
  await bot.slack.admin.uninstall();
  expect(await rowCounts(bot)).toEqual({});
  expect(bytesOnDisk(bot)).not.toContain(bot.ada.id);
});

test("pruning takes old rounds with their sightings, and leaves scores and open rounds", async () => {
  const bot = await withHistory();
  await bot.run(bot.ada, "/bingo schedule off");
  await bot.run(bot.ada, "/bingo pause");
  await bot.settle();
  await bot.pass(6 * DAY);
  await bot.prune();
  expect(await rowCounts(bot)).toMatchObject({ rounds: 2, sightings: 10 });

  await bot.pass(25 * DAY);
  await bot.prune();
  const counts = await rowCounts(bot);
  expect(counts).toMatchObject({ rounds: 1, cards: 2, sightings: 1, word_lists: 1, wins: 1 });
  expect(counts.previews).toBeUndefined();
  expect((await bot.card(bot.bob)).cancelled).toEqual(["synergy"]);
  expect(await bot.ask(bot.bob, "/bingo words undo")).toContain("no earlier list");
});

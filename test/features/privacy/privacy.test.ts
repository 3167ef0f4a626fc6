import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { DAY } from "../../../src/core/time.ts";
import { readTables } from "../../support/database.ts";
import { heldDownload, textFile } from "../../support/file-bot.ts";
import { NINE, runTimer, startTestBot, textOf } from "../../support/test-bot.ts";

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
  expect(ada.dm.timeline.map(textOf)).toEqual([expect.stringContaining("This card was deleted")]);
  expect(textOf(ada.home)).toContain("no card in an open round");
});

const forget = async (bot, person) =>
  bot.click(person, await bot.run(person, "/bingo forget-me"), "Yes, forget me");

test("forget-me removes cards that were pruned long ago, and blanks one that cannot be deleted", async () => {
  const bot = await withHistory({ rateLimits: false });
  const { ada, bob, slack } = bot;
  await bot.run(ada, "/bingo schedule off");
  await bot.run(ada, "/bingo end");
  await bot.settle();
  await bot.pass(8 * DAY);
  await bot.prune();
  const { api } = await bot.workspace();
  for (let day = 0; day < 16; day += 1)
    await api.chat.postMessage({ channel: ada.id, text: "old" });
  const bobsCards = bob.dm.timeline.map(textOf);

  slack.workspace.limitsHistory = true;
  bot.allowRefusals.push("ratelimited");
  slack.faults.once("chat.delete", { error: "cant_delete_message" });
  await forget(bot, ada);
  await bot.settle(10_000);
  expect(ada.dm.timeline.map(textOf)).toEqual([expect.stringContaining("This card was deleted")]);
  expect(bob.dm.timeline.map(textOf)).toEqual(bobsCards);
});

test.each([
  ["forget-me", (bot) => forget(bot, bot.ada), (bot) => bot.ada.id],
  [
    "deleting its channel",
    (bot) => bot.slack.admin.deleteChannel(bot.channel),
    (bot) => bot.channel.id,
  ],
])("an import that is running during %s stores nothing", async (_, erase, idOf) => {
  const bot = await startTestBot({ ...onSqlite, allowRefusals: ["channel_not_found"] });
  const content = NINE.map((term) => `zanzibar ${term}`).join("\n");
  const held = heldDownload(content);
  const file = textFile("terms.txt", content, { download: held.download });
  await bot.ada.post(bot.channel, "", { files: [file] });
  await bot.ada.command(bot.channel, "/bingo words import");
  await expect.poll(() => held.asked).toBe(1);
  await erase(bot);
  held.release();
  await bot.replica.stop();
  expect(bytesOnDisk(bot)).not.toContain(idOf(bot));
  expect(bytesOnDisk(bot)).not.toContain("zanzibar");
});

test("a clip that is being fetched during forget-me does not bring the id back", async () => {
  const bot = await startTestBot(onSqlite);
  await bot.useNine();
  await bot.card(bot.bob);
  const held = heldDownload("WEBVTT\n\n00:00.000 --> 00:01.000\nsynergy\n");
  const clip = { kind: "audio", words: "synergy", status: "complete" };
  const files = [{ name: "a.m4a", content: "A recording.", clip, download: held.download }];
  await bot.ada.post(bot.channel, "", { files });
  await expect.poll(() => held.asked).toBe(1);
  await forget(bot, bot.ada);
  held.release();
  await bot.replica.stop();
  expect(bytesOnDisk(bot).includes(bot.ada.id)).toBe(false);
});

test("an id that a backup kept in the write-ahead log goes once the backup ends", async () => {
  const bot = await withHistory();
  const backup = new Database(bot.environment.DATABASE_URL.slice("sqlite:".length));
  backup.exec("begin; select count(*) from cards");
  await forget(bot, bot.ada);
  await runTimer(bot.replica, "scrubbing");
  expect(bytesOnDisk(bot)).toContain(bot.ada.id);
  backup.exec("commit");
  await runTimer(bot.replica, "scrubbing");
  expect(bytesOnDisk(bot)).not.toContain(bot.ada.id);
  backup.close();
});

test("deleting a channel leaves none of its terms on disk", async () => {
  const bot = await withHistory();
  expect(bytesOnDisk(bot)).toContain("bandwidth");
  await bot.slack.admin.deleteChannel(bot.channel);
  expect(bytesOnDisk(bot)).not.toContain("bandwidth");
});

test("an outsider opts out, back in, and is forgotten, by buttons alone", async () => {
  const bot = await startTestBot(onSqlite);
  const { ada, channel } = bot;
  const guest = bot.slack.addOutsider("guest", channel);
  await bot.useNine();
  await bot.card(ada);
  await bot.settle();
  const [opening] = bot.posts();
  const reply = await bot.click(guest, opening, "Opt out");
  await guest.post(channel, "synergy");
  await bot.click(guest, reply, "Opt back in");
  await guest.post(channel, "pivot");
  expect((await bot.card(ada)).cancelled).toEqual(["pivot"]);

  await bot.run(ada, "/bingo end");
  await bot.settle();
  const question = await bot.click(guest, await bot.click(guest, opening, "Opt out"), "Forget me");
  expect(textOf(await bot.click(guest, question, "Yes, forget me"))).toContain("Only your opt-out");
  const tables = await readTables(bot.environment.DATABASE_URL);
  const holding = Object.keys(tables).filter((name) =>
    JSON.stringify(tables[name]).includes(guest.id),
  );
  expect(holding).toEqual(["people"]);
});

test("forget-me keeps a wish not to be heard", async () => {
  const bot = await startTestBot();
  await bot.run(bot.ada, "/bingo ignore-me");
  await bot.click(bot.ada, await bot.run(bot.ada, "/bingo forget-me"), "Yes, forget me");
  expect(await bot.ask(bot.ada, "/bingo")).toContain("You have opted out");
  // The digest records that she was forgotten, and not only that she opted out.
  const { people } = await readTables(bot.environment.DATABASE_URL);
  expect(people.map(({ person }) => person).sort()).toEqual([
    bot.ada.id,
    expect.stringMatching(/^sha256:/),
  ]);
});

test("a revoked token deletes nothing, and an uninstall everything after a week", async () => {
  const bot = await withHistory({ allowRefusals: ["token_revoked", "account_inactive"] });
  const before = await rowCounts(bot);
  await bot.slack.admin.revokeToken();
  expect(await rowCounts(bot)).toEqual(before);
  await bot.slack.admin.uninstall();
  bot.moveClock(8 * DAY);
  await runTimer(bot.replica, "uninstalls");
  // The one row is the digest by which a restore keeps the erasure.
  expect(await rowCounts(bot)).toEqual({ people: 1 });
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

  await bot.pass(23 * DAY);
  await bot.run(bot.ada, "/bingo resume");
  await bot.pass(2 * DAY);
  await bot.prune();
  const counts = await rowCounts(bot);
  expect(counts).toMatchObject({ rounds: 1, cards: 2, sightings: 1, word_lists: 1, wins: 1 });
  expect(counts.previews).toBeUndefined();
  expect((await bot.card(bot.bob)).cancelled).toEqual(["synergy"]);
  expect(await bot.ask(bot.bob, "/bingo words undo")).toContain("no earlier list");
});

test("a /bingo that waits for Slack during an uninstall is erased too", async () => {
  const bot = await startTestBot({ allowRefusals: ["account_inactive"] });
  bot.slack.faults.once("conversations.history", { delayMs: 500, afterEffect: true });
  const reply = bot.run(bot.ada, "/bingo");
  await expect.poll(() => bot.slack.log.callsTo("conversations.history")).toHaveLength(1);
  await bot.slack.admin.uninstall();
  await reply;
  bot.moveClock(8 * DAY);
  await runTimer(bot.replica, "uninstalls");
  expect(await bot.sql.selectFrom("channels").selectAll().execute()).toEqual([]);
});

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { DAY } from "../../src/core/time.ts";
import { oneLine, run } from "../support/cli.ts";
import { readTables, runSql } from "../support/database.ts";
import { inRound } from "../support/in-round.ts";
import { startInstalledBot } from "../support/installed-bot.ts";
import { startTestBot, textOf } from "../support/test-bot.ts";

const forget = (bot, ...args) => run(["forget", ...args], bot.environment);
const stored = async (bot) => JSON.stringify(await readTables(bot.environment.DATABASE_URL));

test("a person is forgotten beside a running bot, in the database and in Slack", async () => {
  const bot = await inRound();
  const { ada, bob, channel } = bot;
  await ada.openHome();
  await ada.post(channel, "synergy");
  const unheard = await ada.post(channel, "Good morning");
  await bot.settle();

  expect(await forget(bot, ada.id)).toEqual({
    status: 0,
    stdout: expect.stringContaining("is forgotten"),
    stderr: "",
  });
  expect(await stored(bot)).not.toContain(ada.id);
  await ada.edit(unheard, "pivot");
  expect(await bot.cancelled(bob)).toEqual(["synergy"]);
  expect(await bot.ask(bob, "/bingo status")).toContain("1 player,");
  await bot.settle();
  expect(ada.dm.timeline.map(textOf)).toEqual([expect.stringContaining("This card was deleted")]);
  expect(textOf(ada.home)).toContain("no card in an open round");
});

test.each([
  ["a person", (bot) => [bot.ada.id]],
  ["a workspace", (bot) => ["--workspace", bot.slack.teamId]],
])("%s leaves no trace in SQLite's files", async (_, argsOf) => {
  const bot = await inRound({}, { engine: "sqlite" });
  await bot.settle();
  const folder = dirname(bot.environment.DATABASE_URL.slice("sqlite:".length));
  await forget(bot, ...argsOf(bot));
  const files = readdirSync(folder).map((name) => readFileSync(join(folder, name), "latin1"));
  expect(files.filter((bytes) => bytes.includes(bot.ada.id))).toHaveLength(0);
});

test("a host whose clock is wrong does not decide from when a person is heard again", async () => {
  const bot = await inRound({}, { startAt: new Date(Date.now() - DAY).toISOString() });
  await forget(bot, bot.cy.id);
  bot.moveClock(2_000);
  await bot.say("synergy");
  expect(await bot.cancelled()).toEqual(["synergy"]);
});

test("after an uninstall, a person and then the workspace are erased without a token", async () => {
  const bot = await inRound({}, { allowRefusals: ["account_inactive"] });
  await bot.run(bot.cy, "/bingo ignore-me on");
  await bot.settle();
  await bot.slack.admin.uninstall();
  expect(await forget(bot, bot.ada.id)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("may still show cards (no token works)"),
  });
  expect(await stored(bot)).not.toContain(bot.ada.id);
  expect(await stored(bot)).toContain(bot.bob.id);
  expect(await forget(bot, "--workspace", bot.slack.teamId)).toMatchObject({ status: 0 });
  expect(await stored(bot)).not.toContain(bot.slack.teamId);
});

test("a workspace whose token still works keeps its opt-outs, and can play anew", async () => {
  const bot = await inRound();
  await bot.run(bot.cy, "/bingo ignore-me on");
  await bot.settle();
  const { stdout } = await forget(bot, "--workspace", bot.slack.teamId);
  expect(stdout).toContain("except for its opt-outs");
  expect((await stored(bot)).match(/U\d{9}|C\d{9}/g)).toEqual([bot.cy.id]);
  await bot.useNine();
  await bot.card(bot.ada);
  await bot.say("synergy");
  await bot.bob.post(bot.channel, "pivot");
  expect(await bot.cancelled()).toEqual(["pivot"]);
});

test("with Add to Slack, it finds the person's workspace, and erases one workspace alone", async () => {
  const bot = await startInstalledBot({ allowRefusals: ["user_not_found"] });
  const [acme, zeta] = [await bot.addTeam("Acme"), await bot.addTeam("Zeta")];
  const [, { terms }] = [await acme.card(), await zeta.card()];
  await bot.settle();
  expect(await forget(bot, acme.ada.id)).toMatchObject({ status: 0, stderr: "" });
  expect(await stored(bot)).not.toContain(acme.ada.id);
  await bot.settle();
  expect(textOf(acme.ada.dm.timeline)).toContain("This card was deleted");

  await forget(bot, "--workspace", acme.teamId);
  expect(await bot.ask(acme.ada, "/bingo", acme.channel)).toContain("not installed");
  expect(await stored(bot)).not.toContain(acme.teamId);
  expect((await zeta.card()).terms).toEqual(terms);
});

test("an id that Slack does not know is not reported as a success", async () => {
  const bot = await inRound({}, { allowRefusals: ["user_not_found"] });
  expect(await forget(bot, "U0TYPO")).toMatchObject({
    status: 1,
    stderr: oneLine("Slack knows no U0TYPO"),
  });
});

test("a wrong workspace or an older database is refused, and nothing changes", async () => {
  const bot = await startTestBot();
  await bot.useNine();
  expect(await forget(bot, "--workspace", "T0TYPO")).toMatchObject({
    status: 1,
    stderr: oneLine(`nothing is stored for T0TYPO.*${bot.slack.teamId}`),
  });
  await runSql(bot.environment.DATABASE_URL, "delete from migrations where version > 12");
  expect(await forget(bot, bot.ada.id)).toMatchObject({
    status: 1,
    stderr: oneLine(".*older format"),
  });
  expect(await stored(bot)).toContain(bot.ada.id);
});

test.each([
  [[]],
  [["ada"]],
  [["U01", "U02"]],
  [["U01", "--workspace", "T01"]],
  [["", "--workspace", "T01"]],
])("%j is a usage error", async (args) => {
  expect(await run(["forget", ...args])).toMatchObject({
    status: 2,
    stderr: oneLine("forget takes one member id"),
  });
});

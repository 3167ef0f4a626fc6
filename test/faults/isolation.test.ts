import { expect, test } from "vitest";
import { HOUR, MINUTE } from "../../src/core/time.ts";
import { textFile } from "../support/file-bot.ts";
import { startInstalledBot } from "../support/installed-bot.ts";
import { NINE } from "../support/test-bot.ts";

const failing = (fault) => (bot, team) =>
  bot.slack.faults.when((call) => (call.team === team.teamId ? fault : undefined));

const changeTokens = (tokens) => (bot, team) =>
  bot.sql.updateTable("installations").set({ tokens }).where("team", "=", team.teamId).execute();

const TROUBLES = {
  "a rate limit": failing({ status: 429, retryAfter: 600 }),
  "calls that hang": failing({ connection: "hang" }),
  "a revoked token": failing({ error: "token_revoked" }),
  "a damaged installation": changeTokens("damaged"),
  "another workspace's tokens": (bot, team) =>
    changeTokens((eb) =>
      eb.selectFrom("installations").select("tokens").where("team", "!=", team.teamId),
    )(bot, team),
  "a refresh that hangs"(bot) {
    bot.moveClock(13 * HOUR);
    bot.slack.faults.once("oauth.v2.access", { connection: "hang" });
  },
};

test.each(Object.keys(TROUBLES))("%s in one workspace holds up no other", async (name) => {
  const bot = await startInstalledBot({ rotatesTokens: true, allowRefusals: ["account_inactive"] });
  const [acme, zeta] = [await bot.addTeam("Acme"), await bot.addTeam("Zeta")];
  await acme.card();
  await bot.settle();
  await TROUBLES[name](bot, acme);
  await acme.say(NINE);
  const triedJobs = bot.sql.selectFrom("outbox").select("id").where("in_doubt", "=", 1);
  if (name !== "a rate limit") await expect.poll(() => triedJobs.execute()).not.toEqual([]);
  if (name === "a refresh that hangs")
    await expect.poll(() => bot.slack.log.callsTo("oauth.v2.access")).toHaveLength(3);

  await zeta.card();
  await zeta.say(NINE);
  await expect.poll(() => zeta.wins()).toHaveLength(1);
  expect(acme.wins()).toEqual([]);
  bot.moveClock(2 * MINUTE);
  expect(await bot.healthStatus()).toBe(200);

  // A refresh that is tried again may now meet the uninstall.
  expect(bot.slack.log.refusals.map(({ error }) => error)).not.toContain("invalid_refresh_token");
  bot.allowRefusals.push("invalid_refresh_token");
  await acme.admin.uninstall();
  const left = await bot.sql.selectFrom("installations").select("team").execute();
  expect(left).toEqual([{ team: zeta.teamId }]);
  await bot.replica.stop(0);
});

test("cards that hang in one workspace fill only that workspace's slots", async () => {
  const bot = await startInstalledBot();
  const [acme, zeta] = [await bot.addTeam("Acme"), await bot.addTeam("Zeta")];
  const isCard = ({ method, team, args }) =>
    method === "chat.postMessage" && team === acme.teamId && args.channel.startsWith("U");
  bot.slack.faults.when((call) => (isCard(call) ? { connection: "hang" } : undefined));
  for (const name of ["c", "d", "e", "f", "g"]) {
    const person = acme.addUser(name);
    acme.channel.members.add(person.id);
    await bot.card(person, acme.channel);
  }
  await expect.poll(() => bot.slack.log.calls.filter(isCard)).toHaveLength(4);
  await zeta.card();
  const toZeta = () => bot.slack.log.calls.filter(({ args }) => args.channel === zeta.ada.id);
  await expect.poll(toZeta).toMatchObject([{ outcome: "ok" }]);
  await bot.replica.stop(0);
});

test("workspaces take turns at the one slot for large files", async () => {
  const bot = await startInstalledBot();
  const [acme, zeta] = [await bot.addTeam("Acme"), await bot.addTeam("Zeta")];
  const downloads = [];
  for (const [team, person] of [
    [acme, acme.ada],
    [acme, acme.bob],
    [zeta, zeta.ada],
  ]) {
    const download = (_, response) => downloads.push({ team: team.teamId, response });
    const file = { ...textFile(), content: "a".repeat(3 * 2 ** 20), download };
    await person.post(team.channel, `<@${team.botUserId}> blooper`, { files: [file] });
    await expect.poll(() => downloads.length).toBe(1);
  }
  const reads = bot.jobs("read-large-file");
  await expect.poll(() => reads.execute()).toHaveLength(3);
  // A workspace has its place in the queue for the slot once its job is claimed.
  await expect.poll(() => reads.where("lease", "is not", null).execute()).toHaveLength(2);
  expect(downloads).toHaveLength(1);
  downloads[0].response.writeHead(404).end();
  await expect.poll(() => downloads.map(({ team }) => team)).toEqual([acme.teamId, zeta.teamId]);
  await bot.replica.stop(0);
});

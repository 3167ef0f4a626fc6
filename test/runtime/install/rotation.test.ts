import { expect, test } from "vitest";
import { HOUR } from "../../../src/core/time.ts";
import { startInstalledBot } from "../../support/installed-bot.ts";
import { NINE } from "../../support/test-bot.ts";

async function startRotating(options) {
  const bot = await startInstalledBot({ rotatesTokens: true, ...options });
  const acme = await bot.addTeam("Acme");
  const refreshes = () =>
    bot.slack.log.callsTo("oauth.v2.access").filter(({ args }) => args.refresh_token).length;
  const call = async ({ services } = bot.replica) =>
    (await services.workspaces.find({ team: acme.teamId })).api.auth.test();
  return { bot, acme, refreshes, call };
}

test("replicas refresh a token once between them, early or after it has expired", async () => {
  const { bot, acme, refreshes, call } = await startRotating();
  const replicas = [bot.replica, await bot.startReplica()];
  // A start checks the members, and the clock must not jump while that call is on its way.
  await bot.settle();
  bot.slack.faults.always("oauth.v2.access", { delayMs: 60 });
  for (const [hours, expected] of [
    [9, 0],
    [2, 1],
    [30, 2],
  ]) {
    bot.moveClock(hours * HOUR);
    await Promise.all([...replicas, ...replicas].map(call));
    expect(refreshes()).toBe(expected);
  }
  const stored = await bot.sql.selectFrom("installations").selectAll().execute();
  expect(JSON.stringify(stored)).not.toContain(acme.botToken);
});

test("a token that Slack calls expired is refreshed, whatever our clock says", async () => {
  const { bot, acme, refreshes, call } = await startRotating({ allowRefusals: ["token_expired"] });
  bot.slack.faults.once("auth.test", { error: "token_expired" });
  expect(await call()).toMatchObject({ team_id: acme.teamId });
  expect(refreshes()).toBe(1);
});

test("while refreshing fails the old token serves, and then posts wait and are not lost", async () => {
  const { bot, acme, refreshes, call } = await startRotating();
  await acme.card();
  await bot.settle();
  const endFault = bot.slack.faults.always("oauth.v2.access", { error: "bad_client_secret" });
  bot.moveClock(11 * HOUR);
  await call();
  await call();
  expect(refreshes()).toBe(1);

  bot.moveClock(2 * HOUR);
  await acme.say(NINE);
  await expect.poll(() => bot.logs.join("")).toContain("must install the app again");
  endFault();
  await bot.settle(5_000);
  expect(acme.wins()).toHaveLength(1);
});

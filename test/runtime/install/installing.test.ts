import { expect, test, vi } from "vitest";
import { MINUTE } from "../../../src/core/time.ts";
import { readSteadyTables, readTables } from "../../support/database.ts";
import { startInstalledBot } from "../../support/installed-bot.ts";
import { NINE, runTimer } from "../../support/test-bot.ts";

const OTHER_KEY = "77".repeat(32);

async function rowsOf(bot, { teamId }) {
  const tables = await readTables(bot.environment.DATABASE_URL);
  return Object.values(tables)
    .flat()
    .filter(({ team }) => team === teamId);
}

/** Backdates the uninstalls, because moving the clock would also end the other workspaces' rounds. */
async function eraseNow(bot) {
  await bot.sql.updateTable("uninstalls").set({ uninstalled_at: 1 }).execute();
  await runTimer(bot.replica, "uninstalls");
}

test.each(["socket", "http"])(
  "over %s, two workspaces play apart, and an uninstall erases one alone",
  async (transport) => {
    const bot = await startInstalledBot({ transport, allowRefusals: ["account_inactive"] });
    // In one organisation they have the same bot user, and may have the same channel.
    const grid = { enterpriseId: "E0GRID", channelId: "C0SAME" };
    const [acme, zeta] = [await bot.addTeam("Acme", grid), await bot.addTeam("Zeta", grid)];
    await Promise.all([acme.card(), zeta.card()]);
    await acme.say(["synergy"]);
    expect((await acme.card()).cancelled).toEqual(["synergy"]);
    expect((await zeta.card()).cancelled).toEqual([]);
    await bot.settle();
    const before = await rowsOf(bot, zeta);
    expect(JSON.stringify(before)).not.toContain(zeta.botToken);

    await acme.admin.uninstall();
    await eraseNow(bot);
    expect(await rowsOf(bot, acme)).toEqual([]);
    expect(await rowsOf(bot, zeta)).toEqual(before);
    await zeta.say(NINE);
    await bot.settle();
    expect([acme.wins().length, zeta.wins().length]).toEqual([0, 1]);
    expect(await bot.healthStatus()).toBe(200);
  },
);

test("an installation that fails says why, and stores nothing", async () => {
  const bot = await startInstalledBot({ allowRefusals: ["invalid_code"] });
  const team = bot.slack.addWorkspace("Acme", { installed: false, enterpriseId: "E0GRID" });
  const replace = (name, value) => (back) => {
    back.url = back.url.replace(new RegExp(`${name}=[^&]*`), `${name}=${value}`);
  };
  const forgeBoth = (back) => {
    replace("state", "forged")(back);
    back.cookie = back.cookie.replace(/=.*/, "=forged");
  };
  const failOnce = (fault) => () => bot.slack.faults.once("oauth.v2.access", fault);
  const wait = () => vi.setSystemTime(Date.now() + 11 * MINUTE);
  for (const [consent, change, status, words] of [
    [{ allow: false }, undefined, 403, "You cancelled"],
    [{}, replace("state", "wrong"), 400, "another browser"],
    [{}, forgeBoth, 400, "another browser"],
    [{}, (back) => Object.assign(back, { cookie: "" }), 400, "allow cookies"],
    [{}, replace("state", ""), 400, "did not begin on"],
    [{}, replace("code", ""), 400, "no permission"],
    [{}, replace("code", "used"), 400, "already used"],
    [{}, failOnce({ error: "bad_client_secret" }), 500, "SLACK_CLIENT_SECRET"],
    [{}, failOnce({ status: 500 }), 502, "Try again"],
    [{ orgWide: true }, undefined, 400, "whole organisation"],
    [{}, wait, 400, "has expired"],
  ]) {
    const page = await bot.install(team, consent, change).finally(() => vi.useRealTimers());
    expect(page).toEqual({ status, text: expect.stringContaining(words) });
    expect(await readSteadyTables(bot.environment.DATABASE_URL), words).toEqual({});
  }
  expect(await bot.ask(bot.ada, "/bingo")).toContain("not installed in this workspace");
  const page = await bot.install(bot.slack.addWorkspace("<b>Acme", { installed: false }));
  expect(page.text).toContain("installed in &lt;b&gt;Acme");
});

test("a wrong key stops a start, and an installation on a replica that is already running", async () => {
  const bot = await startInstalledBot();
  const right = bot.replica;
  bot.environment.ENCRYPTION_KEY = OTHER_KEY;
  const wrong = await bot.startReplica();
  bot.replica = right;
  await bot.install(bot.slack);
  const before = await readSteadyTables(bot.environment.DATABASE_URL);

  bot.replica = wrong;
  const page = await bot.install(bot.slack.addWorkspace("Zeta", { installed: false }));
  expect(page).toEqual({ status: 500, text: expect.stringContaining("ENCRYPTION_KEY") });
  await expect(bot.startReplica()).rejects.toThrow(/^ENCRYPTION_KEY is not the key that/);
  expect(await readSteadyTables(bot.environment.DATABASE_URL)).toEqual(before);
});

test("a single token's round and waiting posts carry on once its workspace installs", async () => {
  const bot = await startInstalledBot({ startsWithToken: true });
  await bot.useNine();
  const endFault = bot.slack.faults.always("chat.postMessage", { status: 429 });
  const { rows } = await bot.card(bot.ada);
  await bot.restart(bot.useAddToSlack);
  endFault();
  await bot.cy.post(bot.channel, rows[0].join(". "));

  await bot.install(bot.slack);
  await bot.settle();
  expect(bot.posts()).toHaveLength(2);
  expect(bot.wins()).toHaveLength(1);
  expect((await bot.card(bot.ada)).terms.sort()).toEqual([...NINE].sort());
});

test("an uninstall that Slack repeats after a new installation erases nothing", async () => {
  const bot = await startInstalledBot();
  const acme = await bot.addTeam("Acme");
  const events = await bot.slack.events.hold(() => acme.admin.uninstall());
  bot.moveClock(MINUTE);
  await bot.install(acme);
  for (const event of events) await bot.slack.events.deliver(event);
  await acme.card();
  await acme.say(NINE);
  await bot.settle();
  expect(acme.wins()).toHaveLength(1);
});

test("a deal that waits for history during an uninstall stores nothing", async () => {
  const bot = await startInstalledBot({ allowRefusals: ["account_inactive"] });
  const acme = await bot.addTeam("Acme");
  bot.slack.faults.once("conversations.history", { delayMs: 500 });
  await acme.ada.command(acme.channel, "/bingo");
  await expect.poll(() => bot.slack.log.callsTo("conversations.history")).toHaveLength(1);
  await acme.admin.uninstall();
  await eraseNow(bot);
  await bot.replica.stop();
  expect(await rowsOf(bot, acme)).toEqual([]);
});

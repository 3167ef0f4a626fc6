import { describe, expect, test } from "vitest";
import { startBot } from "../../src/app/app.ts";
import { readConfig } from "../../src/app/config.ts";
import { DAY, HOUR, MINUTE } from "../../src/core/time.ts";
import { createLog } from "../../src/slack/log.ts";
import { readSteadyTables, readTables } from "../support/database.ts";
import { startInstalledBot } from "../support/installed-bot.ts";
import { NINE, runTimer } from "../support/test-bot.ts";

/** Ada has won once, Cy has opted out, a schedule is set, and a second round is open. */
async function withGames(startsWithToken) {
  const bot = await startInstalledBot({
    startsWithToken,
    startAt: "2030-01-07T08:00:00Z",
    allowRefusals: ["account_inactive"],
  });
  const { slack, ada, bob, cy, channel } = bot;
  if (!startsWithToken) await bot.install(slack);
  await bot.useNine({ length: "1h" });
  await bot.run(cy, "/bingo ignore-me on");
  await bot.card(ada);
  await bot.card(bob);
  await bob.post(channel, NINE.join(", "));
  await bot.run(ada, "/bingo schedule daily 12:00 UTC");
  await bot.card(ada);
  await bot.settle();
  const tables = () => readTables(bot.environment.DATABASE_URL);
  return Object.assign(bot, {
    tables,
    isKept: async () => JSON.stringify(await tables()).includes(slack.teamId),
    async wait(ms) {
      await bot.pass(ms);
      await runTimer(bot.replica, "uninstalls");
    },
    async reinstall() {
      if (!startsWithToken) return bot.install(slack);
      await bot.restart(() =>
        Object.assign(slack.workspace, { tokenError: undefined, installed: true }),
      );
    },
  });
}

describe.each([
  ["one token", true],
  ["Add to Slack", false],
])("with %s", (_, hasToken) => {
  test("an uninstall stops everything at once, and erases after seven days", async () => {
    const bot = await withGames(hasToken);
    const { slack } = bot;
    await slack.admin.uninstall();
    const { installations, rounds } = await bot.tables();
    expect(installations).toBeUndefined();
    expect(await bot.healthStatus()).toBe(hasToken ? 503 : 200);
    slack.log.clear();

    await bot.wait(7 * DAY - HOUR);
    await bot.settle();
    expect((await bot.tables()).rounds, "no round ends, and none opens").toEqual(rounds);
    expect(slack.log.calls.filter(({ method }) => method !== "auth.test")).toEqual([]);
    await bot.wait(2 * HOUR);
    expect(await bot.isKept()).toBe(false);
  });

  test("an app that is back has its scores, opt-outs, waiting posts and schedule", async () => {
    const bot = await withGames(hasToken);
    const { slack, ada, bob, cy, channel } = bot;
    const endFault = slack.faults.always("chat.postMessage", { status: 429, retryAfter: 60 });
    await bob.post(channel, NINE.join(", "));
    await slack.admin.uninstall();
    endFault();
    await bot.wait(6 * DAY);
    expect(bot.wins()).toHaveLength(1);

    await bot.reinstall();
    await bot.settle();
    expect(bot.wins()).toHaveLength(2);
    await bot.wait(DAY + 4 * HOUR);
    await bot.settle();
    expect(bot.posts().at(-1).text).toContain("regulars are dealt in");
    expect(await bot.ask(ada, "/bingo scores all")).toContain(`<@${ada.id}>: 1 win`);
    expect(await bot.ask(cy, "/bingo")).toContain("You have opted out");
    expect(await bot.healthStatus()).toBe(200);
  });

  test("a repeat of the event changes nothing, before or after the app is back", async () => {
    const bot = await withGames(hasToken);
    const events = await bot.slack.events.hold(() => bot.slack.admin.uninstall());
    const deliver = () => Promise.all(events.map((event) => bot.slack.events.deliver(event)));
    await deliver();
    const before = await bot.tables();
    bot.moveClock(MINUTE);
    await deliver();
    expect((await bot.tables()).uninstalls).toEqual(before.uninstalls);

    await bot.reinstall();
    await deliver();
    expect(await bot.healthStatus()).toBe(200);
    await bot.bob.post(bot.channel, NINE.join(", "));
    await bot.settle();
    expect(bot.wins()).toHaveLength(2);
  });

  test("another app's uninstall is ignored", async () => {
    const bot = await withGames(hasToken);
    const { events } = bot.slack;
    const before = await readSteadyTables(bot.environment.DATABASE_URL);
    await events.deliver({ ...events.wrap({ type: "app_uninstalled" }), api_app_id: "A0OTHER" });
    expect(await readSteadyTables(bot.environment.DATABASE_URL)).toEqual(before);
    expect(await bot.healthStatus()).toBe(200);
  });

  test("nothing is erased by a clock that has jumped, or while Slack cannot tell the time", async () => {
    const bot = await withGames(hasToken);
    await bot.slack.admin.uninstall();
    await bot.replica.stop();
    bot.slack.faults.always("api.test", { status: 500 });
    const start = () =>
      startBot(readConfig(bot.environment), createLog("silent"), () => bot.clock() + 30 * DAY);
    for (const isSlackUp of [false, true]) {
      if (isSlackUp) bot.slack.faults.clear();
      const replica = await start().catch(() => undefined);
      if (replica) await runTimer(replica, "uninstalls").catch(() => {});
      await replica?.stop();
      expect(await bot.isKept()).toBe(true);
    }
  });
});

test("a start with the dead token names the fix, and erases once the time is up", async () => {
  const bot = await withGames(true);
  await bot.slack.admin.uninstall();
  await bot.replica.stop();
  for (const isKept of [true, false]) {
    bot.moveClock(4 * DAY);
    await expect(bot.startReplica()).rejects.toThrow(/was uninstalled: install it again.*forget/);
    expect(await bot.isKept()).toBe(isKept);
  }
});

test("every replica stops, and goes on if the same token works again", async () => {
  const bot = await withGames(true);
  const { slack } = bot;
  const first = bot.replica;
  await bot.startReplica();
  await bot.settle();
  // Only one of the two gets the event.
  await slack.admin.uninstall();
  bot.moveClock(2 * HOUR);
  for (const replica of [first, bot.replica]) {
    bot.replica = replica;
    await bot.wait(0);
    expect(await bot.healthStatus()).toBe(503);
  }
  expect((await bot.tables()).outbox).toBeUndefined();
  expect(bot.posts()).toHaveLength(3);

  slack.workspace.tokenError = undefined;
  await bot.wait(8 * DAY);
  await bot.settle();
  await bot.pass(0);
  await bot.settle();
  expect(bot.posts()[3].text).toContain("Time is up");
  expect(await bot.healthStatus()).toBe(200);
});

test("with one token, no event of another app is heard", async () => {
  const bot = await withGames(true);
  const [event] = await bot.slack.events.hold(() => bot.bob.post(bot.channel, "synergy"));
  expect(await bot.slack.events.deliver({ ...event, api_app_id: "A0OTHER" })).toBe(true);
  expect((await bot.card(bot.ada)).cancelled).toEqual([]);
});

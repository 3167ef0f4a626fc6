import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/core/time.ts";
import { controlTimeouts, startWatchedBot } from "../support/failures.ts";
import { lookAtOutbox } from "../support/outbox.ts";
import { readCard, runTimer, textOf } from "../support/test-bot.ts";

const postsTo = ({ id }, fault) => {
  return ({ method, args }) =>
    method === "chat.postMessage" && args.channel === id ? fault : null;
};

test("a channel's posts keep their order while the first keeps failing, with longer waits each time", async () => {
  const bot = await startWatchedBot();
  const { slack, ada, channel } = bot;
  const tries = () =>
    slack.log.callsTo("chat.postMessage").filter(({ args }) => args.channel === channel.id);
  slack.faults.when((call) => tries().length <= 5 && postsTo(channel, { status: 503 })(call));
  for (const typed of ["", "pause", "resume", "end"]) await bot.run(ada, `/bingo ${typed}`);
  await bot.settle();

  const said = ["opened", "paused", "resumed", "ended"].map((word) =>
    expect.stringContaining(word),
  );
  expect(channel.messages().map(textOf)).toEqual(said);
  const times = tries().map(({ at }) => at);
  for (const failure of [0, 1, 2, 3, 4]) {
    expect(times[failure + 1] - times[failure]).toBeGreaterThanOrEqual(500 * 2 ** failure);
  }
});

test("a channel that hangs delays no other", async () => {
  const bot = await startWatchedBot();
  const timeOut = controlTimeouts();
  const other = bot.slack.addChannel("other");
  const restore = bot.slack.faults.when(postsTo(bot.channel, { connection: "hang" }));
  await bot.card(bot.ada);
  await bot.card(bot.bob, other);
  await bot.run(bot.bob, "/bingo end", other);
  await expect.poll(() => bot.posts(other)).toHaveLength(2);
  expect(bot.posts()).toEqual([]);
  restore();
  timeOut();
  await bot.settle();
  expect(bot.posts()).toHaveLength(1);
});

test("a Retry-After holds its method alone, for every replica and across a restart", async () => {
  const bot = await startWatchedBot();
  const { slack, ada } = bot;
  const [[first, ...rest]] = (await bot.card(ada)).rows;
  await bot.settle();
  const endFault = slack.faults.when(({ method, args }) => {
    if (method !== "chat.update" || args.channel !== ada.dm.id) return undefined;
    endFault();
    return { status: 429, retryAfter: 600 };
  });
  await bot.say([first]);
  // The edit of the round's post runs beside the card's, so it may meet the limit too.
  await expect.poll(() => bot.logged('"code":"ratelimited"')).not.toEqual([]);

  await bot.restart();
  await bot.startReplica();
  await bot.say(rest);
  await expect.poll(() => bot.wins()).toHaveLength(1);
  await bot.settle(MINUTE);
  const [refused, next] = slack.log
    .callsTo("chat.update")
    .filter(({ args }) => args.channel === ada.dm.id);
  expect(next.at - refused.at).toBeGreaterThanOrEqual(10 * MINUTE);
  expect(readCard(bot.posts(ada.dm)[0]).cancelled).toHaveLength(3);
});

test("a permanent refusal is parked, logged and counted, and the channel goes on", async () => {
  const bot = await startWatchedBot();
  const restore = bot.slack.faults.when(postsTo(bot.channel, { error: "restricted_action" }));
  const [line] = (await bot.card(bot.ada)).rows;
  await bot.settle();
  expect(bot.logged("parked")).toMatchObject([
    { level: "error", kind: "send-post", code: "restricted_action" },
  ]);
  expect(await bot.health()).toMatchObject({ status: 200, outbox: { waiting: 0, parked: 1 } });
  restore();
  await bot.say(line);
  await bot.settle();
  expect(bot.posts()).toEqual([bot.wins()[0]]);
});

test("a job that is parked after a week's outage is kept for a week from then", async () => {
  const bot = await startWatchedBot();
  const other = bot.slack.addChannel("other", { bot: false });
  bot.slack.faults.when(postsTo(other, { status: 503 }));
  await bot.ada.inviteBot(other);
  await expect.poll(() => bot.logged("will be tried again")).not.toEqual([]);
  await bot.pass(8 * DAY);
  await bot.settle(MINUTE);
  const leftAfter = async (time) => {
    await bot.pass(time);
    await runTimer(bot.replica, "pruning");
    return bot.rows("outbox");
  };
  expect(await leftAfter(6 * DAY)).toMatchObject([{ kind: "greeting", parked_for: "http_503" }]);
  expect(await leftAfter(2 * DAY)).toEqual([]);
});

test("after a day down, the result is announced and the stale edits are dropped", async () => {
  const bot = await startWatchedBot();
  const { slack } = bot;
  const [line] = (await bot.card(bot.ada)).rows;
  await bot.settle();
  slack.faults.when(() => ({ status: 429, retryAfter: 7_000 }));
  await bot.say(line);
  // An edit that is still under way when the clock jumps would be sent.
  const refused = () => new Set(bot.logged('"code":"ratelimited"').map(({ kind }) => kind));
  await expect.poll(refused).toEqual(new Set(["send-post", "edit-post"]));
  await expect.poll(() => lookAtOutbox(bot.replica.services)).toHaveProperty("idleFor");
  await bot.pass(2 * MINUTE);
  expect(await bot.health()).toMatchObject({ status: 503, outbox: { isStuck: true } });

  slack.faults.clear();
  slack.log.clear();
  await bot.pass(DAY + HOUR);
  await bot.settle();
  expect(slack.log.calls.map(({ method, args }) => [method, args.channel])).toEqual([
    ["chat.postMessage", bot.channel.id],
  ]);
  expect(bot.wins()).toHaveLength(1);
  expect(await bot.health()).toMatchObject({ status: 200, outbox: { isStuck: false } });
});

test("with a revoked token the game goes on, and a new token sends what waited", async () => {
  const bot = await startWatchedBot({ allowRefusals: ["token_revoked"] });
  const { slack } = bot;
  const [line] = (await bot.card(bot.ada)).rows;
  await bot.settle();
  const event = await bot.write(line);
  await slack.admin.revokeToken();
  expect(await bot.health()).toMatchObject({ status: 503, token: "token_revoked" });
  await slack.events.deliver(event);
  await expect.poll(() => bot.logged("Slack rejects the token")).not.toEqual([]);

  await bot.restart(async () => {
    await expect(bot.startReplica()).rejects.toThrow(/SLACK_BOT_TOKEN.*token_revoked/);
    slack.workspace.tokenError = undefined;
  });
  await bot.settle();
  expect(bot.wins()).toHaveLength(1);
  expect(await bot.health()).toMatchObject({ status: 200, token: "ok", outbox: { parked: 0 } });
});

test("stopping waits for a slow post, releases one that hangs, and shows in /healthz", async () => {
  const bot = await startWatchedBot();
  const { slack, ada } = bot;
  const timeOut = controlTimeouts();
  slack.faults.when(postsTo(ada, { delayMs: 300 }));
  slack.faults.when(postsTo(bot.channel, { connection: "hang", afterEffect: true }));
  await bot.card(ada);
  const stopped = bot.replica.stop(2_000);
  expect(await bot.health()).toMatchObject({ status: 503, draining: true });
  await stopped;
  expect(bot.posts(ada.dm)).toHaveLength(1);

  timeOut();
  await bot.restart();
  expect(
    (await bot.rows("outbox")).filter(({ kind }) => !/catch-up|check-channel/.test(kind)),
  ).toMatchObject([{ kind: "send-post", lease: null, in_doubt: 1 }]);
  await bot.settle();
  expect(bot.posts()).toHaveLength(1);
});

import { expect, test } from "vitest";
import { holdCommits, startWatchedBot } from "../support/failures.ts";

const CONNECT = "apps.connections.open";

test.each([
  ["is cut", (sockets) => sockets.drop()],
  ["is refreshed", (sockets) => sockets.disconnect("refresh_requested")],
  ["is warned", (sockets) => sockets.disconnect("warning")],
  ["is disabled", (sockets) => sockets.disconnect("link_disabled")],
])(
  "a socket that %s while a message is handled reconnects, and the message counts once",
  async (_, upset) => {
    const bot = await startWatchedBot();
    const { transport } = bot.slack;
    const [line] = (await bot.card(bot.ada)).rows;
    await bot.settle();
    const commits = holdCommits(bot.replica);
    transport.ackTimeoutMs = 500;
    const said = bot.say(line);
    await commits.reached();
    upset(transport.sockets);
    commits.release();
    await said;
    await bot.settle();
    expect(bot.wins()).toHaveLength(1);
    expect(bot.slack.events.lost).toEqual([]);
    await expect.poll(bot.health).toMatchObject({ status: 200, socket: "up" });
    await expect.poll(() => transport.sockets.count).toBe(1);
  },
);

test.each([
  ["http_500", { status: 500 }],
  ["network", { connection: "drop" }],
  ["invalid_auth", { error: "invalid_auth" }],
])(
  "reconnecting goes on after %s, and /healthz says that the socket is down",
  async (code, fault) => {
    const bot = await startWatchedBot();
    const restore = bot.slack.faults.always(CONNECT, fault);
    bot.slack.transport.sockets.drop();
    await expect.poll(() => bot.logged("could not reconnect")[0]).toMatchObject({ code });
    expect(await bot.health()).toMatchObject({ status: 503, socket: "down", database: "up" });
    restore();
    await expect.poll(() => bot.logged("reconnected")).toHaveLength(1);
    expect(await bot.health()).toMatchObject({ status: 200, socket: "up" });
    expect(await bot.ask(bot.ada, "/bingo status")).toContain("No round is open");
  },
);

test("stopping does not wait for a socket that will not come back", async () => {
  const bot = await startWatchedBot();
  bot.slack.faults.always(CONNECT, { status: 500 });
  bot.slack.transport.sockets.drop();
  await expect.poll(() => bot.logged("could not reconnect")).not.toEqual([]);
  await bot.replica.stop();
  expect(bot.logged("a step of stopping failed")).toEqual([]);
  await expect(bot.health()).rejects.toThrow("fetch failed");
});

test("a socket too many is logged with its fix, until there is room", async () => {
  const bot = await startWatchedBot();
  const { sockets } = bot.slack.transport;
  const why = { code: "too_many_websockets", fix: expect.stringContaining("stop other copies") };
  sockets.maxConnections = 0;
  sockets.disconnect("too_many_websockets");
  await expect.poll(() => bot.logged("could not reconnect")[0]).toMatchObject(why);
  expect(bot.logged("Slack closed the socket")).toMatchObject([why]);
  sockets.maxConnections = 10;
  await expect.poll(() => bot.logged("reconnected")).toHaveLength(1);
  sockets.drop();
  await expect.poll(() => bot.logged("reconnected")).toHaveLength(2);
  expect(bot.logged("Slack closed the socket")).toHaveLength(1);
});

test.each([
  [/too_many_websockets.*stop other copies/, (sockets) => (sockets.maxConnections = 0)],
  [/no_hello.*allow WebSockets/, (sockets) => (sockets.issuePath = () => "/link/")],
])("at start, a socket that does not open fails with %s", async (message, upset) => {
  const bot = await startWatchedBot({ start: false });
  upset(bot.slack.transport.sockets);
  await expect(bot.startReplica()).rejects.toThrow(message);
});

test.each(["start", "reconnect"])("a %s keeps to Retry-After", async (when) => {
  const bot = await startWatchedBot({ start: when === "reconnect" });
  const { faults, log, transport } = bot.slack;
  faults.once(CONNECT, { status: 429, retryAfter: 3 });
  if (when === "start") await bot.startReplica();
  else {
    transport.sockets.drop();
    await expect.poll(() => bot.logged("reconnected")).toHaveLength(1);
  }
  const [limited, next] = log.callsTo(CONNECT).slice(-2);
  // A timer may fire a millisecond early.
  expect(next.at - limited.at).toBeGreaterThan(2_990);
});

import { expect, test } from "vitest";
import { HOUR, MINUTE } from "../../src/core/time.ts";
import { readCard, textOf } from "../support/office.ts";
import { hastenTimeOuts, troubledOffice } from "./trouble.ts";

const postsTo = ({ id }, fault) => {
  return ({ method, args }) =>
    method === "chat.postMessage" && args.channel === id ? fault : null;
};

test("a channel's posts keep their order while the first keeps failing, ever more slowly", async () => {
  const office = await troubledOffice();
  const { slack, ada, channel } = office;
  const tries = () =>
    slack.log.callsTo("chat.postMessage").filter(({ args }) => args.channel === channel.id);
  slack.faults.when((call) => tries().length <= 5 && postsTo(channel, { status: 503 })(call));
  for (const typed of ["", "pause", "resume", "end"]) await office.run(ada, `/bingo ${typed}`);
  await office.settle();

  const said = ["opened", "paused", "resumed", "ended"].map((word) =>
    expect.stringContaining(word),
  );
  expect(channel.messages().map(textOf)).toEqual(said);
  const times = tries().map(({ at }) => at);
  for (const failure of [0, 1, 2, 3, 4]) {
    expect(times[failure + 1] - times[failure]).toBeGreaterThanOrEqual(500 * 2 ** failure);
  }
});

test("a channel that hangs holds up no other", async () => {
  const office = await troubledOffice();
  const timeOut = hastenTimeOuts();
  const other = office.slack.addChannel("other");
  const mend = office.slack.faults.when(postsTo(office.channel, { connection: "hang" }));
  await office.card(office.ada);
  await office.card(office.bob, other);
  await office.run(office.bob, "/bingo end", other);
  await expect.poll(() => office.posts(other)).toHaveLength(2);
  expect(office.posts()).toEqual([]);
  mend();
  timeOut();
  await office.settle();
  expect(office.posts()).toHaveLength(1);
});

test("a Retry-After holds its method alone, for every replica and across a restart", async () => {
  const office = await troubledOffice();
  const { slack, ada } = office;
  const [[first, ...rest]] = (await office.card(ada)).rows;
  await office.settle();
  slack.faults.once("chat.update", { status: 429, retryAfter: 600 });
  await office.say([first]);
  await expect.poll(() => office.logged('"code":"ratelimited"')).toHaveLength(1);

  await office.restart();
  await office.startReplica();
  await office.say(rest);
  await expect.poll(() => office.wins()).toHaveLength(1);
  await office.settle(MINUTE);
  const [refused, next] = slack.log.callsTo("chat.update");
  expect(next.at - refused.at).toBeGreaterThanOrEqual(10 * MINUTE);
  expect(readCard(office.posts(ada.dm)[0]).cancelled).toHaveLength(3);
});

test("a permanent refusal is parked, logged and counted, and the channel goes on", async () => {
  const office = await troubledOffice();
  const mend = office.slack.faults.when(postsTo(office.channel, { error: "restricted_action" }));
  const [line] = (await office.card(office.ada)).rows;
  await office.settle();
  expect(office.logged("parked")).toMatchObject([
    { level: "error", kind: "opening", code: "restricted_action" },
  ]);
  expect(await office.health()).toMatchObject({ status: 200, outbox: { waiting: 0, parked: 1 } });
  mend();
  await office.say(line);
  await office.settle();
  expect(office.posts()).toEqual([office.wins()[0]]);
});

test("after hours down, the result is announced and the stale redraws are dropped", async () => {
  const office = await troubledOffice();
  const { slack } = office;
  const [line] = (await office.card(office.ada)).rows;
  await office.settle();
  slack.faults.when(() => ({ status: 429, retryAfter: 7_000 }));
  await office.say(line);
  await expect.poll(() => office.logged('"code":"ratelimited"')).toHaveLength(2);
  await office.pass(2 * MINUTE);
  expect(await office.health()).toMatchObject({ status: 503, outbox: { isStuck: true } });

  slack.faults.clear();
  slack.log.clear();
  await office.pass(2 * HOUR);
  await office.settle();
  expect(slack.log.calls.map(({ method }) => method)).toEqual(["chat.postMessage"]);
  expect(office.wins()).toHaveLength(1);
  expect(await office.health()).toMatchObject({ status: 200, outbox: { isStuck: false } });
});

test("with a revoked token the game goes on, and a new token sends what waited", async () => {
  const office = await troubledOffice({ allowRefusals: ["token_revoked"] });
  const { slack } = office;
  const [line] = (await office.card(office.ada)).rows;
  await office.settle();
  const event = await office.write(line);
  await slack.admin.revokeToken();
  expect(await office.health()).toMatchObject({ status: 503, token: "token_revoked" });
  await slack.events.deliver(event);
  await expect.poll(() => office.logged("Slack rejects the token")).not.toEqual([]);

  await office.restart(async () => {
    await expect(office.startReplica()).rejects.toThrow(/SLACK_BOT_TOKEN.*token_revoked/);
    slack.workspace.tokenError = undefined;
  });
  await office.settle();
  expect(office.wins()).toHaveLength(1);
  expect(await office.health()).toMatchObject({ status: 200, token: "ok", outbox: { parked: 0 } });
});

test("stopping waits for a slow post, hands back one that hangs, and tells /healthz", async () => {
  const office = await troubledOffice();
  const { slack, ada } = office;
  const timeOut = hastenTimeOuts();
  slack.faults.when(postsTo(ada, { delayMs: 1_000 }));
  slack.faults.when(postsTo(office.channel, { connection: "hang", afterEffect: true }));
  await office.card(ada);
  const stopped = office.replica.stop();
  expect(await office.health()).toMatchObject({ status: 503, draining: true });
  await stopped;
  expect(office.posts(ada.dm)).toHaveLength(1);

  timeOut();
  await office.restart();
  expect(await office.rows("outbox")).toMatchObject([
    { kind: "opening", lease: null, in_doubt: 1 },
  ]);
  await office.settle();
  expect(office.posts()).toHaveLength(1);
});

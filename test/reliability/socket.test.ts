import { expect, test } from "vitest";
import { holdCommits, troubledOffice } from "./trouble.ts";

const CONNECT = "apps.connections.open";

test.each([
  ["is cut", (sockets) => sockets.drop()],
  ["is refreshed", (sockets) => sockets.disconnect("refresh_requested")],
  ["is warned", (sockets) => sockets.disconnect("warning")],
  ["is disabled", (sockets) => sockets.disconnect("link_disabled")],
])("a socket that %s with a message in hand comes back, and it counts once", async (_, upset) => {
  const office = await troubledOffice();
  const { transport } = office.slack;
  const [line] = (await office.card(office.ada)).rows;
  await office.settle();
  const commits = holdCommits(office.replica);
  transport.ackTimeoutMs = 500;
  const said = office.say(line);
  await commits.reached();
  upset(transport.sockets);
  commits.release();
  await said;
  await office.settle();
  expect(office.wins()).toHaveLength(1);
  expect(office.slack.events.lost).toEqual([]);
  await expect.poll(office.health).toMatchObject({ status: 200, socket: "up" });
  await expect.poll(() => transport.sockets.count).toBe(1);
});

test.each([
  ["http_500", { status: 500 }],
  ["network", { connection: "drop" }],
  ["invalid_auth", { error: "invalid_auth" }],
])("reconnecting outlasts %s, and /healthz says that the socket is down", async (code, fault) => {
  const office = await troubledOffice();
  const mend = office.slack.faults.always(CONNECT, fault);
  office.slack.transport.sockets.drop();
  await expect.poll(() => office.logged("could not reconnect")[0]).toMatchObject({ code });
  expect(await office.health()).toMatchObject({ status: 503, socket: "down", database: "up" });
  mend();
  await expect.poll(() => office.logged("reconnected")).toHaveLength(1);
  expect(await office.health()).toMatchObject({ status: 200, socket: "up" });
  expect(await office.ask(office.ada, "/bingo status")).toContain("No round is open");
});

test("stopping does not wait for a socket that will not come back", async () => {
  const office = await troubledOffice();
  office.slack.faults.always(CONNECT, { status: 500 });
  office.slack.transport.sockets.drop();
  await expect.poll(() => office.logged("could not reconnect")).not.toEqual([]);
  await office.replica.stop();
  expect(office.logged("a step of stopping failed")).toEqual([]);
  await expect(office.health()).rejects.toThrow("fetch failed");
});

import { once } from "node:events";
import { get } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { startPlayground } from "../../src/playground/playground.ts";
import type { Snapshot } from "../../src/playground/protocol.ts";
import { manifestWith, startBolt } from "../fake-slack/harness.ts";

const startApp = async () => ({ stop: async () => {} });
const options = { manifest: manifestWith(), host: "127.0.0.1", port: 0, startApp };

async function start(more = {}) {
  const hints = [{ usage: "/echo loud <text>", summary: "Shouts" }];
  const { url, slack, stop } = await startPlayground({ ...options, hints, ...more });
  onTestFinished(stop);
  async function see(user = ""): Promise<Snapshot> {
    const socket = new WebSocket(`${url}updates?user=${user}`);
    const [snapshot] = await once(socket, "message");
    socket.close();
    return JSON.parse(snapshot);
  }
  const act = (action: object, user = "") =>
    fetch(`${url}act?user=${user}`, { method: "POST", body: JSON.stringify(action) });
  const { channels, users, dm } = await see();
  const send = (text: string, fields = {}) =>
    act({ type: "send", channel: channels[0].id, text, ...fields });
  return { url, slack, see, act, send, channels, users, dm };
}

test.each([
  [{}, true],
  [{ host: "localhost:8080", origin: "http://localhost:8080" }, true],
  [{ host: "[::1]:3000" }, true],
  [{ host: "rebound.example:3000" }, false],
  [{ host: "rebound.example", origin: "http://rebound.example" }, false],
  [{ origin: "https://other.example" }, false],
  [{ origin: "http://127.0.0.1:1" }, false],
  [{ origin: "null" }, false],
  [{ "sec-fetch-site": "cross-site" }, false],
])("a request or a socket with the headers %o is served: %s", async (headers, isServed) => {
  const { url } = await start();
  const [response] = await once(get(`${url}nothing`, { headers }), "response");
  response.destroy();
  expect(response.statusCode).toBe(isServed ? 404 : 403);
  const opening = once(new WebSocket(`${url}updates`, { headers }), "open");
  expect(await opening.then(Boolean, () => false)).toBe(isServed);
});

test("the switch stops and starts the app, and a command says that it is offline", async () => {
  const steps = [];
  const { act, send, see } = await start({
    startApp: async () => steps.push("start") && { stop: async () => steps.push("stop") },
  });
  await act({ type: "go-offline" });
  await act({ type: "go-offline" });
  expect((await see()).isOnline).toBe(false);
  expect(await (await send("/echo")).text()).toContain("The bot is offline");
  await Promise.all([act({ type: "go-online" }), act({ type: "go-online" })]);
  expect(steps).toEqual(["start", "stop", "start"]);
});

test("typed text is escaped and linked as Slack would send it", async () => {
  const { send, see, users, channels } = await start();
  await send("<b>R&D</b> @test-heron #random, see https://example.com/a.");
  expect((await see()).channels[0].messages[0]?.text).toBe(
    `&lt;b&gt;R&amp;D&lt;/b&gt; <@${users[1]?.id}> <#${channels[1]?.id}|random>, see <https://example.com/a>.`,
  );
});

test("a private reply is in its own user's snapshot alone", async () => {
  const { slack, send, see, users } = await start();
  (await startBolt(slack)).app.command("/echo", async ({ ack, respond, command }) => {
    await respond(command.text);
    await ack();
  });
  await send("/echo psst");
  expect((await see()).channels[0].messages).toMatchObject([{ text: "psst" }]);
  expect((await see(users[1]?.name)).channels[0].messages).toEqual([]);
});

test("a press finds its button after a redraw, and is dropped in silence if the button has gone", async () => {
  const { slack, send, see, act } = await start();
  const { app } = await startBolt(slack);
  const row = (value) => ({
    type: "actions",
    elements: [
      { type: "button", action_id: "take", value, text: { type: "plain_text", text: "Take" } },
    ],
  });
  let left = ["a", "b", "c"];
  const card = () => ({ text: "Card", blocks: left.map(row) });
  app.command("/echo", ({ ack, respond }) => respond(card()).then(() => ack()));
  app.action("take", async ({ ack, respond, action }) => {
    left = left.filter((value) => value !== action.value);
    await respond(left.length > 0 ? card() : { delete_original: true });
    await ack();
  });
  await send("/echo");
  const [{ channel, ts }] = (await see()).channels[0].messages;
  for (const [value, rest] of [
    ["b", "ac"],
    ["b", "ac"],
    ["c", "a"],
    ["c", "a"],
    ["a", ""],
    ["a", ""],
  ]) {
    const { ok } = await act({ type: "click", surface: { channel, ts }, button: "take", value });
    expect([ok, left.join("")]).toEqual([true, rest]);
  }
});

test("/invite brings the bot into the other channel", async () => {
  const { send, see, channels } = await start();
  expect(channels.map(({ hasBot }) => hasBot)).toEqual([true, false]);
  await send("/invite @echo", { channel: channels[1]?.id });
  expect((await see()).channels[1]?.hasBot).toBe(true);
});

test.each([
  ["/nonsense", {}, "Type / to see the commands"],
  ["/echo", { thread: "1.0" }, "Type it in the channel"],
  ["/echo", { file: "F1" }, "Share the file first"],
  ["/invite @test-heron", {}, "/invite @echo"],
  ["/invite @echo", {}, "already in this channel"],
  ["hello", { thread: "1.0" }, "is gone"],
  [" ", {}, "Type a message"],
  ["hello", { channel: 7 }, "cannot be sent"],
])("sending %j with %j is refused with the cure, and posts nothing", async (text, fields, cure) => {
  const { send, see } = await start();
  const response = await send(text, fields);
  expect(response.ok).toBe(false);
  expect(await response.text()).toContain(cure);
  expect((await see()).channels[0].messages).toEqual([]);
});

test("a shared HTML file comes back as a download, never as a page", async () => {
  const { url, send, see } = await start();
  const upload = await fetch(`${url}upload?name=é's.html`, { method: "POST", body: "<script>" });
  await send("", { file: await upload.text() });
  const { permalink } = (await see()).channels[0].messages[0].files[0];
  const response = await fetch(new URL(new URL(permalink).pathname, url));
  expect(await response.text()).toBe("<script>");
  expect(response.headers.get("content-disposition")).toBe("attachment");
});

test("the hints are the caller's, and one for /invite", async () => {
  const { hints } = await (await start()).see();
  expect(hints.map(({ usage }) => usage)).toEqual(["/echo loud <text>", "/invite @echo"]);
});

test("a port that is taken is an error", async () => {
  const port = Number(new URL((await start()).url).port);
  await expect(startPlayground({ ...options, port })).rejects.toMatchObject({ code: "EADDRINUSE" });
});

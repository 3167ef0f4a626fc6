import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { WebSocket } from "ws";
import { startBolt, startWorkspace } from "./harness.ts";

describe.each(["socket", "http"])("over %s", (transport) => {
  async function start() {
    const workspace = await startWorkspace();
    return { ...workspace, ...(await startBolt(workspace.slack, transport)) };
  }

  test("only subscribed events from the bot's channels arrive, its own posts included", async () => {
    const { slack, client, ada, channel, heard } = await start();
    await ada.post(slack.addChannel("elsewhere", { bot: false }), "not a member");
    await ada.post(slack.addChannel("secret", { private: true }), "not subscribed");
    await ada.post(channel, "hello");
    await slack.addApp("Stand-up", { workflow: true }).post(channel, "report");
    await client.chat.postMessage({ channel: channel.id, text: "mine" });
    await expect
      .poll(() => heard)
      .toMatchObject([
        { text: "hello", user: ada.id, channel: channel.id, channel_type: "channel" },
        { text: "report", subtype: "bot_message", username: "Stand-up" },
        { text: "mine", bot_id: slack.botId },
      ]);
  });

  test("edits, unfurls and deletions have Slack's shapes", async () => {
    const { slack, ada, bob, channel, heard } = await start();
    const parent = await ada.post(channel, "old");
    const reply = await bob.post(channel, "reply", { thread: parent });
    await ada.edit(parent, "new");
    await slack.admin.unfurl(parent, { title: "Preview" });
    await ada.delete(parent);
    await expect(ada.delete(reply)).rejects.toThrow("cant_update_message");
    await bob.delete(reply);
    await expect
      .poll(() => heard.slice(1))
      .toMatchObject([
        { text: "reply", thread_ts: parent.ts },
        { message: { ts: parent.ts, text: "new" }, previous_message: { text: "old" } },
        { message: { attachments: [{ title: "Preview" }] }, previous_message: { text: "new" } },
        { subtype: "message_changed", message: { subtype: "tombstone", user: "USLACKBOT" } },
        { subtype: "message_deleted", deleted_ts: reply.ts, hidden: true },
      ]);
  });

  test("held events can be delivered repeatedly and in any order", async () => {
    const { slack, ada, channel, heard } = await start();
    const [post, edit] = await slack.events.hold(async () =>
      ada.edit(await ada.post(channel, "a"), "b"),
    );
    expect.assert(post && edit);
    expect(heard).toEqual([]);
    for (const envelope of [edit, post, post]) await slack.events.deliver(envelope);
    await expect
      .poll(() => heard)
      .toMatchObject([{ message: { text: "b" } }, { text: "a" }, { text: "a" }]);
  });

  test("the life of a channel and of the installation is told", async () => {
    const { slack, client, ada, channel, heard } = await start();
    await slack.admin.removeBot(channel);
    await ada.inviteBot(channel);
    await slack.admin.renumber(channel);
    await slack.admin.archive(channel);
    await slack.admin.deleteChannel(channel);
    await slack.admin.uninstall();
    await expect
      .poll(() => heard.filter(({ type }) => type !== "message"))
      .toMatchObject([
        { type: "channel_left" },
        { type: "member_joined_channel", user: slack.botUserId, inviter: ada.id },
        { type: "channel_id_changed", new_channel_id: channel.id },
        { type: "channel_archive", channel: channel.id },
        { type: "channel_deleted", channel: channel.id },
        { type: "app_uninstalled" },
      ]);
    await expect(client.auth.test()).rejects.toThrow("account_inactive");
  });
});

test("an uninstall names its workspace in `team_id` alone", async () => {
  const { slack, ada, channel } = await startWorkspace();
  const [message, uninstall] = await slack.events.hold(async () => {
    await ada.post(channel, "hello");
    await slack.admin.uninstall();
  });
  expect(message?.authorizations).toMatchObject([{ team_id: slack.teamId }]);
  expect(uninstall).toMatchObject({ team_id: slack.teamId, event: { type: "app_uninstalled" } });
  expect(uninstall).not.toHaveProperty("authorizations");
});

describe("Socket Mode", () => {
  test("an unacknowledged event is sent again, and then given up", async () => {
    const { slack, clientWith, ada, channel } = await startWorkspace();
    const { url = "" } = await clientWith(slack.appToken).apps.connections.open();
    const socket = new WebSocket(url);
    await once(socket, "message");
    const attempts: number[] = [];
    socket.on("message", (data) => attempts.push(JSON.parse(String(data)).retry_attempt));
    slack.transport.ackTimeoutMs = 10;
    slack.events.retryDelaysMs = [0, 5];
    await ada.post(channel, "anyone?");
    await expect.poll(() => attempts).toEqual([0, 1, 2]);
    expect(slack.events.lost).toMatchObject([{ event: { text: "anyone?" } }]);
    const [reused] = await once(new WebSocket(url), "error");
    expect(reused.message).toContain("401");
  });

  test("each event goes to one of the connections", async () => {
    const { slack, ada, channel } = await startWorkspace();
    const apps = [await startBolt(slack), await startBolt(slack)];
    for (const text of "abcd") await ada.post(channel, text);
    await expect.poll(() => apps.map(({ heard }) => heard.length)).toEqual([2, 2]);
  });

  test("Bolt reconnects when told to, and misses nothing", async () => {
    const { slack, ada, channel } = await startWorkspace();
    const { heard } = await startBolt(slack);
    slack.transport.ackTimeoutMs = 200;
    slack.events.retryDelaysMs = Array(100).fill(0);
    slack.transport.sockets.disconnect("refresh_requested");
    await ada.post(channel, "still there?");
    await expect.poll(() => heard[0]?.text).toBe("still there?");
    expect(heard[0]?.retryNum).toBeGreaterThan(0);
    expect(slack.log.callsTo("apps.connections.open")).toHaveLength(2);
  });
});

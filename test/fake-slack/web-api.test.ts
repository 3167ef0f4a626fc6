import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FakeSlack } from "../../src/fake-slack/fake-slack.ts";
import { buttons, manifestWith, plain, SCOPES, startWorkspace } from "./harness.ts";

const rich = (text: string) => ({
  type: "rich_text",
  elements: [{ type: "rich_text_section", elements: [{ type: "text", text }] }],
});
const table = (text: string, columns = 1) => ({
  type: "table",
  rows: [Array(columns).fill({ type: "raw_text", text })],
});

test("tokens and scopes are checked", async () => {
  const scopes = SCOPES.filter((scope) => scope !== "users:read");
  const { slack, client, clientWith, ada } = await startWorkspace({ scopes });
  expect(await client.auth.test()).toMatchObject({
    bot_id: slack.botId,
    response_metadata: { scopes },
  });
  await expect(clientWith().auth.test()).rejects.toThrow("not_authed");
  await expect(clientWith("xoxb-wrong").auth.test()).rejects.toThrow("invalid_auth");
  await expect(client.apps.connections.open()).rejects.toThrow("not_allowed_token_type");
  await expect(client.users.info({ user: ada.id })).rejects.toThrow("missing_scope");
  await slack.admin.revokeToken();
  await expect(client.auth.test()).rejects.toThrow("token_revoked");
  expect(slack.log.refusals).toHaveLength(5);
});

test("a manifest whose events lack their scope is refused", async () => {
  await expect(FakeSlack.start({ manifest: manifestWith([]) })).rejects.toThrow("channels:history");
});

test("the bot posts only where it is a member, and not in an archive", async () => {
  const { slack, client, ada, channel } = await startWorkspace();
  const post = ({ id }: { id: string }) => client.chat.postMessage({ channel: id, text: "hi" });
  await expect(post(slack.addChannel("a", { bot: false }))).rejects.toThrow("not_in_channel");
  await expect(post(slack.addChannel("b", { bot: false, private: true }))).rejects.toThrow(
    "channel_not_found",
  );
  await ada.leave(channel);
  await expect(
    client.chat.postEphemeral({ channel: channel.id, user: ada.id, text: "hi" }),
  ).rejects.toThrow("user_not_in_channel");
  await slack.admin.archive(channel);
  await expect(post(channel)).rejects.toThrow("is_archived");
});

test("a DM is posted by user id and updated by its own id", async () => {
  const { client, ada } = await startWorkspace();
  const { channel = "", ts = "" } = await client.chat.postMessage({
    channel: ada.id,
    text: "a",
    blocks: [rich("a")],
  });
  await expect(client.chat.update({ channel: ada.id, ts, text: "b" })).rejects.toThrow(
    "channel_not_found",
  );
  await expect(client.chat.update({ channel, ts, text: "я".repeat(2001) })).rejects.toThrow(
    "msg_too_long",
  );
  await client.chat.update({ channel, ts, text: "b" });
  await client.reactions.add({ channel, timestamp: ts, name: "bee" });
  await expect(client.reactions.add({ channel, timestamp: ts, name: "bee" })).rejects.toThrow(
    "already_reacted",
  );
  expect(ada.dm.timeline).toMatchObject([
    { text: "b", blocks: undefined, reactions: [{ name: "bee" }] },
  ]);
});

test.each([
  ["51 blocks", Array(51).fill({ type: "divider" })],
  ["an empty text element", [rich("")]],
  ["an empty cell", [table("")]],
  ["21 columns", [table("a", 21)]],
  ["a table of 10,001 characters", [table("a".repeat(10_001))]],
  ["two tables", [table("a"), table("b")]],
  ["a repeated action_id", [buttons("a", "a")]],
  ["a repeated block_id", Array(2).fill({ type: "divider", block_id: "a" })],
  ["a long header", [{ type: "header", text: plain("a".repeat(151)) }]],
  ["a long button", [buttons("a".repeat(76))]],
  ["an unknown field", [{ type: "divider", colour: "red" }]],
])("a message with %s is refused", async (_, blocks) => {
  const { client, channel } = await startWorkspace();
  await expect(client.chat.postMessage({ channel: channel.id, text: "a", blocks })).rejects.toThrow(
    "invalid_blocks",
  );
  expect(channel.timeline).toEqual([]);
});

test("too much text in blocks, and a period in an event type, are refused", async () => {
  const { client, channel } = await startWorkspace();
  const post = (more) => client.chat.postMessage({ channel: channel.id, text: "a", ...more });
  await post({ blocks: [rich("a".repeat(12_000))] });
  await expect(post({ blocks: [rich("a".repeat(12_001))] })).rejects.toThrow("msg_blocks_too_long");
  await expect(post({ metadata: { event_type: "a.b", event_payload: {} } })).rejects.toThrow(
    "invalid_metadata_format",
  );
});

test("rich text cannot be updated to blocks without any", async () => {
  const { client, channel } = await startWorkspace();
  const message = { channel: channel.id, text: "a" };
  const { ts } = await client.chat.postMessage({ ...message, blocks: [rich("a")] });
  const update = (blocks) => client.chat.update({ ...message, ts, blocks });
  await update([buttons("a"), rich("b")]);
  await expect(update([buttons("a")])).rejects.toThrow("block_mismatch");
});

test("a manifest's colour must be hexadecimal", async () => {
  const manifest = manifestWith().replace("name: Echo", "name: Echo\n  background_color: gold");
  await expect(FakeSlack.start({ manifest })).rejects.toThrow("background_color");
});

test("a modal takes no table", async () => {
  const { slack, client, ada } = await startWorkspace();
  const view = { type: "modal" as const, title: plain("a"), blocks: [table("a")] };
  await expect(
    client.views.open({ trigger_id: slack.triggers.issue(ada.id), view }),
  ).rejects.toThrow("invalid_arguments");
});

test("history holds broadcasts but not replies, and metadata on request", async () => {
  const { client, ada, channel } = await startWorkspace();
  const parent = await ada.post(channel, "parent");
  await ada.post(channel, "reply", { thread: parent });
  await ada.post(channel, "both", { thread: parent, broadcast: true });
  const metadata = { event_type: "result", event_payload: { round: 7 } };
  const where = { channel: channel.id };
  const reply = { ...where, text: "ours", thread_ts: parent.ts, metadata };
  await expect(client.chat.postMessage({ ...reply, reply_broadcast: true })).rejects.toThrow(
    "invalid_arguments",
  );
  await client.chat.postMessage(reply);
  const history = await client.conversations.history(where);
  expect(history.messages).toMatchObject([{ text: "both" }, { text: "parent", reply_count: 3 }]);
  const read = async (more) =>
    (await client.conversations.replies({ ...where, ts: parent.ts, ...more })).messages;
  expect((await read()).at(-1).metadata).toEqual({ event_type: "result" });
  expect(await read({ include_all_metadata: true })).toMatchObject([
    { text: "parent" },
    { text: "reply" },
    { text: "both" },
    { metadata },
  ]);
});

test("pages of history give each message in a range once, newest first", async () => {
  const { slack, client, ada } = await startWorkspace();
  const seconds = fc.integer({ min: 1, max: 30 });
  await fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(seconds),
      seconds,
      fc.integer({ min: 1, max: 5 }),
      async (times, oldest, limit) => {
        const channel = slack.addChannel("paged");
        for (const time of times) await ada.post(channel, `${time}`, { at: time * 1000 });
        const read = [];
        for await (const page of client.paginate("conversations.history", {
          channel: channel.id,
          oldest,
          latest: "31",
          limit,
        })) {
          read.push(...(page as unknown as { messages: { text: string }[] }).messages);
        }
        expect(read.map(({ text }) => Number(text))).toEqual(
          times.filter((time) => time > oldest).sort((a, b) => b - a),
        );
      },
    ),
    { numRuns: 20 },
  );
});

test("a method's rate limit gives Retry-After, and lifts as the clock moves", async () => {
  const { client, channel, clock, ada } = await startWorkspace({ rateLimits: true });
  const info = () => client.conversations.info({ channel: channel.id });
  for (let call = 0; call < 50; call++) await info();
  await expect(info()).rejects.toMatchObject({ retryAfter: 2 });
  expect(await client.users.info({ user: ada.id })).toMatchObject({ user: { tz: "Europe/Oslo" } });
  clock.now += 2000;
  expect(await info()).toMatchObject({ channel: { is_member: true } });
});

describe("faults", () => {
  test.each([
    [{ status: 429, retryAfter: 7 }, { retryAfter: 7 }, 0],
    [{ status: 500 }, { statusCode: 500 }, 0],
    [{ error: "fatal_error", afterEffect: true }, { data: { error: "fatal_error" } }, 1],
    [{ connection: "drop" as const, afterEffect: true }, { code: "slack_webapi_request_error" }, 1],
  ])("%o fails one call", async (fault, error, posted) => {
    const { slack, client, channel } = await startWorkspace();
    const post = () => client.chat.postMessage({ channel: channel.id, text: "hi" });
    slack.faults.once("chat.postMessage", fault);
    await expect(post()).rejects.toMatchObject(error);
    expect(channel.timeline).toHaveLength(posted);
    await post();
    expect(slack.log.calls.map(({ outcome }) => outcome)).toEqual(["fault", "ok"]);
    expect(slack.log.refusals).toEqual([]);
  });

  test("a call can hang after taking effect, while a slow one succeeds", async () => {
    const { slack, client, channel } = await startWorkspace();
    slack.faults.once("chat.postMessage", { connection: "hang", afterEffect: true });
    slack.faults.once("chat.postMessage", { delayMs: 20 });
    const post = (text: string) => client.chat.postMessage({ channel: channel.id, text });
    const hanging = post("hangs").catch(() => "cut off");
    await expect.poll(() => channel.timeline).toHaveLength(1);
    expect(await Promise.race([hanging, post("slow")])).toMatchObject({
      message: { text: "slow" },
    });
    await slack.stop();
    expect(await hanging).toBe("cut off");
  });

  test("tables can be refused for a while", async () => {
    const { slack, client, channel } = await startWorkspace();
    const post = () =>
      client.chat.postMessage({ channel: channel.id, text: "a", blocks: [table("a")] });
    const end = slack.faults.refuseTables();
    await expect(post()).rejects.toThrow("invalid_blocks");
    end();
    expect(await post()).toMatchObject({ ok: true });
  });
});

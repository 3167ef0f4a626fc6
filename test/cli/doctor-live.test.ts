import { expect, test, vi } from "vitest";
import { ASSUMPTIONS } from "../../src/cli/doctor/assumptions.ts";
import { conversationMethods } from "../../src/fake-slack/api/conversation-methods.ts";
import { run } from "../support/cli.ts";
import { startInstalledBot } from "../support/installed-bot.ts";
import { read } from "../support/sources.ts";
import { startTestBot } from "../support/test-bot.ts";

const marked = (verdict, { stdout }) =>
  stdout.split("\n").filter((line) => line.startsWith(verdict));

test("the docs list every assumption", () => {
  const page = read("docs/setup.md");
  expect(ASSUMPTIONS.map(({ text }) => text).filter((text) => !page.includes(text))).toEqual([]);
});

test("every assumption passes, and nothing is left in the channel", async () => {
  const { environment, channel, slack } = await startTestBot({ start: false });
  const result = await run(["doctor", "--live", "#standup"], environment);
  expect(marked("ok", result)).toEqual(
    expect.arrayContaining(ASSUMPTIONS.map(({ text }) => `ok   ${text}`)),
  );
  expect(result.status).toBe(0);
  expect(channel.messages()).toEqual([]);
  expect([...slack.workspace.files.values()].map(({ mode }) => mode)).toEqual(["tombstone"]);
});

test("what Slack refuses gets a fix, and the rest is still tried and removed", async () => {
  const { environment, channel, slack } = await startTestBot({ start: false });
  slack.faults.refuseTables();
  slack.faults.always("files.getUploadURLExternal", { error: "file_uploads_disabled" });
  const link = `https://acme.slack.com/archives/${channel.id}`;
  const result = await run(["doctor", "--live", link], environment);
  expect(marked("FIX", result)).toEqual([
    expect.stringMatching(/a card as a table: no \(invalid_blocks\).*plain rows/),
    expect.stringContaining("the largest card"),
    expect.stringContaining("a result"),
    expect.stringMatching(/An upload.*file_uploads_disabled/),
  ]);
  expect(result).toMatchObject({ status: 1, stdout: expect.stringContaining("ok   History") });
  expect(channel.messages()).toEqual([]);
});

test("a thread whose pages start at the newest reply gets a fix", async () => {
  const { environment, channel, slack } = await startTestBot({ start: false });
  const method = conversationMethods["conversations.replies"];
  const { run: readReplies } = method;
  vi.spyOn(method, "run").mockImplementation((context, args) => {
    const [parent, ...replies] = readReplies(context, { ...args, limit: 999 }).messages;
    return { messages: [parent, ...replies.slice(-args.limit)] };
  });
  // Without tables there are few samples, and the check has to post its own.
  slack.faults.refuseTables();
  const result = await run(["doctor", "--live", channel.id], environment);
  expect(marked("FIX", result).at(-1)).toMatch(/A page of a thread.*miss replies/);
  expect(channel.messages()).toEqual([]);
});

test("with Add to Slack it uses a stored token, and waits out the limit on history", async () => {
  const bot = await startInstalledBot();
  const acme = await bot.addTeam("Acme", { limitsHistory: true });
  // The second read of the thread is told to wait, and finds that Slack's minute has passed.
  bot.slack.faults.when(({ method }) => {
    if (method !== "conversations.replies" || bot.slack.log.callsTo(method).length !== 2) return;
    bot.moveClock(60_000);
    return { status: 429 };
  });
  const live = ["doctor", "--live", acme.channel.id];
  expect(await run(live, bot.environment)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/\/slack\/install, with 1 installed.*The samples are removed/s),
  });
  const wrongKey = await run(live, { ...bot.environment, ENCRYPTION_KEY: "0".repeat(64) });
  expect(marked("FIX", wrongKey)).toEqual([
    expect.stringContaining("ENCRYPTION_KEY is not the key"),
  ]);
});

import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { heldDownload, MANY, startFileBot, textFile, textOf } from "../../support/file-bot.ts";
import { runTimer } from "../../support/test-bot.ts";

const GONE = ["file_deleted", "file_not_found", "thread_not_found"];

const postsOf = (bot) => bot.channel.messages().filter(({ bot_id }) => bot_id === bot.slack.botId);
const uploadsOf = ({ slack }) =>
  [...slack.workspace.files.values()].filter(
    ({ user, mode, shares }) => user === slack.botUserId && mode !== "tombstone" && shares.size > 0,
  );
const rowsOf = (bot) => bot.sql.selectFrom("file_answers").selectAll().execute();

async function expectNothingLeft(bot) {
  await bot.settle();
  expect([postsOf(bot), uploadsOf(bot), await rowsOf(bot)]).toEqual([[], [], []]);
}

async function answered() {
  const bot = await startFileBot({ allowRefusals: GONE });
  const shared = await bot.share(textFile("zebra.txt", MANY));
  await bot.type("/blooper");
  expect([postsOf(bot).length, uploadsOf(bot).length]).toEqual([2, 1]);
  return { bot, shared };
}

describe.each([
  ["file", (bot, shared) => bot.slack.admin.deleteFile(shared.files[0].id)],
  ["message", (bot, shared) => bot.ada.delete(shared)],
])("a deleted %s takes the answer and its CSV with it", (_, remove) => {
  test("even if /blooper has been turned off since", async () => {
    const { bot, shared } = await answered();
    expect(JSON.stringify(await rowsOf(bot))).not.toMatch(new RegExp(`zebra|${bot.ada.id}`));
    bot.environment.BUZZBINGO_DISABLE = "blooper";
    await bot.restart();
    await bot.settle();
    expect(postsOf(bot)).toHaveLength(2);
    await remove(bot, shared);
    await expectNothingLeft(bot);
  });

  test("during an outage", async () => {
    const { bot, shared } = await answered();
    await bot.restart(() => bot.slack.outage(() => remove(bot, shared)));
    await expectNothingLeft(bot);
  });

  test("while the database is down for longer than Slack repeats the event", async () => {
    const { bot, shared } = await answered();
    bot.slack.events.retryDelaysMs = [];
    bot.slack.transport.ackTimeoutMs = 300;
    await sql`alter table file_answers rename to away`.execute(bot.sql);
    await remove(bot, shared);
    await sql`alter table away rename to file_answers`.execute(bot.sql);
    await runTimer(bot.replica, "answers");
    await expectNothingLeft(bot);
  });

  test("while the file is being read", async () => {
    const bot = await startFileBot({ allowRefusals: GONE });
    const held = heldDownload(MANY);
    const shared = await bot.share(textFile("a.txt", MANY, { download: held.download }));
    await bot.ada.command(bot.channel, "/blooper");
    await expect.poll(() => held.asked).toBe(1);
    await remove(bot, shared);
    expect(await bot.repliesTo(bot.ada, held.release)).toContain("has been deleted");
    expect(bot.slack.log.callsTo("chat.postMessage")).toEqual([]);
    await expectNothingLeft(bot);
  });

  test.each([
    ["chat.postMessage", { delayMs: 300 }],
    ["chat.postMessage", { connection: "drop", afterEffect: true }],
    ["files.completeUploadExternal", { connection: "drop", afterEffect: true }],
  ])("while %s meets %o", async (method, fault) => {
    const bot = await startFileBot({ allowRefusals: GONE });
    const shared = await bot.share(textFile("a.txt", MANY));
    bot.slack.faults.once(method, fault);
    await bot.ada.command(bot.channel, "/blooper");
    await expect.poll(() => bot.slack.log.callsTo(method), { interval: 1 }).toHaveLength(1);
    await remove(bot, shared);
    await expectNothingLeft(bot);
    expect(bot.slack.log.callsTo("chat.delete")).not.toEqual([]);
  });
});

test("every answer to the file goes, and another file's answer in the thread stays", async () => {
  const bot = await startFileBot({ allowRefusals: GONE });
  const shared = await bot.share([textFile("a.txt"), textFile("b.txt")]);
  await bot.type("/blooper");
  await bot.type(`/blooper ${shared.files[0].permalink} ignore=all`);
  await bot.bob.delete(await bot.bob.post(bot.channel, "Nice", { thread: shared }));
  await bot.slack.admin.deleteFile(shared.files[0].id);
  await bot.settle();
  expect(postsOf(bot).map(textOf)).toEqual([expect.stringMatching(/^b.txt/)]);
});

test("where Slack forbids deleting a post, it is blanked", async () => {
  const { bot, shared } = await answered();
  bot.slack.faults.always("chat.delete", { error: "cant_delete_message" });
  await bot.slack.admin.deleteFile(shared.files[0].id);
  await bot.settle();
  expect(postsOf(bot).map(({ text }) => text)).toEqual(
    Array(2).fill("This answer was deleted with its file."),
  );
  expect(uploadsOf(bot)).toEqual([]);
});

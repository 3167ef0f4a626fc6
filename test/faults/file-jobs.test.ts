import { expect, test } from "vitest";
import { MINUTE } from "../../src/core/time.ts";
import {
  GUESSES,
  heldDownload,
  MANY,
  startFileBot,
  textFile,
  textOf,
} from "../support/file-bot.ts";

const waiting = (bot) => bot.sql.selectFrom("outbox").select(["kind", "person"]).execute();

test.each([
  ["files.list", { status: 500 }],
  ["download", { connection: "drop" }],
  ["upload", { status: 503 }],
  ["chat.postMessage", { status: 429 }],
  ["chat.postMessage", { connection: "drop", afterEffect: true }],
  ["files.completeUploadExternal", { status: 500 }],
  ["files.completeUploadExternal", { connection: "drop", afterEffect: true }],
])("after %s meets %o, each file has one answer and one CSV", async (method, fault) => {
  const bot = await startFileBot();
  const shared = await bot.share([textFile("a.txt", MANY), textFile("b.txt", MANY)]);
  bot.slack.faults.once(method, fault);
  const isListing = method === "files.list";
  await bot.type(isListing ? "/blooper" : `/blooper ${bot.linkTo(shared)}`);
  const posts = bot.answersTo(shared).map((post) => post.files?.[0].name ?? post.text.slice(0, 5));
  expect(posts).toEqual(["a.txt", "a-bloopers.csv", "b.txt", "b-bloopers.csv"]);
  expect(bot.slack.log.callsTo(method)[0].outcome).not.toBe("ok");
});

test("a job that keeps failing is given up after five tries, and says so", async () => {
  const bot = await startFileBot();
  await bot.share();
  bot.slack.faults.always("download", { status: 500 });
  expect(await bot.type("/blooper")).toContain("I gave up on that file");
  expect(bot.ada.privateReplies().map(textOf)).toContainEqual(
    expect.stringContaining("keep trying"),
  );
  expect(bot.slack.log.callsTo("download")).toHaveLength(5);
  expect(await waiting(bot)).toEqual([]);
});

test("a slow job survives a restart, and answers after its response_url has expired", async () => {
  const bot = await startFileBot({ allowRefusals: ["expired_url"] });
  const held = heldDownload(GUESSES);
  const shared = await bot.share(textFile("slow.txt", GUESSES, { download: held.download }));
  await bot.ada.command(bot.channel, "/blooper");
  await expect.poll(() => held.asked).toBe(1);
  await bot.restart(held.release, { drainMs: 100 });
  expect(await bot.repliesTo(bot.ada, () => bot.pass(31 * MINUTE))).toContain("slow.txt has");
  expect(bot.answersTo(shared)).toHaveLength(1);
});

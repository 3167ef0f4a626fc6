import { describe, expect, test } from "vitest";
import { SMALL_FILE_BYTES } from "../../../src/runtime/files/file-jobs.ts";
import { GUESSES, heldDownload, MANY, startFileBot, textFile } from "../../support/file-bot.ts";

// Slack may leave fields out, fill them in late, or refuse a call.

const NO_SHARES = { shares: {}, channels: [] };
const ELSEWHERE = { shares: { private: { C9: [{ ts: "1.000001" }] } }, channels: [] };

describe("a file's shares", () => {
  test.each([
    ["not yet filled in", NO_SHARES],
    ["left out", { shares: undefined }],
    ["cut short", { ...ELSEWHERE, has_more_shares: true }],
    ["skipped", { ...ELSEWHERE, skipped_shares: true }],
  ])("may be %s, and then the message that carries it decides", async (_, fields) => {
    const bot = await startFileBot();
    const { ada, mention } = bot;
    const file = textFile("new.txt", GUESSES, { fields });
    const parent = await ada.post(bot.channel, "Guesses go here");
    await bot.share(file, { text: `${mention} blooper`, thread: parent });
    await bot.settle();
    expect(bot.answersTo(parent)).toHaveLength(1);

    const shared = await bot.share(file);
    for (const link of ["", shared.files[0].permalink, bot.linkTo(shared)]) {
      expect(await bot.type(`/blooper ${link}`)).toContain("new.txt has 1 group");
    }
    expect(bot.answersTo(shared)).toHaveLength(3);
  });

  test("let no other channel's file through when they are unknown", async () => {
    const bot = await startFileBot();
    const where = bot.slack.addChannel("board", { private: true });
    const fields = { ...NO_SHARES, groups: [] };
    const { files } = await bot.share(textFile("layoffs.txt", GUESSES, { fields }), { where });
    await bot.share();
    expect(await bot.type(`/blooper ${files[0].permalink}`)).toMatch(/^That file is not shared/);
    expect(bot.slack.log.callsTo("download")).toEqual([]);
  });

  test("are not overruled by a message where they are complete and name only other places", async () => {
    const bot = await startFileBot();
    const shared = await bot.share(textFile("layoffs.txt", GUESSES, { fields: ELSEWHERE }));
    const told = await bot.type(`/blooper ${bot.linkTo(shared)}`);
    expect(told).toMatch(/^That file is not shared/);
  });
});

test("an answer whose message was deleted meanwhile goes to the file's other thread", async () => {
  const bot = await startFileBot({ allowRefusals: ["thread_not_found"] });
  const { ada, bob } = bot;
  const held = heldDownload(GUESSES);
  const fields = { size: SMALL_FILE_BYTES + 1 };
  await bot.share(textFile("a.txt", GUESSES, { fields, download: held.download }));
  await bot.run(ada, "/blooper");
  await expect.poll(() => held.asked).toBe(1);
  const first = await bot.share(textFile("b.txt", GUESSES, { fields }));
  const again = await bot.share(first.files[0].id);
  await bot.run(bob, "/blooper");
  await ada.delete(again);
  await bot.repliesTo(bob, held.release);
  expect(bot.posts()).toEqual([]);
  expect(bot.answersTo(first)).toHaveLength(1);
});

test("where the listing is refused, a recent file is still found", async () => {
  const bot = await startFileBot();
  bot.slack.faults.always("files.list", { error: "access_denied" });
  expect(await bot.type("/blooper")).toContain("access_denied");
  await bot.share();
  expect(await bot.type("/blooper")).toContain("guesses.txt has 1 group");
});

test("where the response_url fails, the link comes another way and the job runs once", async () => {
  const bot = await startFileBot();
  await bot.share();
  bot.slack.faults.always("response_url", { status: 500 });
  expect(await bot.type("/blooper")).toMatch(/^guesses.txt has 1 group[^\n]*$/);
  expect(bot.slack.log.callsTo("download")).toHaveLength(1);
});

test("an answer that cannot be edited is not reported as given up", async () => {
  const bot = await startFileBot();
  await bot.share(textFile("many.txt", MANY));
  bot.slack.faults.once("files.completeUploadExternal", { status: 500 });
  bot.slack.faults.always("chat.update", { error: "edit_window_closed" });
  expect(await bot.type("/blooper")).toContain("many.txt has 300 groups");
});

test.each(["blooper occurrences=1.", "*blooper* occurrences=1?", "`blooper occurrences=1`"])(
  "a mention may be styled or end a sentence: %s",
  async (words) => {
    const bot = await startFileBot();
    const text = `${bot.mention} ${words}`;
    const told = await bot.repliesTo(bot.ada, () => bot.share(textFile(), { text }));
    expect(told).toContain("guesses.txt has 2 groups");
  },
);

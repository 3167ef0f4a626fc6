import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { MINUTE } from "../../../src/core/time.ts";
import { holdMethod } from "../../../src/jobs/budgets.ts";
import { SMALL_FILE_BYTES } from "../../../src/runtime/files/file-jobs.ts";
import { GUESSES, heldDownload, MANY, startFileBot, textFile } from "../../support/file-bot.ts";

const LISTED_AS_LARGE = { size: SMALL_FILE_BYTES + 1 };

const waiting = (bot) => bot.sql.selectFrom("outbox").select(["kind", "person"]).execute();

test("a thread that Slack will not post in is reported to the asker", async () => {
  const bot = await startFileBot();
  await bot.share();
  bot.slack.faults.always("chat.postMessage", { error: "restricted_action_thread_locked" });
  expect(await bot.type("/blooper")).toContain("restricted_action_thread_locked");
});

test("large files are downloaded one at a time, in turns by person, and delay no small file", async () => {
  const bot = await startFileBot();
  const { ada, bob, slack } = bot;
  const held = heldDownload(GUESSES);
  const ask = async (person, name, more) => {
    const shared = await bot.share(textFile(name, GUESSES, more));
    await bot.run(person, `/blooper ${shared.files[0].permalink}`);
    return shared;
  };
  const first = await ask(ada, "first.txt", { fields: LISTED_AS_LARGE, download: held.download });
  await expect.poll(() => held.asked).toBe(1);
  const second = await ask(ada, "second.txt", { fields: LISTED_AS_LARGE });
  const bobs = await ask(bob, "bobs.txt", { fields: LISTED_AS_LARGE });
  const small = await ask(ada, "small.txt");
  await expect.poll(() => bot.answersTo(small)).toHaveLength(1);
  expect(slack.log.callsTo("download")).toHaveLength(2);

  held.release();
  await bot.settle();
  expect(slack.log.callsTo("chat.postMessage").map(({ args }) => args.thread_ts)).toEqual(
    [small, first, bobs, second].map(({ ts }) => ts),
  );
});

test("a file that leaves the channel while its job waits is not read", async () => {
  const bot = await startFileBot();
  const { ada, bob } = bot;
  const held = heldDownload(GUESSES);
  await bot.share(textFile("a.txt", GUESSES, { fields: LISTED_AS_LARGE, download: held.download }));
  await bot.run(ada, "/blooper");
  await expect.poll(() => held.asked).toBe(1);
  const shared = await bot.share(textFile("b.txt", GUESSES, { fields: LISTED_AS_LARGE }));
  await bot.share(shared.files[0].id, { where: bot.slack.addChannel("other") });
  await bot.run(bob, "/blooper");
  await ada.delete(shared);
  expect(await bot.repliesTo(bob, held.release)).toContain("not shared in this channel");
  expect(bot.slack.log.callsTo("download")).toHaveLength(1);
});

test("forget-me deletes a job that is waiting", async () => {
  const bot = await startFileBot();
  const { ada, channel } = bot;
  await holdMethod((await bot.workspace()).db, "files.info", bot.clock() + MINUTE);
  await ada.post(channel, `${bot.mention} blooper`);
  expect(await waiting(bot)).toEqual([{ kind: "find-files", person: ada.id }]);
  await bot.click(ada, await bot.run(ada, "/bingo forget-me"), "bingo_forget");
  // The job that clears her DM may still be there, but a held file job would never leave.
  await expect.poll(() => waiting(bot)).toEqual([]);
});

test("no file content, file name or message text reaches the database or the log", async () => {
  const bot = await startFileBot({ engine: "sqlite" });
  const { ada, channel, mention, slack } = bot;
  slack.faults.once("chat.postMessage", { status: 500 });
  await bot.share(textFile("zebra.txt", `zebra a\nzebra e\n${MANY}`), {
    text: `${mention} blooper zebra`,
  });
  await bot.share(textFile("zebra.csv", "zebra one,zebra two\nbig,cat\n"), {
    text: `${mention} blooper`,
  });
  await bot.share(textFile("like.txt", "zebra o"), { text: `${mention} blooper like=zebra i` });
  await ada.post(channel, `${mention} blooper\nzebra a\nzebra e`);
  await bot.type("/blooper zebra a\nzebra e");
  await ada.post(channel, `${mention} blooper zebra=1`);
  await ada.post(channel, `${mention} blooper length=zebra`);
  await bot.settle();
  expect(JSON.stringify(channel.messages().filter(({ bot_id }) => bot_id))).toMatch(
    /zebra a.*zebra o/,
  );

  // The write-ahead log still holds the rows that have been deleted since.
  const folder = dirname(bot.environment.DATABASE_URL.replace("sqlite:", ""));
  const stored = readdirSync(folder).map((name) => readFileSync(join(folder, name), "latin1"));
  expect(stored.join()).toContain("read-small-file");
  expect(/z[e_]br[a_]/.test([...stored, ...bot.logs].join())).toBe(false);
  expect(bot.logs.join()).not.toContain("/respond/");
});

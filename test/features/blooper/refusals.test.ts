import { expect, test } from "vitest";
import { readManifest } from "../../../src/app/manifest.ts";
import { LIMITS } from "../../../src/core/limits.ts";
import { MINUTE } from "../../../src/core/time.ts";
import { transaction } from "../../../src/db/database.ts";
import { blooperTask } from "../../../src/features/blooper/answer.ts";
import { holdMethod } from "../../../src/jobs/budgets.ts";
import { queueFileRequest } from "../../../src/runtime/files/file-jobs.ts";
import { zip } from "../../files/xlsx.ts";
import { GUESSES, serve, startFileBot, textFile, textOf } from "../../support/file-bot.ts";

const redirectTo = (location) => (request, response) =>
  response.writeHead(302, { location: location ?? request.url }).end();

const overLimit = (_, response) => {
  response.write(Buffer.alloc(LIMITS.fileBytes, "a"));
  response.end("a");
};

test.each([
  ["an image", { name: "a.png" }, /a.png: The file is an image/, 0],
  ["a PDF", { name: "a.pdf" }, /is a PDF/, 0],
  [
    "an office file",
    { name: "a.docx", content: zip({ "word/document.xml": "<a/>" }) },
    /office document.*Save it as/,
    1,
  ],
  ["a canvas", { fields: { mode: "quip" } }, /canvas.*Copy its text/, 0],
  ["an external file", { mode: "external" }, /kept outside Slack/, 0],
  ["a file past the plan's limit", { mode: "hidden_by_limit" }, /Slack hides that file/, 0],
  ["a file listed as too large", { fields: { size: LIMITS.fileBytes + 1 } }, /50 MiB/, 0],
  ["a file that turns out too large", { download: overLimit }, /50 MiB/, 1],
  ["binary data under a text file's name", { content: "a\0b" }, /not UTF-8 text/, 1],
  ["the sign-in page", { download: "sign-in" }, /sign-in page.*files:read/, 1],
  ["endless redirects", { download: redirectTo() }, /redirected too many times/, 6],
  [
    "a table with two likely columns",
    { name: "t.csv", content: "guess,answer\nbig,cat\n" },
    /several columns.*column=NAME/,
    1,
  ],
])("%s is refused in private, with the cause and the fix", async (_, spec, expected, downloads) => {
  const bot = await startFileBot();
  const shared = await bot.share({ ...textFile(), ...spec });
  expect(await bot.type(`/blooper ${bot.linkTo(shared)}`)).toMatch(expected);
  expect(bot.slack.log.callsTo("download")).toHaveLength(downloads);
  expect(bot.answersTo(shared)).toEqual([]);
});

test("a command that is not understood gets the right usage", async () => {
  const bot = await startFileBot();
  const link = bot.linkTo(await bot.share());
  expect(await bot.ask(bot.ada, "/blooper lenght=3")).toContain("Did you mean length?");
  expect(await bot.ask(bot.ada, "/blooper length=x")).toContain("takes a whole number");
  expect(await bot.ask(bot.ada, "/blooper https://example.com/guesses.txt")).toContain(
    "not a link",
  );
  expect(await bot.ask(bot.ada, `/blooper ${link} ${link}`)).toContain("one link at a time");
  expect(await bot.ask(bot.ada, "/blooper help")).toContain("/blooper occurrences=N");
  const say = (text) => () => bot.ada.post(bot.channel, `${bot.mention} blooper ${text}`);
  expect(await bot.repliesTo(bot.ada, say("lenght=3"))).toContain("like length=2");
  expect(await bot.repliesTo(bot.ada, say("speed=3"))).toContain("do not know that option");
  expect(bot.slack.log.callsTo("download")).toEqual([]);
});

test("the reply says that a file or message is missing or deleted", async () => {
  const bot = await startFileBot({ allowRefusals: ["file_deleted", "thread_not_found"] });
  const { ada, channel } = bot;
  expect(await bot.type("/blooper")).toMatch(/no text file in this channel. Share a .txt/);
  const talk = await ada.post(channel, "no file here");
  expect(await bot.type(`/blooper ${bot.linkTo(talk)}`)).toMatch(/no file on that.*Share/);
  await ada.delete(talk);
  expect(await bot.type(`/blooper ${bot.linkTo(talk)}`)).toContain("cannot find that message");
  const [file] = (await bot.share()).files;
  await bot.slack.admin.deleteFile(file.id);
  expect(await bot.type(`/blooper ${file.permalink}`)).toContain("has been deleted");
});

test("another channel's file is neither read nor named, however it is linked", async () => {
  const bot = await startFileBot({ allowRefusals: ["file_not_found"] });
  const { ada, channel, slack } = bot;
  for (const options of [{}, { private: true }, { private: true, bot: false }]) {
    const where = slack.addChannel("board", options);
    const shared = await bot.share(textFile("layoffs.txt"), { where });
    const [{ permalink, url_private_download }] = shared.files;
    for (const link of [permalink, url_private_download, bot.linkTo(shared)]) {
      const told = [
        await bot.type(`/blooper ${link}`),
        await bot.type(`/bingo words import ${link}`),
        await bot.repliesTo(ada, () => ada.post(channel, `${bot.mention} blooper <${link}>`)),
      ];
      for (const text of told) expect(text).toMatch(/not (shared )?in this channel/);
      expect(String(told)).not.toContain("layoffs");
    }
  }
  expect(slack.log.callsTo("download")).toEqual([]);
});

test("where the bot is not a member, or in a DM, it says how to invite it", async () => {
  const bot = await startFileBot();
  const { ada } = bot;
  const where = bot.slack.addChannel("elsewhere", { bot: false });
  const shared = await bot.share(textFile(), { where });
  const byShortcut = await bot.replyTo(ada, () => ada.shortcut(shared, "find_bloopers"));
  expect(textOf(byShortcut)).toContain("/invite @buzzbingo");
  expect(await bot.ask(ada, "/blooper", where)).toContain("/invite @buzzbingo");
  expect(await bot.ask(ada, "/blooper", ada.dm)).toContain("not in a DM");
});

test("without the scope for files, the answer names it", async () => {
  const manifest = readManifest().replace(/ *- (files:read|file_deleted)\n/g, "");
  const bot = await startFileBot({ manifest, allowRefusals: ["missing_scope"] });
  await bot.share();
  expect(await bot.type("/blooper")).toContain("files:read");
});

test("nothing is sent to another origin, whether directly or by a redirect", async () => {
  const bot = await startFileBot();
  const other = await serve();
  const url = `${other.origin}/guesses.txt`;
  for (const how of [{ fields: { url_private_download: url } }, { download: redirectTo(url) }]) {
    await bot.share(textFile("guesses.txt", GUESSES, how));
    expect(await bot.type("/blooper")).toContain("not one of Slack's file hosts");
  }
  expect(other.requests).toEqual([]);
});

test("one person gets 30 jobs a minute, however they ask, and the whole queue has a limit", async () => {
  const bot = await startFileBot();
  const { ada, bob, channel } = bot;
  const { db } = await bot.workspace();
  await holdMethod(db, "files.info", bot.clock() + 10 * MINUTE);
  const queue = (id, user) =>
    transaction(db, (tx) =>
      queueFileRequest(tx, id, {
        user,
        channel: channel.id,
        task: blooperTask(),
        source: { kind: "latest" },
      }),
    );

  for (let n = 0; n < LIMITS.fileJobsPerMinute; n++) {
    expect(await queue(`ada-${n}`, ada.id)).toEqual({ ok: true });
  }
  const byMention = await bot.replyTo(ada, () => ada.post(channel, `${bot.mention} blooper`));
  expect(textOf(byMention)).toContain("30 file requests a minute");
  expect(await bot.ask(ada, "/blooper")).toContain("30 file requests a minute");
  expect(await bot.ask(ada, "/bingo words import")).toContain("30 file requests a minute");
  // The two commands share one check that the bot is a member, and no job has started.
  expect(bot.slack.log.callsTo("conversations.info")).toHaveLength(1);
  await bot.pass(MINUTE);
  expect(await queue("ada-later", ada.id)).toEqual({ ok: true });

  for (let n = LIMITS.fileJobsPerMinute + 1; n < LIMITS.waitingFileJobs; n++)
    await queue(`id-${n}`, `U${n}`);
  expect(await bot.ask(bob, "/blooper")).toContain("limit of 200 waiting file requests");
});

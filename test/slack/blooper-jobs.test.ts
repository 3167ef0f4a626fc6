import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import { holdMethod } from "../../src/app/outbox/claim.ts";
import { MINUTE } from "../../src/core/time.ts";
import { SMALL_FILE_BYTES } from "../../src/slack/files/readers.ts";
import { GUESSES, heldDownload, MANY, openFileOffice, textFile, textOf } from "./blooper-office.ts";

const LISTED_AS_LARGE = { size: SMALL_FILE_BYTES + 1 };

const waiting = (office) =>
  office.replica.bot.game.store.db.selectFrom("outbox").select(["kind", "person"]).execute();

test.each([
  ["files.list", { status: 500 }],
  ["download", { connection: "drop" }],
  ["upload", { status: 503 }],
  ["chat.postMessage", { status: 429 }],
  ["chat.postMessage", { connection: "drop", afterEffect: true }],
  ["files.completeUploadExternal", { status: 500 }],
  ["files.completeUploadExternal", { connection: "drop", afterEffect: true }],
])("after %s meets %o, each file has one answer and one CSV", async (method, fault) => {
  const office = await openFileOffice();
  const shared = await office.share([textFile("a.txt", MANY), textFile("b.txt", MANY)]);
  office.slack.faults.once(method, fault);
  const isListing = method === "files.list";
  await office.type(isListing ? "/blooper" : `/blooper ${office.linkTo(shared)}`);
  const posts = office
    .answersTo(shared)
    .map((post) => post.files?.[0].name ?? post.text.slice(0, 5));
  expect(posts).toEqual(
    isListing
      ? [expect.stringMatching(/txt$/), expect.stringMatching(/csv$/)]
      : ["a.txt", "a-bloopers.csv", "b.txt", "b-bloopers.csv"],
  );
  expect(office.slack.log.callsTo(method)[0].outcome).not.toBe("ok");
});

test("a job that keeps failing is given up after five tries, and says so", async () => {
  const office = await openFileOffice();
  await office.share();
  office.slack.faults.always("download", { status: 500 });
  expect(await office.type("/blooper")).toContain("I gave up on that file");
  expect(office.ada.privateReplies().map(textOf)).toContainEqual(
    expect.stringContaining("keep trying"),
  );
  expect(office.slack.log.callsTo("download")).toHaveLength(5);
  expect(await waiting(office)).toEqual([]);
});

test("a thread that Slack will not post in is reported to the asker", async () => {
  const office = await openFileOffice();
  await office.share();
  office.slack.faults.always("chat.postMessage", { error: "restricted_action_thread_locked" });
  expect(await office.type("/blooper")).toContain("restricted_action_thread_locked");
});

test("a slow job says so, outlives a restart, and answers after its response_url has expired", async () => {
  const office = await openFileOffice({ allowRefusals: ["expired_url"] });
  const held = heldDownload(GUESSES);
  const shared = await office.share(textFile("slow.txt", GUESSES, { download: held.download }));
  expect(await office.ask(office.ada, "/blooper")).toContain("Working on it");
  await expect.poll(() => held.asked).toBe(1);
  await office.restart(held.release);
  expect(await office.told(office.ada, () => office.pass(31 * MINUTE))).toContain("slow.txt has");
  expect(office.answersTo(shared)).toHaveLength(1);
});

test("large files wait their turn undownloaded, take turns by person, and hold up no small one", async () => {
  const office = await openFileOffice();
  const { ada, bob, slack } = office;
  const held = heldDownload(GUESSES);
  const ask = async (person, name, more) => {
    const shared = await office.share(textFile(name, GUESSES, more));
    await office.run(person, `/blooper ${shared.files[0].permalink}`);
    return shared;
  };
  const first = await ask(ada, "first.txt", { fields: LISTED_AS_LARGE, download: held.download });
  await expect.poll(() => held.asked).toBe(1);
  const second = await ask(ada, "second.txt", { fields: LISTED_AS_LARGE });
  const bobs = await ask(bob, "bobs.txt", { fields: LISTED_AS_LARGE });
  const small = await ask(ada, "small.txt");
  await expect.poll(() => office.answersTo(small)).toHaveLength(1);
  expect(slack.log.callsTo("download")).toHaveLength(2);

  held.release();
  await office.settle();
  expect(slack.log.callsTo("chat.postMessage").map(({ args }) => args.thread_ts)).toEqual(
    [small, first, bobs, second].map(({ ts }) => ts),
  );
});

test("/buzz is answered while a large file is being analysed", async () => {
  const office = await openFileOffice();
  const lines = Array.from({ length: 1_500_000 }, (_, n) => `line number ${n}`);
  const shared = await office.share(textFile("large.txt", lines.join("\n")));
  const analyse = vi.spyOn(office.replica.bot.readers.large, "analyse");
  expect(await office.ask(office.ada, "/blooper")).toContain("Working on large.txt");
  await expect.poll(() => analyse.mock.calls.length, { interval: 1 }).toBe(1);
  expect(await office.ask(office.bob, "/buzz 257")).toContain("systematized logistical projection");
  expect(analyse.mock.settledResults[0].type).toBe("incomplete");
  await office.settle();
  expect(office.answersTo(shared)[0].text).toContain("1,500,000 lines");
});

test("a file that leaves the channel while its job waits is not read", async () => {
  const office = await openFileOffice();
  const { ada, bob } = office;
  const held = heldDownload(GUESSES);
  await office.share(
    textFile("a.txt", GUESSES, { fields: LISTED_AS_LARGE, download: held.download }),
  );
  await office.run(ada, "/blooper");
  await expect.poll(() => held.asked).toBe(1);
  const shared = await office.share(textFile("b.txt", GUESSES, { fields: LISTED_AS_LARGE }));
  await office.share(shared.files[0].id, { where: office.slack.addChannel("other") });
  await office.run(bob, "/blooper");
  await ada.delete(shared);
  expect(await office.told(bob, held.release)).toContain("not shared in this channel");
  expect(office.slack.log.callsTo("download")).toHaveLength(1);
});

test("forget-me deletes a job that is waiting", async () => {
  const office = await openFileOffice();
  const { ada, channel } = office;
  await holdMethod(office.replica.bot.game, "files.info", office.clock() + MINUTE);
  await ada.post(channel, `${office.mention} blooper`);
  expect(await waiting(office)).toEqual([{ kind: "find-files", person: ada.id }]);
  await office.click(ada, await office.run(ada, "/bingo forget-me"), "bingo_forget");
  expect(await waiting(office)).toEqual([]);
});

test("no file content, file name or message text reaches the database or the log", async () => {
  const office = await openFileOffice({ engine: "sqlite" });
  const { ada, channel, mention, slack } = office;
  slack.faults.once("chat.postMessage", { status: 500 });
  await office.share(textFile("zebra.txt", `zebra a\nzebra e\n${MANY}`), {
    text: `${mention} blooper zebra`,
  });
  await office.share(textFile("zebra.csv", "zebra one,zebra two\nbig,cat\n"), {
    text: `${mention} blooper`,
  });
  await ada.post(channel, `${mention} blooper zebra=1`);
  await ada.post(channel, `${mention} blooper length=zebra`);
  await office.settle();
  expect(JSON.stringify(channel.messages().filter(({ bot_id }) => bot_id))).toContain("zebra a");

  // The write-ahead log still holds the rows that have been deleted since.
  const folder = dirname(office.environment.DATABASE_URL.replace("sqlite:", ""));
  const stored = readdirSync(folder).map((name) => readFileSync(join(folder, name), "latin1"));
  expect(stored.join()).toContain("read-small-file");
  expect(/z[e_]br[a_]/.test([...stored, ...office.logs].join())).toBe(false);
  expect(office.logs.join()).not.toContain("/respond/");
});

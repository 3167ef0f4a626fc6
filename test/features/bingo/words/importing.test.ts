import { expect, test } from "vitest";
import { DAY } from "../../../../src/core/time.ts";
import { loadListReport } from "../../../../src/features/bingo/words/showing.ts";
import { xlsx } from "../../../files/xlsx.ts";
import { startFileBot, textFile, textOf } from "../../../support/file-bot.ts";

async function termsOf(bot) {
  const { terms } = await loadListReport({
    workspace: await bot.workspace(),
    channel: bot.channel.id,
  });
  return terms.map(({ term }) => term.text);
}

test("an import replaces the list as words set does, and undo brings the old one back", async () => {
  const bot = await startFileBot({ threads: true });
  await bot.run(bot.ada, "/bingo words set alpha, beta");
  await bot.share(textFile("words.txt", "1. synergy\n- deep dive; pivot\nk8s = kubernetes\n"));
  expect(await bot.type("/bingo words import")).toContain(
    "Read words.txt. The list is replaced, and has 4 terms.",
  );
  expect(await termsOf(bot)).toEqual(["synergy", "deep dive", "pivot", "k8s"]);
  expect(await bot.ask(bot.ada, "/bingo words test Kubernetes")).toContain("k8s");
  await bot.run(bot.ada, "/bingo words undo");
  expect(await termsOf(bot)).toEqual(["alpha", "beta"]);
  expect(bot.slack.log.callsTo("chat.postMessage")).toEqual([]);
});

test("an export comes by direct message, and imports back unchanged", async () => {
  const bot = await startFileBot();
  const load = async () =>
    (await loadListReport({ workspace: await bot.workspace(), channel: bot.channel.id })).terms;
  await bot.run(bot.ada, '/bingo words add "Total", "yes, and" = yes but');
  const before = await load();
  expect(await bot.ask(bot.ada, "/bingo words export")).toContain("in a DM");
  const [{ args }] = bot.slack.log.callsTo("files.completeUploadExternal");
  expect(args.channel_id).toBe(bot.ada.dm.id);
  expect(bot.posts()).toEqual([]);

  await bot.run(bot.ada, "/bingo words set alpha");
  const { name, content } = bot.slack.workspace.files.get(args.files[0].id);
  await bot.share(textFile(name, content));
  expect(await bot.type("/bingo words import")).toContain(`has ${before.length} terms`);
  expect(await load()).toEqual(before);
});

test("a workbook is read by its sheet, and the reply says what was left out", async () => {
  const bot = await startFileBot();
  const rows = [
    ["Term", "Definition"],
    ["synergy", "more"],
    ["pivot", "a turn"],
    ["Total", "2"],
  ];
  const message = await bot.share(textFile("w.xlsx", xlsx({ Old: [["moat"]], New: rows })));
  expect(await bot.type(`/bingo words import ${bot.linkTo(message)} sheet=New.`)).toMatch(
    /sheet “New”, column “Term”.*They are: synergy and pivot.*notes: “Term, Definition” and “Total, 2”/s,
  );
});

test("it takes a link, a column and the word add, and a cell is one term", async () => {
  const bot = await startFileBot();
  await bot.run(bot.ada, "/bingo words set alpha");
  const table = await bot.share(textFile("t.csv", 'old,new idea\nx,"ready, set, go"\ny,pivot\n'));
  await bot.share(textFile("row.csv", 'synergy,"lift, and shift"'));
  expect(
    await bot.type(`/bingo words import ADD ${bot.linkTo(table)} column="new idea"`),
  ).toContain("Read t.csv (column “new idea”). Added");
  await bot.type("/bingo words import add");
  expect(await termsOf(bot)).toEqual([
    "alpha",
    "ready, set, go",
    "pivot",
    "synergy",
    "lift, and shift",
  ]);
});

test("the same import twice is still undone in one step", async () => {
  const bot = await startFileBot();
  await bot.run(bot.ada, "/bingo words set alpha");
  await bot.share(textFile("words.txt", "synergy\npivot"));
  await bot.type("/bingo words import");
  expect(await bot.type("/bingo words import")).toContain("already matches it, and has 2 terms");
  await bot.run(bot.ada, "/bingo words undo");
  expect(await termsOf(bot)).toEqual(["alpha"]);
});

test("of two files that were shared together, neither is assumed", async () => {
  const bot = await startFileBot();
  await bot.run(bot.ada, "/bingo words set alpha");
  await bot.share([textFile("a.txt"), textFile("b.txt")]);
  expect(await bot.type("/bingo words import")).toMatch(/several files/);
  expect(await termsOf(bot)).toEqual(["alpha"]);
});

const lastReply = (bot) => bot.ada.privateReplies().at(-1);

/** Clicks, and returns the reply once its job is done. */
async function choose(bot, message, label, person = bot.ada) {
  const isAnswer = (reply) => !textOf(reply).startsWith("Working on");
  const reply = await bot.replyTo(person, () => person.click(message, label), isAnswer);
  await bot.settle();
  return reply;
}

test("a table whose header names no column of terms gets the question", async () => {
  const bot = await startFileBot();
  await bot.run(bot.ada, "/bingo words set alpha");
  await bot.share(textFile("people.csv", "id,name,joined\n1,Ann,2024-01-05\n2,Bo,2024-02-01\n"));
  expect(await bot.type("/bingo words import")).toMatch(/Which.*\nid\nname\njoined\nEvery cell$/s);
  await bot.share(textFile("card.csv", "a1,a2,a3\nb1,b2,b3\nc1,c2,c3\n"));
  await bot.type("/bingo words import");
  expect(await termsOf(bot)).toEqual(["alpha"]);
  await choose(bot, lastReply(bot), "Every cell");
  expect(await termsOf(bot)).toHaveLength(9);
});

test("it asks for the sheet and then the column, and changes nothing meanwhile", async () => {
  const bot = await startFileBot();
  await bot.run(bot.ada, "/bingo words set alpha");
  const rows = [
    ["Name", "Favourite buzzword"],
    ["Ann", "synergy"],
    ["Bo", "pivot"],
  ];
  await bot.share(textFile("w.xlsx", xlsx({ Cover: [["Offsite"]], Blank: [], Ideas: rows })));
  expect(await bot.type("/bingo words import")).toContain("w.xlsx has several sheets");
  expect(JSON.stringify(lastReply(bot))).not.toContain("Blank");
  const columns = await choose(bot, lastReply(bot), "Ideas");
  expect(await termsOf(bot)).toEqual(["alpha"]);
  await bot.restart();
  await choose(bot, columns, "Favourite buzzword");
  expect(await termsOf(bot)).toEqual(["synergy", "pivot"]);
  await bot.run(bot.ada, "/bingo words add moat");
  expect(textOf(await choose(bot, columns, "Name"))).toContain("The list has changed");
  expect(await termsOf(bot)).toEqual(["synergy", "pivot", "moat"]);
});

test.each([
  ["", []],
  ["add", ["alpha"]],
])("a second choice of column takes the place of the first: import %s", async (how, kept) => {
  const bot = await startFileBot();
  await bot.run(bot.ada, "/bingo words set alpha");
  await bot.share(textFile("w.csv", "Name,Idea\nAnn,synergy\nBo,pivot"));
  await bot.type(`/bingo words import ${how}`);
  const columns = lastReply(bot);
  await choose(bot, columns, "Name");
  bot.moveClock(2 * DAY);
  await bot.prune();
  await bot.restart();
  expect(textOf(await choose(bot, columns, "Idea"))).toContain("place of the earlier choice");
  expect(await termsOf(bot)).toEqual([...kept, "synergy", "pivot"]);
  await bot.run(bot.ada, "/bingo words undo");
  expect(await termsOf(bot)).toEqual(["alpha"]);
});

test("the other reading takes the place of the first, after a restart too, and only once", async () => {
  const bot = await startFileBot();
  await bot.run(bot.ada, "/bingo words set alpha");
  const lines = Array.from({ length: 200 }, (_, n) => `left${n}, right${n}`);
  const first = await bot.run(bot.ada, `/bingo words add ${lines.join("\n")}`);
  const beforeClick = { ...first };
  expect(await termsOf(bot)).toHaveLength(401);
  await bot.restart();
  const second = await bot.click(bot.ada, first, "Keep each line whole");
  expect(await termsOf(bot)).toEqual(["alpha", ...lines]);
  const again = await bot.click(bot.ada, beforeClick, "Keep each line whole");
  expect(textOf(again)).toContain("The list has changed");
  await bot.click(bot.ada, second, "Split at commas");
  expect(await termsOf(bot)).toHaveLength(401);
  await bot.run(bot.ada, "/bingo words undo");
  expect(await termsOf(bot)).toEqual(["alpha"]);
});

test("a family's phrases can be kept whole", async () => {
  const bot = await startFileBot();
  const typed = "/bingo words family Apologies:\nSorry, I was on mute\nSorry, go ahead";
  const reply = await bot.click(bot.ada, await bot.run(bot.ada, typed), "Keep each line whole");
  expect(textOf(reply)).toContain("any of 2 phrases: Sorry, I was on mute · Sorry, go ahead");
});

test("an import offers the other reading, which obeys the lock", async () => {
  const bot = await startFileBot();
  await bot.share(textFile("w.txt", "synerg*\nmoat, pivot\nrunway"));
  await bot.type("/bingo words import");
  const reply = lastReply(bot);
  await bot.run(bot.bob, "/bingo set lock on");
  expect(textOf(await bot.click(bot.ada, reply, "Split at commas"))).toContain("locked");
  expect(await termsOf(bot)).toEqual(["synerg*", "moat, pivot", "runway"]);
  await bot.run(bot.bob, "/bingo set lock off");
  await bot.click(bot.ada, reply, "Split at commas");
  expect(await termsOf(bot)).toEqual(["synerg*", "moat", "pivot", "runway"]);
});

test("a reading that changes nothing still offers the other, and one that adds nothing takes back the first", async () => {
  const bot = await startFileBot();
  await bot.run(bot.ada, "/bingo words set ready, go");
  const refused = await bot.run(bot.ada, "/bingo words add ready, go");
  await bot.click(bot.ada, refused, "Keep each line whole");
  expect(await termsOf(bot)).toEqual(["ready", "go", "ready, go"]);
  await bot.run(bot.ada, '/bingo words set "yes, but"');
  await bot.click(
    bot.ada,
    await bot.run(bot.ada, "/bingo words add yes, but"),
    "Keep each line whole",
  );
  expect(await termsOf(bot)).toEqual(["yes, but"]);
});

test("a forwarded file is read if it is shared here, and is never passed over for an older one", async () => {
  const bot = await startFileBot();
  const own = await bot.share(textFile("own.txt", "alpha\nbeta"));
  await bot.share(textFile("newer.txt", "moat"));
  await bot.ada.forward(bot.channel, own);
  expect(await bot.type("/bingo words import")).toContain("Read own.txt");

  const foreign = await bot.share(textFile("secret.txt", "pivot"), { where: bot.ada.dm });
  const forwarded = await bot.ada.forward(bot.channel, foreign);
  expect(await bot.type("/bingo words import")).toContain("came in a forwarded message");
  expect(await bot.type(`/bingo words import ${bot.linkTo(forwarded)}`)).toContain("Forwarding");
  expect(await termsOf(bot)).toEqual(["alpha", "beta"]);
});

const tooMany = Array.from({ length: 5_001 }, (_, n) => `term${n}`).join("\n");

test.each([
  ["an empty file", textFile("w.txt", "\n"), "", /w.txt: I found no terms/],
  ["a term that is too long", textFile("w.txt", "x".repeat(61)), "", /60 characters a term/],
  ["a transcript", textFile("m.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\nHi"), "", /a transcript/],
  [
    "another encoding",
    textFile("w.txt", Buffer.from("i\xfebirli\xf0i", "latin1")),
    "",
    /not UTF-8/,
  ],
  ["an option with a colon", textFile(), "column: 2", /column=NAME/],
  ["too many terms", textFile("w.txt", tooMany), "", /5,000 terms/],
  ["an unknown column", textFile("w.csv", "a,b\nc,d\n"), "column=z", /no column “z”/],
  ["two files", [textFile("a.txt"), textFile("b.txt")], "", /several files/],
  ["an option of /blooper", textFile(), "length=3", /options are column, sheet, encoding/],
  ["a column without a value", textFile(), "column=", /column takes a name/],
  ["a stray word", textFile(), "words.txt", /takes the link of a file/],
])("%s is refused, and the list stays", async (_, files, options, expected) => {
  const bot = await startFileBot();
  await bot.run(bot.ada, "/bingo words set alpha");
  const link = bot.linkTo(await bot.share(files));
  expect(await bot.type(`/bingo words import ${link} ${options}`)).toMatch(expected);
  expect(await termsOf(bot)).toEqual(["alpha"]);
});

import { expect, test } from "vitest";
import { loadListReport } from "../../../src/features/bingo/word-lists.ts";
import { startFileBot, textFile } from "../../support/file-bot.ts";

async function termsOf(bot) {
  const { terms } = await loadListReport({
    workspace: await bot.workspace(),
    channel: bot.channel.id,
  });
  return terms.map(({ term }) => term.text);
}

test("an import replaces the list as words set does, and undo brings the old one back", async () => {
  const bot = await startFileBot();
  await bot.run(bot.ada, "/bingo words set alpha, beta");
  await bot.share(textFile("words.txt", "1. synergy\n- deep dive, pivot\nk8s = kubernetes\n"));
  expect(await bot.type("/bingo words import")).toContain(
    "Read words.txt. The list is replaced, and has 4 terms.",
  );
  expect(await termsOf(bot)).toEqual(["synergy", "deep dive", "pivot", "k8s"]);
  expect(await bot.ask(bot.ada, "/bingo words test Kubernetes")).toContain("k8s");
  await bot.run(bot.ada, "/bingo words undo");
  expect(await termsOf(bot)).toEqual(["alpha", "beta"]);
  expect(bot.slack.log.callsTo("chat.postMessage")).toEqual([]);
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

const tooMany = Array.from({ length: 5_001 }, (_, n) => `term${n}`).join("\n");

test.each([
  ["an empty file", textFile("w.txt", "\n"), "", /w.txt: I found no terms/],
  ["a term that is too long", textFile("w.txt", "x".repeat(61)), "", /60 characters a term/],
  ["too many terms", textFile("w.txt", tooMany), "", /5,000 terms/],
  ["an unknown column", textFile("w.csv", "a,b\nc,d\n"), "column=z", /no column "z"/],
  ["two files", [textFile("a.txt"), textFile("b.txt")], "", /several files/],
  ["an option of /blooper", textFile(), "length=3", /only option of an import is column/],
  ["a column without a value", textFile(), "column=", /column takes a name/],
  ["a stray word", textFile(), "words.txt", /takes the link of a file/],
])("%s is refused, and the list stays", async (_, files, options, expected) => {
  const bot = await startFileBot();
  await bot.run(bot.ada, "/bingo words set alpha");
  const link = bot.linkTo(await bot.share(files));
  expect(await bot.type(`/bingo words import ${link} ${options}`)).toMatch(expected);
  expect(await termsOf(bot)).toEqual(["alpha"]);
});

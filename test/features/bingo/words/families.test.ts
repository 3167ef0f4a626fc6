import { expect, test } from "vitest";
import { NINE, startTestBot, textOf } from "../../../support/test-bot.ts";

const FAMILY = "Waiting, again: awaiting, [blocked] on, still no word";

test("a family is added, shown, tested, trimmed, replaced, removed and brought back", async () => {
  const bot = await startTestBot();
  const words = (text) => bot.ask(bot.ada, `/bingo words ${text}`);
  await words("set synergy");
  expect(await words(`family ${FAMILY}`)).toContain("Added “Waiting, again” (3 phrases)");
  expect(await words("")).toContain("2 terms. It has 1 family, with 3 phrases");
  expect(await words("show *waiting, again*")).toContain("awaiting · [blocked] on · still no word");
  expect(await words("show blocked on")).toContain("Waiting, again is cancelled by any of 3");
  expect(await words("show sinergy")).toContain("Did you mean synergy?");
  expect(await words("test I am blocked on legal")).toContain("Waiting, again (“blocked on”)");
  expect(await words("test waiting, again")).toContain("nothing");
  expect(await words("remove awaiting")).toContain("Changed “Waiting, again” (2 phrases)");
  expect(await words("family Waiting, again: pending")).toMatch(/Changed.*1 phrase.*2 terms/);
  expect(await words("remove waiting, again")).toMatch(/Removed “Waiting, again”.*1 term/);
  expect(await words("undo")).toContain("Brought back “Waiting, again” (1 phrase)");
  expect(await words("undo")).toContain("Restored “Waiting, again” (2 phrases)");
});

test("the largest family fits a reply, and a larger one is refused", async () => {
  const bot = await startTestBot();
  const phrases = Array.from({ length: 201 }, (_, at) => `phrase${at}`.padEnd(60, "x"));
  const family = (count) => bot.ask(bot.ada, `/bingo words family Big: ${phrases.slice(0, count)}`);
  expect(await family(201)).toContain("limit of 200 phrases");
  expect(await family(200)).toContain("Added Big (200 phrases)");
  expect(await bot.ask(bot.ada, "/bingo words show big")).toMatch(
    /phrase150x.*export has them all/,
  );
});

test("a card is picked by names, and cancelled by a name, a phrase or a plural", async () => {
  const bot = await startTestBot();
  const ask = (text) => bot.ask(bot.ada, `/bingo ${text}`);
  await bot.useNine();
  await ask("words add win-win");
  await ask(`words family ${FAMILY}`);
  await ask("words family Sorry: my bad");
  const rest = `${NINE}`.split(",").slice(0, 6);
  await ask(`card Waiting, again, win-win, Sorry, ${rest}`);
  await ask("cancel win-wins");
  expect(await ask("cancel win-win")).toContain("win-win was already cancelled");
  expect(await ask("cancel blocking on")).toContain("blocking on not found on card");
  await ask("cancel sorry, still no word");
  await bot.settle();
  expect(textOf(bot.posts().at(-1))).toContain("Bingo!");
});

test("a change shows what was read, what was skipped and what one word cancels twice", async () => {
  const bot = await startTestBot();
  const words = (text) => bot.ask(bot.ada, `/bingo words ${text}`);
  const reply = await words('set Jargon:\n- leverage\n-----\n- "Sorry, I was on mute"');
  expect(reply).toContain("They are: leverage and “Sorry, I was on mute”.");
  expect(reply).toMatch(/headings or notes: “Jargon:”.*no word that I could hear: “-----”/s);
  expect(await words("add leveraging")).toContain("“leveraging” also cancels “leverage”");
  expect(await words("undo")).toContain("Took out leveraging.");
  await words("use tech");
  expect(await words("undo")).toContain("Took out the tech pack. Brought back leverage");
});

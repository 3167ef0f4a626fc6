import { expect, test } from "vitest";
import { startTestBot, textOf } from "../../support/test-bot.ts";

const phraseIn = (message) => textOf(message.blocks[0]);
const memories = (bot) =>
  bot.sql
    .selectFrom("people")
    .select(["person", "buzz_memory as memory"])
    .where("buzz_memory", "is not", null)
    .execute();

/** A preview offers every lexicon but its own. */
async function lexiconOf(bot, person, typed = "/buzz") {
  const text = await bot.ask(person, typed);
  return ["corporate", "standup", "broughton"].find((name) => !text.includes(`Try ${name}`));
}

test("a bare /buzz uses the lexicon that this person last named or tried", async () => {
  const bot = await startTestBot();
  const { ada, bob } = bot;
  const first = await bot.run(ada, "/buzz");
  expect(textOf(first)).toMatch(/ \d{3}\nSend\nAnother\nTry corporate\nTry standup/);
  expect(await memories(bot)).toEqual([]);
  await bot.click(ada, first, "Try standup");
  await bot.restart();
  expect(await lexiconOf(bot, ada)).toBe("standup");
  expect(await lexiconOf(bot, ada, "/buzz count=3")).toBe("standup");
  for (let at = 0; at < 8; at++) expect(await lexiconOf(bot, ada, "/buzz lunch")).toBe("standup");
  expect(await lexiconOf(bot, bob)).toBe("broughton");
  await bot.run(ada, "/buzz broughton");
  expect(await lexiconOf(bot, ada)).toBe("broughton");
});

test("shakespeare, a number, a seed, Another and a refusal leave the choice alone", async () => {
  const bot = await startTestBot();
  const { ada } = bot;
  const older = await bot.run(ada, "/buzz standup");
  await bot.click(ada, await bot.run(ada, "/buzz corporate"), "Try shakespeare");
  await bot.click(ada, older, "Another");
  for (const typed of ["shakespeare", "257", "seed=x", "standpu", "broughton about lunch"])
    await bot.run(ada, `/buzz ${typed}`);
  expect(await lexiconOf(bot, ada)).toBe("corporate");
});

test("numbers and seeds give the same, whatever was chosen or seen", async () => {
  const bot = await startTestBot();
  const { ada } = bot;
  const requests = ["257", "seed=monday", "standup count=10 seed=x", "about lunch seed=x"];
  const before = [];
  for (const typed of requests) before.push(await bot.ask(ada, `/buzz ${typed}`));
  expect(before[1]).toContain("optional reciprocal options");
  for (const lexicon of ["corporate", "standup"]) {
    for (const [at, typed] of requests.entries()) {
      await bot.run(ada, `/buzz ${lexicon} count=10`);
      expect(await bot.ask(ada, `/buzz ${typed}`)).toBe(before[at]);
    }
  }
});

test("a workspace's lexicon is remembered while it exists, but takes no topic", async () => {
  const bot = await startTestBot();
  const { ada, bob } = bot;
  await bot.run(bob, "/buzz define constructor salty | parrot");
  await bot.run(ada, "/buzz constructor");
  expect(await bot.ask(ada, "/buzz constructer")).toContain("Did you mean constructor?");
  expect(await bot.ask(ada, "/buzz constructor the migration")).toContain("Only corporate and");
  expect(phraseIn(await bot.run(ada, "/buzz the migration"))).toContain("the migration");
  expect(phraseIn(await bot.run(ada, "/buzz"))).toBe("salty parrot");
  await bot.run(bob, "/buzz delete constructor");
  expect(await lexiconOf(bot, ada)).toBe("broughton");
});

test("sixty sentences in a row, by command or by Another, share no template", async () => {
  const bot = await startTestBot();
  await bot.run(bot.ada, "/buzz corporate count=10");
  await bot.run(bot.ada, "/buzz standup count=10");
  let preview = await bot.run(bot.ada, "/buzz corporate count=10");
  for (let at = 0; at < 4; at++) preview = await bot.click(bot.ada, preview, "Another");
  const [{ memory }] = await memories(bot);
  expect(new Set(JSON.parse(memory).templates["corporate sentence"]).size).toBe(60);
});

test("plain words are a topic, which stays text, is previewed and is not remembered", async () => {
  const bot = await startTestBot();
  const preview = await bot.run(bot.ada, "/buzz the {noun} of R&amp;D --post");
  expect(phraseIn(preview)).toContain("the {noun} of R&D");
  expect(textOf(preview)).toContain("“the {noun} of R&D”, so I took that as the topic");
  expect(phraseIn(await bot.click(bot.ada, preview, "Another"))).toContain("the {noun} of R&D");
  expect(bot.posts()).toEqual([]);
  const [{ memory }] = await memories(bot);
  expect(memory).toMatch(/^\{"templates":\{"(corporate|standup) about":\[\d+,\d+\]\}\}$/);
});

test("the memory and an opt-out leave each other alone, and forget-me deletes the memory", async () => {
  const bot = await startTestBot();
  const { ada, bob } = bot;
  await bot.run(bob, "/buzz standup");
  await bot.run(ada, "/buzz standup");
  await bot.run(ada, "/bingo ignore-me on");
  expect(await lexiconOf(bot, ada)).toBe("standup");
  const done = await bot.click(ada, await bot.run(ada, "/bingo forget-me"), "Yes, forget me");
  expect(textOf(done)).toContain("Only your opt-out is kept");
  expect(await lexiconOf(bot, ada)).toBe("broughton");
  expect((await memories(bot)).map(({ person }) => person)).toEqual([bob.id]);
});

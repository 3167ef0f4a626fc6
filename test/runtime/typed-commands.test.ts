import { expect, test } from "vitest";
import { startTestBot } from "../support/test-bot.ts";

test.each([
  ["/bingo words use *tech*", "the tech pack"],
  ["/bingo *words use* _“tech”._", "the tech pack"],
  ["/bingo `words use tech`", "the tech pack"],
  ["/bingo set *size* _5_", "size is now 5"],
  ["/bingo schedule *Monday to Friday* `9am` America/New_York", "09:00"],
  ["/bingo words test `synergy`", "nothing"],
  ["/buzz *257*", "systematized logistical projection"],
])("styling around the words of %s is no obstacle", async (command, expected) => {
  const bot = await startTestBot();
  expect(await bot.ask(bot.ada, command)).toContain(expected);
});

test("commands share one check that the bot is a member, until it is removed", async () => {
  const bot = await startTestBot();
  await Promise.all([bot.ada, bot.bob].map((person) => bot.run(person, "/bingo words")));
  for (const typed of ["/bingo scores", "/bingo", "/bingo schedule weekdays 09:30"])
    await bot.run(bot.ada, typed);
  expect(bot.slack.log.callsTo("conversations.info")).toHaveLength(1);
  await bot.settle();
  await bot.slack.admin.removeBot(bot.channel);
  expect(await bot.ask(bot.ada, "/bingo words")).toContain("/invite");
});

test("the words that people try first do what they say", async () => {
  const bot = await startTestBot();
  const { ada, bob } = bot;
  expect(await bot.ask(ada, "/bingo rules")).toContain("A full row or column wins");
  for (const word of ["new", "start", "join", "play"])
    expect(await bot.ask(ada, `/bingo ${word}`)).toContain("Your card");
  expect(await bot.ask(bob, "/bingo new")).toContain("already open");
  expect(await bot.ask(bob, "/bingo leaderboard week")).toContain("in the last 7 days");
  expect(await bot.ask(ada, "/bingo lock on")).toContain("lock is now on");
  expect(await bot.ask(bob, "/bingo end")).toContain("locked");
  expect(await bot.ask(bob, "/bingo banana")).toContain("Type /bingo help");
});

test("a suggestion is never the opposite", async () => {
  const bot = await startTestBot();
  for (const typed of ["ignore-me of", "ignore-me no", "unschedule", "unignore-me", "words emport"])
    expect(await bot.ask(bot.ada, `/bingo ${typed}`), typed).not.toMatch(/mean.*(on|le|me|port)\?/);
  expect(await bot.ask(bot.ada, "/bingo uncancle x")).toContain("/bingo uncancel?");
});

test("help shows six things in 130 words, and help all the rest", async () => {
  const bot = await startTestBot();
  const help = await bot.run(bot.ada, "/bingo help");
  expect(help.blocks[1].elements[0].elements).toHaveLength(6);
  expect(help.text.split(/\s+/).length).toBeLessThanOrEqual(130);
  expect(await bot.ask(bot.ada, "/bingo help all")).toContain("/bingo forget-me");
});

test("a sentence may start with the word help", async () => {
  const bot = await startTestBot();
  expect(await bot.ask(bot.ada, "/blooper Help me Rhonda")).toContain("H_lp m_ Rh_nd_");
});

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

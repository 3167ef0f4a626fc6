import { expect, test } from "vitest";
import { MINUTE } from "../../../../src/core/time.ts";
import { inRound } from "../../../support/in-round.ts";
import { textOf } from "../../../support/test-bot.ts";

test("the opening shows the best card once a minute and a pause at once, and names no player", async () => {
  const bot = await inRound();
  await bot.settle();
  const [opening] = bot.posts();
  const times = [];
  bot.slack.faults.when(({ method, args }) => {
    if (method === "chat.update" && args.ts === opening.ts) times.push(bot.clock());
  });
  await bot.say(bot.rows[0][0]);
  await bot.settle();
  expect(textOf(bot.posts()[0])).toContain("The best card is 2 squares from a line.");
  await bot.say(bot.rows[0][1]);
  await bot.settle(5_000);
  expect(times).toHaveLength(2);
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(MINUTE);
  await bot.run(bot.cy, "/bingo pause");
  await bot.settle();
  expect(textOf(bot.posts()[0])).toContain("Paused. The best card is 1 square from a line.");
  expect(textOf(bot.posts()[0])).not.toContain(bot.bob.id);
  await bot.run(bot.cy, "/bingo resume");
  await bot.settle();
  expect(textOf(bot.posts()[0])).not.toContain("Paused");
  expect(times[3] - times[1]).toBeLessThan(MINUTE / 2);
  expect(bot.posts()).toHaveLength(1);
});

test("a later opening takes at most 50 words, and a button says what is heard", async () => {
  const bot = await inRound();
  await bot.run(bot.ada, "/bingo end");
  await bot.settle();
  expect(textOf(bot.posts()[0])).toContain("never message text");
  await bot.click(bot.ada, bot.posts()[1], "Play again");
  await bot.say("synergy");
  await bot.run(bot.ada, "/bingo pause");
  await bot.settle(10_000);
  const later = bot.posts()[2];
  const labels = later.blocks.at(-1).elements.map(({ text }) => text.text);
  expect(labels).toEqual(["Deal me in", "Opt out", "What is heard?"]);
  expect(later.text).toContain("Paused. The best card");
  expect([later.text, ...labels].join(" ").split(/\s+/).length).toBeLessThanOrEqual(50);
  expect(textOf(await bot.click(bot.cy, later, "What is heard?"))).toContain("never message text");
});

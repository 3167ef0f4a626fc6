import { expect, test } from "vitest";
import { startWatchedBot } from "../support/failures.ts";
import { join } from "../support/stores.ts";
import { NINE, textOf } from "../support/test-bot.ts";

test("the unsent cards of a large round that has ended cost another channel nothing", async () => {
  const bot = await startWatchedBot();
  const { slack, ada, bob, channel } = bot;
  const workspace = await bot.workspace();
  for (let at = 0; at < 60; at += 1) await join(workspace, slack.addUser(`p${at}`).id, channel.id);
  await bot.run(ada, "/bingo end");
  await bot.card(bob, slack.addChannel("other"));
  // The clock is not moved: at the budget's pace these would take half a minute.
  const cards = bot.jobs("send-card");
  await expect.poll(() => cards.execute(), { timeout: 10_000 }).toEqual([]);
  expect(bob.dm.timeline).toHaveLength(1);
});

test("a card does not wait for the cards of a large round that is open", async () => {
  const bot = await startWatchedBot();
  const { slack, bob, channel } = bot;
  const workspace = await bot.workspace();
  for (let at = 0; at < 60; at += 1) await join(workspace, slack.addUser(`p${at}`).id, channel.id);
  await bot.card(bob, slack.addChannel("other"));
  await expect.poll(() => bob.dm.timeline, { timeout: 10_000 }).toHaveLength(1);
  const cards = bot.jobs("send-card");
  expect((await cards.execute()).length).toBeGreaterThan(10);
});

test("a won round's card is redrawn ahead of another round's backlog", async () => {
  const bot = await startWatchedBot();
  const { slack, ada, channel } = bot;
  const large = slack.addChannel("large");
  await bot.useNine({}, large);
  const workspace = await bot.workspace();
  for (let at = 0; at < 30; at += 1) await join(workspace, slack.addUser(`p${at}`).id, large.id);
  await bot.card(ada, channel);
  await bot.settle(5_000);
  await bot.say(["synergy"], large);
  await bot.say(NINE);
  await bot.settle();
  const isHers = ({ args }) => args.channel === ada.dm.id;
  // A few of the other thirty may have gone before hers was due.
  expect(slack.log.callsTo("chat.update").findIndex(isHers)).toBeLessThan(8);
  expect(textOf(ada.dm.timeline[0])).toContain("You won this round");
});

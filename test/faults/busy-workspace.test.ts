// A workspace's channels share Slack's limits, so whatever people are waiting for must go first.
import { expect, test } from "vitest";
import { MINUTE } from "../../src/core/time.ts";
import { holdMethod } from "../../src/jobs/budgets.ts";
import { inRound } from "../support/in-round.ts";
import { inTalk } from "../support/in-talk.ts";

test("a claim is shown before the edits that other channels' rounds have left waiting", async () => {
  const bot = await inTalk(2, { rateLimits: false });
  const { ada, slack } = bot;
  const other = slack.addChannel("other");
  await bot.shout();
  await bot.card(ada, other);
  await bot.run(ada, "/bingo end", other);
  await bot.settle();

  await holdMethod((await bot.workspace()).db, "chat.update", bot.clock() + MINUTE);
  slack.log.clear();
  await bot.card(ada, other);
  // An edit that merges into the job of a post which is being sent takes over that job's urgency.
  const sending = bot.jobs("send-post");
  await expect.poll(() => sending.execute()).toEqual([]);
  expect(bot.posts(other)).toHaveLength(3);
  await bot.run(ada, "/bingo end", other);
  await bot.shout(bot.bob);
  await bot.settle();
  const edited = slack.log.callsTo("chat.update").map(({ args }) => args.ts);
  expect(edited[0]).toBe(bot.claimPosts()[0].ts);
});

test("after a gap, the members are checked first where a result has waited longest", async () => {
  const bot = await inRound({}, { rateLimits: false });
  const { ada, cy, slack, channel } = bot;
  const other = slack.addChannel("other");
  await bot.useNine({}, other);
  const { rows } = await bot.card(ada, other);
  await bot.settle();
  await holdMethod((await bot.workspace()).db, "conversations.members", bot.clock() + MINUTE);
  await bot.restart();
  slack.log.clear();
  await cy.post(other, rows[0].join(", "));
  await bot.say(bot.rows[0].join(", "));
  await bot.settle();
  const checked = slack.log.callsTo("conversations.members").map(({ args }) => args.channel);
  expect(checked).toEqual([other.id, channel.id]);
});

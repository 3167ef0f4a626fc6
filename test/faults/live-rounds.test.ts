import { expect, test } from "vitest";
import { HOUR, MINUTE, SECOND } from "../../src/core/time.ts";
import { inTalk } from "../support/in-talk.ts";
import { textOf } from "../support/test-bot.ts";

test("forget-me also takes predictions out of a result whose post is in doubt", async () => {
  const bot = await inTalk();
  const { ada } = bot;
  bot.cards.set(ada, await bot.run(ada, "/bingo card zebra"));
  await bot.shout();
  await bot.settle();
  bot.slack.faults.always("chat.postMessage", { afterEffect: true, connection: "hang" });
  await bot.vouch(bot.cy);
  await bot.run(ada, "/bingo end");
  await expect.poll(bot.result).toContain("The live round is over");
  await bot.click(ada, await bot.run(ada, "/bingo forget-me"), "Yes, forget me");
  bot.moveClock(MINUTE);
  await expect
    .poll(() => textOf(bot.posts()[1]), { timeout: 10_000 })
    .toContain("A player takes first place");
  await bot.restart(() => bot.slack.faults.clear(), { drainMs: 0 });
  await bot.settle(MINUTE);
  expect(JSON.stringify(bot.posts())).not.toContain("zebra");
});

test("a claim whose post is in doubt is posted once, and can be confirmed during a catch-up", async () => {
  const bot = await inTalk(2, { allowRefusals: ["ratelimited"] });
  await bot.settle();
  bot.slack.faults.always("chat.postMessage", { afterEffect: true, connection: "hang" });
  await bot.shout();
  await expect.poll(() => bot.claimPosts()).toHaveLength(1);
  await bot.restart(
    () => {
      bot.slack.faults.clear();
      bot.moveClock(10 * MINUTE);
    },
    { drainMs: 0 },
  );
  await bot.settle();
  expect(bot.claimPosts()).toHaveLength(1);

  bot.slack.faults.always("conversations.history", { status: 429, retryAfter: 30 });
  await bot.restart(() => bot.moveClock(10 * MINUTE));
  expect(await bot.vouch(bot.bob)).toContain("first place");
  await expect.poll(bot.result).toContain("takes first place");
});

test("no claim is confirmed after time is up, even while the result is held", async () => {
  const bot = await inTalk(2, { allowRefusals: ["ratelimited"] });
  await bot.shout();
  await bot.settle();
  bot.slack.faults.always("conversations.history", { status: 429, retryAfter: 30 });
  await bot.restart(() => bot.moveClock(2 * HOUR));
  expect(await bot.vouch(bot.bob)).toContain("The round is over");
  bot.slack.faults.clear();
  await bot.settle(MINUTE);
  expect(bot.result()).toContain("came closest");
  expect(textOf(bot.claimPosts()[0])).not.toContain("I heard it too");
});

test("a claim that is withdrawn before its post goes out is not posted, and the next one is", async () => {
  const bot = await inTalk(2, { allowRefusals: ["ratelimited"] });
  await bot.settle();
  bot.slack.faults.always("chat.postMessage", { status: 429, retryAfter: 10 });
  await bot.shout();
  await expect.poll(() => bot.slack.log.calls.map(({ outcome }) => outcome)).toContain("fault");
  await bot.tap(bot.ada, 0);
  bot.slack.faults.clear();
  await bot.settle(20 * SECOND);
  expect(bot.claimPosts()).toEqual([]);
  await bot.shout(bot.bob);
  await bot.settle();
  expect(bot.claimPosts()).toHaveLength(1);
  expect(await bot.vouch(bot.cy)).toContain(`<@${bot.bob.id}> takes first place`);
});

test("a claim that Slack refuses to post is confirmed under /bingo status, and its player is told", async () => {
  const bot = await inTalk();
  await bot.settle();
  bot.slack.faults.always("chat.postMessage", { error: "restricted_action" });
  await bot.shout();
  await bot.settle();
  expect(textOf(bot.ada.privateReplies().at(-1))).toContain("did not let me post your claim");
  expect(await bot.vouch(bot.cy, await bot.run(bot.cy, "/bingo status"))).toContain("first place");
});

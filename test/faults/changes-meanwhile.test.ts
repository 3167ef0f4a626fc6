// Something changes between the start of a job and its end.
import { expect, test } from "vitest";
import { inRound } from "../support/in-round.ts";
import { inTalk } from "../support/in-talk.ts";
import { textOf } from "../support/test-bot.ts";

/** `act` makes the bot edit this post. Resolves when Slack has done that, and has not answered yet. */
async function untilEdited({ slack, moveClock }, post, act) {
  let isEdited = false;
  const end = slack.faults.when(({ method, args }) => {
    if (method !== "chat.update" || args.ts !== post.ts) return undefined;
    end();
    isEdited = true;
    return { delayMs: 500, afterEffect: true };
  });
  await act();
  moveClock(1_000);
  await expect.poll(() => isEdited, { interval: 2 }).toBe(true);
}

test("a claim is posted if it comes while the bot finds the last claim's post deleted", async () => {
  const bot = await inTalk(2, { allowRefusals: ["message_not_found"] });
  await bot.shout();
  await bot.tap(bot.bob, 0, 1, 2);
  await bot.settle();
  await bot.vouch(bot.cy);
  await bot.settle();
  const [post] = bot.claimPosts();
  await untilEdited(bot, post, () => bot.slack.admin.deleteMessage(post));
  await bot.press(bot.bob, "Bingo!");
  await bot.settle();
  expect(textOf(bot.claimPosts())).toContain(`<@${bot.bob.id}> claims a line`);
});

test("a claim is posted again if its post is deleted just after an edit", async () => {
  const bot = await inTalk(2, { allowRefusals: ["message_not_found"] });
  await bot.shout();
  await bot.settle();
  const [post] = bot.claimPosts();
  await untilEdited(bot, post, () => bot.shout(bot.bob));
  await bot.slack.admin.deleteMessage(post);
  await bot.settle();
  expect(textOf(bot.claimPosts())).toContain(`<@${bot.bob.id}> claims a line`);
});

test("whoever joins the channel between two tries at checking its members keeps their card", async () => {
  const bot = await inRound();
  await bot.settle();
  const end = bot.slack.faults.always("users.info", { status: 500 });
  await bot.restart();
  await expect.poll(() => bot.logs.join("")).toContain("will be tried again");
  const dee = bot.slack.addUser("dee");
  await dee.join(bot.channel);
  await bot.card(dee);
  end();
  await bot.settle();
  expect(await bot.ask(bot.cy, "/bingo status")).toContain("3 players");
});

import { expect, test } from "vitest";
import { startWatchedBot } from "../support/failures.ts";
import { readCard } from "../support/test-bot.ts";

test.each([
  "org_login_required",
  "team_added_to_org",
  "external_channel_migrating",
  "update_failed",
  "internal_error",
  "fatal_error",
  "service_unavailable",
  "request_timeout",
  "ratelimited",
])("after %s, the win is announced and the card is redrawn", async (error) => {
  const bot = await startWatchedBot();
  const [line] = (await bot.card(bot.ada)).rows;
  await bot.settle();
  // The search for a post that may have been sent meets the error too.
  for (const method of ["chat.postMessage", "conversations.replies", "chat.update"]) {
    bot.slack.faults.once(method, { error });
  }
  await bot.say(line);
  await bot.settle();
  expect(bot.wins()).toHaveLength(1);
  expect(bot.ada.dm.timeline.map(readCard)).toMatchObject([{ cancelled: line.toSorted() }]);
});

import { expect, test } from "vitest";
import { launch } from "../support/cli.ts";
import { startTestBot } from "../support/test-bot.ts";

test("Ctrl-C removes the samples too", async () => {
  const { environment, channel, slack } = await startTestBot({ start: false });
  slack.faults.always("files.list", { status: 429, retryAfter: 60 });
  const { child, ended } = launch(["doctor", "--live", channel.id], environment);
  await expect.poll(() => slack.log.callsTo("files.list")).toHaveLength(1);
  child.kill("SIGINT");
  expect((await ended).status).toBe(130);
  expect(channel.messages()).toEqual([]);
});

import { expect, onTestFinished, test } from "vitest";
import { startBot } from "../../src/app/app.ts";
import { readConfig } from "../../src/app/config.ts";
import { readManifest } from "../../src/app/manifest.ts";
import { PACKS } from "../../src/core/bingo/packs.ts";
import { createMatcher } from "../../src/core/hearing/matcher.ts";
import { FakeSlack, textOf } from "../../src/fake-slack/fake-slack.ts";
import { SAMPLES } from "../../src/playground/page/samples.ts";
import { StandUp } from "../../src/playground/stand-up.ts";
import { DAYS } from "../../src/playground/stand-up-script.ts";
import { Talk } from "../../src/playground/talk.ts";
import { createLog } from "../../src/slack/log.ts";

async function start(commands: readonly string[], paceMs = 0) {
  const slack = await FakeSlack.start({ manifest: readManifest(), rateLimits: false });
  const config = readConfig({
    SLACK_BOT_TOKEN: slack.botToken,
    SLACK_APP_TOKEN: slack.appToken,
    SLACK_API_URL: slack.apiUrl,
    DATABASE_URL: "sqlite::memory:",
  });
  const bot = await startBot(config, createLog("error"));
  onTestFinished(async () => {
    await bot.stop();
    await slack.stop();
  });
  const first = slack.addUser("first");
  const people = [first, ...["second", "third", "fourth"].map((name) => slack.addUser(name))];
  const channel = slack.addChannel("stand-up");
  for (const [index, command] of commands.entries()) {
    await first.command(channel, command);
    await expect.poll(() => first.privateReplies()).toHaveLength(index + 1);
  }
  const wins = () => channel.timeline.filter((message) => textOf(message).includes("Bingo!"));
  return { slack, channel, people, wins, standUp: new StandUp(slack, channel, people, paceMs) };
}

/** The default pack's families that the text does not use. */
function familiesMissingFrom(text: string): string[] {
  const heard = createMatcher(PACKS.cliches)
    .hear(text)
    .hits.map(({ term }) => term);
  return PACKS.cliches.filter((_, index) => !heard.includes(index)).map(({ text }) => text);
}

// It takes three open squares to block every line of the smallest card.
test.each([
  ["stand-up", DAYS.flatMap((day) => day.map(([, text]) => text)).join("\n")],
  ["meeting", SAMPLES["meeting.vtt"]],
])("the sample %s completes a line of any card", (_, text) => {
  const missing = familiesMissingFrom(text);
  expect(missing.length, `Add a phrase of: ${missing}`).toBeLessThan(3);
});

test.each([[[]], [["/bingo", "/bingo set size 5"]], [["/bingo set win call"]]])(
  "after %j, somebody wins each of two stand-ups",
  async (commands) => {
    const { slack, standUp, wins } = await start(commands);
    await standUp.play();
    expect(wins()).toHaveLength(1);
    await standUp.play();
    expect(wins()).toHaveLength(2);
    expect(slack.log.refusals).toEqual([]);
  },
);

test("a stand-up in which nobody gets a card says so", async () => {
  const { standUp } = await start(["/bingo words set synergy"]);
  await expect(standUp.play()).rejects.toThrow("nobody was dealt a card");
  expect(standUp.isPlaying).toBe(false);
});

test("a stand-up can be stopped", async () => {
  const { standUp, channel } = await start([], 60_000);
  const playing = standUp.play();
  await expect.poll(() => channel.timeline).toHaveLength(1);
  standUp.stop();
  await playing;
  expect(standUp.isPlaying).toBe(false);
  expect(channel.timeline).toHaveLength(1);
});

test("in the sample talk, which ends another round, test users tap, claim and confirm", async () => {
  const { slack, channel, people } = await start(["/bingo"]);
  await new Talk(slack, channel, people, 100).play(people[0]);
  await expect.poll(() => textOf(channel.timeline.at(-1))).toContain("takes first place");
  expect(textOf(channel.timeline.at(-1))).not.toContain(people[0].id);
});

test("the sample talk says why it cannot start", async () => {
  const { slack, channel, people } = await start(["/bingo", "/bingo lock on"]);
  await expect(new Talk(slack, channel, people, 0).play(people[1])).rejects.toThrow(/locked/);
});

import { expect, onTestFinished, test } from "vitest";
import { startBot } from "../../src/app/app.ts";
import { readConfig } from "../../src/app/config.ts";
import { readManifest } from "../../src/app/manifest.ts";
import { PACKS } from "../../src/core/bingo/packs.ts";
import { createMatcher } from "../../src/core/hearing/matcher.ts";
import { FakeSlack, textOf } from "../../src/fake-slack/fake-slack.ts";
import { findCard } from "../../src/playground/bot-posts.ts";
import { SAMPLES } from "../../src/playground/page/samples.ts";
import { Stage } from "../../src/playground/stage.ts";
import { playStandUp } from "../../src/playground/stand-up.ts";
import { DAYS } from "../../src/playground/stand-up-script.ts";
import { playTalk } from "../../src/playground/talk.ts";
import { TALK } from "../../src/playground/talk-script.ts";
import { createLog } from "../../src/slack/log.ts";

async function start(commands: readonly string[]) {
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
  const first = slack.addUser("first", { isAdmin: true });
  const people = [first, ...["second", "third", "fourth"].map((name) => slack.addUser(name))];
  const channel = slack.addChannel("stand-up");
  for (const [index, command] of commands.entries()) {
    await first.command(channel, command);
    await expect.poll(() => first.privateReplies()).toHaveLength(index + 1);
  }
  const stage = new Stage(slack, channel, people);
  return {
    slack,
    channel,
    people,
    stage,
    posts: (text) => channel.timeline.map(textOf).filter((post) => post.includes(text)),
    standUp: (day = 0, paceMs = 0) => stage.play(() => playStandUp(stage, day, paceMs)),
    talk: (paceMs = 50) => stage.play(() => playTalk(stage, first, paceMs)),
  };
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

test("each square of the talk pack has one cue in the sample talk, and each cue one square", () => {
  const names = PACKS.talk.map(({ text }) => text);
  const cued = TALK.flatMap(({ cues }) => cues).map((cue) =>
    names.filter((name) => name.includes(cue)).join(" or "),
  );
  expect(cued.sort()).toEqual(names.sort());
});

test.each([
  [[], "Next round."],
  [["/bingo", "/bingo set size 5"], "Next round."],
  [["/bingo set win call"], "Next round."],
  [["/bingo set repeat off"], "Play again"],
])(
  "after %j, somebody wins each of two stand-ups, and the result has %j",
  async (commands, next) => {
    const { slack, standUp, stage } = await start(commands);
    for (const day of [0, 1]) {
      await standUp(day);
      expect(
        stage
          .newPosts()
          .map(textOf)
          .find((post) => post.startsWith("Bingo!")),
      ).toContain(next);
    }
    expect(slack.log.refusals).toEqual([]);
  },
);

test("a stand-up in which nobody gets a card says why", async () => {
  const { standUp, stage } = await start(["/bingo words set synergy"]);
  await expect(standUp()).rejects.toThrow(/could not start.* 1 term/);
  expect(stage.isPlaying).toBe(false);
});

test("a stand-up plays just after a resume, while the DM card still says paused", async () => {
  const { standUp, stage, channel, people, posts } = await start(["/bingo", "/bingo pause"]);
  await expect.poll(() => textOf(findCard(people[0].dm, channel))).toContain("is paused");
  await stage.ask(people[0], "/bingo resume");
  await standUp();
  expect(posts("Next round.")[0]).toMatch(/^Bingo!/);
});

test("a stand-up can be stopped", async () => {
  const { standUp, stage, channel } = await start([]);
  const playing = standUp(0, 60_000);
  await expect.poll(() => channel.timeline).toHaveLength(1);
  stage.stop();
  await playing;
  expect(stage.isPlaying).toBe(false);
  expect(channel.timeline).toHaveLength(1);
});

test("a stand-up ends the round of a stopped talk, and is won", async () => {
  const { talk, standUp, stage, posts } = await start([]);
  const playing = talk(60_000);
  await expect.poll(() => stage.isLive).toBe(true);
  stage.stop();
  await playing;
  await standUp();
  expect(posts("ended the round")).toHaveLength(1);
  expect(posts("Next round.")[0]).toMatch(/^Bingo!/);
});

test("the sample talk ends another round, has a confirmed claim, and ends with a result", async () => {
  const { slack, channel, people, talk } = await start(["/bingo"]);
  await talk();
  const result = textOf(channel.timeline.at(-1));
  expect(result).toMatch(/^Bingo! The live round is over.\n\S+ takes first place/);
  expect(result).not.toContain(people[0].id);
  expect(slack.log.refusals).toEqual([]);
});

test("the sample talk says why it cannot start", async () => {
  const { talk } = await start(["/bingo", "/bingo lock on"]);
  await expect(talk()).rejects.toThrow(/locked/);
});

test("a DM card is still found when a refusal comes before its title", async () => {
  const {
    channel,
    people: [first],
  } = await start(["/bingo live", "/bingo pause"]);
  await expect.poll(() => findCard(first.dm, channel)).toBeDefined();
  const card = findCard(first.dm, channel);
  await first.click(card, "bingo_tick:0");
  await expect.poll(() => textOf(card)).not.toMatch(/^Your card/);
  expect(findCard(first.dm, channel)).toBe(card);
});

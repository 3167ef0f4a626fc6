import { expect, test } from "vitest";
import { HOUR } from "../../src/core/time.ts";
import { ENGINE, runSql } from "../support/database.ts";
import { readLiveCard } from "../support/in-talk.ts";
import { cardsIn, readCard, textOf } from "../support/test-bot.ts";
import { expectCards, notesFor, upgrade, winBy, winsOf } from "./upgrade.ts";

const MINUTE = 60_000;

const RELEASE = {
  folder: "format-3",
  messages: `${ENGINE}.jsonl`,
  startAt: "2030-03-04T09:00:00Z",
  installedToken: "xoxb-format-3",
  people: ["dee", "eve", "fay", "gus", ...[..."abcdef"].map((letter) => `player${letter}`)],
  apps: ["Deploy"],
  channels: [
    ..."open call closest frozen paused pausing resuming scheduled skipped lost hidden".split(" "),
    ..."decided doubt over parked fresh restarted solo german greeted apps gap threads".split(" "),
    ..."talk keynote chatty townhall demo meeting files imports imported".split(" "),
  ],
};

/** The cards as the release showed them: channel, player, rows, and cancelled terms. */
const CARDS = [
  [
    "standup",
    "ada",
    "Superlative inflation, LinkedIn voice, Instant flattery | Moving the furniture, Alphabet soup, Nodding along | Groundhog Day, Please look at my work, Lowering expectations",
    ["Superlative inflation"],
  ],
  [
    "open",
    "ada",
    "blocker, paradigm, deep dive | alignment, bandwidth, roadmap | pivot, synergy, leverage",
    ["bandwidth", "blocker", "paradigm"],
  ],
  [
    "open",
    "bob",
    "leverage, paradigm, synergy | deep dive, alignment, blocker | bandwidth, roadmap, pivot",
    ["bandwidth", "blocker", "paradigm"],
  ],
  [
    "call",
    "ada",
    "leverage, alignment, paradigm | roadmap, bandwidth, pivot | deep dive, blocker, synergy",
    ["alignment", "leverage", "paradigm"],
  ],
  [
    "frozen",
    "ada",
    "synergy, deep dive, bandwidth | alignment, blocker, leverage | pivot, roadmap, paradigm",
    ["roadmap", "synergy"],
  ],
  [
    "paused",
    "ada",
    "blocker, deep dive, alignment | bandwidth, synergy, pivot | roadmap, leverage, paradigm",
    ["blocker"],
  ],
  [
    "fresh",
    "ada",
    "bandwidth, deep dive, alignment | pivot, leverage, blocker | synergy, paradigm, roadmap",
    [],
  ],
  [
    "solo",
    "cy",
    "deep dive, synergy, leverage | bandwidth, paradigm, alignment | blocker, pivot, roadmap",
    [],
  ],
  [
    "resuming",
    "ada",
    "bandwidth, deep dive, paradigm | leverage, synergy, alignment | roadmap, pivot, blocker",
    [],
  ],
];

/** The upgraded bot, once it has caught up. `newPosts` leaves out what the release had sent. */
async function upgradeFormat3({ keepJobs, whileDown } = {}) {
  const old = new Set();
  const bot = await upgrade(RELEASE, {
    keepJobs,
    async whileDown(bot) {
      const { frozen, gap, hidden, lost } = bot.channels;
      for (const channel of [frozen, gap, hidden]) channel.kind = "group";
      for (const channel of [hidden, lost]) channel.members.delete(bot.slack.botUserId);
      frozen.members.delete(bot.bob.id);
      gap.members.delete(bot.fay.id);
      for (const channel of bot.slack.workspace.channels.values())
        for (const message of channel.messages()) old.add(message);
      await whileDown?.(bot);
    },
  });
  // Slack shows no history of a channel that the bot has lost, and no trace of a private one.
  bot.allowRefusals.push("not_in_channel", "channel_not_found");
  await bot.settle(2_000);
  const isNew = (message) => !old.has(message) && message.bot_id === bot.slack.botId;
  return Object.assign(bot, {
    /** Thread replies are among them. */
    newPosts: (channel) => channel.messages().filter(isNew).map(textOf),
    cardInDm: (person, channel) =>
      cardsIn(person.dm).findLast((card) => textOf(card).includes(channel.id)),
  });
}

/** The dump is still of format 3 when this runs, so these names never change. */
const DELETE_FILE_JOBS = `delete from outbox
  where kind like '%-file%' or kind in ('meeting-offer', 'hear-clip')`;

/** The upgraded bot, once it has done what the release left waiting. Only one test waits for the files. */
const withJobs = (whileDown) =>
  upgradeFormat3({
    keepJobs: true,
    async whileDown(bot) {
      await runSql(bot.environment.DATABASE_URL, DELETE_FILE_JOBS);
      await whileDown?.(bot);
    },
  });

const saying = (text) => expect.stringContaining(text);
const cancelled = async (bot, channel) => (await bot.card(bot.ada, channel)).cancelled;
const shownIn = (bot, channel) => bot.posts(channel).map(textOf);
const scoresIn = (bot, channel) => bot.ask(bot.cy, "/bingo scores all", channel);

test("every card is as it was", async () => {
  await expectCards(await upgradeFormat3(), CARDS);
});

test("an old line is completed, but not by someone who has opted out", async () => {
  const bot = await upgradeFormat3();
  const { open } = bot.channels;
  const said = open.timeline.find(({ text }) => text === "blocker");
  await bot.eve.post(open, "deep dive");
  expect(await cancelled(bot, open)).not.toContain("deep dive");
  await bot.cy.post(open, "deep dive");
  await bot.settle();
  expect(winsOf(bot, open)).toEqual([winBy(bot.ada)]);
  expect(JSON.stringify(bot.wins(open))).toContain(`p${said.ts.replace(".", "")}`);
  expect(shownIn(bot, open)[0], "the old opening").toContain("This round is over");
});

test("a full line still wins by a call", async () => {
  const bot = await upgradeFormat3();
  await bot.ada.post(bot.channels.call, "bingo");
  await bot.settle();
  expect(winsOf(bot, bot.channels.call)).toEqual([winBy(bot.ada)]);
});

test("a gap is read, the first line written wins, and whoever left during it sees no more", async () => {
  const bot = await withJobs();
  const { ada, bob, fay, channels } = bot;
  for (const name of ["gap", "threads"]) {
    expect(winsOf(bot, channels[name]), name).toEqual([winBy(ada)]);
    expect(await scoresIn(bot, channels[name]), name).not.toContain(bob.id);
  }
  expect(readCard(bot.cardInDm(fay, channels.gap)).cancelled).toEqual([]);
});

test("what was said during the upgrade is heard", async () => {
  const bot = await withJobs(({ slack, cy, channels }) =>
    slack.outage(() => cy.post(channels.open, "deep dive")),
  );
  expect(winsOf(bot, bot.channels.open)).toEqual([winBy(bot.ada)]);
});

test("wins are kept, the closest card's and a live round's too", async () => {
  const bot = await upgradeFormat3();
  const { ada, bob, channels } = bot;
  expect(await scoresIn(bot, channels.closest)).toContain(`<@${ada.id}>: closest 1 time`);
  expect(await scoresIn(bot, channels.over)).toContain(`<@${ada.id}>: 1 win`);
  expect(await scoresIn(bot, channels.townhall)).toContain(`<@${bob.id}>: 1 win`);
  expect(await scoresIn(bot, channels.demo), "its winner is forgotten").toContain("No wins here");
  await bot.click(ada, bot.posts(channels.closest).at(-1), "bingo_again");
  expect(await bot.ask(bot.cy, "/bingo status", channels.closest)).toContain(`<@${bob.id}>`);
});

test("a frozen card shows nothing new, and wins nothing", async () => {
  const bot = await upgradeFormat3();
  const { frozen } = bot.channels;
  await bot.cy.post(frozen, "blocker, alignment");
  await bot.settle();
  const card = readCard(bot.cardInDm(bot.bob, frozen));
  expect([card.cancelled, card.text]).toEqual([["synergy"], saying("frozen")]);
  expect(winsOf(bot, frozen)).toEqual([]);
});

test("a paused round hears nothing until it is resumed", async () => {
  const bot = await upgradeFormat3();
  const { paused } = bot.channels;
  await bot.cy.post(paused, "alignment, deep dive");
  expect(await cancelled(bot, paused)).toEqual(["blocker"]);
  await bot.run(bot.cy, "/bingo resume", paused);
  bot.moveClock(1_000);
  await bot.bob.post(paused, "alignment, deep dive");
  await bot.settle();
  expect(winsOf(bot, paused)).toEqual([winBy(bot.ada)]);
});

test("the schedule opens a round on time, and deals the regulars in", async () => {
  const bot = await upgradeFormat3();
  const { scheduled, lost } = bot.channels;
  await bot.pass(Date.parse("2030-03-04T09:29:00Z") - bot.clock());
  await bot.settle();
  expect(bot.newPosts(scheduled)).toEqual([]);
  await bot.pass(MINUTE);
  await bot.settle();
  expect(bot.newPosts(scheduled)).toEqual([saying("Buzzword bingo.")]);
  expect(bot.newPosts(lost)).toEqual([]);
  const status = await bot.ask(bot.cy, "/bingo status", scheduled);
  for (const regular of [bot.ada, bot.bob]) expect(status).toContain(`<@${regular.id}>`);
});

test("a channel that lost the bot has its list and scores after a new invitation", async () => {
  const bot = await upgradeFormat3();
  for (const name of ["lost", "hidden"]) {
    const channel = bot.channels[name];
    await bot.ada.inviteBot(channel);
    expect(await scoresIn(bot, channel), name).toContain(`<@${bot.ada.id}>: 1 win`);
    expect((await bot.card(bot.ada, channel)).terms, name).toContain("synergy");
  }
});

test("a live round keeps its ticks, predictions, claims and place, and is played to its end", async () => {
  const bot = await withJobs();
  const { ada, bob, cy, fay, playera } = bot;
  const { talk } = bot.channels;
  const oldCard = ada.privateReplies(talk).at(-1);
  expect(readLiveCard(await bot.run(ada, "/bingo", talk))).toMatchObject({
    rows: [
      ["rocket ship", "synergy", "north star"],
      ["blocker", "bandwidth", "paradigm"],
      ["pivot", "deep dive", "roadmap"],
    ],
    ticked: ["rocket ship", "synergy"],
  });
  const [, place, claims, ...more] = bot.posts(talk);
  expect(more).toEqual([]);
  expect(textOf(place)).toContain(`<@${playera.id}> takes first place: moonshot`);
  for (const { id } of [bob, cy]) expect(textOf(claims)).toContain(`<@${id}> claims a line`);

  const vouch = async (post) => textOf(await bot.click(fay, post, "I heard it too"));
  expect(await vouch(claims)).toContain(`<@${bob.id}> takes second place`);
  await ada.click(oldCard, "north star");
  await expect.poll(() => readLiveCard(oldCard).ticked).toContain("north star");
  await bot.settle();
  expect(await vouch(claims)).toContain(`<@${cy.id}> takes third place`);
  await bot.pass(12 * HOUR);
  await bot.settle();
  const places = [playera, bob, cy].map(({ id }) => `<@${id}> takes`).join(".*");
  expect(bot.newPosts(talk)).toEqual([expect.stringMatching(new RegExp(places, "s"))]);
});

test("forget-me takes a player's predictions out of an ended live round's posts", async () => {
  const bot = await upgradeFormat3();
  const { townhall } = bot.channels;
  expect(shownIn(bot, townhall).join()).toContain("tiger team");
  await bot.click(bot.bob, await bot.run(bot.bob, "/bingo forget-me"), "Yes, forget me");
  await bot.settle();
  expect(shownIn(bot, townhall).join()).not.toContain("tiger team");
  expect(bot.newPosts(townhall)).toEqual([]);
});

test("what a forgotten person wrote before is not heard again, but their new words are", async () => {
  const bot = await upgradeFormat3({
    whileDown: ({ slack, dee, channels }) =>
      slack.outage(async () => {
        const at = Date.parse("2030-03-04T08:06:00Z");
        await dee.edit(await dee.post(channels.open, "pivot", { at }), "a pivot");
        await dee.post(channels.open, "leverage");
      }),
  });
  const heard = await cancelled(bot, bot.channels.open);
  expect(heard).toEqual(["bandwidth", "blocker", "leverage", "paradigm"]);
});

test("/buzz remembers each person's lexicon, and an old preview is sent", async () => {
  const bot = await upgradeFormat3();
  const preview = bot.bob.privateReplies(bot.channel).at(-1);
  const buzz = await bot.ask(bot.ada, "/buzz");
  expect(["Try standup", "Try corporate"].map((label) => buzz.includes(label))).toEqual([
    false,
    true,
  ]);
  expect(await bot.ask(bot.bob, "/buzz")).toContain("fluffy cat");
  await bot.bob.click(preview, "Send");
  await expect.poll(() => bot.newPosts(bot.channel)).toEqual([saying("fluffy cat")]);
});

test("every post that was waiting is sent once, and in order", async () => {
  const bot = await withJobs();
  const { ada, bob, cy, channels } = bot;
  const opening = saying("Buzzword bingo.");
  const posts = Object.entries(channels)
    .map(([name, channel]) => [name, bot.newPosts(channel)])
    .filter(([, texts]) => texts.length > 0);
  // The result in #doubt had reached Slack, and the one in #parked had failed for good.
  expect(Object.fromEntries(posts)).toEqual({
    pausing: [saying(`<@${cy.id}> paused`)],
    resuming: [saying(`<@${bob.id}> resumed`)],
    decided: [winBy(ada)],
    fresh: [opening],
    restarted: [saying("restarted"), opening],
    german: [opening],
    greeted: [saying("Hello!")],
    gap: [winBy(ada)],
    threads: [winBy(ada)],
    keynote: [saying(`<@${ada.id}> claims a line`)],
  });
  expect(winsOf(bot, channels.doubt)).toEqual([winBy(ada)]);

  await bot.click(bob, bot.posts(channels.keynote).at(-1), "I heard it too");
  await bot.card(ada, channels.parked);
  await bot.settle();
  expect(bot.newPosts(channels.keynote).at(-1)).toContain("takes first place");
  expect(bot.newPosts(channels.parked), "a parked job holds up no other").toEqual([opening]);
});

test("a card that could not be sent in an earlier round does not stop today's from changing", async () => {
  const parkOldCard = ({ environment, ada, slack }) =>
    runSql(
      environment.DATABASE_URL,
      `update rounds set channel_id = (select channel_id from rounds where id = 3) where id = 1;
      insert into outbox (team, marker, kind, intent, lane, priority, created_at, due_at, parked_for)
      values ('${slack.teamId}', 'old', 'post-card', '{"roundId":1,"user":"${ada.id}"}', 'old', 1, 0, 0, 'cut_short')`,
    );
  const bot = await upgradeFormat3({ whileDown: parkOldCard });
  await bot.cy.post(bot.channels.open, "pivot");
  await bot.settle();
  expect(readCard(bot.cardInDm(bot.ada, bot.channels.open)).cancelled).toContain("pivot");
});

test("every post that was out of date is brought up to date", async () => {
  const bot = await withJobs();
  const { channels } = bot;
  for (const name of ["over", "doubt", "decided", "restarted"])
    expect(shownIn(bot, channels[name])[0], name).toContain("This round is over");
  expect(shownIn(bot, channels.open)[0]).toContain("1 square from a line");
  expect(shownIn(bot, channels.pausing)[0]).toContain("Paused.");
  expect(shownIn(bot, channels.resuming)[0]).not.toContain("Paused.");
  expect(shownIn(bot, channels.scheduled)[1], "the next round").toContain("09:30");
  expect(shownIn(bot, channels.demo).join()).not.toMatch(/U0GUS|secret sauce/);

  // The bot knows the result that was in doubt as its own post.
  await bot.run(bot.ada, "/bingo schedule daily 11:45 UTC", channels.doubt);
  await bot.settle();
  expect(winsOf(bot, channels.doubt)).toEqual([saying("11:45")]);
});

test("every card and note that was waiting is sent once", async () => {
  const bot = await withJobs();
  const { ada, bob, cy, fay, gus, channels } = bot;
  const dms = (person, name) =>
    bot.newPosts(person.dm).filter((text) => text.includes(channels[name].id));

  for (const name of ["fresh", "restarted"])
    for (const player of [ada, bob]) expect(dms(player, name), name).toEqual([saying("Your card")]);
  expect(dms(bob, "solo")).toEqual([saying("Your card")]);
  expect(dms(cy, "solo")).toEqual([saying("takes back bandwidth")]);
  expect(notesFor(cy, channels.solo), "a note on own words is out of date").toBe("");
  expect(dms(ada, "open"), "one square away").toEqual([saying("deep dive")]);
  expect(dms(fay, "german"), "a card, and a note on the list").toHaveLength(2);
  expect(readCard(bot.cardInDm(ada, channels.open)).cancelled).toContain("paradigm");
  expect(textOf(bot.cardInDm(ada, channels.decided))).toContain("You won");
  expect(JSON.stringify(ada.home)).toContain(channels.fresh.id);
  expect(channels.open.timeline.find(({ text }) => text === "paradigm").reactions).toHaveLength(1);

  expect(notesFor(ada, channels.call)).toContain("You have a full line");
  expect(ada.privateReplies(channels.chatty).map((card) => readLiveCard(card).ticked)).toEqual([
    [expect.any(String), expect.any(String), expect.any(String)],
  ]);
  expect(notesFor(ada, channels.skipped)).toContain("7 more terms");
  expect(notesFor(ada, channels.apps)).toContain("Deploy");
  expect(gus.dm.timeline.map(textOf), "forget-me").toEqual([saying("deleted")]);
});

test("every file that was waiting is read once, with the options that were typed", async () => {
  const bot = await upgradeFormat3({
    keepJobs: true,
    whileDown: ({ slack, shared }) =>
      slack.outage(() => slack.admin.finishTranscript(shared["audio_message.m4a"])),
  });
  const { ada, bob, cy, playerc, channels, shared } = bot;
  const answers = (name) => channels.files.replies(shared[name].ts).map(textOf);
  expect(notesFor(ada, channels.files)).toContain("answered.txt");
  expect(answers("answered.txt")).toEqual([saying("ship")]);
  for (const name of ["small.txt", "large.txt", "linked.txt", "mention.txt"]) {
    expect(answers(name), name).toEqual([saying("bag cut")]);
    expect(answers(name)[0], `like= in ${name}`).not.toContain("ship");
  }
  expect(notesFor(playerc, channels.files)).toContain("W_nd_r W_m_n");

  for (const fragment of ["done.csv", "alpha"])
    expect(notesFor(bob, channels.imported)).toContain(fragment);
  const imported = await bot.ask(ada, "/bingo words", channels.imports);
  for (const term of ["2 terms", "delta", "epsilon"]) expect(imported).toContain(term);

  expect(notesFor(bob, channels.meeting)).toContain("review.vtt");
  expect(notesFor(cy, channels.meeting)).toContain("Generate transcript");
  expect(await cancelled(bot, channels.meeting)).toEqual(["roadmap", "synergy"]);
});

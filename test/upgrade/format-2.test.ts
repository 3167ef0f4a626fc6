import { expect, test, vi } from "vitest";
import { ENGINE } from "../support/database.ts";
import { cardsIn, readCard, textOf } from "../support/test-bot.ts";
import { expectCards, notesFor, responseUrl, upgrade, winBy, winsOf } from "./upgrade.ts";

const MINUTE = 60_000;
const CROWD = [..."abcdefghijkl"].map((letter) => `player${letter}`);

const RELEASE = {
  folder: "format-2",
  messages: `${ENGINE}.jsonl`,
  startAt: "2030-02-04T09:00:00Z",
  installedToken: "xoxb-format-2",
  people: ["dee", "eve", "fay", ...CROWD],
  apps: ["Geekbot", "CI", "Deploy"],
  channels: [
    ..."open families locked apps meeting paused won scheduled solo crowd decided".split(" "),
    ..."files imports imported threads waiting pages".split(" "),
  ],
};

/** The cards as the release showed them: channel, player, rows, and cancelled terms. */
const CARDS = [
  [
    "standup",
    "ada",
    "Precise amounts, Human switchboard, Hedging my bets, Turned up to eleven | Gold star, Folksy greeting, Alphabet soup, Someone else's move | Superlative inflation, Detective work, The dog ate my ticket, Please look at my work | Nodding along, Boardroom acronym, Groundhog Day, Instant flattery",
    ["Precise amounts"],
  ],
  [
    "open",
    "ada",
    "alignment, bandwidth, paradigm | synergy, pivot, deep dive | roadmap, leverage, blocker",
    ["alignment", "bandwidth"],
  ],
  [
    "open",
    "bob",
    "synergy, deep dive, bandwidth | pivot, leverage, roadmap | blocker, alignment, paradigm",
    ["alignment", "bandwidth"],
  ],
  [
    "families",
    "ada",
    "paradigm, alignment, bandwidth | roadmap, Apologies, leverage | Waiting, again, moonshot, synergy",
    ["Apologies"],
  ],
  [
    "apps",
    "ada",
    "leverage, bandwidth, blocker | pivot, roadmap, deep dive | synergy, alignment, paradigm",
    ["leverage"],
  ],
  [
    "meeting",
    "ada",
    "synergy, pivot, roadmap | deep dive, leverage, paradigm | alignment, bandwidth, blocker",
    ["deep dive", "roadmap", "synergy"],
  ],
  [
    "meeting",
    "bob",
    "synergy, pivot, blocker | deep dive, bandwidth, paradigm | leverage, roadmap, alignment",
    ["deep dive", "synergy"],
  ],
  [
    "paused",
    "ada",
    "blocker, leverage, bandwidth | alignment, roadmap, deep dive | paradigm, pivot, synergy",
    ["roadmap"],
  ],
  [
    "solo",
    "cy",
    "alignment, paradigm, deep dive | leverage, blocker, bandwidth | synergy, roadmap, pivot",
    [],
  ],
];

/** The upgraded bot, once it has caught up. */
async function upgradeFormat2(options) {
  const bot = await upgrade(RELEASE, options);
  await bot.settle(2_000);
  return bot;
}

const cancelled = async (bot, channel) => (await bot.card(bot.ada, channel)).cancelled;

/** The first of these messages that has this button. What the release sent comes first. */
const withButton = (messages, action) =>
  messages.find(({ blocks = [] }) => JSON.stringify(blocks).includes(`"action_id":"${action}"`));

/** Clicks a button on a private message that the release sent, and returns the reply's text. */
async function clickOld(bot, person, action) {
  return textOf(await bot.click(person, withButton(person.privateReplies(), action), action));
}

test("every card is as it was, and what was left unheard stays unheard", async () => {
  await expectCards(await upgradeFormat2(), CARDS);
});

test("an old line is completed, but not by someone who has opted out", async () => {
  const bot = await upgradeFormat2();
  const { open } = bot.channels;
  const said = open.timeline.find(({ text }) => text === "bandwidth");
  await bot.eve.post(open, "paradigm");
  expect(await cancelled(bot, open)).not.toContain("paradigm");
  await bot.fay.post(open, "paradigm");
  await bot.settle();
  expect(winsOf(bot, open), "Fay has opted back in").toEqual([winBy(bot.ada)]);
  const [win] = bot.wins(open);
  expect(JSON.stringify(win)).toContain(`p${said.ts.replace(".", "")}`);
});

test("a catch-up that was half done is finished, and the first line completed wins", async () => {
  const bot = await upgradeFormat2();
  const { ada, bob, channels } = bot;
  // Bob's line was heard first in #threads. In #waiting, only people who had opted out said it.
  for (const name of ["threads", "waiting"]) {
    expect(winsOf(bot, channels[name]), name).toEqual([winBy(ada)]);
    expect(await bot.ask(ada, "/bingo scores all", channels[name]), name).not.toContain(bob.id);
  }
  expect(await cancelled(bot, channels.pages)).toEqual(["pivot", "roadmap", "synergy"]);
});

test("what was said during the upgrade is heard", async () => {
  const bot = await upgradeFormat2({
    whileDown: ({ slack, cy, channels }) =>
      slack.outage(async () => {
        await cy.post(channels.open, "paradigm");
        await cy.post(channels.pages, "blocker");
      }),
  });
  expect(winsOf(bot, bot.channels.open)).toEqual([winBy(bot.ada)]);
  expect(await cancelled(bot, bot.channels.pages)).toEqual([
    "blocker",
    "pivot",
    "roadmap",
    "synergy",
  ]);
});

test("families keep their phrases, and the list its undo", async () => {
  const bot = await upgradeFormat2();
  const { families } = bot.channels;
  const words = (text, channel = families) => bot.ask(bot.ada, `/bingo words ${text}`, channel);
  await bot.cy.post(families, "I am blocking on the moon shot");
  expect(await cancelled(bot, families), "brackets").toEqual(["Apologies", "moonshot"]);
  await bot.cy.post(families, "I am blocked on legal");
  expect(await cancelled(bot, families)).toEqual(["Apologies", "Waiting, again", "moonshot"]);
  expect(await words("show Apologies")).toContain("on mute");
  await words("undo");
  expect(await words("")).toContain("8 terms");
  expect(await words("")).not.toContain("Apologies");
  expect(await words("", bot.channel), "a pack").toContain("Groundhog Day");
});

test("settings and the lock are kept", async () => {
  const bot = await upgradeFormat2();
  const ask = (person, typed) => bot.ask(person, typed, bot.channels.locked);
  expect(await ask(bot.bob, "/bingo set length 9d")).toContain(`<@${bot.ada.id}>`);
  const shown = await ask(bot.bob, "/bingo set");
  const settings = {
    size: 3,
    "own-words": "never",
    diagonals: "on",
    win: "call",
    clips: "off",
    nudges: "off",
    length: "3d",
    lock: "on",
  };
  for (const [name, value] of Object.entries(settings))
    expect(shown).toMatch(new RegExp(`${name}\\W+is\\W+${value}\\b`));
  await ask(bot.ada, "/bingo set length 9d");
  expect(await ask(bot.bob, "/bingo set")).toMatch(/length\W+is\W+9d\b/);
});

test("only the allowed app is heard, and an old offer has expired", async () => {
  const bot = await upgradeFormat2();
  const { apps } = bot.channels;
  await bot.apps.Geekbot.postUpdate(apps, "cy", { Today: "roadmap" });
  await bot.apps.CI.post(apps, "paradigm");
  expect(await cancelled(bot, apps)).toEqual(["leverage", "roadmap"]);
  expect(await clickOld(bot, bot.ada, "bingo_hear_app")).toContain("has expired");
  await bot.click(bot.ada, await bot.run(bot.ada, "/bingo apps", apps), "Hear CI");
  await bot.apps.CI.post(apps, "alignment");
  expect(await cancelled(bot, apps)).toEqual(["alignment", "leverage", "roadmap"]);
});

test("deleting a transcript or a clip takes its squares back, and an old offer plays another", async () => {
  const bot = await upgradeFormat2();
  const { meeting } = bot.channels;
  await bot.slack.admin.deleteFile(bot.shared["sync.vtt"].files[0].id);
  expect(await cancelled(bot, meeting)).toEqual(["deep dive"]);
  await bot.cy.delete(bot.shared["heard.m4a"]);
  expect(await cancelled(bot, meeting)).toEqual([]);
  const offer = withButton(bot.cy.privateReplies(meeting), "bingo_hear_meeting");
  await bot.cy.click(offer, "bingo_hear_meeting");
  await expect.poll(() => cancelled(bot, meeting)).toEqual(["alignment"]);
});

test("a paused round hears nothing until it is resumed", async () => {
  const bot = await upgradeFormat2();
  const { paused } = bot.channels;
  await bot.cy.post(paused, "alignment, deep dive");
  expect(await cancelled(bot, paused)).toEqual(["roadmap"]);
  await bot.run(bot.cy, "/bingo resume", paused);
  bot.moveClock(1_000);
  await bot.bob.post(paused, "alignment, deep dive");
  await bot.settle();
  expect(winsOf(bot, paused)).toEqual([winBy(bot.ada)]);
});

test("the schedule opens a round on time, and deals the regulars in", async () => {
  const bot = await upgradeFormat2();
  const { scheduled } = bot.channels;
  const before = bot.posts(scheduled).length;
  await bot.pass(Date.parse("2030-02-04T09:29:00Z") - bot.clock());
  await bot.settle();
  expect(bot.posts(scheduled)).toHaveLength(before);
  await bot.pass(MINUTE);
  await bot.settle();
  expect(bot.posts(scheduled)).toHaveLength(before + 1);
  const status = await bot.ask(bot.cy, "/bingo status", scheduled);
  for (const regular of [bot.ada, bot.bob]) expect(status).toContain(`<@${regular.id}>`);
});

test("every waiting job is carried out, and none twice", async () => {
  const sent = new Set();
  const bot = await upgradeFormat2({
    keepJobs: true,
    whileDown({ slack, shared }) {
      for (const { timeline } of slack.workspace.channels.values())
        for (const message of timeline) sent.add(message);
      return slack.outage(() => slack.admin.finishTranscript(shared["waiting.m4a"]));
    },
  });
  const { ada, bob, cy, dee, fay, channels, shared } = bot;
  const newDms = ({ dm }) => dm.timeline.filter((message) => !sent.has(message)).map(textOf);
  const about = (name, person) => newDms(person).filter((text) => text.includes(channels[name].id));

  expect(bot.posts(channels.crowd), "opening").toHaveLength(1);
  for (const name of CROWD) expect(cardsIn(bot[name].dm), `post-card for ${name}`).toHaveLength(1);
  expect(about("solo", bob), "post-card").toHaveLength(1);
  expect(about("solo", cy), "solo-ended").toEqual([expect.stringContaining("bandwidth")]);
  expect(about("open", ada), "one-away").toEqual([expect.stringContaining("paradigm")]);
  const card = cardsIn(ada.dm).find((one) => textOf(one).includes(channels.open.id));
  expect(readCard(card).cancelled, "redraw-card").toEqual(["alignment", "bandwidth"]);
  expect(JSON.stringify(ada.home), "redraw-home").toContain("Groundhog Day");
  const said = channels.open.timeline.find(({ text }) => text === "bandwidth");
  expect(said.reactions, "reaction").toHaveLength(1);
  expect(winsOf(bot, channels.decided), "result").toEqual([winBy(ada)]);
  expect(winsOf(bot, channels.decided)[0], "result").toContain("final.vtt");
  expect(dee.dm.timeline.map(textOf), "blank-card, delete-card and search-dm").toEqual([
    expect.stringContaining("deleted"),
  ]);

  expect(notesFor(ada, channels.apps), "app-offer").toContain("Deploy");
  expect(notesFor(bob, channels.meeting), "meeting-offer").toContain("review.vtt");
  expect(await cancelled(bot, channels.meeting), "hear-clip, and a meeting's file").toEqual([
    "bandwidth",
    "deep dive",
    "paradigm",
    "roadmap",
    "synergy",
  ]);

  expect(notesFor(ada, channels.files), "blooper-reply").toContain("answered.txt");
  expect(notesFor(fay, channels.files), "find-files").toContain("linked.txt");
  for (const name of ["answered.txt", "small.txt", "large.txt", "linked.txt"]) {
    const answers = channels.files.replies(shared[name].ts).map(textOf);
    expect(answers, name).toEqual([expect.stringContaining("ship")]);
  }
  for (const fragment of ["done.csv", "alpha"])
    expect(notesFor(bob, channels.imported), "import-reply").toContain(fragment);
  const imported = await bot.ask(ada, "/bingo words", channels.imports);
  for (const term of ["2 terms", "delta", "epsilon"]) expect(imported).toContain(term);
});

test("the buttons of a round work", async () => {
  const bot = await upgradeFormat2();
  const { ada, bob, cy } = bot;
  const { open, won } = bot.channels;
  const dealt = await bot.click(cy, bot.posts(open)[0], "bingo_deal");
  expect(readCard(dealt).terms).toHaveLength(9);

  const inDm = cardsIn(bob.dm).find((card) => textOf(card).includes(bot.channels.families.id));
  await bob.click(inDm, "bingo_squares");
  await expect.poll(() => JSON.stringify(bob.modal ?? {})).toContain("still no word");

  await clickOld(bot, bob, "bingo_restart");
  expect(await cancelled(bot, open)).toEqual([]);

  await bot.click(ada, bot.wins(won).at(-1), "bingo_again");
  expect(await bot.ask(cy, "/bingo status", won)).toContain(`<@${bob.id}>`);
});

test("scores are kept, and the buttons for privacy work", async () => {
  const bot = await upgradeFormat2();
  const { ada, bob, cy, eve } = bot;
  const { open, won } = bot.channels;
  const scores = () => bot.ask(ada, "/bingo scores all", won);
  await clickOld(bot, bob, "dismiss");
  expect(await scores()).toMatch(new RegExp(`<@${ada.id}>\\W+2 wins.*<@${bob.id}>\\W+1 win`, "s"));

  await bot.click(cy, bot.posts(open)[0], "bingo_opt_out");
  await clickOld(bot, eve, "bingo_opt_in");
  await cy.post(open, "synergy");
  await eve.post(open, "leverage");
  expect(await cancelled(bot, open)).toEqual(["alignment", "bandwidth", "leverage"]);
});

test("the buttons that forget a person work", async () => {
  const bot = await upgradeFormat2();
  await clickOld(bot, bot.eve, "bingo_ask_to_forget");
  expect(withButton(bot.eve.privateReplies(), "bingo_forget")).toBeDefined();
  await clickOld(bot, bot.bob, "bingo_forget");
  const scores = await bot.ask(bot.cy, "/bingo scores all", bot.channels.won);
  expect(scores).toContain(bot.ada.id);
  expect(scores).not.toContain(bot.bob.id);
});

test("a lexicon is kept, and the buttons of a preview work", async () => {
  const bot = await upgradeFormat2();
  const { ada } = bot;
  const { open } = bot.channels;
  await ada.click(withButton(ada.privateReplies(), "buzz_send"), "buzz_send");
  await expect
    .poll(() => textOf(bot.posts(open).at(-1)))
    .toContain("systematized logistical projection");
  expect(await bot.ask(ada, "/buzz pets")).toContain("fluffy cat");
});

test("an old preview draws another phrase", async () => {
  const bot = await upgradeFormat2();
  // One draw in a thousand would give the same phrase.
  vi.spyOn(Math, "random").mockReturnValue(0.5);
  await clickOld(bot, bot.ada, "buzz_another");
  const preview = withButton(bot.ada.privateReplies(), "buzz_send");
  expect(textOf(preview)).not.toContain("systematized logistical projection");
});

test("a settings form that was open during the upgrade has expired, and changes nothing", async () => {
  const bot = await upgradeFormat2();
  const { ada } = bot;
  const { open } = bot.channels;
  const state = JSON.parse(ada.modal.private_metadata);
  state.responseUrl = await responseUrl(bot, ada, open.id);
  ada.modal.private_metadata = JSON.stringify(state);
  expect(textOf(await bot.replyTo(ada, () => ada.submit({ days: "12" })))).toContain("has expired");
  const settings = await bot.ask(ada, "/bingo set", open);
  expect(settings).not.toMatch(/length\W+is\W+12d\b/);
  expect(settings).toMatch(/size\W+is\W+3\b/);
  expect(settings, "it was set after the form opened").toMatch(/clips\W+is\W+off\b/);
});

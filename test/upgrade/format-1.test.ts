import { expect, test } from "vitest";
import { runSql } from "../support/database.ts";
import { readCard, textOf } from "../support/test-bot.ts";
import { expectCards, notesFor, responseUrl, upgrade, winBy, winsOf } from "./upgrade.ts";

const RELEASE = {
  folder: "format-1",
  messages: "messages.jsonl",
  startAt: "2030-01-07T09:00:05Z",
  people: ["dee", "eve"],
  channels:
    "open paused call won doubt scheduled short settings solo files imports new parked".split(" "),
};
const upgradeFormat1 = (options) => upgrade(RELEASE, options);

const MINUTE = 60_000;
const PREVIEW = "22222222-2222-4222-8222-222222222222";

/** The cards as version 0.1.0 showed them: channel, player, rows, and cancelled terms. */
const CARDS = [
  [
    "standup",
    "ada",
    "elephant in the room, at the end of the day, use case, interesting | growth mindset, LGTM, mission-critical, write | MVP, ducks in a row, team, keep | please, try, thanks, actually",
    ["elephant in the room"],
  ],
  [
    "open",
    "ada",
    "deep dive, leverage, synergy | paradigm, blocker, pivot | roadmap, alignment, bandwidth",
    ["bandwidth", "deep dive", "leverage"],
  ],
  [
    "open",
    "bob",
    "blocker, deep dive, paradigm | alignment, leverage, synergy | bandwidth, roadmap, pivot",
    [],
  ],
  [
    "paused",
    "ada",
    "roadmap, alignment, blocker | bandwidth, deep dive, leverage | paradigm, synergy, pivot",
    ["roadmap"],
  ],
  [
    "call",
    "ada",
    "leverage, paradigm, blocker | bandwidth, synergy, deep dive | roadmap, pivot, alignment",
    ["blocker", "leverage", "paradigm"],
  ],
  [
    "solo",
    "cy",
    "bandwidth, paradigm, roadmap | blocker, deep dive, alignment | pivot, synergy, leverage",
    ["bandwidth"],
  ],
];

const plain = (text) => ({ type: "plain_text", text });

/** Clicks a button on a private message that version 0.1.0 sent. */
function clickOld(bot, person, channel, action_id, value?) {
  const { workspace } = bot.slack;
  const button = { type: "button", text: plain("Old button"), action_id, value };
  const message = {
    type: "message",
    channel: channel.id,
    ts: workspace.nextTs(),
    is_ephemeral: true,
    text: "An earlier reply.",
    blocks: [{ type: "actions", block_id: "old", elements: [button] }],
  };
  workspace.account(person.id).ephemerals.push(message);
  return person.click(message, action_id);
}

test("every card is as it was", async () => {
  await expectCards(await upgradeFormat1(), CARDS);
});

test("a message completes an old line, and the win links to the old messages", async () => {
  const bot = await upgradeFormat1();
  const { open } = bot.channels;
  await bot.eve.post(open, "synergy");
  expect((await bot.card(bot.ada, open)).cancelled, "Eve opted out").not.toContain("synergy");
  await bot.cy.post(open, "synergy");
  await bot.settle();
  expect(winsOf(bot, open)).toEqual([winBy(bot.ada)]);
  const [win] = bot.wins(open);
  for (const link of ["p1894003252100000", "p1894006787100000"]) {
    expect(JSON.stringify(win)).toContain(link);
  }
});

test("editing or deleting an old message takes its cancel back", async () => {
  const bot = await upgradeFormat1();
  const { open } = bot.channels;
  await bot.bob.edit(open.find("1894003252.100000"), "Nothing after all");
  await bot.bob.delete(open.find("1894006787.100000"));
  expect((await bot.card(bot.ada, open)).cancelled).toEqual(["bandwidth"]);
});

test("the first release kept no time for an opt-in, so such a person's earlier words stay unheard", async () => {
  const bot = await upgradeFormat1({
    async whileDown({ environment, slack, cy, bob, channels }) {
      const row = `('${slack.teamId}', '${cy.id}', 0, 1)`;
      await runSql(environment.DATABASE_URL, `insert into people values ${row}`);
      await cy.post(channels.open, "synergy", { at: Date.parse(RELEASE.startAt) - 1_000 });
      await bob.post(channels.open, "pivot");
    },
  });
  await bot.settle();
  const { cancelled } = await bot.card(bot.ada, bot.channels.open);
  expect([cancelled.includes("synergy"), cancelled.includes("pivot")]).toEqual([false, true]);
});

test("a paused round hears nothing until it is resumed", async () => {
  const bot = await upgradeFormat1();
  const { paused } = bot.channels;
  await bot.cy.post(paused, "alignment, blocker");
  expect((await bot.card(bot.ada, paused)).cancelled).toEqual(["roadmap"]);
  await bot.run(bot.cy, "/bingo resume", paused);
  bot.moveClock(1_000);
  await bot.bob.post(paused, "alignment, blocker");
  await bot.settle();
  expect(winsOf(bot, paused)).toEqual([winBy(bot.ada)]);
});

test("a full line under `win call` waits for the call", async () => {
  const bot = await upgradeFormat1();
  const { call } = bot.channels;
  await bot.bob.post(call, "bingo? Not for me");
  await bot.settle();
  expect(bot.wins(call)).toEqual([]);
  await bot.ada.post(call, "bingo");
  await bot.settle();
  expect(winsOf(bot, call)).toEqual([winBy(bot.ada)]);
});

test("a round on the default list is won, and its channel keeps the list and the counts", async () => {
  const bot = await upgradeFormat1();
  const words = await bot.ask(bot.ada, "/bingo words");
  expect(words).toContain("352 terms");
  expect(words).toMatch(/bug\W+2\b/);
  await bot.bob.post(bot.channel, "At the end of the day, that use case is interesting.");
  await bot.settle();
  expect(winsOf(bot)).toEqual([winBy(bot.ada)]);
  await bot.card(bot.ada);
  expect(await bot.ask(bot.ada, "/bingo words")).toContain("352 terms");
});

test("lists, undo, settings, scores and lexicons are kept", async () => {
  const bot = await upgradeFormat1();
  const { open, won, settings } = bot.channels;
  const ask = (typed, channel = open) => bot.ask(bot.ada, typed, channel);
  expect(await ask("/bingo words test a moon shot")).toContain("moonshot");
  expect(await ask("/bingo words undo")).toContain("9 terms");
  expect(await ask("/bingo words")).not.toContain("moonshot");
  expect(await ask("/bingo words undo")).toContain("352 terms");

  expect((await bot.card(bot.ada, settings)).terms).toHaveLength(25);
  expect(await ask("/bingo set", settings)).toMatch(/diagonals\W+is\W+on\b/);
  expect(await ask("/bingo scores all", won)).toMatch(new RegExp(`<@${bot.ada.id}>\\W+2 wins`));
  expect(await ask("/buzz pets")).toContain("fluffy cat");
  expect(await bot.ask(bot.bob, "/buzz delete pets")).toContain(`<@${bot.ada.id}>`);
});

test("the schedule opens a round on time, and deals the regulars in", async () => {
  const bot = await upgradeFormat1();
  const { scheduled } = bot.channels;
  const before = bot.posts(scheduled).length;
  await bot.pass(29 * MINUTE);
  await bot.settle();
  expect(bot.posts(scheduled)).toHaveLength(before);
  await bot.pass(MINUTE);
  await bot.settle();
  expect(bot.posts(scheduled)).toHaveLength(before + 1);
  const status = await bot.ask(bot.cy, "/bingo status", scheduled);
  for (const regular of [bot.ada, bot.bob]) expect(status).toContain(`<@${regular.id}>`);
});

test("every waiting job is carried out, and none twice", async () => {
  const bot = await upgradeFormat1({ keepJobs: true });
  const { ada, bob, cy, dee, channels, shared } = bot;
  await bot.settle();
  const postsIn = (name) => bot.posts(channels[name]).map(textOf);
  const threadOf = (name, { ts } = bot.posts(channels[name])[0]) =>
    channels[name]
      .replies(ts)
      .filter(({ bot_id }) => bot_id)
      .map(textOf);
  const mentionOf = (person, verb) => expect.stringMatching(`<@${person.id}>.*${verb}`);

  expect(postsIn("new"), "greeting").toEqual([expect.stringContaining("/bingo")]);
  expect(postsIn("parked"), "a parked greeting").toEqual([]);
  expect(postsIn("solo"), "opening").toEqual([expect.stringContaining(`<@${cy.id}>`)]);
  expect(JSON.stringify(bot.posts(channels.open)), "redraw-opening").toContain("bingo_deal");
  expect(threadOf("paused"), "paused").toEqual([mentionOf(bob, "paused")]);
  expect(threadOf("call"), "resumed").toEqual([mentionOf(bob, "paused"), mentionOf(cy, "resumed")]);
  expect(winsOf(bot, channels.won), "result").toEqual([winBy(ada)]);
  expect(winsOf(bot, channels.doubt), "a result that had been posted").toEqual([winBy(ada)]);

  expect(notesFor(cy, channels.paused), "schedule-skipped").toContain("/bingo resume");
  expect(notesFor(bob, channels.short), "schedule-skipped").toMatch(/\b14\b/);
  expect(notesFor(cy, channels.solo), "own-words-note").toContain("bandwidth");
  expect(notesFor(ada, channels.call), "nudge").toContain("bingo");
  expect(channels.open.find("1894006787.100000").reactions, "reaction").toHaveLength(1);

  expect(cy.dm.timeline.map(readCard), "post-card").toMatchObject([{ cancelled: ["bandwidth"] }]);
  expect(readCard(ada.dm.find("1894003248.000000")).cancelled, "redraw-card").toContain("leverage");
  expect(dee.dm.timeline.map(textOf), "blank-card").toEqual([expect.stringContaining("deleted")]);
  expect(JSON.stringify(ada.home), "redraw-home").toContain("elephant in the room");

  expect(notesFor(cy, channels.files), "mention-reply").toContain("/blooper");
  expect(notesFor(bob, channels.files), "mention-reply").toContain("length");
  for (const name of ["small.txt", "large.txt", "linked.txt", "threaded.txt"]) {
    expect(threadOf("files", shared[name]), name).toEqual([expect.stringContaining("ship")]);
  }
  const added = await bot.ask(ada, "/bingo words", channels.files);
  for (const term of ["3 terms", "alpha", "beta", "gamma"]) expect(added).toContain(term);
  const replaced = await bot.ask(ada, "/bingo words", channels.imports);
  for (const term of ["2 terms", "delta", "epsilon"]) expect(replaced).toContain(term);
});

test("the buttons of a round work", async () => {
  const bot = await upgradeFormat1();
  const { ada, bob, cy } = bot;
  const { open, won } = bot.channels;
  await clickOld(bot, cy, open, "bingo_deal");
  await expect.poll(() => readCard(cy.privateReplies().at(-1)).terms).toHaveLength(9);

  await clickOld(bot, bob, open, "bingo_restart", "9");
  await expect.poll(() => notesFor(bob, open)).toContain("restarted");
  expect((await bot.card(ada, open)).cancelled).toEqual([]);

  await clickOld(bot, ada, won, "dismiss");
  await expect.poll(() => notesFor(ada, won)).not.toContain("An earlier reply.");
  expect(await bot.ask(bob, "/bingo scores all", won)).toContain(ada.id);
  await clickOld(bot, ada, won, "bingo_forget");
  await expect.poll(() => notesFor(ada, won)).toContain("deleted");
  expect(await bot.ask(bob, "/bingo scores all", won)).not.toContain(ada.id);
});

test("the buttons of a preview work", async () => {
  const bot = await upgradeFormat1();
  const { open } = bot.channels;
  await clickOld(bot, bot.ada, open, "buzz_another", PREVIEW);
  await expect.poll(() => JSON.stringify(bot.ada.privateReplies())).toContain("buzz_send");
  await clickOld(bot, bot.ada, open, "buzz_send", PREVIEW);
  await expect
    .poll(() => textOf(bot.posts(open).at(-1)))
    .toContain("systematized logistical projection");
});

test("a settings form that was open during the upgrade has expired, and changes nothing", async () => {
  const bot = await upgradeFormat1();
  const { open } = bot.channels;
  const url = await responseUrl(bot, bot.ada, open.id);
  const private_metadata = `{"channel":"${open.id}","responseUrl":"${url}","shown":{"size":3,"own-words":"solo","diagonals":"off","win":"auto","reactions":"on","bots":"off","days":7}}`;
  const chosen = { ...JSON.parse(private_metadata).shown, days: 12 };
  bot.slack.workspace.account(bot.ada.id).modal = {
    id: "V0OLD",
    hash: "old",
    type: "modal",
    callback_id: "bingo_settings",
    private_metadata,
    blocks: Object.entries(chosen).map(([name, value]) => {
      const option = { text: plain(`${value}`), value: `${value}` };
      const select = { type: "static_select", options: [option], initial_option: option };
      const element = { ...select, action_id: name };
      return { type: "input", block_id: name, label: plain(name), element };
    }),
  };
  expect((await bot.replyTo(bot.ada, () => bot.ada.submit())).text).toContain("has expired");
  const settings = await bot.ask(bot.ada, "/bingo set", open);
  expect(settings).not.toMatch(/length\W+is\W+12d\b/);
  expect(settings).toMatch(/size\W+is\W+3\b/);
  expect(settings, "it was set after the form opened").toMatch(/bots\W+is\W+on\b/);
});

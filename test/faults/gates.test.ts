// Who may be heard, who may see, and who wins, where those promises meet outages and each other.
import fc from "fast-check";
import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/core/time.ts";
import { readTables } from "../support/database.ts";
import { inRound } from "../support/in-round.ts";
import { cardsIn, NINE, readCard, startTestBot, textOf } from "../support/test-bot.ts";

const miss = (bot, action) => bot.restart(() => bot.slack.outage(action));
const forget = async (bot, person, where) =>
  bot.click(person, await bot.run(person, "/bingo forget-me", where), "bingo_forget");
const isStored = async (bot, { id }) =>
  JSON.stringify(await readTables(bot.environment.DATABASE_URL)).includes(id);

/** Ada and Bob hold cards in a private channel. Cy and Dee only talk. */
async function inPrivateRound() {
  const bot = await startTestBot({ rateLimits: false });
  const dee = bot.slack.addUser("dee");
  const secret = bot.slack.addChannel("secret", { private: true });
  await bot.useNine({}, secret);
  const rows = {};
  for (const name of ["ada", "bob"]) rows[name] = (await bot.card(bot[name], secret)).rows;
  await bot.settle();
  return Object.assign(bot, { dee, secret, rows });
}

/** The squares that Bob can see ticked without being in the channel. */
async function seenByBob({ bob }, oldCard) {
  await bob.click(oldCard, "bingo_squares");
  await expect.poll(() => bob.modal).toBeDefined();
  const inModal = NINE.filter((term) => textOf(bob.modal).includes(`mark: ${term}`));
  return [...new Set([...inModal, ...readCard(cardsIn(bob.dm)[0]).cancelled])].sort();
}

test.each([
  ["a message", (bot, words) => bot.cy.post(bot.channel, words)],
  ["a clip", (bot, words) => bot.cy.postClip(bot.channel, words, { status: "complete" })],
])("%s from an opt-out stays unheard after opting in and forget-me", async (_, say) => {
  const bot = await inRound();
  await bot.run(bot.cy, "/bingo ignore-me on");
  bot.slack.faults.always("conversations.history", { status: 429, retryAfter: 5 });
  await miss(bot, () => say(bot, bot.rows[0].join(", ")));
  await bot.run(bot.cy, "/bingo ignore-me off");
  await forget(bot, bot.cy);
  bot.slack.faults.clear();
  bot.moveClock(2 * DAY);
  await bot.prune();
  await bot.settle();
  expect(await bot.cancelled()).toEqual([]);
  expect(await isStored(bot, bot.cy)).toBe(false);
  await bot.say("synergy");
  expect(await bot.cancelled()).toEqual(["synergy"]);
});

test("a transcript and a clip from an opt-out stay unheard when they are shared again", async () => {
  const bot = await inRound();
  await bot.run(bot.cy, "/bingo ignore-me on");
  const content =
    "WEBVTT\n\n00:01.000 --> 00:02.000\ncy: synergy\n\n00:03.000 --> 00:04.000\nbob: pivot\n";
  const shared = [
    await bot.cy.postClip(bot.channel, "roadmap", { status: "complete" }),
    await bot.bob.post(bot.channel, "", { files: [{ name: "call.vtt", content }] }),
  ];
  await bot.run(bot.ada, "/bingo end");
  bot.moveClock(5_000);
  await bot.run(bot.cy, "/bingo ignore-me off");
  await forget(bot, bot.cy);
  await bot.card(bot.ada);
  for (const { files } of shared) await bot.bob.post(bot.channel, "", { files: [files[0].id] });
  await bot.ada.command(bot.channel, "/bingo hear");
  await expect.poll(() => textOf(bot.ada.privateReplies())).toContain("Left out");
  await bot.settle();
  expect(await bot.cancelled()).toEqual(["pivot"]);
});

test("after Opt back in, the reply and the card say how to play again", async () => {
  const bot = await inRound();
  await bot.settle();
  const optedOut = await bot.click(bot.bob, bot.posts()[0], "bingo_opt_out");
  await bot.settle();
  expect(textOf(await bot.click(bot.bob, optedOut, "bingo_opt_in"))).toContain(
    "out of every round",
  );
  await bot.settle();
  expect(textOf(cardsIn(bot.bob.dm))).toContain("You have left this round. Type /bingo");
});

test("a frozen card shows nothing new, not even who won, until its holder is back", async () => {
  const bot = await inPrivateRound();
  const { bob, cy, secret } = bot;
  const card = structuredClone(cardsIn(bob.dm)[0]);
  await cy.post(secret, "synergy");
  await bob.leave(secret);
  await cy.post(secret, "pivot");
  await bot.settle();
  expect(await seenByBob(bot, card)).toEqual(["synergy"]);
  await bob.join(secret);
  expect((await bot.card(bob, secret)).cancelled).toEqual(["pivot", "synergy"]);
  await bob.leave(secret);
  await cy.post(secret, bot.rows.ada[0].join(", "));
  await bot.settle();
  expect(await seenByBob(bot, card)).toEqual(["pivot", "synergy"]);
  expect(textOf(bob.dm.timeline)).not.toContain(bot.ada.id);
});

test.each(["Play again", "a schedule"])(
  "whoever left during an outage is not dealt in by %s",
  async (how) => {
    const bot = await inPrivateRound();
    const { ada, bob, secret } = bot;
    await bot.run(ada, "/bingo end", secret);
    await bot.settle();
    const time = new Date(bot.clock() - HOUR).toISOString().slice(11, 16);
    if (how === "a schedule") await bot.run(ada, `/bingo schedule daily ${time} UTC`, secret);
    await miss(bot, async () => {
      await bob.leave(secret);
      bot.moveClock(DAY);
    });
    if (how === "a schedule") await bot.pass(0);
    else await bot.click(ada, bot.posts(secret).at(-1), "bingo_again");
    await bot.settle();
    expect(await bot.ask(ada, "/bingo status", secret)).toContain("1 player,");
    expect([textOf(ada.dm.timeline), textOf(bob.dm.timeline)]).toEqual([
      expect.stringContaining("3 squares from a line"),
      expect.stringContaining("This round is over"),
    ]);
  },
);

const step = (kind, fields = {}) => fc.record({ kind: fc.constant(kind), ...fields });
const talker = fc.constantFrom("cy", "dee");
const talk = step("talk", {
  who: talker,
  terms: fc.uniqueArray(fc.constantFrom(...NINE), { minLength: 1, maxLength: 2 }),
  isReply: fc.boolean(),
});
const offline = fc.oneof({ arbitrary: talk, weight: 6 }, step("leave"));
const online = fc.oneof(
  { arbitrary: offline, weight: 3 },
  { arbitrary: step("opt", { who: talker }), weight: 2 },
  step("forget", { who: talker }),
  step("pause"),
);
const some = (arbitrary) => fc.array(arbitrary, { maxLength: 4 });
const outage = step("outage", { missed: some(offline), beforeReading: some(online) });
const story = fc.array(fc.oneof({ arbitrary: online, weight: 3 }, outage), {
  minLength: 10,
  maxLength: 14,
});

/** What the promises say should come of a story. It knows nothing of gaps, passes or holds. */
class Model {
  said = [];
  optedOut = new Set();
  forgotten = new Set();
  isPaused = false;
  /** What had been said when Bob left. */
  beforeLeaving = undefined;

  constructor(rows) {
    this.rows = rows;
  }

  talk({ who, terms }, isUnread) {
    if (this.isPaused || this.optedOut.has(who)) return;
    this.forgotten.delete(who);
    this.said.push(...terms.map((term) => ({ who, term, isUnread })));
  }

  /** An opt-out and forget-me also cover the words that the bot has not read yet. */
  dropUnread(person) {
    this.said = this.said.filter(({ who, isUnread }) => who !== person || !isUnread);
  }

  terms = (said = this.said) => [...new Set(said.map(({ term }) => term))].sort();

  winners() {
    const players = this.beforeLeaving ? ["ada"] : ["ada", "bob"];
    for (let count = 1; count <= this.said.length; count += 1) {
      const heard = this.terms(this.said.slice(0, count));
      const hasLine = (rows) =>
        [...rows, ...rows.map((_, at) => rows.map((row) => row[at]))].some((line) =>
          line.every((term) => heard.includes(term)),
        );
      const winners = players.filter((name) => hasLine(this.rows[name]));
      if (winners.length > 0) return winners;
    }
    return [];
  }
}

async function play(bot, model, thread, action, isOffline = false) {
  const { secret, ada, bob } = bot;
  const { kind, who } = action;
  if (kind === "talk") {
    await bot[who].post(secret, action.terms.join(", "), action.isReply ? { thread } : {});
    model.talk(action, isOffline);
  } else if (kind === "leave") {
    await bob.leave(secret);
    model.beforeLeaving ??= model.terms();
  } else if (kind === "opt") {
    const wasOut = model.optedOut.delete(who);
    await bot.run(bot[who], `/bingo ignore-me ${wasOut ? "off" : "on"}`, secret);
    if (!wasOut) model.optedOut.add(who);
    model.forgotten.delete(who);
    model.dropUnread(who);
  } else if (kind === "forget") {
    await forget(bot, bot[who], secret);
    if (!model.optedOut.has(who)) model.forgotten.add(who);
    model.dropUnread(who);
  } else if (kind === "pause") {
    await bot.run(ada, model.isPaused ? "/bingo resume" : "/bingo pause", secret);
    model.isPaused = !model.isPaused;
  } else {
    // A paused round has nothing to read, so nothing holds it.
    const beforeReading = model.isPaused ? [] : action.beforeReading;
    await miss(bot, async () => {
      for (const one of action.missed) await play(bot, model, thread, one, true);
      bot.slack.faults.always("conversations.history", { status: 429, retryAfter: 5 });
    });
    for (const one of beforeReading) await play(bot, model, thread, one);
    bot.slack.faults.clear();
    await bot.settle(2_000);
    for (const one of model.said) one.isUnread = false;
  }
  // Times are compared to the millisecond, and people are slower than a test.
  bot.moveClock(10);
}

const STORIES = fc.sample(story, Number(process.env.STORIES ?? 10));

test.each(STORIES.map((steps, number) => [number, steps]))(
  "the gates hold and the right player wins in random story %i",
  async (_, steps) => {
    const bot = await inPrivateRound();
    const { secret, ada, bob } = bot;
    const bobsCard = structuredClone(cardsIn(bob.dm)[0]);
    const thread = await ada.post(secret, "good morning");
    const model = new Model(bot.rows);
    for (const action of steps)
      if (model.winners().length === 0) await play(bot, model, thread, action);
    await bot.settle(2_000);

    const story = JSON.stringify(steps);
    const winners = bot.wins(secret).flatMap(({ text }) => text.split("\n")[0].match(/<@\w+>/g));
    expect(winners, story).toEqual(model.winners().map((name) => `<@${bot[name].id}>`));
    const shown = readCard(cardsIn(ada.dm)[0]).cancelled;
    if (winners.length === 0) expect(shown, story).toEqual(model.terms());
    expect(model.terms(), story).toEqual(expect.arrayContaining(shown));
    for (const name of model.forgotten) expect(await isStored(bot, bot[name]), story).toBe(false);
    if (model.beforeLeaving) {
      const seen = await seenByBob(bot, bobsCard);
      expect(model.beforeLeaving, story).toEqual(expect.arrayContaining(seen));
    }
  },
);

import { describe, expect, test } from "vitest";
import { inTalk } from "../support/in-talk.ts";
import { startTestBot, textOf } from "../support/test-bot.ts";

async function startRound(settings = {}) {
  const bot = await startTestBot();
  await bot.useNine(settings);
  return bot;
}

async function forget(bot, person) {
  await bot.click(person, await bot.run(person, "/bingo forget-me"), "bingo_forget");
  await bot.settle();
}

const winnersOf = (bot) => bot.wins().map((win) => textOf(win).match(/<@\w+>/g));

describe("a player who comes back after forget-me", () => {
  test("is still alone: their own words count, and their win is not scored", async () => {
    const bot = await startRound();
    const { ada, channel } = bot;
    await bot.card(ada);
    await forget(bot, ada);
    const [[first, ...rest]] = (await bot.card(ada)).rows;
    await ada.post(channel, first);
    expect((await bot.card(ada)).cancelled).toEqual([first]);
    await bot.cy.post(channel, rest.join(". "));
    await bot.settle();
    expect(winnersOf(bot)).toEqual([[`<@${ada.id}>`]]);
    expect(await bot.ask(ada, "/bingo scores")).not.toContain(ada.id);
  });

  test.each([
    ["alone", [], []],
    ["after another player", ["bob"], []],
    ["before another player", [], ["bob"]],
  ])("gets no new card, having joined %s", async (_, before, after) => {
    const bot = await startRound();
    for (const name of before) await bot.card(bot[name]);
    const { terms } = await bot.card(bot.ada);
    for (const name of after) await bot.card(bot[name]);
    for (const _time of [1, 2]) {
      await forget(bot, bot.ada);
      expect((await bot.card(bot.ada)).terms).toEqual(terms);
    }
  });
});

test.each([
  ["/bingo", (bot) => bot.run(bot.bob, "/bingo")],
  ["Deal me in", (bot) => bot.click(bot.bob, bot.posts()[0], "bingo_deal")],
])("a player who comes back by %s with a full line cannot win in a pause", async (_, comeBack) => {
  const bot = await startRound();
  const { ada, bob, channel } = bot;
  await bot.card(ada);
  const [line] = (await bot.card(bob)).rows;
  await bot.run(bob, "/bingo leave");
  await ada.post(channel, line.join(". "));
  await bot.run(ada, "/bingo pause");
  await bot.settle();
  await comeBack(bot);
  await bot.settle();
  expect(bot.wins()).toEqual([]);
  expect(await bot.ask(ada, "/bingo status")).toContain("paused");

  await bot.run(ada, "/bingo resume");
  await bot.run(bob, "/bingo");
  await bot.settle();
  expect(winnersOf(bot)).toEqual([[`<@${bob.id}>`]]);
});

describe("under `win call`, a call on a full line wins", () => {
  /** Ada's top row is full, and her call is on its way. Bob's first message holds no term. */
  async function callOnFullLine({ isFirstManual = false } = {}) {
    const bot = await startRound({ win: "call" });
    const { ada, bob, channel, slack } = bot;
    const [line] = (await bot.card(ada)).rows;
    await bot.card(bob);
    const older = await bob.post(channel, "Good morning");
    if (isFirstManual) await bot.run(ada, `/bingo cancel ${line[0]}`);
    await bob.post(channel, line.slice(isFirstManual ? 1 : 0).join(". "));
    await bot.settle();
    const [call] = await slack.events.hold(() => ada.post(channel, "bingo"));
    bot.moveClock(1_000);
    const deliverCall = async () => {
      await slack.events.deliver(call);
      await bot.settle();
      return winnersOf(bot);
    };
    return Object.assign(bot, { term: line[0], older, deliverCall });
  }

  test.each([false, true])(
    "if a later edit of an older message overtakes it (restart between: %s)",
    async (restarts) => {
      const bot = await callOnFullLine();
      await bot.bob.edit(bot.older, bot.term);
      if (restarts) await bot.restart();
      expect(await bot.deliverCall()).toEqual([[`<@${bot.ada.id}>`]]);
    },
  );

  test("if a later message overtakes it and replaces a manual cancel", async () => {
    const bot = await callOnFullLine({ isFirstManual: true });
    await bot.bob.post(bot.channel, bot.term);
    expect(await bot.deliverCall()).toEqual([[`<@${bot.ada.id}>`]]);
  });
});

test("a line that its own player confirmed stays out of the scores when others join the talk", async () => {
  const bot = await inTalk(1);
  const { ada, bob, cy } = bot;
  await bot.shout();
  await bot.settle();
  await bot.vouch(ada);
  bot.cards.set(bob, await bot.run(bob, "/bingo live"));
  await bot.shout(bob);
  await bot.settle();
  await bot.vouch(cy);
  expect((await bot.scores()).match(/<@\w+>/g)).toEqual([`<@${bob.id}>`]);
});

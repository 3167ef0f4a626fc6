import { expect, test } from "vitest";
import { MINUTE } from "../../../../src/core/time.ts";
import { inTalk, readLiveCard } from "../../../support/in-talk.ts";
import { NINE, readCard, textOf } from "../../../support/test-bot.ts";

/** A copy of a message as it is shown now, whose buttons keep their values. */
const asShown = (message) => structuredClone(message.blocks);

async function pressOld(bot, blocks, button) {
  bot.cards.get(bot.ada).blocks = blocks;
  return bot.press(bot.ada, button);
}

test("a tap ticks, another takes back, a repeat does nothing, and none queues a job", async () => {
  const bot = await inTalk();
  await bot.settle();
  const card = bot.cards.get(bot.ada);
  const [fresh, calls] = [asShown(card), bot.slack.log.calls.length];
  await bot.tap(bot.ada, 4);
  expect(textOf(card)).toContain(`✓ ${bot.shown().words[4]}`);
  const ids = (blocks) =>
    blocks.flatMap((block) => (block.type === "actions" ? block.block_id : []));
  expect(ids(card.blocks).filter((id) => ids(fresh).includes(id))).toEqual([]);
  await pressOld(bot, fresh, "bingo_tick:4");
  expect(bot.shown().ticked).toEqual([bot.shown().words[4]]);
  await bot.tap(bot.ada, 4);
  expect(bot.shown().ticked).toEqual([]);
  await bot.settle();
  expect(
    bot.slack.log.calls.slice(calls).filter(({ method }) => method !== "response_url"),
  ).toEqual([]);
});

test("taps from the DM and Home, typed cancels and chat all reach one card, with no nudge", async () => {
  const bot = await inTalk();
  const { ada } = bot;
  await ada.openHome();
  await bot.settle();
  const { words } = bot.shown();
  await bot.press(ada, "bingo_tick:0", ada.dm.timeline[0]);
  await ada.click(ada.home, "bingo_tick:1");
  await expect.poll(() => readLiveCard(ada.home).ticked).toEqual(words.slice(0, 2));
  await bot.run(ada, `/bingo cancel ${words[3]}`);
  await bot.run(ada, `/bingo uncancel ${words[0]}`);
  await bot.cy.post(bot.channel, words[8]);
  await bot.settle();
  await bot.restart();
  await bot.tap(ada, 5);
  expect(bot.shown().ticked).toEqual([1, 3, 5, 8].map((square) => words[square]));
  expect(ada.dm.timeline).toHaveLength(1);
});

test("no tap counts in a pause or after the end", async () => {
  const bot = await inTalk();
  await bot.run(bot.ada, "/bingo pause");
  expect(await bot.press(bot.ada, "bingo_tick:0")).toContain("paused");
  await bot.run(bot.ada, "/bingo resume");
  await bot.run(bot.ada, "/bingo end");
  expect(await bot.press(bot.ada, "bingo_tick:0")).toContain("This round is over");
  expect(readCard(bot.cards.get(bot.ada)).cancelled).toEqual([]);
});

test("whoever left a private channel while the bot was down sees nothing more by tapping", async () => {
  const bot = await inTalk(2, { isPrivate: true });
  await bot.settle();
  await bot.restart(async () => {
    bot.moveClock(10 * MINUTE);
    bot.channel.members.delete(bot.ada.id);
  });
  await bot.cy.post(bot.channel, "synergy");
  const card = bot.ada.dm.timeline[0];
  const blocks = asShown(card);
  await bot.settle();
  card.blocks = blocks;
  expect(await bot.press(bot.ada, "bingo_tick:0", card)).toContain("frozen");
  expect(readCard(card).cancelled).toEqual([]);
});

test("predictions are any words, can change until the first tick, and outdate old buttons", async () => {
  const bot = await inTalk();
  const { ada } = bot;
  const dealt = asShown(bot.cards.get(ada));
  const last = bot.shown().words[8];
  bot.cards.set(ada, await bot.run(ada, `/bingo card rocket ship, ${last}, Q3`));
  expect(bot.shown().rows[0]).toEqual(["rocket ship", last, "Q3"]);
  expect(new Set(bot.shown().words).size).toBe(9);
  await pressOld(bot, dealt, "bingo_tick:0");
  expect(bot.shown().ticked).toEqual([]);

  await ada.click(bot.cards.get(ada), "Pick my own words");
  await expect.poll(() => ada.modal).toBeDefined();
  await bot.replyTo(ada, () => ada.submit({ predictions: `moonshot\n${last}` }));
  expect(bot.shown().rows[0].slice(0, 2)).toEqual(["moonshot", last]);
  await bot.cy.post(bot.channel, `a moonshot and ${last}`);
  expect(readLiveCard(await bot.run(ada, "/bingo")).ticked).toEqual([last]);
  expect(readLiveCard(await bot.run(ada, "/bingo cancel moonshots")).ticked).toContain("moonshot");
  await bot.run(ada, "/bingo uncancel moonshot");
  expect(await bot.ask(ada, "/bingo card other")).toContain("cannot change");
});

test("bad predictions are refused with their cause, and a form gives back what was typed", async () => {
  const bot = await inTalk();
  const { ada, cy } = bot;
  for (const [typed, cause] of [
    ["x".repeat(61), "up to 60 characters"],
    ["moon, ???", "cannot be a square"],
    ["moon shot, Moon-Shot", "you repeated"],
    [`${NINE.join(", ")}, more`, "up to 9 predictions"],
  ])
    expect(await bot.ask(ada, `/bingo card ${typed}`)).toContain(cause);
  await ada.click(bot.cards.get(ada), "Pick my own words");
  await expect.poll(() => ada.modal).toBeDefined();
  const reply = await bot.replyTo(ada, () => ada.submit({ predictions: "moon, sun, moon" }));
  expect(textOf(reply)).toContain("moon, sun, moon");
  expect(readLiveCard(await bot.run(cy, "/bingo card moon")).words[0]).toBe("moon");
});

test("predictions stay text, and forget-me takes them out of the database and the channel", async () => {
  const bot = await inTalk();
  const { ada } = bot;
  bot.cards.set(ada, await bot.run(ada, "/bingo card <!channel> zebra, Bingo! okapi, a*b*c"));
  await bot.shout();
  await bot.settle();
  expect(bot.claimPosts()[0].text).toContain("&lt;!channel&gt; zebra");
  expect(bot.wins()).toEqual([]);
  await bot.vouch(bot.cy);
  await bot.end();
  expect(bot.result()).toContain("zebra");

  await bot.click(ada, await bot.run(ada, "/bingo forget-me"), "Yes, forget me");
  await bot.settle();
  const cards = await bot.sql.selectFrom("cards").selectAll().execute();
  expect(JSON.stringify([cards, bot.posts(), ada.dm.timeline, bot.logs])).not.toMatch(
    /zebra|okapi/,
  );
});

test.each([
  ["bingo_tick:1", "/bingo pause", "The round is paused"],
  ["bingo_tick:1", "/bingo end", "That round is over"],
  ["Bingo!", "/bingo status", "no full line"],
  ["Pick my own words", "/bingo end", "That round is over"],
])("%s on the Home tab after %s is refused in a modal", async (button, command, cause) => {
  const bot = await inTalk();
  const { ada } = bot;
  await ada.openHome();
  await bot.settle();
  const blocks = asShown(ada.home);
  await bot.run(ada, command);
  await bot.settle();
  ada.home.blocks = blocks;
  await ada.click(ada.home, button);
  await expect.poll(() => ada.modal).toBeDefined();
  expect(textOf(ada.modal)).toContain(cause);
});

test("what is written during a talk does not change how often the list's terms are heard", async () => {
  const bot = await inTalk();
  const before = await bot.ask(bot.ada, "/bingo words");
  await bot.cy.post(bot.channel, "synergy");
  expect(await bot.ask(bot.bob, "/bingo words")).toBe(before);
});

test("a prediction that was ticked but never claimed is not in the result", async () => {
  const bot = await inTalk();
  const [predicted] = bot.shown().words;
  bot.cards.set(bot.ada, await bot.run(bot.ada, `/bingo card ${predicted}`));
  await bot.tap(bot.ada, 0, 1);
  await bot.end();
  expect(bot.result()).toContain(bot.shown().words[1]);
  expect(bot.result()).not.toContain(predicted);
});

test("the form keeps a prediction with a comma whole, and drops direction overrides", async () => {
  const bot = await inTalk();
  const { ada } = bot;
  bot.cards.set(ada, await bot.run(ada, '/bingo card "well, actually", \u202Emoon\u2066 shot'));
  await ada.click(bot.cards.get(ada), "Pick my own words");
  await expect.poll(() => ada.modal).toBeDefined();
  const { blocks } = bot.cards.get(ada);
  await ada.submit();
  await expect.poll(() => bot.cards.get(ada).blocks).not.toBe(blocks);
  expect(bot.shown().words.slice(0, 2)).toEqual(["well, actually", "moon shot"]);
});

test("a refusal shows on the card that was pressed, and a square that chat cancelled says why it stays", async () => {
  const bot = await inTalk();
  const replies = bot.ada.privateReplies().length;
  await bot.press(bot.ada, "Bingo!");
  expect(textOf(bot.cards.get(bot.ada))).toMatch(/^You have no full line/);
  await bot.cy.post(bot.channel, bot.shown().words[0]);
  await bot.tap(bot.ada, 1, 0);
  expect(textOf(bot.cards.get(bot.ada))).toMatch(/^That square was heard in the channel/);
  expect(bot.shown().ticked).toEqual(bot.shown().words.slice(0, 2));
  expect(bot.ada.privateReplies()).toHaveLength(replies);
});

test("a form that was opened on the Home tab is refused there", async () => {
  const bot = await inTalk();
  const { ada } = bot;
  await ada.openHome();
  await bot.settle();
  await ada.click(ada.home, "Pick my own words");
  await expect.poll(() => ada.modal).toBeDefined();
  await ada.submit({ predictions: "moon, moon" });
  await expect.poll(() => textOf(ada.modal ?? [])).toContain("you repeated");
});

test("taps are stored while a private channel's members cannot be checked, and its card waits", async () => {
  const bot = await inTalk(2, { isPrivate: true });
  await bot.settle();
  bot.slack.faults.always("conversations.members", { error: "fetch_members_failed" });
  await bot.restart();
  const { words } = bot.shown();
  await bot.cy.post(bot.channel, words[8]);
  const card = bot.ada.dm.timeline[0];
  expect(await bot.press(bot.ada, "bingo_tick:0", card)).toContain("taps are stored");
  expect(readLiveCard(card).ticked).toEqual([]);
  await bot.tap(bot.ada, 1);
  expect(bot.shown().ticked).toEqual([words[0], words[1], words[8]]);
});

import { expect, test } from "vitest";
import { DAY, HOUR } from "../../../../src/core/time.ts";
import { inRound, rivalRows } from "../../../support/in-round.ts";
import { cardsIn, readCard, startTestBot, textOf } from "../../../support/test-bot.ts";

const inRun = (settings, options) => inRound({ repeat: "on", ...settings }, options);
const status = (bot) => bot.ask(bot.cy, "/bingo status");
const forget = async (bot, person) =>
  bot.click(person, await bot.run(person, "/bingo forget-me"), "Yes, forget me");
const nudgesIn = ({ dm }) => dm.timeline.filter((one) => textOf(one).includes("one square away"));
const rowsInDm = ({ dm }) => readCard(cardsIn(dm)[0]).rows;

async function timeUp(bot, wait = 7 * DAY) {
  await bot.pass(wait);
  await bot.settle();
}

test("by default, a win opens the next round in the same post, and the cards change in silence", async () => {
  const bot = await startTestBot();
  const { ada, bob, cy, channel } = bot;
  await bot.run(ada, "/bingo words set a1, b1, c1, d1, e1, f1, g1, h1, i1");
  const { rows } = await bot.card(ada);
  await bot.card(bob);
  await bot.settle();
  await bob.post(channel, rows[0].join(", "));
  await bot.settle();
  const [opening, both, ...others] = bot.posts();
  expect([textOf(opening), others]).toEqual([expect.stringContaining("This round is over"), []]);
  expect(textOf(both)).toMatch(/^Bingo!.*Next round\..*My card.*Opt out/s);
  expect([ada.dm.timeline.length, bob.dm.timeline.length]).toEqual([1, 1]);
  const next = readCard(await bot.click(ada, both, "My card"));
  expect([next.cancelled, next.rows]).toEqual([[], rowsInDm(ada)]);
  await bot.click(cy, both, "My card");
  expect(await status(bot)).toContain("3 players");

  await bot.run(ada, "/bingo pause");
  await bot.settle();
  expect(textOf(both)).toMatch(/^Bingo!.*Paused/s);
  expect(channel.replies(both.ts)).toHaveLength(1);
});

test.each([
  ["/bingo end", {}, (bot) => bot.run(bot.ada, "/bingo end")],
  ["a round of under a day", { length: "8h" }, () => {}],
  ["repeat off", {}, (bot) => bot.run(bot.ada, "/bingo set repeat off")],
  ["all players but one have left", {}, (bot) => bot.run(bot.bob, "/bingo leave")],
  ["the list has become too short", {}, (bot) => bot.run(bot.bob, "/bingo words remove pivot")],
])("no round follows after %s", async (_, settings, act) => {
  const bot = await inRun(settings);
  await act(bot);
  await timeUp(bot);
  expect(textOf(bot.posts()[1])).toMatch(/Play again$/);
  expect(await status(bot)).toContain("No round is open");
});

test("a round that is paused for 30 days ends, and none follows", async () => {
  const bot = await inRun();
  await bot.say("synergy");
  await bot.run(bot.ada, "/bingo pause");
  await timeUp(bot, 30 * DAY);
  expect(textOf(bot.posts()[1])).toMatch(/^This round was paused for 30 days.*Play again$/s);
  bot.moveClock(8 * DAY);
  await bot.prune();
  expect(await bot.sql.selectFrom("sightings").selectAll().execute()).toEqual([]);
});

test("the game rests after three rounds that no player touched, whatever is said, and one button goes on", async () => {
  const bot = await inRun();
  for (let round = 1; round <= 5; round += 1) {
    await bot.say("synergy");
    await status(bot);
    await timeUp(bot);
  }
  expect(bot.posts()).toHaveLength(5);
  const result = bot.posts().at(-1);
  expect(textOf(result)).toMatch(/for 3 rounds, so it is resting\.\nPlay on$/);
  await bot.click(bot.bob, result, "Play on");
  await timeUp(bot);
  expect(await status(bot)).toContain("2 players");
});

test.each([
  ["a command", (bot) => bot.run(bot.bob, "/bingo scores")],
  ["a button", (bot) => bot.click(bot.bob, bot.posts().at(-1), "What is heard?")],
  ["Home", (bot) => bot.bob.openHome()],
])(
  "%s keeps the game running, and only its player is nudged after three rounds",
  async (_, touch) => {
    const bot = await inRun();
    for (let round = 1; round <= 4; round += 1) {
      if (round === 3) await touch(bot);
      await timeUp(bot);
    }
    const rivals = [bot.ada, bot.bob].map(rowsInDm);
    await bot.bob.post(bot.channel, rivals[0][0].slice(1).join(", "));
    await bot.ada.post(bot.channel, rivals[1][0].slice(1).join(", "));
    await bot.settle();
    expect([nudgesIn(bot.ada).length, nudgesIn(bot.bob).length]).toEqual([0, 1]);
  },
);

test("a player is nudged once a week, however many rounds bring them close", async () => {
  const bot = await inRun({ length: "2d" });
  const nudges = [];
  for (let round = 1; round <= 5; round += 1) {
    await bot.say((await bot.card(bot.ada)).rows[0].slice(1).join(", "));
    await bot.settle();
    nudges.push(nudgesIn(bot.ada).length);
    await timeUp(bot, 2 * DAY);
  }
  expect(nudges).toEqual([1, 1, 1, 1, 2]);
});

test.each(["card", "show", "show card"])(
  "/bingo %s shows a card, and opens no round",
  async (typed) => {
    const bot = await inRun();
    expect(await bot.ask(bot.ada, `/bingo ${typed}`)).toMatch(/^Your card/);
    await bot.run(bot.ada, "/bingo end");
    expect(await bot.ask(bot.ada, `/bingo ${typed}`)).toContain("No round is open");
  },
);

test("a run goes on after the talk that interrupted it, without its audience", async () => {
  const bot = await inRun();
  await bot.click(bot.ada, await bot.run(bot.ada, "/bingo live"), "bingo_end_for_live");
  await bot.run(bot.cy, "/bingo");
  await bot.click(bot.ada, await bot.run(bot.ada, "/bingo live 2h"), "bingo_end_for_live");
  await timeUp(bot, 2 * HOUR);
  expect(textOf(bot.posts().at(-1))).toMatch(/^Time is up.*Next round/s);
  expect((await status(bot)).match(/<@\w+>/g).sort()).toEqual(
    [bot.ada, bot.bob].map(({ id }) => `<@${id}>`),
  );
});

test("a run goes on when the bot is invited back", async () => {
  const bot = await inRun();
  await bot.settle();
  await bot.slack.admin.removeBot(bot.channel);
  await bot.ada.inviteBot(bot.channel);
  await bot.settle();
  expect(await status(bot)).toContain("2 players");
});

test("the next round leaves out whoever has opted out, left or been deactivated", async () => {
  const bot = await inRun();
  const others = ["dee", "eve", "fay"].map((name) => bot.slack.addUser(name));
  for (const person of others) {
    await person.join(bot.channel);
    await bot.card(person);
  }
  await bot.run(others[0], "/bingo ignore-me on");
  await others[1].leave(bot.channel);
  await bot.slack.admin.deactivate(others[2]);
  await timeUp(bot);
  expect(await status(bot)).toContain("2 players");
});

test("an old Play again does not bring back someone who left", async () => {
  const bot = await inRound();
  await bot.run(bot.ada, "/bingo end");
  await bot.settle();
  const old = structuredClone(bot.posts()[1]);
  await bot.click(bot.ada, old, "Play again");
  await bot.run(bot.bob, "/bingo leave");
  expect(textOf(await bot.click(bot.bob, old, "Play again"))).toContain("you have left");
  await bot.click(bot.cy, old, "Play again");
  expect(await status(bot)).not.toContain(bot.bob.id);
  expect(await status(bot)).toContain("2 players");
});

test("forget-me takes a name out of an opening, and out of a result that shares a long round's post", async () => {
  const bot = await inRun({ length: "30d" });
  await bot.card(bot.cy);
  await bot.settle();
  await forget(bot, bot.ada);
  await bot.settle();
  expect(JSON.stringify(bot.posts())).not.toContain(bot.ada.id);

  await bot.cy.post(bot.channel, (await bot.card(bot.bob)).rows[0].join(", "));
  await bot.settle();
  bot.moveClock(20 * DAY);
  await bot.prune();
  await forget(bot, bot.bob);
  await bot.settle();
  expect(textOf(bot.posts()[1])).toMatch(/A player wins.*Next round/s);
});

test("quiet stops a person's DMs in every channel while they play on, until it is turned off", async () => {
  const bot = await inRun();
  const { ada, bob } = bot;
  const other = bot.slack.addChannel("other");
  await ada.openHome();
  await bot.settle();
  expect(textOf(await bot.click(ada, ada.dm.timeline[0], "Stop my DMs"))).toContain("no DMs");
  await bot.card(ada, other);
  await bob.post(bot.channel, bot.rows[0].slice(1).join(", "));
  await bot.settle();
  expect(ada.dm.timeline).toEqual([]);
  expect(textOf(ada.home)).toContain("1 square from a line");
  await bob.post(bot.channel, bot.rows[0][0]);
  await bot.settle();
  expect([ada.dm.timeline, textOf(bot.wins())]).toEqual([[], expect.stringContaining(ada.id)]);

  await bot.run(ada, "/bingo quiet off");
  await bot.settle();
  expect(cardsIn(ada.dm)).toHaveLength(2);
  await bot.run(bob, "/bingo quiet on");
  await bot.settle();
  await forget(bot, bob);
  await bot.card(bob);
  await bot.settle();
  expect(cardsIn(bob.dm)).toHaveLength(1);
});

test("a month's first result names last month's champion and phrases, and scores show the new race", async () => {
  const bot = await inRun({}, { startAt: "2027-01-20T09:00:00Z" });
  const { ada, bob, channel } = bot;
  const win = async (player, talker) => {
    await talker.post(channel, (await bot.card(player)).rows[0].join(", "));
    await bot.settle();
    return textOf(bot.posts().at(-1));
  };
  await win(ada, bob);
  await bot.pass(6 * DAY);
  await bot.settle();
  expect(await win(ada, bob)).not.toContain("January");
  for (let time = 0; time < 4; time += 1) await bot.say("synergy");
  await bot.pass(6 * DAY);
  for (let time = 0; time < 9; time += 1) await bot.say("pivot");
  const first = await win(bob, ada);
  expect(first).toContain(`January's champion: <@${ada.id}>, with 2 full lines.`);
  expect(first).toMatch(/Most heard in January: “synergy” ×[456], “[^”]+” ×\d, “[^”]+” ×\d\n/);
  expect(first).not.toContain(bot.cy.id);
  expect(await bot.ask(ada, "/bingo scores")).toMatch(
    new RegExp(
      `^Wins here in February\n.*${bob.id}>: 1 win\nWins here so far\n.*${ada.id}>: 2 wins`,
    ),
  );
  expect(await win(bob, ada)).not.toContain("January");
});

test("a card that can no longer be edited parks no job, and comes again with the next round", async () => {
  const bot = await inRun();
  await bot.settle();
  bot.slack.log.clear();
  bot.slack.faults.always("chat.update", { error: "edit_window_closed" });
  const [row] = await rivalRows(bot);
  for (const term of row) {
    await bot.say(term);
    await bot.settle(60_000);
  }
  expect(await bot.sql.selectFrom("outbox").selectAll().execute()).toEqual([]);
  const tried = bot.slack.log
    .callsTo("chat.update")
    .map(({ args }) => `${args.channel} ${args.ts}`);
  expect(tried).toEqual([...new Set(tried)]);
  expect([cardsIn(bot.ada.dm).length, bot.posts().length]).toEqual([2, 2]);
});

test.each([
  ["undo", /^To take back a square.*uncancel.*words undo/],
  ["stop", /bingo end.*bingo leave/],
  ["quit", /bingo end.*bingo leave/],
  ["start 45m", /set length 45m/],
])("/bingo %s leads the right way", async (typed, reply) => {
  const bot = await startTestBot();
  expect(await bot.ask(bot.ada, `/bingo ${typed}`)).toMatch(reply);
});

test("a card explains itself, numbers its columns, and has a line for each square on Home", async () => {
  const bot = await startTestBot();
  await bot.run(bot.ada, "/bingo set size 5");
  const card = await bot.run(bot.ada, "/bingo");
  expect(textOf(card)).toContain("When a colleague writes");
  const [header] = card.blocks.find(({ type }) => type === "table").rows;
  expect(header.map((cell) => cell.elements[0].elements[0].text).join("")).toBe("12345");
  await bot.ada.openHome();
  await bot.settle();
  expect(textOf(bot.ada.home).match(/^(Row \d|\d\. .{3,70})$/gm)).toHaveLength(30);
});

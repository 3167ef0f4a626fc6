import { expect, test } from "vitest";
import { holdMethod } from "../../../../src/jobs/budgets.ts";
import { cardsIn, NINE, readCard, startTestBot, textOf } from "../../../support/test-bot.ts";

const notesTo = ({ dm }) => dm.timeline.filter((post) => !cardsIn(dm).includes(post)).map(textOf);

/** Two picked 3×3 cards. Ada's top row starts with a family, and Bob's rows are Ada's in reverse. */
async function twoCards() {
  const bot = await startTestBot();
  const terms = ["Later talk", ...NINE.slice(1)];
  await bot.run(bot.ada, `/bingo words set ${NINE.slice(1)}`);
  await bot.run(bot.ada, "/bingo words family Later talk: circle back, take it offline");
  await bot.run(bot.ada, `/bingo card ${terms}`);
  await bot.run(bot.bob, `/bingo card ${terms.toReversed()}`);
  return bot;
}

test("a result quotes the list's phrases as links, then shows the card and a recap", async () => {
  const bot = await twoCards();
  const { ada, bob, cy, channel } = bot;
  await bot.run(bob, "/bingo leave");
  await bot.card(cy);
  await bot.run(cy, "/bingo leave");
  const said = await cy.post(channel, "Circling back on the zebra");
  await cy.post(channel, "leverage");
  await cy.post(channel, "more leverage, and a paradigm");
  await bot.settle();

  const [win] = bot.wins();
  const text = textOf(win);
  expect(text).toContain(
    `<@${ada.id}> wins.\nRow 1:\nLater talk (“circle back”)\nleverage\nparadigm`,
  );
  expect(text).toContain("Most heard: “leverage” ×2\n");
  expect(readCard(win).rows[0]).toEqual(["Later talk", "leverage", "paradigm"]);
  const json = JSON.stringify(win.blocks);
  expect(json).toContain(`p${said.ts.replace(".", "")}","text":"circle back"`);
  expect(json.indexOf('"link"')).toBeLessThan(json.indexOf('"table"'));
  expect(json).not.toMatch(new RegExp(`${cy.id}|${bob.id}|zebra|Circling`));
  expect(textOf(cardsIn(bob.dm)[0])).toContain(`This round is over: <@${ada.id}> won.`);
});

test("an edit that swaps a family's phrase changes what the card quotes", async () => {
  const bot = await twoCards();
  await bot.cy.edit(await bot.cy.post(bot.channel, "circle back"), "take it offline");
  expect((await bot.card(bot.ada)).text).toContain("Later talk (“take it offline”)");
});

test.each([
  [
    "roadmap, bandwidth, alignment, deep dive, blocker, pivot",
    ["ada"],
    "1 other player had a full line, but just lost.",
  ],
  [
    "deep dive, blocker, pivot, roadmap, bandwidth, alignment",
    ["bob"],
    "1 other player had a full line, but just lost.",
  ],
  ["roadmap, deep dive, bandwidth, alignment", ["ada"], "1 other player was one square away."],
])("%j is won by %j", async (message, winners, recap) => {
  const bot = await startTestBot();
  await bot.run(bot.ada, `/bingo words set ${NINE}, a1, a2, a3, b1, b2, b3, b4`);
  await bot.run(bot.ada, "/bingo card roadmap, bandwidth, alignment, a1, a2, a3, b1, b2, b3");
  await bot.run(
    bot.bob,
    "/bingo card deep dive, blocker, pivot, roadmap, a1, a2, b4, alignment, bandwidth",
  );
  await bot.cy.post(bot.channel, message);
  await bot.settle();
  expect(
    (await bot.sql.selectFrom("wins").select("player").execute()).map(({ player }) => player),
  ).toEqual(winners.map((name) => bot[name].id));
  expect(textOf(bot.wins()[0])).toContain(recap);
});

test("a true tie is shared, and shows both cards with one table", async () => {
  const bot = await twoCards();
  await bot.cy.post(bot.channel, "roadmap, bandwidth, alignment");
  await bot.settle();
  const text = textOf(bot.wins()[0]);
  expect(text).toContain("share the win");
  expect(text.match(/The card of/g)).toHaveLength(2);
});

test("a player is nudged once a round, with phrases to fish for, unless nudges are off", async () => {
  const bot = await twoCards();
  const { ada, bob, cy, channel } = bot;
  await bot.run(bob, "/bingo leave");
  const said = await cy.post(channel, "leverage the paradigm");
  await bot.settle();
  await cy.delete(said);
  await cy.post(channel, "leverage the paradigm");
  await bot.run(ada, "/bingo set nudges off");
  await bot.card(bob);
  await bot.settle();
  expect(notesTo(ada)).toEqual([
    expect.stringContaining("You need Later talk, such as “circle back” or “take it offline”"),
  ]);
  expect(notesTo(bob)).toEqual([]);
  expect(bot.posts()).toHaveLength(1);
});

test("a solo player is told which squares a second player takes back", async () => {
  const bot = await startTestBot();
  await bot.useNine({ nudges: "off" });
  await bot.card(bot.ada);
  await bot.ada.post(bot.channel, "synergy");
  await bot.cy.post(bot.channel, "pivot");
  await bot.card(bot.bob);
  await bot.settle();
  expect(notesTo(bot.ada)).toEqual([expect.stringContaining("That takes back synergy.")]);
});

test("one tap on a card lists what cancels each square", async () => {
  const bot = await twoCards();
  await bot.ada.click(await bot.run(bot.ada, "/bingo"), "What cancels my squares?");
  await expect.poll(() => bot.ada.modal).toBeDefined();
  expect(textOf(bot.ada.modal)).toContain("Later talk\ncircle back or take it offline");
});

test("Play again deals in the last round's players once, and scores show the streak", async () => {
  const bot = await startTestBot();
  const { ada, bob, cy, channel } = bot;
  await bot.useNine();
  for (const player of [ada, bob, cy]) await bot.card(player);
  for (const wins of [1, 2]) {
    await bob.post(channel, (await bot.card(ada)).rows[0].join(". "));
    if (wins === 1) await bot.run(cy, "/bingo leave");
    await bot.settle();
    await bot.click(bob, bot.wins().at(-1), "Play again");
    await bot.click(ada, bot.wins().at(-1), "Play again");
    expect(await bot.ask(cy, "/bingo status")).toContain("2 players");
  }
  await bot.settle();
  expect(bot.posts()).toHaveLength(5);
  expect(textOf(bot.posts()[2])).toContain("the last round's players are dealt in");
  expect(await bot.ask(cy, "/bingo scores")).toMatch(
    new RegExp(`${ada.id}>: 2 wins.*on a streak of 2`),
  );
});

test("under a schedule a result says when the next round opens, and so does an older button", async () => {
  const bot = await startTestBot({ startAt: "2027-01-04T08:00:00Z" });
  for (const typed of ["", "end"]) await bot.run(bot.ada, `/bingo ${typed}`);
  await bot.settle();
  const older = structuredClone(bot.posts()[1]);
  await bot.run(bot.bob, "/bingo schedule daily 09:00 UTC");
  const next = "The next round opens 2027-01-04 09:00 UTC";
  expect(textOf(await bot.click(bot.ada, older, "Play again"))).toContain(next);
  for (const typed of ["", "end"]) await bot.run(bot.ada, `/bingo ${typed}`);
  await bot.settle();
  expect(textOf(bot.posts()[3])).toContain(next);
  expect(textOf(bot.posts()[3])).not.toContain("Play again");
});

test("an opted-out player's card says how to come back", async () => {
  const bot = await startTestBot();
  await bot.card(bot.ada);
  await bot.run(bot.ada, "/bingo ignore-me on");
  await bot.settle();
  expect(textOf(cardsIn(bot.ada.dm)[0])).toContain("/bingo ignore-me off");
});

test("a leftover Restart does nothing, and a restart says that it ends a pause", async () => {
  const bot = await startTestBot();
  const { ada } = bot;
  await bot.card(ada);
  const offer = await bot.run(ada, "/bingo words add kumquat");
  await bot.run(ada, "/bingo words remove kumquat");
  expect(textOf(await bot.click(ada, offer, "Restart round"))).toContain("did not restart it");
  await bot.run(ada, "/bingo pause");
  await bot.run(ada, "/bingo set diagonals on");
  expect(textOf(await bot.click(ada, offer, "Restart round"))).toContain("the new one is not");
});

test("a scheduled round that ends as the next opens does not name a later one", async () => {
  const bot = await startTestBot({ startAt: "2027-01-04T08:00:00Z" });
  for (const typed of ["set length 1d", "schedule daily 09:00 UTC"])
    await bot.run(bot.ada, `/bingo ${typed}`);
  for (const hours of [1, 24]) await bot.pass(hours * 3_600_000);
  await bot.settle();
  expect(bot.posts()).toHaveLength(3);
  expect(textOf(bot.posts()[1])).not.toMatch(/next round|Play again/);
});

test("a nudge that an edit made pointless before it was sent is not used up", async () => {
  const bot = await twoCards();
  await bot.run(bot.bob, "/bingo leave");
  await bot.settle();
  await holdMethod((await bot.workspace()).db, "chat.postMessage", bot.clock() + 30_000);
  await bot.cy.delete(await bot.cy.post(bot.channel, "leverage the paradigm"));
  await bot.settle(30_000);
  expect(notesTo(bot.ada)).toEqual([]);
  await bot.cy.post(bot.channel, "leverage the paradigm");
  await bot.settle();
  expect(notesTo(bot.ada)).toHaveLength(1);
});

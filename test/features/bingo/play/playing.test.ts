import { describe, expect, test } from "vitest";
import { NINE, readCard, startTestBot, textOf } from "../../../support/test-bot.ts";

describe.each(["socket", "http"])("over %s", (transport) => {
  test("a round runs from the first card to one announced win, across a restart", async () => {
    const bot = await startTestBot({ transport });
    const { ada, bob, cy, channel } = bot;
    await bot.useNine();
    const card = await bot.card(ada);
    await bot.settle();
    const [opening] = bot.posts();
    expect(textOf(opening)).toMatch(/never message text/);
    const second = readCard(await bot.click(bob, opening, "Deal me in"));
    expect(second.terms).not.toEqual(card.terms);

    const [first, middle, last] = card.rows[0];
    const said = await bob.post(channel, `Some ${first} today`);
    await bot.restart();
    expect(await bot.card(ada)).toMatchObject({ terms: card.terms, cancelled: [first] });
    await bob.post(channel, `${middle}, then ${last}`);
    await cy.post(channel, NINE.join(". "));
    await bot.settle();

    expect(bot.posts()).toHaveLength(2);
    const [win] = bot.wins();
    expect(bot.channel.replies(opening.ts)).toEqual([]);
    expect(textOf(win)).toContain(
      `Bingo! <@${ada.id}> wins.\nRow 1:\n${first}\n${middle}\n${last}`,
    );
    expect(JSON.stringify(win)).toContain(`/archives/${channel.id}/p${said.ts.replace(".", "")}`);
    expect(JSON.stringify(win)).not.toContain(bob.id);
    expect(readCard(win).terms).toEqual(card.terms);
    expect(await bot.ask(ada, "/bingo status")).toContain("No round is open");
  });
});

test("without history a card is 3×3, and the same when asked for again or after leaving", async () => {
  const bot = await startTestBot();
  const card = await bot.card(bot.ada);
  expect(card.rows.map((row) => row.length)).toEqual([3, 3, 3]);
  expect(new Set(card.terms).size).toBe(9);
  expect((await bot.card(bot.ada)).terms).toEqual(card.terms);
  expect(await bot.ask(bot.ada, "/bingo LEAVE")).toContain("You have left");
  expect(await bot.ask(bot.ada, "/bingo status")).toContain("0 players");
  expect((await bot.card(bot.ada)).terms).toEqual(card.terms);
});

test.each([false, true])(
  "where the bot is not a member every subcommand says how to invite it (private: %s)",
  async (hidden) => {
    const bot = await startTestBot({ allowRefusals: ["channel_not_found"] });
    const elsewhere = bot.slack.addChannel("elsewhere", { bot: false, private: hidden });
    for (const rest of ["", "status", "scores", "words add moat", "set size 3", "schedule off"]) {
      expect(await bot.ask(bot.ada, `/bingo ${rest}`, elsewhere)).toContain("/invite");
    }
    expect(await bot.ask(bot.ada, "/bingo ignore-me off", elsewhere)).not.toContain("/invite");
    expect(await bot.ask(bot.ada, "/bingo", bot.ada.dm)).toContain("works in a channel");
  },
);

test("an invitation brings one greeting, however often it comes", async () => {
  const bot = await startTestBot();
  const fresh = bot.slack.addChannel("fresh", { bot: false });
  await bot.ada.inviteBot(fresh);
  await bot.settle();
  await bot.slack.admin.removeBot(fresh);
  await bot.ada.inviteBot(fresh);
  await bot.settle();
  expect(bot.posts(fresh).map(textOf)).toEqual([expect.stringContaining("/bingo")]);
});

test("people who ask at the same moment share one round", async () => {
  const bot = await startTestBot();
  const cards = await Promise.all([bot.ada, bot.bob, bot.cy].map((one) => bot.card(one)));
  await bot.settle();
  expect(new Set(cards.map(({ terms }) => terms.join())).size).toBe(3);
  expect(bot.posts()).toHaveLength(1);
});

describe("a picked card", () => {
  test("is laid out as typed, and its win is announced but not counted", async () => {
    const bot = await startTestBot();
    await bot.useNine();
    const typed = NINE.join(", ").replace("deep dive", "Deep-Dive");
    expect(readCard(await bot.run(bot.ada, `/bingo card ${typed}`)).terms).toEqual(NINE);
    expect(await bot.ask(bot.ada, `/bingo card ${typed}`)).toContain("already have a card");
    await bot.card(bot.bob);
    await bot.bob.post(bot.channel, "synergy roadmap deep dive");
    await bot.settle();
    expect(textOf(bot.wins()[0])).toMatch(/Column 1.*the card was picked/s);
    expect(await bot.ask(bot.ada, "/bingo scores")).toContain("No wins");
  });

  test.each([
    [",", "takes 9 terms"],
    [NINE.slice(1).join(), "you gave 8"],
    [[...NINE.slice(1), "kumquat"].join(), "does not have “kumquat”"],
    [[...NINE.slice(1), "PIVOT"].join(), "you repeated “PIVOT”"],
  ])("%j is refused, and opens no round", async (pick, why) => {
    const bot = await startTestBot();
    await bot.useNine();
    const reply = await bot.ask(bot.ada, `/bingo card ${pick}`);
    expect(reply).toContain("invalid card");
    expect(reply).toContain(why);
    expect(await bot.ask(bot.ada, "/bingo status")).toContain("No round is open");
  });
});

test("cancelling by hand is all or nothing, and shows in the win", async () => {
  const bot = await startTestBot();
  const { ada, bob } = bot;
  expect(await bot.ask(ada, "/bingo cancel synergy")).toContain("No round is open");
  await bot.useNine();
  const [first, middle, last] = (await bot.card(ada)).rows[1];
  expect(await bot.ask(bob, "/bingo cancel synergy")).toContain("not playing");
  await bot.card(bob);

  expect(await bot.ask(ada, `/bingo cancel ${first}, kumquat`)).toContain(
    "kumquat not found on card",
  );
  expect(readCard(await bot.run(ada, `/bingo cancel ${first.toUpperCase()}`)).cancelled).toEqual([
    first,
  ]);
  expect(await bot.ask(ada, `/bingo cancel ${first}`)).toContain(`${first} was already cancelled`);
  expect((await bot.card(bob)).cancelled).toEqual([]);
  await bob.post(bot.channel, `${middle}. ${last}.`);
  await bot.settle();
  expect(textOf(bot.wins()[0])).toContain(`Row 2:\n${first} (by hand)\n${middle}\n${last}`);
  expect(await bot.ask(ada, "/bingo scores week")).toContain("No wins");
});

test("of two players who fill a line on the same word, the one who was ahead wins", async () => {
  const bot = await startTestBot();
  const { ada, bob, cy } = bot;
  await bot.useNine();
  const cards = [await bot.card(ada), await bot.card(bob)];
  // Each holds the last word, and says the rest of the other's row, which does not count for them.
  const rest = cards.map(({ rows }) =>
    rows.find((row) => row.includes("pivot")).filter((term) => term !== "pivot"),
  );
  await bob.post(bot.channel, rest[0].join(", "));
  await ada.post(bot.channel, rest[1].join(", "));
  await cy.post(bot.channel, "pivot");
  await bot.settle();
  expect(bot.wins().map(textOf)).toEqual([expect.stringContaining(`Bingo! <@${ada.id}> wins.`)]);
  await bot.pass(8 * 86_400_000);
  expect(await bot.ask(cy, "/bingo scores month")).toContain(`<@${ada.id}>: 1 win`);
  expect(await bot.ask(cy, "/bingo scores week")).toContain("No wins");
});

test("a player who has left cannot win, nor void the win by leaving", async () => {
  const bot = await startTestBot();
  await bot.useNine();
  for (const player of [bot.ada, bot.bob, bot.cy]) await bot.card(player);
  await bot.settle();
  await bot.run(bot.bob, "/bingo leave");
  await bot.cy.leave(bot.channel);
  await bot.bob.post(bot.channel, NINE.join(", "));
  await bot.settle();
  expect(textOf(bot.wins()[0])).toContain(`<@${bot.ada.id}> wins.`);
  expect(await bot.ask(bot.ada, "/bingo scores")).toContain("1 win");
  expect(textOf(bot.bob.dm.timeline[0])).toContain("This round is over");
});

test("a win alone is not counted, and shows every square that was cancelled by hand", async () => {
  const bot = await startTestBot();
  await bot.useNine();
  const { rows } = await bot.card(bot.ada);
  await bot.run(bot.ada, `/bingo cancel ${rows[2][2]}`);
  await bot.ada.post(bot.channel, rows[0].join(", "));
  await bot.settle();
  expect(textOf(bot.wins()[0])).toContain(
    `Not on the line: ${rows[2][2]} (by hand)\nNot counted in the scores: it was played alone`,
  );
});

test("a bot that was removed while it was down deals no card", async () => {
  const bot = await startTestBot({ allowRefusals: ["not_in_channel"] });
  await bot.card(bot.ada);
  await bot.settle();
  await bot.restart(() => bot.slack.events.hold(() => bot.slack.admin.removeBot(bot.channel)));
  expect(await bot.ask(bot.bob, "/bingo")).toContain("/invite");
});

test("status gives distances and time, and no term", async () => {
  const bot = await startTestBot();
  await bot.useNine();
  const { rows } = await bot.card(bot.ada);
  await bot.card(bot.bob);
  await bot.bob.post(bot.channel, rows[0][0]);
  const status = await bot.ask(bot.cy, "/bingo status");
  expect(status).toContain("2 players, 7 days left");
  expect(status).toContain(`<@${bot.ada.id}>: 2 squares from a line\n<@${bot.bob.id}>: 3 squares`);
  expect(NINE.filter((term) => status.includes(term))).toEqual([]);
});

test("ending a round says who did it", async () => {
  const bot = await startTestBot();
  await bot.card(bot.ada);
  await bot.settle();
  const asPosted = structuredClone(bot.posts()[0]);
  await bot.run(bot.bob, "/bingo end");
  await bot.settle();
  const [opening, result] = bot.posts();
  expect(textOf(opening)).not.toContain("Deal me in");
  expect(textOf(result)).toContain(`<@${bot.bob.id}> ended the round`);
  expect(textOf(await bot.click(bot.cy, asPosted, "Deal me in"))).toContain("That round is over");
  expect(await bot.ask(bot.bob, "/bingo end")).toContain("No round is open");
});

test("a manual cancel can be taken back, but a square that was heard stays", async () => {
  const bot = await startTestBot();
  const { ada, cy, channel } = bot;
  await bot.useNine({ win: "call" });
  await bot.card(ada);
  await bot.run(ada, "/bingo cancel synergy, pivot");
  await cy.post(channel, "pivot and roadmap");
  expect(await bot.ask(ada, "/bingo uncancel synergy, roadmap")).toContain(
    "did not cancel “roadmap”",
  );
  await bot.run(ada, "/bingo uncancel synergy, pivot");
  expect((await bot.card(ada)).cancelled).toEqual(["pivot", "roadmap"]);
  await bot.restart();
  expect((await bot.card(ada)).cancelled).toEqual(["pivot", "roadmap"]);
});

import { describe, expect, test } from "vitest";
import { NINE, openOffice, readCard, textOf } from "../support/office.ts";

describe.each(["socket", "http"])("over %s", (transport) => {
  test("a round runs from the first card to one announced win, across a restart", async () => {
    const office = await openOffice({ transport });
    const { ada, bob, cy, channel } = office;
    await office.useNine();
    const card = await office.card(ada);
    await office.settle();
    const [opening] = office.posts();
    expect(textOf(opening)).toMatch(/never message text/);
    const second = readCard(await office.click(bob, opening, "Deal me in"));
    expect(second.terms).not.toEqual(card.terms);

    const [first, middle, last] = card.rows[0];
    const said = await bob.post(channel, `Some ${first} today`);
    await office.restart();
    expect(await office.card(ada)).toMatchObject({ terms: card.terms, cancelled: [first] });
    await bob.post(channel, `${middle}, then ${last}`);
    await cy.post(channel, NINE.join(". "));
    await office.settle();

    expect(office.posts()).toHaveLength(2);
    const [win] = office.wins();
    expect(win).toMatchObject({ thread_ts: opening.ts, subtype: "thread_broadcast" });
    expect(textOf(win)).toContain(
      `Bingo! <@${ada.id}> wins.\nRow 1: ${first}, ${middle}, ${last}\nxxx\n---\n---`,
    );
    expect(JSON.stringify(win)).toContain(`/archives/${channel.id}/p${said.ts.replace(".", "")}`);
    expect(JSON.stringify(win)).not.toContain(bob.id);
    expect(await office.ask(ada, "/bingo status")).toContain("No round is open");
  });
});

test("the default card is 4×4, and the same when asked for again or after leaving", async () => {
  const office = await openOffice();
  const card = await office.card(office.ada);
  expect(card.rows.map((row) => row.length)).toEqual([4, 4, 4, 4]);
  expect(new Set(card.terms).size).toBe(16);
  expect((await office.card(office.ada)).terms).toEqual(card.terms);
  expect(await office.ask(office.ada, "/bingo LEAVE")).toContain("You have left");
  expect(await office.ask(office.ada, "/bingo status")).toContain("0 players");
  expect((await office.card(office.ada)).terms).toEqual(card.terms);
});

test.each([false, true])(
  "where the bot is not a member it deals nothing (private: %s)",
  async (hidden) => {
    const office = await openOffice({ allowRefusals: ["channel_not_found"] });
    const elsewhere = office.slack.addChannel("elsewhere", { bot: false, private: hidden });
    expect(await office.ask(office.ada, "/bingo", elsewhere)).toContain("/invite");
    expect(await office.ask(office.ada, "/bingo status", elsewhere)).toContain("No round is open");
    expect(await office.ask(office.ada, "/bingo", office.ada.dm)).toContain("works in a channel");
  },
);

test("an invitation brings one greeting, however often it comes", async () => {
  const office = await openOffice();
  const fresh = office.slack.addChannel("fresh", { bot: false });
  await office.ada.inviteBot(fresh);
  await office.settle();
  await office.slack.admin.removeBot(fresh);
  await office.ada.inviteBot(fresh);
  await office.settle();
  expect(office.posts(fresh).map(textOf)).toEqual([expect.stringContaining("/bingo")]);
});

test("people who ask at the same moment share one round", async () => {
  const office = await openOffice();
  const cards = await Promise.all(
    [office.ada, office.bob, office.cy].map((one) => office.card(one)),
  );
  await office.settle();
  expect(new Set(cards.map(({ terms }) => terms.join())).size).toBe(3);
  expect(office.posts()).toHaveLength(1);
});

describe("a picked card", () => {
  test("is laid out as typed, and its win is announced but not counted", async () => {
    const office = await openOffice();
    await office.useNine();
    const typed = NINE.join(", ").replace("deep dive", "Deep-Dive");
    expect(readCard(await office.run(office.ada, `/bingo card ${typed}`)).terms).toEqual(NINE);
    expect(await office.ask(office.ada, `/bingo card ${typed}`)).toContain("already hold");
    await office.card(office.bob);
    await office.bob.post(office.channel, "synergy roadmap deep dive");
    await office.settle();
    expect(textOf(office.wins()[0])).toMatch(/Column 1.*the card was picked/s);
    expect(await office.ask(office.ada, "/bingo scores")).toContain("No wins");
  });

  test.each([
    ["", "takes 9 terms"],
    [NINE.slice(1).join(), "you gave 8"],
    [[...NINE.slice(1), "kumquat"].join(), "does not have “kumquat”"],
    [[...NINE.slice(1), "PIVOT"].join(), "you repeated “PIVOT”"],
  ])("%j is refused, and opens no round", async (pick, why) => {
    const office = await openOffice();
    await office.useNine();
    const reply = await office.ask(office.ada, `/bingo card ${pick}`);
    expect(reply).toContain("invalid card");
    expect(reply).toContain(why);
    expect(await office.ask(office.ada, "/bingo status")).toContain("No round is open");
  });
});

test("cancelling by hand is all or nothing, and shows in the win", async () => {
  const office = await openOffice();
  const { ada, bob } = office;
  expect(await office.ask(ada, "/bingo cancel synergy")).toContain("No round is open");
  await office.useNine();
  const [first, middle, last] = (await office.card(ada)).rows[1];
  expect(await office.ask(bob, "/bingo cancel synergy")).toContain("not playing");
  await office.card(bob);

  expect(await office.ask(ada, `/bingo cancel ${first}, kumquat`)).toContain(
    "kumquat not found on card",
  );
  expect(readCard(await office.run(ada, `/bingo cancel ${first.toUpperCase()}`)).cancelled).toEqual(
    [first],
  );
  expect(await office.ask(ada, `/bingo cancel ${first}`)).toContain(
    `${first} was already cancelled`,
  );
  expect((await office.card(bob)).cancelled).toEqual([]);
  await bob.post(office.channel, `${middle}. ${last}.`);
  await office.settle();
  expect(textOf(office.wins()[0])).toContain(`Row 2: ${first} (by hand), ${middle}, ${last}`);
  expect(await office.ask(ada, "/bingo scores week")).toContain("No wins");
});

test("players who fill a line on the same message share the win, and it counts", async () => {
  const office = await openOffice();
  const { ada, bob, cy } = office;
  await office.useNine();
  for (const player of [ada, bob]) await office.card(player);
  await cy.post(office.channel, NINE.join(", "));
  await office.settle();
  expect(office.wins().map(textOf)).toEqual([
    expect.stringContaining(`Bingo! <@${ada.id}> and <@${bob.id}> share the win.`),
  ]);
  await office.pass(8 * 86_400_000);
  expect(await office.ask(cy, "/bingo scores month")).toContain(`<@${bob.id}>: 1 win`);
  expect(await office.ask(cy, "/bingo scores week")).toContain("No wins");
});

test("a player who has left cannot win, nor void the win by leaving", async () => {
  const office = await openOffice();
  await office.useNine();
  for (const player of [office.ada, office.bob, office.cy]) await office.card(player);
  await office.run(office.bob, "/bingo leave");
  await office.cy.leave(office.channel);
  await office.bob.post(office.channel, NINE.join(", "));
  await office.settle();
  expect(textOf(office.wins()[0])).toContain(`<@${office.ada.id}> wins.`);
  expect(await office.ask(office.ada, "/bingo scores")).toContain("1 win");
  expect(textOf(office.bob.dm.timeline[0])).toContain("This round is over");
});

test("a win alone is not counted, and shows every square that was cancelled by hand", async () => {
  const office = await openOffice();
  await office.useNine();
  const { rows } = await office.card(office.ada);
  await office.run(office.ada, `/bingo cancel ${rows[2][2]}`);
  await office.ada.post(office.channel, rows[0].join(", "));
  await office.settle();
  expect(textOf(office.wins()[0])).toContain(
    `Off the line: ${rows[2][2]} (by hand)\nNot counted in the scores: it was played alone`,
  );
});

test("a bot that was removed while it was down deals no card", async () => {
  const office = await openOffice();
  await office.card(office.ada);
  await office.settle();
  await office.restart(() =>
    office.slack.events.hold(() => office.slack.admin.removeBot(office.channel)),
  );
  expect(await office.ask(office.bob, "/bingo")).toContain("/invite");
});

test("status gives distances and time, and no term", async () => {
  const office = await openOffice();
  await office.useNine();
  const { rows } = await office.card(office.ada);
  await office.card(office.bob);
  await office.bob.post(office.channel, rows[0][0]);
  const status = await office.ask(office.cy, "/bingo status");
  expect(status).toContain("2 players, 7 days left");
  expect(status).toContain(
    `<@${office.ada.id}>: 2 squares from a line\n<@${office.bob.id}>: 3 squares`,
  );
  expect(NINE.filter((term) => status.includes(term))).toEqual([]);
});

test("ending a round says who did it, in its thread", async () => {
  const office = await openOffice();
  await office.card(office.ada);
  await office.run(office.bob, "/bingo end");
  await office.settle();
  const [opening, result] = office.posts();
  expect(result.thread_ts).toBe(opening.ts);
  expect(textOf(result)).toContain(`<@${office.bob.id}> ended the round`);
  expect(textOf(await office.click(office.cy, opening, "Deal me in"))).toContain(
    "That round is over",
  );
  expect(await office.ask(office.bob, "/bingo end")).toContain("No round is open");
});

import { expect, test } from "vitest";
import { NINE, openOffice, readCard, textOf } from "../support/office.ts";

test("one DM holds the card, and a burst of changes is one redraw", async () => {
  const office = await openOffice();
  const { ada, cy, channel, slack } = office;
  await office.useNine();
  const { rows, terms } = await office.card(ada);
  await office.settle();
  const said = [rows[0][0], rows[1][1], rows[2][2]];
  const events = await slack.events.hold(() =>
    Promise.all(said.map((term) => cy.post(channel, term))),
  );
  await Promise.all(events.map((event) => slack.events.deliver(event)));
  await office.settle();

  expect(ada.dm.timeline.map(readCard)).toMatchObject([{ terms, cancelled: said.sort() }]);
  expect(textOf(ada.dm.timeline[0])).toContain(`:white_check_mark: ${rows[0][0]} |`);
  expect(slack.log.callsTo("chat.update")).toHaveLength(1);
});

test("a reply in a thread is linked with its thread", async () => {
  const office = await openOffice();
  await office.useNine();
  await office.card(office.ada);
  const parent = await office.cy.post(office.channel, "Good morning");
  await office.cy.post(office.channel, "synergy", { thread: parent });
  expect(JSON.stringify(await office.run(office.ada, "/bingo"))).toContain(
    `?thread_ts=${parent.ts}`,
  );
});

test("where tables are refused, the reply and the DM come as plain blocks", async () => {
  const office = await openOffice();
  office.slack.faults.refuseTables();
  await office.useNine();
  const reply = await office.ask(office.ada, "/bingo");
  for (const term of NINE) expect(reply).toContain(term);
  await office.settle();
  await office.cy.post(office.channel, "synergy");
  await office.settle();
  expect(office.ada.dm.timeline.map(textOf)).toEqual([
    expect.stringContaining(":white_check_mark: synergy"),
  ]);
});

test("a card that is refused as too long goes again with fewer links", async () => {
  const office = await openOffice();
  await office.run(office.ada, "/bingo set size 7");
  await office.run(office.ada, "/bingo set win call");
  const { terms } = await office.card(office.ada);
  await office.cy.post(office.channel, terms.join(". "));
  const links = (message) => JSON.stringify(message).match(/"type":"link"/g).length;
  await office.settle();
  expect(links(await office.run(office.ada, "/bingo"))).toBe(49);
  office.slack.faults.once("response_url", { error: "msg_blocks_too_long" });
  expect(links(await office.run(office.ada, "/bingo"))).toBe(25);
});

test("Home shows every open card without tables, and follows them", async () => {
  const office = await openOffice();
  const { ada, slack, channel } = office;
  const other = slack.addChannel("other");
  await ada.openHome();
  await office.settle();
  expect(textOf(ada.home)).toContain("no open card");

  await office.useNine();
  await office.card(ada);
  await office.card(ada, other);
  await office.card(office.bob);
  await office.cy.post(channel, "synergy");
  await office.settle();
  expect(textOf(ada.home)).toMatch(
    new RegExp(`<#${channel.id}>.*:white_check_mark: synergy.*<#${other.id}>`, "s"),
  );
  expect(JSON.stringify(ada.home)).not.toContain('"table"');
  expect(office.bob.home).toBeUndefined();

  await office.run(ada, "/bingo end");
  await office.settle();
  expect(textOf(ada.home)).not.toContain(channel.id);
});

test("the largest cards, in many channels, stay inside Slack's limits", async () => {
  const office = await openOffice({ rateLimits: false });
  const terms = Array.from({ length: 49 }, (_, at) => `${"語".repeat(57)}${100 + at}`);
  const channels = Array.from({ length: 25 }, (_, at) => office.slack.addChannel(`team-${at}`));
  for (const channel of channels) {
    await office.run(office.ada, `/bingo words set ${terms}`, channel);
    await office.run(office.ada, "/bingo set size 7", channel);
    await office.card(office.ada, channel);
    await office.cy.post(
      channel,
      (await office.card(office.ada, channel)).terms.filter((_, at) => at % 8).join(". "),
    );
  }
  await office.ada.openHome();
  await office.settle();
  for (const { id } of channels) expect(textOf(office.ada.home)).toContain(`<#${id}>`);
});

test("with 200 players the win goes out ahead of the cards, and no rate limit is hit", async () => {
  const office = await openOffice();
  const { slack, channel, cy } = office;
  await office.useNine();
  const players = Array.from({ length: 200 }, (_, at) => slack.addUser(`player${at}`));
  for (const player of players) await office.card(player);
  expect(await office.ask(cy, "/bingo status")).toContain("The closest 25 of 200 players");
  await cy.post(channel, "synergy");
  await office.pass(2_000);
  await cy.post(channel, NINE.join(", "));

  await expect.poll(() => office.wins()).toHaveLength(1);
  expect(slack.log.callsTo("chat.update").length).toBeLessThanOrEqual(45);
  await office.settle(20_000);
  const cards = players.flatMap((player) => player.dm.timeline);
  expect(cards.length).toBeGreaterThan(0);
  for (const card of cards) expect(textOf(card)).toContain("You won this round");
  expect(slack.log.callsTo("chat.update").length).toBeLessThanOrEqual(cards.length + 45);
});

test("the 1,001st player is turned away", async () => {
  const office = await openOffice();
  await office.card(office.ada);
  await office.replica.bot.game.store.db
    .updateTable("rounds")
    .set({ players_dealt: 1_000 })
    .execute();
  expect(await office.ask(office.bob, "/bingo")).toContain("limit is 1,000 players");
  expect((await office.card(office.ada)).terms).toHaveLength(16);
});

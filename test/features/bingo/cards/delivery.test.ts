import { expect, test } from "vitest";
import { NINE, readCard, startTestBot, textOf } from "../../../support/test-bot.ts";

test("one DM holds the card, and a burst of changes is one redraw", async () => {
  const bot = await startTestBot();
  const { ada, cy, channel, slack } = bot;
  await bot.useNine();
  const { rows, terms } = await bot.card(ada);
  await bot.settle();
  const said = [rows[0][0], rows[1][1], rows[2][2]];
  const events = await slack.events.hold(() =>
    Promise.all(said.map((term) => cy.post(channel, term))),
  );
  await Promise.all(events.map((event) => slack.events.deliver(event)));
  await bot.settle();

  expect(ada.dm.timeline.map(readCard)).toMatchObject([{ terms, cancelled: said.sort() }]);
  expect(textOf(ada.dm.timeline[0])).toContain(`:white_check_mark: ${rows[0][0]} |`);
  const updated = slack.log.callsTo("chat.update").map(({ args }) => args.channel);
  expect(updated.sort()).toEqual([channel.id, ada.dm.id]);
});

test("a reply in a thread is linked with its thread", async () => {
  const bot = await startTestBot();
  await bot.useNine();
  await bot.card(bot.ada);
  const parent = await bot.cy.post(bot.channel, "Good morning");
  await bot.cy.post(bot.channel, "synergy", { thread: parent });
  expect(JSON.stringify(await bot.run(bot.ada, "/bingo"))).toContain(`?thread_ts=${parent.ts}`);
});

test("where tables are refused, the reply and the DM come as plain blocks", async () => {
  const bot = await startTestBot();
  bot.slack.faults.refuseTables();
  await bot.useNine();
  const reply = await bot.ask(bot.ada, "/bingo");
  for (const term of NINE) expect(reply).toContain(term);
  await bot.settle();
  await bot.cy.post(bot.channel, "synergy");
  await bot.settle();
  expect(bot.ada.dm.timeline.map(textOf)).toEqual([
    expect.stringContaining(":white_check_mark: synergy"),
  ]);
});

test("a card that is refused as too long goes again with fewer links", async () => {
  const bot = await startTestBot();
  await bot.run(bot.ada, "/bingo words use standup");
  await bot.run(bot.ada, "/bingo set size 7");
  await bot.run(bot.ada, "/bingo set win call");
  const { terms } = await bot.card(bot.ada);
  await bot.cy.post(bot.channel, terms.join(". "));
  const links = (message) => JSON.stringify(message).match(/"type":"link"/g).length;
  await bot.settle();
  expect(links(await bot.run(bot.ada, "/bingo"))).toBe(49);
  bot.slack.faults.once("response_url", { error: "msg_blocks_too_long" });
  expect(links(await bot.run(bot.ada, "/bingo"))).toBe(25);
});

test("Home shows every open card without tables, and follows them", async () => {
  const bot = await startTestBot();
  const { ada, slack, channel } = bot;
  const other = slack.addChannel("other");
  await ada.openHome();
  await bot.settle();
  expect(textOf(ada.home)).toContain("no card in an open round");

  await bot.useNine();
  await bot.card(ada);
  await bot.card(ada, other);
  await bot.card(bot.bob);
  await bot.cy.post(channel, "synergy");
  await bot.settle();
  expect(textOf(ada.home)).toMatch(
    new RegExp(`<#${channel.id}>.*:white_check_mark: synergy.*<#${other.id}>`, "s"),
  );
  expect(JSON.stringify(ada.home)).not.toContain('"table"');
  expect(bot.bob.home).toBeUndefined();

  await bot.run(ada, "/bingo end");
  await bot.settle();
  expect(textOf(ada.home)).not.toContain(channel.id);
});

test("the 1,001st player is refused", async () => {
  const bot = await startTestBot();
  await bot.card(bot.ada);
  await bot.sql.updateTable("rounds").set({ players_dealt: 1_000, version: "full" }).execute();
  expect(await bot.ask(bot.bob, "/bingo")).toContain("limit is 1,000 players");
  expect((await bot.card(bot.ada)).terms).toHaveLength(9);
});

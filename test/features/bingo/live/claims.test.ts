import { expect, test } from "vitest";
import { HOUR, MINUTE } from "../../../../src/core/time.ts";
import { inTalk } from "../../../support/in-talk.ts";
import { readCard, textOf } from "../../../support/test-bot.ts";

test("a claim counts once someone else confirms it, and no witness is named", async () => {
  const bot = await inTalk();
  const { ada, bob, cy } = bot;
  expect(await bot.press(ada, "Bingo!")).toContain("no full line");
  await bot.tap(ada, 0, 1, 2);
  const withButton = structuredClone(bot.cards.get(ada).blocks);
  expect(await bot.press(ada, "Bingo!")).toContain("needs a witness");
  bot.moveClock(2 * MINUTE);
  bot.cards.get(ada).blocks = withButton;
  await bot.press(ada, "Bingo!");
  await bot.settle();
  const [claim, ...others] = bot.claimPosts();
  const row = bot.shown().rows[0].join(" · ");
  expect([claim.text, others, bot.wins()]).toEqual([expect.stringContaining(row), [], []]);
  expect(await bot.vouch(ada)).toContain("Someone else");

  const stale = structuredClone(claim);
  expect(await bot.vouch(cy)).toContain("first place");
  await bot.end();
  expect(await bot.vouch(bob, stale)).toContain("over");
  expect(bot.result()).toContain(`<@${ada.id}> takes first place: ${row}`);
  expect(bot.result()).toContain(`${bot.shown().words[0]}: 1 of 2`);
  expect(bot.posts()).toHaveLength(3);
  expect(JSON.stringify(bot.posts())).not.toMatch(new RegExp(`${cy.id}|I heard it too|Play again`));
  expect(await bot.scores()).toContain(`<@${ada.id}>: 1 win`);
});

test.each([
  ["an untick", (bot) => bot.tap(bot.ada, 1)],
  ["an untick and a new tick", (bot) => bot.tap(bot.ada, 1, 1)],
  ["uncancel", (bot) => bot.run(bot.ada, `/bingo uncancel ${bot.shown().words[0]}`)],
  ["leaving the round", (bot) => bot.run(bot.ada, "/bingo leave")],
  ["leaving the channel", (bot) => bot.ada.leave(bot.channel)],
  ["opting out", (bot) => bot.run(bot.ada, "/bingo ignore-me on")],
  ["deleting a message", (bot, said) => bot.cy.delete(said)],
])("%s withdraws a claim", async (_, act) => {
  const bot = await inTalk();
  const said = await bot.cy.post(bot.channel, bot.shown().words[2]);
  await bot.tap(bot.ada, 0, 1);
  await bot.press(bot.ada, "Bingo!");
  await bot.settle();
  const stale = structuredClone(bot.claimPosts()[0]);
  await act(bot, said);
  await bot.settle();
  expect(textOf(bot.claimPosts()[0])).toBe(
    "A line was claimed, and the claim was withdrawn or rejected.",
  );
  expect(await bot.vouch(bot.bob, stale)).toContain("withdrawn");
});

test("a line that was all heard in chat must be claimed, and needs no witness", async () => {
  const bot = await inTalk();
  await bot.cy.post(bot.channel, bot.shown().rows[1].join(", "));
  await bot.settle();
  expect(bot.wins()).toEqual([]);
  const reminder = bot.ada.privateReplies().at(-1);
  expect(await bot.press(bot.ada, "Bingo!", reminder)).toContain("You took first place");
  await bot.settle();
  await bot.end();
  expect(bot.posts()).toHaveLength(3);
  expect(await bot.scores()).toContain("1 win");
});

test("an outsider, and someone who has opted out, can be a witness, but not in a pause", async () => {
  const bot = await inTalk(9);
  await bot.run(bot.cy, "/bingo ignore-me on");
  await bot.shout(bot.ada);
  await bot.shout(bot.bob);
  await bot.settle();
  await bot.run(bot.ada, "/bingo pause");
  expect(await bot.vouch(bot.cy)).toContain("paused");
  await bot.run(bot.ada, "/bingo resume");
  const stale = structuredClone(bot.claimPosts()[0]);
  expect(await bot.vouch(bot.cy)).toContain("first place");
  expect(await bot.vouch(bot.cy, stale)).toContain("already");
  await bot.settle();
  expect(await bot.vouch(bot.slack.addOutsider("oz", bot.channel))).toContain("second place");

  await bot.run(bot.ada, "/bingo leave");
  await bot.pass(HOUR);
  await bot.settle();
  expect(bot.result()).toMatch(
    new RegExp(`${bot.ada.id}> takes first.*${bot.bob.id}> takes second`, "s"),
  );
  expect(bot.result()).not.toContain("closest");
});

test("twenty claims share one post, each can be confirmed, and lines after the third are counted", async () => {
  const bot = await inTalk(20, { rateLimits: false });
  for (const player of bot.players) await bot.tap(player, 0, 1, 2);
  for (const player of bot.players) await bot.press(player, "Bingo!");
  await bot.settle();
  expect(bot.claimPosts()).toHaveLength(1);
  const second = await bot.click(bot.cy, bot.claimPosts()[0], "Show 12 more claims");
  const third = await bot.click(bot.cy, second, "Show 4 more claims");
  const pages = [bot.claimPosts()[0], second, third].map(textOf).join();
  expect(bot.players.filter(({ id }) => !pages.includes(id))).toEqual([]);
  for (const page of [third, second, bot.claimPosts()[0]]) await bot.vouch(bot.cy, page);
  await bot.settle();
  expect(await bot.vouch(bot.cy)).toContain("has a line too");
  expect(await bot.ask(bot.cy, "/bingo status")).toContain("A round is open");
  await bot.end();
  expect(bot.result()).toContain("1 more line was confirmed");
  const places = [16, 8, 0].map((at) => `${bot.players[at].id}> takes`);
  expect(bot.result()).toMatch(new RegExp(places.join(".*"), "s"));
  expect((await bot.scores()).match(/1 win/g)).toHaveLength(3);
});

test("one player who claims again and again makes one post", async () => {
  const bot = await inTalk();
  await bot.shout();
  for (let again = 0; again < 12; again += 1) {
    await bot.settle();
    bot.moveClock(MINUTE);
    await bot.tap(bot.ada, 0, 0);
    await bot.press(bot.ada, "Bingo!");
  }
  await bot.settle();
  expect(bot.claimPosts()).toHaveLength(1);
  expect(await bot.vouch(bot.bob)).toContain("first place");
});

test("claims that come minutes apart make ten posts at most", async () => {
  const bot = await inTalk(11, { rateLimits: false });
  for (const player of bot.players) {
    await bot.shout(player);
    bot.moveClock(MINUTE);
  }
  await bot.settle();
  expect(bot.claimPosts()).toHaveLength(10);
  expect(textOf(bot.claimPosts().at(-1))).toContain(bot.players.at(-1).id);
});

test("at time-up the closest card is announced, not scored, and its words stay private", async () => {
  const bot = await inTalk();
  bot.cards.set(bot.ada, await bot.run(bot.ada, "/bingo card zebra, okapi"));
  await bot.tap(bot.ada, 0, 1);
  await bot.pass(HOUR);
  await bot.settle();
  expect(bot.result()).toMatch(new RegExp(`${bot.ada.id}> came closest.*Not counted`, "s"));
  expect(bot.result()).not.toContain("zebra");
  expect(await bot.scores()).toContain("No wins");
});

test("a solo player can confirm their own claim, unscored", async () => {
  const bot = await inTalk(1);
  await bot.shout();
  await bot.settle();
  await bot.vouch(bot.ada);
  await bot.end();
  expect(bot.result()).toMatch(/first place.*played alone/s);
  expect(await bot.scores()).toContain("No wins");
});

test("a card with a claim says what its player can do, in a pause and once chat has the line", async () => {
  const bot = await inTalk();
  await bot.shout();
  await bot.run(bot.ada, "/bingo pause");
  const paused = await bot.ask(bot.ada, "/bingo");
  expect(paused).toMatch(/You have claimed a line.*is paused/);
  expect(paused).not.toContain("press the button");
  await bot.run(bot.ada, "/bingo resume");
  await bot.cy.post(bot.channel, bot.shown().rows[0].join(", "));
  const heard = await bot.run(bot.ada, "/bingo");
  expect(textOf(heard)).toContain("needs no witness");
  expect(await bot.press(bot.ada, "Bingo!", heard)).toContain("You took first place");
});

test("nothing tells the players of a live round that the closest card wins", async () => {
  const bot = await inTalk();
  expect(await bot.ask(bot.ada, "/bingo rules")).toContain("announced, but not scored");
  await bot.tap(bot.ada, 0);
  // A card that has not been sent when its round ends is never sent.
  await bot.settle();
  await bot.pass(HOUR);
  await bot.settle();
  expect(textOf(bot.ada.dm.timeline[0])).toContain("You came closest.");
  expect(textOf(bot.bob.dm.timeline[0])).toContain(`<@${bot.ada.id}> came closest.`);
});

test("a card that has a place takes no typed cancel, as it takes no tap", async () => {
  const bot = await inTalk(9);
  const { words } = bot.shown();
  await bot.shout();
  await bot.settle();
  await bot.vouch(bot.cy);
  await bot.run(bot.ada, `/bingo cancel ${words[8]}`);
  const card = await bot.run(bot.ada, `/bingo uncancel ${words[0]}`);
  expect(textOf(card)).toContain("You took first place");
  expect(readCard(card).cancelled).toEqual(words.slice(0, 3).sort());
});

test("a place stays taken when its player is forgotten", async () => {
  const bot = await inTalk(9);
  const { ada, bob, cy } = bot;
  await bot.shout(ada);
  await bot.settle();
  expect(await bot.vouch(cy)).toContain("first place");
  await bot.click(ada, await bot.run(ada, "/bingo forget-me"), "Yes, forget me");
  await bot.shout(bob);
  await bot.settle();
  expect(await bot.vouch(cy)).toContain(`<@${bob.id}> takes second place`);
  await bot.click(bob, await bot.run(bob, "/bingo forget-me"), "Yes, forget me");
  await bot.tap(bot.players[2], 0);
  await bot.pass(HOUR);
  await bot.settle();
  expect(bot.result()).toMatch(/The live round is over.*A player takes second place/s);
  expect(textOf(bot.claimPosts())).not.toContain("withdrawn");
  expect(bot.result()).not.toMatch(new RegExp(`${ada.id}|${bob.id}|closest`));
});

test("only the host and admins pause or end a talk, replace it, or reject a claim", async () => {
  const bot = await inTalk();
  const { bob, cy } = bot;
  await bot.shout(bob);
  await bot.settle();
  for (const typed of ["pause", "resume", "end"])
    expect(await bot.ask(cy, `/bingo ${typed}`)).toContain(`the host, <@${bot.ada.id}>`);
  const offer = await bot.run(bob, "/bingo live 20m");
  expect(textOf(await bot.click(bob, offer, "bingo_end_for_live"))).toContain("the host");
  expect(textOf(await bot.click(cy, bot.claimPosts()[0], "Reject"))).toContain("the host");
  const admin = bot.slack.addUser("dee", { isAdmin: true });
  await admin.join(bot.channel);
  expect(textOf(await bot.click(admin, bot.claimPosts()[0], "Reject"))).toContain("You rejected");
  expect(await bot.ask(admin, "/bingo end")).toContain("You ended");
});

test("a confirmed claim that the host rejects loses its place and its win, and the next moves up", async () => {
  const bot = await inTalk(3);
  const [ada, bob, third] = bot.players;
  for (const player of [bob, third]) {
    await bot.shout(player);
    await bot.settle();
    await bot.vouch(bot.cy);
    await bot.settle();
  }
  await bot.click(ada, bot.claimPosts()[0], "Reject");
  await bot.settle();
  expect(textOf(bob.privateReplies().at(-1))).toContain("The host has rejected your claim");
  expect(await bot.ask(bob, "/bingo")).toContain("3 squares from a line");
  expect(textOf(third.dm.timeline[0])).toContain("You took first place");
  expect((await bot.scores()).match(/<@\w+>/g)).toEqual([`<@${third.id}>`]);
  await bot.end();
  expect(bot.result()).toContain(`<@${third.id}> takes first place`);
  expect(bot.result()).not.toContain(bob.id);
});

test.each([
  ["while the bot listens", (_, act) => act()],
  ["during an outage", (bot, act) => bot.restart(() => bot.slack.outage(act))],
])("a claim whose post is deleted %s is posted again", async (_, when) => {
  const bot = await inTalk(2, { allowRefusals: ["message_not_found"] });
  await bot.shout();
  await bot.settle();
  const [first] = bot.claimPosts();
  await when(bot, () => bot.slack.admin.deleteMessage(first));
  await bot.settle();
  expect(bot.claimPosts().map(({ ts }) => ts > first.ts)).toEqual([true]);
  expect(await bot.vouch(bot.bob)).toContain("first place");
});

test("a line from a shared file needs a witness", async () => {
  const bot = await inTalk();
  const content = bot.shown().rows[0].join(", ");
  await bot.ada.post(bot.channel, "", { files: [{ name: "notes.txt", content }] });
  await bot.ada.command(bot.channel, "/bingo hear");
  await expect.poll(() => textOf(bot.ada.privateReplies())).toContain("3 terms");
  await bot.settle();
  expect(await bot.press(bot.ada, "Bingo!")).toContain("it needs a witness");
});

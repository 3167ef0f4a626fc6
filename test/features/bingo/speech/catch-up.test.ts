import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../../../src/core/time.ts";
import { reportGap } from "../../../../src/runtime/gaps.ts";
import { inRound, rivalRows } from "../../../support/in-round.ts";
import { startInstalledBot } from "../../../support/installed-bot.ts";
import { startTestBot, textOf } from "../../../support/test-bot.ts";

/** What happens in `action` is lost to the bot, which then starts again. */
const miss = (bot, action) => bot.restart(() => bot.slack.outage(action));

test("every page, old threads and edits are heard, and hearing them again changes nothing", async () => {
  const bot = await inRound({ win: "call" });
  const old = await bot.say("from last week", { at: bot.clock() - 7 * DAY });
  const edited = await bot.say("synergy");
  const parent = await bot.say("alignment");
  await bot.say("nothing yet", { thread: parent });
  await miss(bot, async () => {
    await bot.say("pivot");
    await bot.say("roadmap", { thread: old });
    await bot.cy.edit(edited, "leverage");
    await bot.cy.delete(parent);
    for (let count = 0; count < 40; count += 1) await bot.say("and so on");
    bot.slack.workspace.limitsHistory = true;
  });
  bot.allowRefusals.push("ratelimited");
  await bot.settle(MINUTE / 2);
  expect(await bot.cancelled()).toEqual(["leverage", "pivot", "roadmap"]);

  const stored = () => bot.sql.selectFrom("sightings").selectAll().orderBy("term").execute();
  const before = await stored();
  await reportGap(bot.replica.services, { from: 0, to: bot.clock() });
  await bot.settle(MINUTE / 2);
  expect(await stored()).toEqual(before);
});

test("a message that was deleted during the gap loses its squares, and no other does", async () => {
  const bot = await inRound({ win: "call" });
  const parent = await bot.say("synergy");
  const gone = [await bot.say("pivot")];
  await bot.say("leverage", { thread: parent, broadcast: true });
  for (let count = 0; count < 15; count += 1) await bot.say("and so on");
  await bot.say("alignment");
  gone.push(await bot.say("paradigm"));
  await miss(bot, async () => {
    for (const message of gone) await bot.cy.delete(message);
    bot.slack.workspace.limitsHistory = true;
  });
  bot.allowRefusals.push("ratelimited", "thread_not_found");
  await bot.settle(MINUTE / 2);
  expect(await bot.cancelled()).toEqual(["alignment", "leverage", "synergy"]);
});

test("a missed clip wins ahead of a later message", async () => {
  const bot = await inRound();
  const [adas, bobs] = await rivalRows(bot);
  await miss(bot, async () => {
    await bot.cy.postClip(bot.channel, adas.join(", "), { status: "complete" });
    await bot.say(bobs.join(", "));
  });
  await bot.settle();
  expect(bot.wins()[0].text).toContain(`<@${bot.ada.id}> wins`);
});

test("under win call, the first call that followed a full line wins", async () => {
  const bot = await inRound({ win: "call" });
  await miss(bot, async () => {
    await bot.bob.post(bot.channel, "bingo?");
    await bot.say(bot.rows.flat().join(", "));
    for (const caller of [bot.ada, bot.bob, bot.ada]) await caller.post(bot.channel, "bingo");
  });
  await bot.settle();
  expect(bot.wins()[0].text).toContain(`<@${bot.ada.id}> wins`);
});

test("with one call a minute of 15 messages, it reads no page twice", async () => {
  const bot = await inRound({ win: "call" });
  await miss(bot, async () => {
    const parent = await bot.say("synergy");
    for (let count = 0; count < 20; count += 1) {
      await bot.say("and so on");
      await bot.say("and so forth", { thread: parent });
    }
    await bot.say("pivot", { thread: parent });
    bot.slack.workspace.limitsHistory = true;
    bot.slack.log.clear();
  });
  bot.allowRefusals.push("ratelimited");
  await bot.settle(MINUTE / 2);
  expect(await bot.cancelled()).toEqual(["pivot", "synergy"]);
  const read = (method) => bot.slack.log.callsTo(method).filter(({ outcome }) => outcome === "ok");
  expect(read("conversations.history")).toHaveLength(2);
  expect(read("conversations.replies")).toHaveLength(2);
});

test("what was not heard on purpose stays unheard: opt-outs, apps and pauses", async () => {
  const bot = await inRound({ win: "call" });
  await bot.run(bot.cy, "/bingo ignore-me on");
  await bot.say("synergy");
  await bot.slack.addApp("CI").post(bot.channel, "pivot");
  await bot.run(bot.ada, "/bingo pause");
  await bot.bob.post(bot.channel, "leverage");
  for (const typed of ["resume", "set bots on", "ignore-me off"])
    await bot.run(bot.cy, `/bingo ${typed}`);
  await miss(bot, () => bot.say("roadmap"));
  await bot.settle();
  expect(await bot.cancelled()).toEqual(["roadmap"]);
});

test("without an open round, a start reads no history", async () => {
  const bot = await inRound();
  await bot.run(bot.ada, "/bingo end");
  await bot.settle();
  expect(textOf(bot.posts())).toContain("ended the round");
  bot.slack.log.clear();
  await bot.restart();
  await bot.settle();
  expect(bot.slack.log.callsTo("conversations.history")).toEqual([]);
});

test.each([false, true])(
  "after a clean restart, a win waits for one page and no thread (limited history: %s)",
  async (isLimited) => {
    const bot = await inRound({}, { allowRefusals: ["ratelimited"] });
    for (let count = 0; count < 40; count += 1)
      await bot.say("a reply", { thread: await bot.say("a question") });
    await bot.settle();
    await bot.restart(() => {
      bot.slack.workspace.limitsHistory = isLimited;
      bot.slack.log.clear();
    });
    await bot.say(bot.rows[0].join(", "));
    await expect.poll(() => bot.wins()).toHaveLength(1);
    const read = bot.slack.log.calls.filter(
      ({ method, outcome }) => /history|replies/.test(method) && outcome === "ok",
    );
    expect(read.map(({ method }) => method)).toEqual(["conversations.history"]);
  },
);

test("paused time is not read", async () => {
  const bot = await inRound();
  await bot.run(bot.ada, "/bingo pause");
  await bot.settle();
  bot.slack.log.clear();
  await miss(bot, () => bot.say("synergy"));
  await bot.settle();
  expect(bot.slack.log.callsTo("conversations.history")).toEqual([]);
});

test("what Slack drops in a minute past its limit is read, before and after its notice", async () => {
  const bot = await inRound({ win: "call" });
  await bot.settle();
  const minute_rate_limited = Math.floor(bot.clock() / 1_000);
  await bot.slack.outage(() => bot.say("synergy"));
  const notice = { type: "app_rate_limited", team_id: bot.slack.teamId, minute_rate_limited };
  await bot.slack.transport.send("events_api", notice);
  await expect.poll(() => bot.cancelled()).toEqual(["synergy"]);
  await bot.slack.outage(() => bot.say("pivot"));
  await bot.settle(10_000);
  expect(await bot.cancelled()).toEqual(["pivot", "synergy"]);
});

test("a new installation reads what was said without a token", async () => {
  const bot = await startInstalledBot();
  const acme = await bot.addTeam("Acme");
  const { rows } = await acme.card();
  await bot.settle();
  await acme.admin.revokeToken();
  await acme.say(rows[0]);
  await bot.install(acme);
  await bot.settle();
  expect(acme.wins()).toHaveLength(1);
});

test.each([true, false])(
  "a channel that was deleted during an outage is erased (round open: %s)",
  async (isOpen) => {
    const bot = await inRound({}, { allowRefusals: ["channel_not_found"] });
    if (!isOpen) await bot.run(bot.ada, "/bingo end");
    await bot.settle();
    await miss(bot, () => bot.slack.admin.deleteChannel(bot.channel));
    await bot.settle();
    expect(await bot.sql.selectFrom("channels").selectAll().execute()).toEqual([]);
  },
);

test("a private channel that removed the bot keeps its list through a restart", async () => {
  const bot = await inRound();
  const secret = bot.slack.addChannel("secret", { private: true });
  await bot.useNine({}, secret);
  await bot.slack.admin.removeBot(secret);
  await bot.restart();
  await bot.settle();
  await bot.ada.inviteBot(secret);
  expect(await bot.ask(bot.ada, "/bingo words", secret)).toContain("9 terms");
});

test.each([
  ["is invited back", 1],
  ["never returns", 0],
])(
  "a private channel that vanishes in an outage is kept for 30 days: the bot %s",
  async (_, kept) => {
    const bot = await startTestBot({ allowRefusals: ["channel_not_found"] });
    const secret = bot.slack.addChannel("secret", { private: true });
    await bot.useNine({}, secret);
    await miss(bot, () => bot.slack.admin.removeBot(secret));
    await bot.settle();
    const listsAfter = async (days) => {
      bot.moveClock(days * DAY);
      await bot.prune();
      return (await bot.sql.selectFrom("channels").select("list_id").execute()).length;
    };
    expect(await listsAfter(29)).toBe(1);
    if (kept) await bot.ada.inviteBot(secret);
    expect(await listsAfter(2)).toBe(kept);
  },
);

test("whoever leaves after Slack's notice that it is dropping events is found too", async () => {
  const bot = await inRound();
  await bot.settle();
  bot.slack.log.clear();
  const minute_rate_limited = Math.floor(bot.clock() / 1_000);
  const notice = { type: "app_rate_limited", team_id: bot.slack.teamId, minute_rate_limited };
  await bot.slack.transport.send("events_api", notice);
  await expect.poll(() => bot.slack.log.callsTo("conversations.history")).toHaveLength(1);
  await bot.slack.outage(() => bot.bob.leave(bot.channel));
  await bot.settle(10_000);
  expect(await bot.ask(bot.ada, "/bingo status")).toContain("1 player");
});

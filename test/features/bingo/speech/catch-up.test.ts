import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../../src/core/time.ts";
import { startCatchUp } from "../../../../src/features/bingo/speech/catch-up.ts";
import { inRound, rivalRows } from "../../../support/in-round.ts";
import { textOf } from "../../../support/test-bot.ts";

/** What happens in `action` is lost to the bot, which then starts again. */
const miss = (bot, action) => bot.restart(() => bot.slack.outage(action));
const winners = (bot) => bot.wins().map(({ text }) => text.match(/<@\w+>/g));
const isHeld = async (bot) =>
  /reading the channel's history/.test(await bot.ask(bot.cy, "/bingo status"));

test("every page, old threads and edits are heard, and hearing them again changes nothing", async () => {
  const bot = await inRound({ win: "call" });
  const old = await bot.say("from last week", { at: bot.clock() - 7 * DAY });
  const edited = await bot.say("synergy");
  const parent = await bot.say("alignment");
  const reply = await bot.say("nothing yet", { thread: parent });
  await miss(bot, async () => {
    await bot.say("pivot");
    await bot.say("roadmap", { thread: old });
    await bot.cy.edit(edited, "leverage");
    await bot.cy.edit(reply, "paradigm");
    await bot.cy.delete(parent);
    for (let count = 0; count < 210; count += 1) await bot.say("and so on");
  });
  await bot.settle();
  expect(await bot.cancelled()).toEqual(["leverage", "paradigm", "pivot", "roadmap"]);

  const stored = () => bot.sql.selectFrom("sightings").selectAll().orderBy("term").execute();
  const before = await stored();
  await bot.restart();
  await bot.settle();
  expect(await stored()).toEqual(before);
});

test("a message that was deleted during the gap loses its squares, and no other does", async () => {
  const bot = await inRound({ win: "call" });
  const parent = await bot.say("synergy");
  const gone = [await bot.say("pivot"), await bot.say("roadmap", { thread: parent })];
  await bot.say("leverage", { thread: parent, broadcast: true });
  for (let count = 0; count < 15; count += 1) await bot.say("and so on");
  await bot.say("alignment");
  gone.push(await bot.say("paradigm"));
  await miss(bot, async () => {
    for (const message of gone) await bot.cy.delete(message);
    bot.slack.workspace.limitsHistory = true;
  });
  bot.allowRefusals.push("ratelimited");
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

test("a round that is held past its deadline cannot be won by hand", async () => {
  const bot = await inRound({ days: 1 });
  await bot.settle();
  bot.slack.faults.always("conversations.history", { status: 429, retryAfter: 30 });
  await bot.restart(() => bot.moveClock(DAY + HOUR));
  const reply = await bot.ask(bot.ada, `/bingo cancel ${bot.rows[0].join(", ")}`);
  expect(reply).toContain("No round is open");
});

test("the line that was completed first wins, not one said during the catch-up or read first", async () => {
  const bot = await inRound();
  const [adas, bobs] = await rivalRows(bot);
  bot.slack.faults.always("conversations.history", { status: 429, retryAfter: 30 });
  await miss(bot, async () => {
    const parent = await bot.say("good morning");
    await bot.say(adas.join(", "), { thread: parent });
    await bot.say(bobs.join(", "));
  });
  await bot.say(bobs.join(", "));
  expect(await isHeld(bot)).toBe(true);
  expect(bot.wins()).toEqual([]);
  bot.slack.faults.clear();
  await bot.settle(10_000);
  expect(winners(bot)).toEqual([[`<@${bot.ada.id}>`]]);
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

test("a round whose deadline passed while the socket was down is won by what was said in time", async () => {
  const bot = await inRound({ days: 1 });
  await bot.settle();
  bot.slack.faults.always("apps.connections.open", { status: 500 });
  bot.slack.transport.sockets.drop();
  await expect.poll(bot.replica.services.isListening).toBe(false);
  await bot.slack.outage(() => bot.say(bot.rows[0].join(", ")));
  await bot.pass(DAY + HOUR);
  bot.slack.faults.clear();
  await expect.poll(bot.replica.services.isListening, { timeout: 5_000 }).toBe(true);
  await bot.pass(0);
  await bot.settle();
  expect(bot.wins()).toHaveLength(1);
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

test.each([
  ["refuses", { error: "missing_scope" }],
  ["never stops limiting", { status: 429, retryAfter: 1 }],
])("if Slack %s history, the round goes on with what it heard", async (_name, fault) => {
  const bot = await inRound();
  await bot.settle();
  bot.slack.faults.always("conversations.history", fault);
  await bot.restart();
  await bot.say(bot.rows[0].join(", "));
  await bot.settle(2 * HOUR);
  expect(bot.wins()).toHaveLength(1);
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

test("ending a round while it catches up does not throw away a win that was waiting", async () => {
  const bot = await inRound();
  const [row] = (await bot.card(bot.ada)).rows;
  bot.slack.faults.always("conversations.history", { status: 429, retryAfter: 60 });
  await bot.restart();
  await bot.say(row.join(". "));
  expect(await bot.ask(bot.cy, "/bingo end")).toContain("Someone had already won it");
  await expect.poll(() => bot.wins()).toHaveLength(1);
});

/** Each thread's page is followed by a new gap, as if the bot kept being killed. */
function gapAtEveryThread(bot) {
  bot.slack.faults.when(({ method }) => {
    if (method === "conversations.replies") void startCatchUp(bot.replica.services.database);
  });
}

test("gaps that keep coming do not hold back a win from before them", async () => {
  const bot = await inRound();
  await miss(bot, async () => {
    for (const term of bot.rows[0]) await bot.say(term, { thread: await bot.say("good morning") });
    gapAtEveryThread(bot);
    bot.slack.log.clear();
  });
  await bot.settle();
  expect(bot.wins()).toHaveLength(1);
  expect(bot.slack.log.callsTo("conversations.history")).toHaveLength(1);
});

/** Starts a pass, and holds it for 30 seconds before its last page, which is this thread's. */
async function holdBeforeLastPage(bot) {
  const thread = await bot.say("good morning");
  await bot.say("hello", { thread });
  await bot.settle();
  bot.slack.faults.once("conversations.replies", { status: 429, retryAfter: 30 });
  await bot.restart();
  await expect.poll(() => bot.logs.join()).toContain("ratelimited");
  return thread;
}

test("a win from after a second gap waits until that gap has been read too", async () => {
  const bot = await inRound();
  const [adas, bobs] = await rivalRows(bot);
  await holdBeforeLastPage(bot);
  await miss(bot, () => bot.say(adas.join(", ")));
  await bot.say(bobs.join(", "));
  await bot.settle(10_000);
  expect(winners(bot)).toEqual([[`<@${bot.ada.id}>`]]);
});

test("a pass that a restart cut in two does not let the round expire over what was missed", async () => {
  const bot = await inRound({ days: 1 });
  await holdBeforeLastPage(bot);
  await miss(bot, async () => {
    await bot.say(bot.rows[0].join(", "));
    bot.moveClock(DAY + HOUR);
    bot.slack.faults.once("apps.connections.open", { delayMs: 300 });
  });
  await bot.settle();
  expect(bot.wins()).toHaveLength(1);
});

test("a pass waits while the socket is down", async () => {
  const bot = await inRound();
  const [adas, bobs] = await rivalRows(bot);
  const thread = await holdBeforeLastPage(bot);
  bot.slack.faults.always("apps.connections.open", { status: 500 });
  bot.slack.transport.sockets.drop();
  await expect.poll(bot.replica.services.isListening).toBe(false);
  await bot.slack.outage(async () => {
    await bot.say(adas.join(", "));
    await bot.say(bobs.join(", "), { thread });
  });
  bot.moveClock(MINUTE);
  const nextTry = async () =>
    (
      await bot.sql
        .selectFrom("outbox")
        .select("due_at")
        .where("kind", "=", "catch-up-thread")
        .executeTakeFirst()
    )?.due_at;
  await expect.poll(nextTry).toBeGreaterThan(bot.clock());
  bot.slack.faults.clear();
  await expect.poll(bot.replica.services.isListening, { timeout: 8_000 }).toBe(true);
  await bot.settle();
  expect(winners(bot)).toEqual([[`<@${bot.ada.id}>`]]);
});

test("a channel that gets a new id during a page still catches up", async () => {
  const bot = await inRound({}, { allowRefusals: ["channel_not_found"] });
  await bot.settle();
  bot.slack.log.clear();
  bot.slack.faults.once("conversations.history", { delayMs: 500, afterEffect: true });
  await miss(bot, () => bot.say(bot.rows[0].join(", ")));
  await expect.poll(() => bot.slack.log.callsTo("conversations.history")).toHaveLength(1);
  await bot.slack.admin.renumber(bot.channel);
  await bot.settle();
  expect(await bot.sql.selectFrom("rounds").select("outcome").execute()).toEqual([
    { outcome: "won" },
  ]);
});

test("a limit on threads holds back every round's threads, and no round's channel", async () => {
  const bot = await inRound();
  const [threaded, plain] = ["threaded", "plain"].map((name) => bot.slack.addChannel(name));
  for (const channel of [threaded, plain]) await bot.useNine({}, channel);
  await bot.card(bot.ada, threaded);
  const { rows } = await bot.card(bot.ada, plain);
  for (const channel of [bot.channel, threaded])
    await bot.cy.post(channel, "hello", { thread: await bot.cy.post(channel, "good morning") });
  await bot.settle();
  bot.slack.faults.always("conversations.replies", { status: 429, retryAfter: 600 });
  await miss(bot, () => bot.cy.post(plain, rows[0].join(", ")));
  await expect.poll(() => bot.wins(plain), { timeout: 5_000 }).toHaveLength(1);
  expect(await isHeld(bot)).toBe(true);
  expect(bot.slack.log.callsTo("conversations.replies")).toHaveLength(1);
});

test("a page that several restarts have cut short is still read", async () => {
  const bot = await inRound();
  const [adas, bobs] = await rivalRows(bot);
  const thread = await holdBeforeLastPage(bot);
  await bot.slack.outage(() => bot.say(adas.join(", "), { thread }));
  await bot.say(bobs.join(", "));
  await bot.sql
    .updateTable("outbox")
    .set({ unsettled_tries: 6 })
    .where("kind", "=", "catch-up-thread")
    .execute();
  await bot.settle(10_000);
  expect(winners(bot)).toEqual([[`<@${bot.ada.id}>`]]);
});

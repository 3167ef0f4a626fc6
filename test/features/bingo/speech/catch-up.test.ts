import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../../src/core/time.ts";
import { holdMethod } from "../../../../src/jobs/budgets.ts";
import { reportGap } from "../../../../src/runtime/gaps.ts";
import { holdCommits } from "../../../support/failures.ts";
import { inRound, rivalRows } from "../../../support/in-round.ts";
import { startInstalledBot } from "../../../support/installed-bot.ts";
import { startTestBot, textOf } from "../../../support/test-bot.ts";

/** What happens in `action` is lost to the bot, which then starts again. */
const miss = (bot, action) => bot.restart(() => bot.slack.outage(action));
const winners = (bot) => bot.wins().map(({ text }) => text.match(/<@\w+>/g));
/** Waits until a job's failure has been stored, with its `Retry-After`. */
const firstFailure = (bot) => expect.poll(() => bot.logs.join("")).toContain("will be tried again");
const isHeld = async (bot) =>
  /reading the channel's history/.test(await bot.ask(bot.cy, "/bingo status"));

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

test("a round that is held past its deadline cannot be won by hand", async () => {
  const bot = await inRound({ length: "1d" });
  await bot.settle();
  bot.slack.faults.always("conversations.history", { status: 429, retryAfter: 30 });
  await bot.restart(() => bot.moveClock(DAY + HOUR));
  const reply = await bot.ask(bot.ada, `/bingo cancel ${bot.rows[0].join(", ")}`);
  expect(reply).toContain("The round is over");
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
  await firstFailure(bot);
  expect(bot.wins()).toEqual([]);
  bot.slack.faults.clear();
  // `settle` could move the clock past the end of the hold between two pages.
  await bot.pass(MINUTE);
  await expect.poll(() => winners(bot)).toEqual([[`<@${bot.ada.id}>`]]);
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
  const bot = await inRound({ length: "1d" });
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
  ["says no", { error: "missing_scope" }],
  ["always fails", { status: 500 }],
  ["never stops limiting", { status: 429, retryAfter: 1 }],
])("if Slack %s on history, the round goes on with what it heard", async (_name, fault) => {
  const bot = await inRound();
  await bot.settle();
  bot.slack.faults.always("conversations.history", fault);
  await bot.restart();
  await bot.say(bot.rows[0].join(", "));
  await bot.settle(2 * HOUR);
  expect(bot.wins()).toHaveLength(1);
  const errors = bot.logs.map((line) => JSON.parse(line)).filter(({ level }) => level === "error");
  expect(errors.map(({ msg }) => msg)).toEqual(["gave up on catching up"]);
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

test("pausing and ending a round while it catches up does not throw away a win that was waiting", async () => {
  const bot = await inRound();
  const [row] = (await bot.card(bot.ada)).rows;
  bot.slack.faults.always("conversations.history", { status: 429, retryAfter: 60 });
  await bot.restart();
  await bot.say(row.join(". "));
  await bot.run(bot.cy, "/bingo pause");
  expect(await bot.ask(bot.cy, "/bingo end")).toContain("will post its result");
  bot.slack.faults.clear();
  await bot.settle(10_000);
  expect(winners(bot)[0]).toContain(`<@${bot.ada.id}>`);
});

/** Each thread's page is followed by a new gap, as if the bot kept being killed. */
function gapAtEveryThread(bot) {
  bot.slack.faults.when(({ method }) => {
    if (method === "conversations.replies")
      void reportGap(bot.replica.services, { from: bot.clock(), to: bot.clock() });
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
  // The next pass may start while the members are checked.
  expect(bot.slack.log.callsTo("conversations.history").length).toBeLessThanOrEqual(2);
});

/** Starts a pass, and holds it for 30 seconds before its last page, which is this thread's. */
async function holdBeforeLastPage(bot) {
  const thread = await bot.say("good morning");
  await bot.settle();
  bot.slack.faults.once("conversations.replies", { status: 429, retryAfter: 30 });
  await miss(bot, () => bot.say("hello", { thread }));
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
  const bot = await inRound({ length: "1d" });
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
  await bot.settle();
  bot.slack.faults.always("conversations.replies", { status: 429, retryAfter: 600 });
  const replyIn = async (channel) =>
    bot.cy.post(channel, "hello", { thread: await bot.cy.post(channel, "good morning") });
  await miss(bot, () => replyIn(bot.channel));
  await firstFailure(bot);
  await miss(bot, async () => {
    await replyIn(threaded);
    await bot.cy.post(plain, rows[0].join(", "));
  });
  await expect.poll(() => bot.wins(plain), { timeout: 5_000 }).toHaveLength(1);
  expect(await isHeld(bot)).toBe(true);
  expect(bot.slack.log.callsTo("conversations.replies")).toHaveLength(1);
});

test("the result that has waited longest gets the next page", async () => {
  const bot = await inRound();
  const other = bot.slack.addChannel("other");
  await bot.useNine({}, other);
  const { rows } = await bot.card(bot.ada, other);
  await bot.settle();
  const until = bot.clock() + MINUTE;
  await holdMethod(
    bot.replica.services.database.forTeam(bot.slack.teamId),
    "conversations.history",
    until,
  );
  await bot.restart();
  await bot.cy.post(other, rows[0].join(", "));
  bot.moveClock(1_000);
  await bot.say(bot.rows[0].join(", "));
  bot.slack.log.clear();
  // Only the first call after a limit goes alone, so the clock must not skip its end.
  bot.moveClock(until - bot.clock());
  const read = () => bot.slack.log.callsTo("conversations.history").map(({ args }) => args.channel);
  await expect.poll(read).toEqual([other.id, bot.channel.id]);
});

test("the page of a round that has ended spends none of the budget for history", async () => {
  const bot = await inRound();
  await bot.settle();
  bot.slack.faults.always("conversations.history", { status: 429, retryAfter: 600 });
  await bot.restart();
  await firstFailure(bot);
  await bot.say(bot.rows[0].join(", "));
  await bot.pass(3 * MINUTE);
  await expect.poll(bot.wins).toHaveLength(1);
  await bot.pass(HOUR);
  await bot.settle(0);
  const { spent_until } = await bot.sql
    .selectFrom("method_limits")
    .select("spent_until")
    .where("method", "=", "conversations.history")
    .executeTakeFirstOrThrow();
  expect(spent_until).toBeLessThanOrEqual(bot.clock());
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

const slowHistory = (bot) =>
  bot.slack.faults.always("conversations.history", { status: 429, retryAfter: 30 });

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

test("a win waits two minutes at most, and the card says why", async () => {
  const bot = await inRound();
  await bot.settle();
  slowHistory(bot);
  await bot.restart();
  await bot.say(bot.rows[0].join(", "));
  expect((await bot.card(bot.ada)).text).toContain("checking that nobody was first");
  await bot.pass(MINUTE + 30_000);
  expect(await bot.sql.selectFrom("wins").selectAll().execute()).toEqual([]);
  await bot.pass(30_000);
  await expect.poll(() => bot.wins()).toHaveLength(1);
});

test("a rival who ends the round before the page is read does not take the win away", async () => {
  const bot = await inRound();
  const [adas, bobs] = await rivalRows(bot);
  slowHistory(bot);
  await miss(bot, () => bot.say(adas.join(", ")));
  await bot.say(bobs.join(", "));
  await bot.run(bot.bob, "/bingo end");
  await firstFailure(bot);
  bot.slack.faults.clear();
  // `settle` could move the clock past the longest hold before a slow database has begun the job.
  bot.moveClock(MINUTE);
  await expect.poll(() => winners(bot)).toEqual([[`<@${bot.ada.id}>`]]);
});

test("a round that was ended during a catch-up hears nothing more, and says who ended it", async () => {
  const bot = await inRound();
  slowHistory(bot);
  await bot.restart();
  await bot.run(bot.bob, "/bingo end");
  await bot.say(bot.rows[0].join(", "));
  expect(await bot.ask(bot.cy, "/bingo")).toContain("The round is over");
  await bot.pass(2 * MINUTE);
  await expect.poll(() => textOf(bot.posts())).toContain(`<@${bot.bob.id}> ended the round`);
});

test("a line that could not be stored beats one that arrives a moment later", async () => {
  const bot = await inRound();
  const [adas, bobs] = await rivalRows(bot);
  await bot.settle();
  const [first, second] = await bot.slack.events.hold(async () => {
    for (const row of [adas, bobs]) await bot.say(row.join(", "));
  });
  const commits = holdCommits(bot.replica);
  bot.slack.transport.ackTimeoutMs = 200;
  const lost = bot.slack.transport.send("events_api", first);
  await commits.reached();
  const rival = bot.slack.events.deliver(second);
  commits.release(new Error("the disk failed"));
  await Promise.all([lost, rival]);
  await expect.poll(() => winners(bot)).toEqual([[`<@${bot.ada.id}>`]]);
});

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

test("a pause does not keep back a win that was only waiting for the catch-up", async () => {
  const bot = await inRound();
  await bot.settle();
  slowHistory(bot);
  await bot.restart();
  await bot.say(bot.rows[0].join(", "));
  await bot.run(bot.bob, "/bingo pause");
  await bot.pass(2 * MINUTE);
  await expect.poll(() => bot.wins()).toHaveLength(1);
});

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

import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/core/time.ts";
import { noteGap } from "../../src/features/bingo/store/gaps.ts";
import { holdMethod } from "../../src/jobs/budgets.ts";
import { holdCommits } from "../support/failures.ts";
import { inRound, rivalRows } from "../support/in-round.ts";
import { textOf } from "../support/test-bot.ts";

/** What happens in `action` is lost to the bot, which then starts again. */
const miss = (bot, action) => bot.restart(() => bot.slack.outage(action));
const winners = (bot) => bot.wins().map(({ text }) => text.match(/<@\w+>/g));
/** Waits until a job's failure has been stored, with its `Retry-After`. */
const firstFailure = (bot) => expect.poll(() => bot.logs.join("")).toContain("will be tried again");
const isHeld = async (bot) =>
  /reading the channel's history/.test(await bot.ask(bot.cy, "/bingo status"));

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
  await bot.settle();
  expect(winners(bot)).toEqual([[`<@${bot.ada.id}>`]]);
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
  await expect.poll(bot.replica.services.isListening).toBe(true);
  await bot.pass(0);
  await bot.settle();
  expect(bot.wins()).toHaveLength(1);
});

describe.each([
  ["says no", { error: "missing_scope" }],
  ["always fails", { status: 500 }],
  ["never stops limiting", { status: 429, retryAfter: 1 }],
])("if Slack %s on history", (_name, fault) => {
  async function withoutHistory() {
    const bot = await inRound();
    await bot.settle();
    bot.slack.faults.always("conversations.history", fault);
    await bot.restart();
    return bot;
  }

  test("a line that was heard still wins", async () => {
    const bot = await withoutHistory();
    await bot.say(bot.rows[0].join(", "));
    await bot.settle(2 * HOUR);
    expect(bot.wins()).toHaveLength(1);
  });

  // No line may be waiting here, or the end of its wait would race with the giving up.
  test("the bot gives up, says so once, and goes on with what it heard", async () => {
    const bot = await withoutHistory();
    const [last, ...others] = bot.rows[0];
    await bot.say(others.join(", "));
    await bot.settle(2 * HOUR);
    const errors = bot.logs
      .map((line) => JSON.parse(line))
      .filter(({ level }) => level === "error");
    expect(errors.map(({ msg }) => msg)).toEqual(["gave up on catching up"]);
    await bot.say(last);
    await expect.poll(bot.wins).toHaveLength(1);
  });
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

/**
 * Each thread's page is followed by a new gap in history. A gap in members would race with their
 * check, which a win rightly waits for.
 */
function gapAtEveryThread(bot) {
  bot.slack.faults.when(({ method }) => {
    if (method === "conversations.replies")
      void noteGap(bot.replica.services, { from: bot.clock(), to: bot.clock() }, ["history"]);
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
  await firstFailure(bot);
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
  const threadJobs = bot.jobs("catch-up-thread").select("due_at");
  const nextTry = async () => (await threadJobs.executeTakeFirst())?.due_at;
  await expect.poll(nextTry).toBeGreaterThan(bot.clock());
  bot.slack.faults.clear();
  await expect.poll(bot.replica.services.isListening).toBe(true);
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
  await expect.poll(() => bot.wins(plain)).toHaveLength(1);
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
  // A check of members locks its round's job for a moment, and a claim steps over a locked job.
  const checks = bot.jobs("check-channel");
  await expect.poll(() => checks.execute()).toEqual([]);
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
  await bot.settle();
  expect(winners(bot)).toEqual([[`<@${bot.ada.id}>`]]);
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

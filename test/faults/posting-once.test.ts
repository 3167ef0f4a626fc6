import { expect, test } from "vitest";
import { LEASE } from "../../src/jobs/claim.ts";
import { controlTimeouts, crash, startWatchedBot } from "../support/failures.ts";
import { MANY, startFileBot, textFile } from "../support/file-bot.ts";
import { NINE, readCard } from "../support/test-bot.ts";

const isPost = ({ method }) => method === "chat.postMessage";

/** The first try of every post meets this fault. */
function failFirstTries({ slack }, fault) {
  const tried = new Set();
  slack.faults.when((call) => {
    const marker = isPost(call) && call.args.metadata.event_payload.marker;
    return marker && !tried.has(marker) && tried.add(marker) ? fault : undefined;
  });
}

/** One opening, one result, and one card that was redrawn in place. */
function expectOneOfEach(bot, line) {
  expect(bot.posts()).toHaveLength(2);
  expect(bot.wins()).toHaveLength(1);
  const cards = bot.posts(bot.ada.dm).map(readCard);
  expect(cards).toMatchObject([{ cancelled: line.toSorted() }]);
}

test.each([
  ["a 500", { status: 500, afterEffect: true }],
  ["a 504", { status: 504, afterEffect: true }],
  ["an internal_error", { error: "internal_error", afterEffect: true }],
  ["a cut connection", { connection: "drop", afterEffect: true }],
  ["a 500 that did nothing", { status: 500 }],
])("every post shows once after %s", async (_, fault) => {
  const bot = await startWatchedBot();
  failFirstTries(bot, fault);
  const [line] = (await bot.card(bot.ada)).rows;
  await bot.settle();
  await bot.say(line);
  await bot.settle();
  expectOneOfEach(bot, line);
});

test("every post shows once after a time-out", async () => {
  const bot = await startWatchedBot();
  const timeOut = controlTimeouts();
  failFirstTries(bot, { connection: "hang", afterEffect: true });
  const timeOutAt = async (posts) => {
    await expect.poll(() => bot.slack.log.calls.filter(isPost)).toHaveLength(posts);
    timeOut();
    await bot.settle();
  };
  const [line] = (await bot.card(bot.ada)).rows;
  await timeOutAt(2);
  await bot.say(line);
  await timeOutAt(3);
  expectOneOfEach(bot, line);
  expect(bot.logged('"code":"timeout"')).toHaveLength(3);
});

test.each([
  ["opening", ({ text }) => text.includes("opened a round")],
  ["card", ({ channel }) => channel.startsWith("U")],
  ["result", ({ text }) => text.includes("Bingo!")],
])("after a crash on sending the %s, the next process finds it", async (kind, isTheOne) => {
  const bot = await startWatchedBot();
  let crashed: Promise<void> | undefined;
  bot.slack.faults.when((call) => {
    if (isPost(call) && isTheOne(call.args)) crashed ??= crash(bot.replica);
  });
  const recover = async () => {
    await expect.poll(() => crashed !== undefined).toBe(true);
    await bot.restart();
    await bot.pass(LEASE);
    await expect.poll(() => bot.rows("outbox")).toEqual([]);
  };
  const [line] = (await bot.card(bot.ada)).rows;
  await (kind === "result" ? bot.settle() : recover());
  await bot.say(line);
  await (kind === "result" ? recover() : bot.settle());
  expectOneOfEach(bot, line);
  expect(LEASE).toBeLessThan(20_000);
});

test("a post is found under pages of later messages, without its metadata, and after a 429", async () => {
  const bot = await startWatchedBot();
  const { slack } = bot;
  await bot.card(bot.ada);
  await bot.run(bot.ada, "/bingo end");
  await bot.settle();
  slack.faults.when(({ method }) => (method === "conversations.history" ? { status: 429 } : null));
  failFirstTries(bot, { status: 500, afterEffect: true });
  await bot.card(bot.ada);
  await expect.poll(() => bot.posts()).toHaveLength(3);
  bot.posts()[2].metadata = undefined;
  await slack.events.hold(() => Promise.all(Array.from({ length: 450 }, () => bot.say([]))));
  await expect.poll(() => bot.logged('"code":"ratelimited"')).not.toEqual([]);
  slack.faults.clear();
  await bot.settle();
  expect(bot.posts()).toHaveLength(3);
});

test("a result whose opening was deleted is looked for in the channel", async () => {
  const bot = await startWatchedBot({ allowRefusals: ["thread_not_found", "message_not_found"] });
  const [line] = (await bot.card(bot.ada)).rows;
  await bot.settle();
  bot.channel.remove(bot.posts()[0]);
  failFirstTries(bot, { status: 500, afterEffect: true });
  await bot.say(line);
  await bot.settle();
  expect(bot.wins()).toHaveLength(1);
});

test("a replica that stalls past its lease does not post what another has taken over", async () => {
  const bot = await startWatchedBot();
  const { slack } = bot;
  const [line] = (await bot.card(bot.ada)).rows;
  await bot.settle();

  // It looks for the result, finds none, and then stalls.
  const stalled = bot.replica;
  const { conversations } = (await bot.workspace(stalled)).api;
  const { history } = conversations;
  let resume: (() => void) | undefined;
  conversations.history = async (query) => {
    conversations.history = history;
    const answer = await history(query);
    await new Promise<void>((resolve) => {
      resume = resolve;
    });
    return answer;
  };
  slack.faults.once("chat.postMessage", { status: 500 });
  await bot.say(line);
  await expect.poll(() => resume).toBeDefined();

  await bot.startReplica();
  await expect.poll(() => bot.pass(LEASE).then(() => bot.wins())).toHaveLength(1);
  resume();
  await stalled.stop();
  expect(bot.wins()).toHaveLength(1);
});

test("where Slack refuses the search, the post goes again and the log says so", async () => {
  const bot = await startWatchedBot();
  const [line] = (await bot.card(bot.ada)).rows;
  await bot.settle();
  for (const method of ["conversations.replies", "conversations.history"]) {
    bot.slack.faults.always(method, { error: "missing_scope" });
  }
  failFirstTries(bot, { status: 500, afterEffect: true });
  await bot.say(line);
  await bot.settle();
  expect(bot.wins()).toHaveLength(2);
  expect(bot.logged("may be sent twice")).toMatchObject([{ code: "missing_scope" }]);
});

test.each([{ status: 429 }, { error: "token_expired" }])(
  "a post is not sent again because the call after it met %o",
  async (fault) => {
    const bot = await startFileBot();
    const shared = await bot.share([textFile("a.txt", MANY)]);
    bot.slack.faults.once("files.completeUploadExternal", fault);
    await bot.type("/blooper");
    const files = bot.answersTo(shared).map((post) => post.files?.[0].name);
    expect(files).toEqual([undefined, "a-bloopers.csv"]);
  },
);

test.each([
  [4, 1, []],
  [5, 0, ["cut_short"]],
])("a post whose process died %i times goes out %i times", async (deaths, wins, parked) => {
  const bot = await startWatchedBot();
  await bot.card(bot.ada);
  await bot.settle();
  const endFault = bot.slack.faults.always("chat.postMessage", { status: 429, retryAfter: 60 });
  await bot.say(NINE);
  await expect.poll(() => bot.logged("will be tried again")).toHaveLength(1);
  endFault();
  await bot.sql
    .updateTable("outbox")
    .set({ unsettled_tries: deaths })
    .where("kind", "=", "send-post")
    .execute();
  await bot.settle(20_000);
  expect(bot.wins()).toHaveLength(wins);
  expect((await bot.rows("outbox")).map((row) => row.parked_for)).toEqual(parked);
});

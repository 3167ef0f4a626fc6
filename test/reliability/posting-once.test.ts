import { expect, test } from "vitest";
import { LEASE } from "../../src/app/outbox/claim.ts";
import { MANY, openFileOffice, textFile } from "../slack/blooper-office.ts";
import { readCard } from "../support/office.ts";
import { crash, hastenTimeOuts, troubledOffice } from "./trouble.ts";

const isPost = ({ method }) => method === "chat.postMessage";

/** The first try of every post meets this fault. */
function failFirstTries({ slack }, fault) {
  const tried = new Set();
  slack.faults.when((call) => {
    const marker = isPost(call) && call.args.metadata.event_payload.marker;
    return marker && !tried.has(marker) && tried.add(marker) ? fault : undefined;
  });
}

/** One opening, one result in its thread, and one card that was redrawn in place. */
function expectOneOfEach(office, line) {
  const [opening, ...others] = office.posts();
  expect(others).toMatchObject([{ thread_ts: opening.ts }]);
  expect(office.wins()).toHaveLength(1);
  const cards = office.posts(office.ada.dm).map(readCard);
  expect(cards).toMatchObject([{ cancelled: line.toSorted() }]);
}

test.each([
  ["a 500", { status: 500, afterEffect: true }],
  ["a 504", { status: 504, afterEffect: true }],
  ["an internal_error", { error: "internal_error", afterEffect: true }],
  ["a cut connection", { connection: "drop", afterEffect: true }],
  ["a 500 that did nothing", { status: 500 }],
])("every post shows once after %s", async (_, fault) => {
  const office = await troubledOffice();
  failFirstTries(office, fault);
  const [line] = (await office.card(office.ada)).rows;
  await office.settle();
  await office.say(line);
  await office.settle();
  expectOneOfEach(office, line);
});

test("every post shows once after a time-out", async () => {
  const office = await troubledOffice();
  const timeOut = hastenTimeOuts();
  failFirstTries(office, { connection: "hang", afterEffect: true });
  const timeOutAt = async (posts) => {
    await expect.poll(() => office.slack.log.calls.filter(isPost)).toHaveLength(posts);
    timeOut();
    await office.settle();
  };
  const [line] = (await office.card(office.ada)).rows;
  await timeOutAt(2);
  await office.say(line);
  await timeOutAt(3);
  expectOneOfEach(office, line);
  expect(office.logged('"code":"timeout"')).toHaveLength(3);
});

test.each([
  ["opening", ({ channel, thread_ts }) => channel.startsWith("C") && !thread_ts],
  ["card", ({ channel }) => channel.startsWith("U")],
  ["result", ({ thread_ts }) => thread_ts],
])("after a crash on sending the %s, the next process finds it", async (kind, isTheOne) => {
  const office = await troubledOffice();
  let crashed: Promise<void> | undefined;
  office.slack.faults.when((call) => {
    if (isPost(call) && isTheOne(call.args)) crashed ??= crash(office.replica);
  });
  const recover = async () => {
    await expect.poll(() => crashed !== undefined).toBe(true);
    await office.restart();
    await office.pass(LEASE);
    await expect.poll(() => office.rows("outbox")).toEqual([]);
  };
  const [line] = (await office.card(office.ada)).rows;
  await (kind === "result" ? office.settle() : recover());
  await office.say(line);
  await (kind === "result" ? recover() : office.settle());
  expectOneOfEach(office, line);
  expect(LEASE).toBeLessThan(20_000);
});

test("a post is found under pages of later talk, without its metadata, past a 429", async () => {
  const office = await troubledOffice();
  const { slack } = office;
  await office.card(office.ada);
  await office.run(office.ada, "/bingo end");
  await office.settle();
  slack.faults.when(({ method }) => (method === "conversations.history" ? { status: 429 } : null));
  failFirstTries(office, { status: 500, afterEffect: true });
  await office.card(office.ada);
  await expect.poll(() => office.posts()).toHaveLength(3);
  office.posts()[2].metadata = undefined;
  await slack.events.hold(() => Promise.all(Array.from({ length: 450 }, () => office.say([]))));
  await expect.poll(() => office.logged('"code":"ratelimited"')).not.toEqual([]);
  slack.faults.clear();
  await office.settle();
  expect(office.posts()).toHaveLength(3);
});

test("a result whose opening was deleted is looked for in the channel", async () => {
  const office = await troubledOffice({ allowRefusals: ["thread_not_found"] });
  const [line] = (await office.card(office.ada)).rows;
  await office.settle();
  office.channel.remove(office.posts()[0]);
  failFirstTries(office, { status: 500, afterEffect: true });
  await office.say(line);
  await office.settle();
  expect(office.wins()).toHaveLength(1);
});

test("a replica that stalls past its lease does not post what another has taken over", async () => {
  const office = await troubledOffice();
  const { slack } = office;
  const [line] = (await office.card(office.ada)).rows;
  await office.settle();

  // It looks for the result, finds none, and stalls with that knowledge.
  const stalled = office.replica;
  const { conversations } = stalled.bot.api;
  const { replies } = conversations;
  let resume: (() => void) | undefined;
  conversations.replies = async (query) => {
    const answer = await replies(query);
    await new Promise<void>((resolve) => {
      resume = resolve;
    });
    return answer;
  };
  slack.faults.once("chat.postMessage", { status: 500 });
  await office.say(line);
  await expect.poll(() => resume).toBeDefined();

  await office.startReplica();
  await expect.poll(() => office.pass(LEASE).then(() => office.wins())).toHaveLength(1);
  resume();
  await stalled.stop();
  expect(office.wins()).toHaveLength(1);
});

test("where Slack refuses the search, the post goes again and the log says so", async () => {
  const office = await troubledOffice();
  const [line] = (await office.card(office.ada)).rows;
  await office.settle();
  for (const method of ["conversations.replies", "conversations.history"]) {
    office.slack.faults.always(method, { error: "missing_scope" });
  }
  failFirstTries(office, { status: 500, afterEffect: true });
  await office.say(line);
  await office.settle();
  expect(office.wins()).toHaveLength(2);
  expect(office.logged("may be sent twice")).toMatchObject([{ code: "missing_scope" }]);
});

test.each([{ status: 429 }, { error: "token_expired" }])(
  "a post is not sent again because the call after it met %o",
  async (fault) => {
    const office = await openFileOffice();
    const shared = await office.share([textFile("a.txt", MANY)]);
    office.slack.faults.once("files.completeUploadExternal", fault);
    await office.type("/blooper");
    const files = office.answersTo(shared).map((post) => post.files?.[0].name);
    expect(files).toEqual([undefined, "a-bloopers.csv"]);
  },
);

import { expect, onTestFinished, vi } from "vitest";
import { REQUEST_TIMEOUT } from "../../src/slack/api.ts";
import { startTestBot } from "./test-bot.ts";

/** Every message of these tests contains this word, so no log may contain it. */
export const MARKER = "marmalade";

/** A test bot with a 3×3 list, whose log is searched for tokens and message text when the test ends. */
export async function startWatchedBot(options = {}) {
  const bot = await startTestBot(options);
  const { slack, logs, channel, cy } = bot;
  onTestFinished(() => {
    const secrets = [slack.botToken, slack.appToken, slack.signingSecret, MARKER, "synergy"];
    expect(logs.filter((line) => secrets.some((secret) => line.includes(secret)))).toEqual([]);
  });
  if (options.start !== false) await bot.useNine();

  const say = (words, where = channel) => cy.post(where, `${MARKER}. ${words.join(". ")}`);
  return Object.assign(bot, {
    say,
    /** Posts a message, and returns its event undelivered. */
    write: async (words) => (await slack.events.hold(() => say(words)))[0],
    /** Delivers an event once, and returns whether it was acknowledged. */
    offer: async (event) => (await slack.transport.send("events_api", event)).acked,
    rows: (table) => bot.sql.selectFrom(table).selectAll().execute(),
    logged: (text) => logs.filter((line) => line.includes(text)).map((line) => JSON.parse(line)),
    async health(replica = bot.replica) {
      const response = await fetch(`http://127.0.0.1:${replica.healthPort}/healthz`);
      return { status: response.status, ...(await response.json()) };
    },
  });
}

/** Like a dead process, it records nothing more and takes no more events. */
export function crash(replica) {
  void replica.services.database.kysely.destroy();
  return replica.stop();
}

/** Holds back the commits of transactions that queue something, until they are released or fail. */
export function holdCommits({ services: { database } }) {
  const transaction = database.transaction.bind(database);
  const held = [];
  const spy = vi.spyOn(database, "transaction").mockImplementation((team, work) =>
    transaction(team, async (tx) => {
      const result = await work(tx);
      if (tx.queued.size > 0)
        await new Promise((resolve, reject) => held.push({ resolve, reject }));
      return result;
    }),
  );
  const release = (error) => {
    spy.mockRestore();
    for (const { resolve, reject } of held) (error ? reject : resolve)(error);
  };
  onTestFinished(() => release());
  return { reached: () => expect.poll(() => held.length).toBeGreaterThan(0), release };
}

/** Returns a function that makes the calls under way time out now, not in six seconds. */
export function controlTimeouts() {
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  const calls = [];
  const spy = vi.spyOn(AbortSignal, "timeout").mockImplementation((ms) => {
    if (ms !== REQUEST_TIMEOUT) return timeout(ms);
    calls.push(new AbortController());
    return calls.at(-1).signal;
  });
  onTestFinished(() => spy.mockRestore());
  return () => {
    for (const call of calls.splice(0)) call.abort(new DOMException("too slow", "TimeoutError"));
  };
}

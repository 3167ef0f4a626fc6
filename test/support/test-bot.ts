import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished } from "vitest";
import { startBot } from "../../src/app/app.ts";
import { readConfig } from "../../src/app/config.ts";
import { readManifest } from "../../src/app/manifest.ts";
import { FakeSlack, textOf } from "../../src/fake-slack/fake-slack.ts";
import { createLog } from "../../src/slack/log.ts";
import { emptyDatabase, migratedDatabase } from "./database.ts";
import { readFilesInProcess } from "./file-tasks.ts";
import { lookAtOutbox } from "./outbox.ts";

export { textOf };

/** The terms for exactly one 3×3 card. No test says any of them by accident. */
export const NINE =
  "synergy, leverage, paradigm, roadmap, bandwidth, alignment, deep dive, blocker, pivot".split(
    ", ",
  );

/**
 * A notice, such as a nudge, comes through the outbox and may land just before a command's reply.
 * Only what is sent to a `response_url` has this subtype.
 */
const isNotNotice = (reply) => reply.subtype === "bot_message";

/**
 * The real bot on a real database, connected to the fake Slack: one channel and three people.
 * When the test ends it checks that Slack refused nothing, unless `allowRefusals` lists the code.
 * It reads files on threads only with `threads`.
 */
export async function startTestBot(options = {}) {
  const {
    transport = "socket",
    engine,
    startAt,
    enterpriseId,
    rateLimits = true,
    manifest = readManifest(),
  } = options;
  if (!options.threads) readFilesInProcess();
  let offset = startAt === undefined ? 0 : Date.parse(startAt) - Date.now();
  const clock = () => Date.now() + offset;
  const slack = await FakeSlack.start({ manifest, now: clock, rateLimits, enterpriseId });
  slack.events.retryDelaysMs = [0, 100, 500, 1_000, 2_000, 5_000];
  const [ada, bob, cy] = ["ada", "bob", "cy"].map((name) => slack.addUser(name));
  const channel = slack.addChannel("standup");
  // A test that starts the bot itself may be about its first start.
  const newDatabase = options.start === false ? emptyDatabase : migratedDatabase;
  const databaseUrl = options.databaseUrl ?? (await newDatabase(engine));
  let roundsOpened = 0;
  const logs = [];
  const running = new Set();
  const allowRefusals = [...(options.allowRefusals ?? [])];

  const environment = {
    SLACK_BOT_TOKEN: slack.botToken,
    SLACK_API_URL: slack.apiUrl,
    DATABASE_URL: databaseUrl,
    HOST: "127.0.0.1",
    HEALTH_PORT: "0",
    ...(transport === "socket"
      ? { SLACK_APP_TOKEN: slack.appToken }
      : { SLACK_SIGNING_SECRET: slack.signingSecret, PORT: "0" }),
  };

  const bot = {
    slack,
    channel,
    ada,
    bob,
    cy,
    clock,
    environment,
    allowRefusals,
    /** Every line that the bot has logged, at the trace level. */
    logs,
    /** The replica that was started last. */
    replica: undefined,

    /** The database, for a test that reads or damages rows. */
    get sql() {
      return bot.replica.services.database.kysely;
    },
    /** A query for the jobs of one kind that are in the outbox. */
    jobs: (kind) => bot.sql.selectFrom("outbox").select("id").where("kind", "=", kind),
    workspace: (replica = bot.replica) =>
      replica.services.workspaces.find(replica.services.workspaces.only.identity),
    prune: () => runTimer(bot.replica, "pruning"),

    async startReplica() {
      const log = createLog("trace", { write: (line) => logs.push(line) });
      bot.replica = await startBot(readConfig(environment), log, clock);
      bot.replica.services.newSeed = () => `round ${++roundsOpened}`;
      running.add(bot.replica);
      if (transport === "http") {
        slack.transport.requestUrl = `http://127.0.0.1:${bot.replica.port}/slack/events`;
      }
      return bot.replica;
    },

    async restart(whileDown, { drainMs } = {}) {
      // An event that finds no bot is sent again after this time, and `settle` waits for that.
      const { ackTimeoutMs } = slack.transport;
      slack.transport.ackTimeoutMs = 100;
      await Promise.all([...running].map((replica) => replica.stop(drainMs)));
      running.clear();
      await whileDown?.();
      await bot.startReplica();
      slack.transport.ackTimeoutMs = ackTimeoutMs;
    },

    /** Does something as a person, and returns the private reply. */
    async replyTo(person, act, matches = () => true) {
      const before = new Map(person.privateReplies().map((reply) => [reply.ts, { ...reply }]));
      const isFresh = (reply) => {
        const old = before.get(reply.ts);
        if (old && old.text === reply.text && old.blocks === reply.blocks) return false;
        return matches(reply) && (!old || textOf(old) !== textOf(reply));
      };
      await act();
      // Every test comes here often, and `expect.poll` spends more time on a try than the bot does.
      for (const giveUpAt = Date.now() + 20_000; Date.now() < giveUpAt; await setTimeout(1)) {
        const reply = person.privateReplies().findLast(isFresh);
        if (reply) return reply;
      }
      throw new Error(`${person.name} got no reply:\n${logs.slice(-5).join("")}`);
    },

    run: (person, typed, where = channel) =>
      bot.replyTo(person, () => person.command(where, typed), isNotNotice),
    ask: async (person, typed, where) => textOf(await bot.run(person, typed, where)),
    click: (person, message, button) =>
      bot.replyTo(
        person,
        () => person.click(message, button),
        (reply) => reply.ts === message.ts || isNotNotice(reply),
      ),

    /** Types `/bingo`, and reads the card off the reply. */
    card: async (person, where) => readCard(await bot.run(person, "/bingo", where)),

    /** Sets a 3×3 game of single rounds on `NINE`, with any other settings. */
    async useNine(settings = {}, where = channel) {
      await bot.run(ada, `/bingo words set ${NINE.join(", ")}`, where);
      for (const [name, value] of Object.entries({ size: 3, repeat: "off", ...settings })) {
        await bot.run(ada, `/bingo set ${name} ${value}`, where);
      }
    },

    moveClock(ms) {
      offset += ms;
    },

    /** Moves the clock, and runs the deadlines and schedules that have come due. */
    async pass(ms) {
      offset += ms;
      await runTimer(bot.replica, "clock");
    },

    /**
     * Waits until the outbox is empty, and moves the clock past every delay, in whole steps. The clock
     * stands still while the bot has work that it can do, so a slow machine gets the same result.
     */
    async settle(stepMs = 1_000) {
      const { services } = bot.replica;
      await slack.events.settled();
      for (const giveUpAt = Date.now() + 40_000; Date.now() < giveUpAt; await setTimeout(2)) {
        const { isEmpty, isRunning, idleFor } = await lookAtOutbox(services);
        if (isEmpty) return;
        if (isRunning) continue;
        if (stepMs > 0) offset += stepMs * Math.ceil(idleFor / stepMs);
        services.database.onQueued();
      }
      throw new Error(`the outbox never emptied:\n${logs.slice(-5).join("")}`);
    },

    /** The bot's posts in a channel, oldest first. */
    posts: (where = channel) => where.timeline.filter((post) => post.bot_id === slack.botId),
    wins: (where) => bot.posts(where).filter((post) => post.text.includes("Bingo!")),
  };

  onTestFinished(async () => {
    slack.faults.clear();
    await Promise.all([...running].map((replica) => replica.stop()));
    await slack.stop();
    expect(slack.log.refusals.filter(({ error }) => !allowRefusals.includes(error))).toEqual([]);
  });
  if (options.start !== false) await bot.startReplica();
  return bot;
}

export function runTimer({ timers, services }, name) {
  return timers.find((timer) => timer.name === name).run(services);
}

/** The cards in a DM, without the nudges between them. */
export function cardsIn(dm) {
  return dm.timeline.filter(({ blocks }) => blocks?.some(({ type }) => type === "table"));
}

/** A card's terms row by row, and those that are struck through. */
export function readCard(message) {
  const table = message.blocks.find((block) => block.type === "table");
  if (!table) throw new Error(`no card in: ${textOf(message)}`);
  const cells = table.rows
    .slice(1)
    .map((row) =>
      row.map((cell) => cell.elements[0].elements.findLast(({ style }) => !style?.italic)),
    );
  return {
    rows: cells.map((row) => row.map(({ text }) => text)),
    terms: cells.flat().map(({ text }) => text),
    cancelled: cells
      .flat()
      .filter(({ style }) => style?.strike)
      .map(({ text }) => text)
      .sort(),
    text: textOf(message),
  };
}

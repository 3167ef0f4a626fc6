import { expect, test } from "vitest";
import { DAY } from "../../src/core/time.ts";
import { readTables, runSql } from "../support/database.ts";
import { startWatchedBot } from "../support/failures.ts";
import { NINE, runTimer, textOf } from "../support/test-bot.ts";

const COLUMNS = [
  "channels.settings",
  "channels.counts",
  "channels.schedule",
  "word_lists.terms",
  "rounds.rules",
  "rounds.counts",
  "rounds.pauses",
  "cards.terms",
  "cards.by_hand",
];

/** Text that is not JSON, and JSON of the wrong shape. */
const DAMAGE = ["{", "7"];

function rowsOfChannel(table, { id }) {
  const channel = `(select id from channels where slack_id = '${id}')`;
  if (table === "channels") return `id = ${channel}`;
  if (table === "cards") return `round_id in (select id from rounds where channel_id = ${channel})`;
  return `channel_id = ${channel}`;
}

/** Ada plays in the healthy channel, and in one damaged channel for each column and damage. */
async function startWithDamage(columns) {
  const bot = await startWatchedBot({ rateLimits: false });
  const damaged = [];
  const statements = [];
  for (const [table, column] of columns.map((name) => name.split("."))) {
    for (const text of DAMAGE) {
      const channel = bot.slack.addChannel(`damaged-${damaged.length}`);
      await bot.useNine({}, channel);
      await bot.card(bot.ada, channel);
      damaged.push(channel);
      const where = rowsOfChannel(table, channel);
      statements.push(`update ${table} set ${column} = '${text}' where ${where};`);
    }
  }
  await bot.card(bot.ada);
  await bot.settle();
  await bot.restart(() => runSql(bot.environment.DATABASE_URL, statements.join("\n")));
  return Object.assign(bot, { damaged });
}

test.each(COLUMNS)("damage in %s fails no message of another channel", async (column) => {
  const bot = await startWithDamage([column]);
  const events = await bot.slack.events.hold(async () => {
    for (const channel of [...bot.damaged, bot.channel]) await bot.say(NINE, channel);
  });
  // Events that arrive together share a commit.
  expect(await events.map(bot.offer).at(-1)).toBe(true);
  await expect.poll(bot.wins).toHaveLength(1);
});

test("damaged channels hold up no deadline, opt-out, forget-me or uninstall", async () => {
  const bot = await startWithDamage(COLUMNS);
  const { ada, bob, slack } = bot;
  await bot.pass(8 * DAY).catch(() => {});
  // The healthy round catches up last, and Slack's pace would make that twenty seconds.
  const postsSoon = () => {
    bot.moveClock(2_000);
    return bot.posts();
  };
  await expect.poll(postsSoon).toHaveLength(2);

  expect(await bot.ask(bob, "/bingo ignore-me on")).toContain("ignore-me off");
  const question = await bot.run(ada, "/bingo forget-me");
  expect(textOf(await bot.click(ada, question, "bingo_forget"))).toContain("deleted");
  expect(JSON.stringify(await readTables(bot.environment.DATABASE_URL))).not.toContain(ada.id);

  await slack.admin.uninstall();
  bot.allowRefusals.push("account_inactive");
  bot.moveClock(8 * DAY);
  await runTimer(bot.replica, "uninstalls");
  expect((await readTables(bot.environment.DATABASE_URL)).channels).toBeUndefined();
});

test.each(DAMAGE.map((text) => `update outbox set payload = '${text}'`))(
  "after `%s`, other jobs still run",
  async (statement) => {
    const bot = await startWatchedBot();
    const { slack, ada } = bot;
    const other = slack.addChannel("other");
    slack.faults.when(({ method, args }) =>
      method === "chat.postMessage" && args.channel === other.id ? { status: 500 } : undefined,
    );
    await bot.card(ada, other);
    await expect.poll(() => ada.dm.timeline).toHaveLength(1);
    await bot.restart(() => runSql(bot.environment.DATABASE_URL, statement));
    bot.moveClock(60_000);

    await bot.card(ada);
    await bot.say(NINE);
    await expect.poll(bot.wins).toHaveLength(1);
  },
);

test("a message that could not be stored is read again, even while another channel fails", async () => {
  const bot = await startWatchedBot({ engine: "sqlite", transport: "http" });
  const { ada, slack, channel, environment } = bot;
  const other = slack.addChannel("other");
  await bot.useNine({}, other);
  for (const where of [channel, other]) await bot.card(ada, where);
  await bot.settle();
  const fail = "begin select raise(fail, 'broken'); end;";
  await runSql(
    environment.DATABASE_URL,
    `create trigger no_sightings before insert on sightings ${fail}
    create trigger no_gap before insert on gaps when new.channel_id = 1 ${fail}`,
  );
  for (const where of [channel, other]) {
    const [event] = await slack.events.hold(() => bot.say(["pivot"], where));
    expect(await bot.offer(event)).toBe(false);
  }
  await runSql(environment.DATABASE_URL, "drop trigger no_sightings");
  await bot.settle();
  expect((await bot.card(ada, other)).cancelled).toEqual(["pivot"]);
});

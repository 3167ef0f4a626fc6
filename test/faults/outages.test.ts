// What happens in a channel while the bot cannot hear it must not change who wins, or who sees.
import { expect, test } from "vitest";
import { startBot } from "../../src/app/app.ts";
import { readConfig } from "../../src/app/config.ts";
import { DAY, HOUR, MINUTE } from "../../src/core/time.ts";
import { reportGap } from "../../src/runtime/gaps.ts";
import { createLog } from "../../src/slack/log.ts";
import { inRound, rivalRows } from "../support/in-round.ts";
import { cardsIn, readCard, runTimer, startTestBot, textOf } from "../support/test-bot.ts";

const miss = (bot, action) => bot.restart(() => bot.slack.outage(action));
const winners = (bot) => bot.wins().flatMap(({ text }) => text.match(/(?<=<@)\w+/g));

test("a message that the bot never saw counts from when it was written, although it was edited", async () => {
  const bot = await inRound();
  const [adas, bobs] = await rivalRows(bot);
  await miss(bot, async () => {
    const first = await bot.say(`${adas.join(", ")}, teh end`);
    await bot.say(bobs.join(", "));
    bot.moveClock(5_000);
    await bot.cy.edit(first, `${adas.join(", ")}, the end`);
  });
  await bot.settle();
  expect(winners(bot)).toEqual([bot.ada.id]);
});

test("an edit cannot backdate a message that the bot saw just before it was killed", async () => {
  const bot = await inRound();
  const [adas, bobs] = await rivalRows(bot);
  await bot.settle();
  const seen = await bot.say("good morning");
  await bot.slack.outage(async () => {
    await bot.say(bobs.join(", "));
    bot.moveClock(5_000);
    await bot.cy.edit(seen, adas.join(", "));
  });
  await reportGap(bot.replica.services, { from: bot.clock() - MINUTE, to: bot.clock() });
  await bot.settle();
  expect(winners(bot)).toEqual([bot.bob.id]);
});

const reply = async (bot, text) => bot.say(text, { thread: await bot.say("good morning") });
const clip = (bot, text) => bot.cy.postClip(bot.channel, text, { status: "complete" });

test.each([
  ["a reply that was deleted", reply, (bot, said) => bot.cy.delete(said)],
  ["a reply that was edited", reply, (bot, said) => bot.cy.edit(said, "never mind")],
  ["a file that was deleted", clip, (bot, said) => bot.slack.admin.deleteFile(said.files[0].id)],
])("%s during an outage loses its square, and cannot win", async (_, say, withdraw) => {
  const bot = await inRound();
  const [[first, ...rest]] = await rivalRows(bot);
  const said = [await say(bot, first), await say(bot, first)];
  await bot.settle();
  await miss(bot, async () => {
    for (const one of said) await withdraw(bot, one);
    await bot.say(rest.join(", "));
  });
  await bot.settle();
  expect([winners(bot), await bot.cancelled()]).toEqual([[], rest.toSorted()]);
});

/** Ada and Bob hold cards in a private channel, and Bob is removed from it during an outage. */
async function afterRemoval(meanwhile) {
  const bot = await startTestBot({ rateLimits: false });
  const secret = bot.slack.addChannel("secret", { private: true });
  await bot.useNine({}, secret);
  for (const player of [bot.ada, bot.bob]) await bot.card(player, secret);
  await bot.settle();
  await miss(bot, async () => {
    await bot.bob.leave(secret);
    meanwhile(bot, secret);
  });
  await bot.cy.post(secret, "synergy");
  const seenBy = ({ dm }) => readCard(cardsIn(dm)[0]).cancelled;
  return Object.assign(bot, { seen: () => [seenBy(bot.ada), seenBy(bot.bob)] });
}

test.each(["fetch_members_failed", "missing_scope"])(
  "private cards wait while the check of members fails with %s",
  async (error) => {
    const bot = await afterRemoval(({ slack }) =>
      slack.faults.always("conversations.members", { error }),
    );
    const tries = () => bot.slack.log.callsTo("conversations.members").length;
    await expect.poll(() => bot.moveClock(5_000) ?? tries()).toBeGreaterThan(3);
    expect(bot.seen()).toEqual([[], []]);
    bot.slack.faults.clear();
    await bot.settle(MINUTE);
    expect(bot.seen()).toEqual([["synergy"], []]);
  },
);

test("the check of members reads every page, also across a rate limit", async () => {
  const bot = await afterRemoval(({ slack }, secret) => {
    const others = Array.from({ length: 12_000 }, (_, at) => `UX${at}`);
    secret.members = new Set([...others, ...secret.members]);
    slack.log.clear();
    const pages = () => slack.log.callsTo("conversations.members").length;
    slack.faults.when(({ method }) =>
      method === "conversations.members" && pages() === 8
        ? { status: 429, retryAfter: 1 }
        : undefined,
    );
  });
  await bot.settle();
  expect(bot.seen()).toEqual([["synergy"], []]);
  expect(bot.slack.log.callsTo("conversations.members")).toHaveLength(14);
});

test.each([
  ["while the bot listens", (_, act) => act()],
  ["during an outage", miss],
])("an account that is deactivated %s wins nothing, and is not dealt in", async (_, when) => {
  const bot = await inRound();
  const [, bobs] = await rivalRows(bot);
  await when(bot, async () => {
    await bot.slack.admin.deactivate(bot.bob);
    await bot.say(bobs.join(", "));
  });
  await bot.settle();
  expect(winners(bot)).toEqual([]);
  await bot.run(bot.ada, "/bingo end");
  await bot.settle();
  await bot.click(bot.ada, bot.posts().at(-1), "Play again");
  expect(await bot.ask(bot.ada, "/bingo status")).toContain("1 player,");
  for (const typed of ["end", "schedule daily 09:00"]) await bot.run(bot.ada, `/bingo ${typed}`);
  await bot.pass(DAY);
  expect(await bot.ask(bot.ada, "/bingo status")).not.toContain(bot.bob.id);
});

test("a gap that comes during the check of members holds back no earlier win, and is checked too", async () => {
  const bot = await inRound();
  const { slack, bob, channel, clock } = bot;
  const [adas] = await rivalRows(bot);
  await bot.settle();
  const checks = () => slack.log.callsTo("conversations.members").length;
  slack.log.clear();
  slack.faults.once("conversations.members", { delayMs: 1_000, afterEffect: true });
  const fails = slack.faults.always("conversations.members", { status: 500 });
  await miss(bot, () => bot.say(adas.join(", ")));
  await expect.poll(checks).toBe(1);
  await slack.outage(() => bob.leave(channel));
  await reportGap(bot.replica.services, { from: clock() - MINUTE, to: clock() });
  await expect.poll(() => winners(bot)).toEqual([bot.ada.id]);

  fails();
  await bot.settle();
  await bot.click(bot.ada, bot.posts().at(-1), "Play again");
  expect(await bot.ask(bot.ada, "/bingo status")).toContain("1 player,");
});

test("the check of members passes at its first try, although each look-up fails once", async () => {
  const bot = await inRound();
  await bot.settle();
  const failed = new Set();
  bot.slack.faults.when(({ method, args }) => {
    if (method !== "users.info" || failed.has(args.user)) return undefined;
    failed.add(args.user);
    return { status: 500 };
  });
  await miss(bot, () => bot.slack.admin.deactivate(bot.bob));
  await bot.settle();
  expect(failed.size).toBe(2);
  expect(bot.logs.join("")).not.toContain("will be tried again");
  expect(await bot.ask(bot.ada, "/bingo status")).toContain("1 player,");
});

test("a host's clock that is set back ends no round, and does not change its deadline", async () => {
  const bot = await startTestBot({ start: false });
  let behind = 0;
  const replica = await startBot(
    readConfig(bot.environment),
    createLog("silent"),
    () => bot.clock() - behind,
  );
  try {
    await bot.useNine();
    const before = await bot.card(bot.ada);
    await expect.poll(() => bot.ada.dm.timeline).toHaveLength(1);
    behind = 2 * HOUR;
    await runTimer(replica, "clock");
    expect(await bot.card(bot.ada)).toEqual(before);
    await bot.cy.post(bot.channel, before.rows[0].join(", "));
    await expect.poll(bot.wins).toHaveLength(1);
  } finally {
    await replica.stop();
  }
});

test("an app's post is acknowledged while Slack is slow to name its author, and is heard later", async () => {
  const bot = await inRound({ bots: "on" });
  const [adas, bobs] = await rivalRows(bot);
  await bot.settle();
  const stall = bot.slack.faults.when(({ method }) =>
    /^users\./.test(method) ? { connection: "hang" } : undefined,
  );
  await bot.slack.addApp("Geekbot").postUpdate(bot.channel, "cy", { Today: adas.join(", ") });
  expect(bot.slack.events.counts.retries).toBe(0);
  await bot.say(bobs.join(", "));
  stall();
  await bot.settle();
  expect(winners(bot)).toEqual([bot.ada.id]);
  expect(textOf(bot.wins())).toContain(adas[0]);
});

test("someone who leaves while the database fails is out of the round once it is back", async () => {
  const bot = await inRound();
  await bot.settle();
  await bot.sql.schema.alterTable("listening").renameTo("away").execute();
  await bot.slack.outage(() => bot.bob.leave(bot.channel));
  await expect(runTimer(bot.replica, "listening")).rejects.toThrow();
  await bot.sql.schema.alterTable("away").renameTo("listening").execute();
  bot.moveClock(MINUTE);
  await runTimer(bot.replica, "listening");
  await bot.settle();
  expect(await bot.ask(bot.ada, "/bingo status")).toContain("1 player,");
});

test.each([
  ["hangs", { connection: "hang" }],
  ["is rate limited", { status: 429, retryAfter: 60 }],
])("a card is still dealt when history %s", async (_, fault) => {
  const bot = await startTestBot();
  bot.slack.faults.always("conversations.history", fault);
  expect((await bot.card(bot.ada)).terms).toHaveLength(9);
});

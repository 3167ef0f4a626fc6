import { describe, expect, test } from "vitest";
import { inRound } from "../../../support/in-round.ts";
import { NINE, startTestBot, textOf } from "../../../support/test-bot.ts";

test("posts, replies, broadcasts, /me and captions are heard; notices and previews are not", async () => {
  const bot = await inRound({ win: "call" });
  const parent = await bot.say("Synergies!");
  await bot.say("leveraging it", { thread: parent });
  await bot.say("a new paradigm", { thread: parent, broadcast: true });
  await bot.say("draws a roadmap", { subtype: "me_message" });
  await bot.say("our bandwidth", { files: [{ name: "pivot.txt", content: "pivot" }] });
  await bot.say("set the topic: alignment", { subtype: "channel_topic" });
  await bot.slack.admin.unfurl(await bot.say("<https://example.com/blocker>"), {
    text: "deep dive",
  });
  expect(await bot.cancelled()).toEqual([
    "bandwidth",
    "leverage",
    "paradigm",
    "roadmap",
    "synergy",
  ]);
});

test("a card hears only what was written after it was dealt, however late that comes", async () => {
  const bot = await inRound({ win: "call" });
  const early = await bot.bob.post(bot.channel, "synergy");
  const [late] = await bot.slack.events.hold(() => bot.bob.post(bot.channel, "pivot"));
  await bot.pass(10);
  await bot.card(bot.cy);
  await bot.slack.events.deliver(late);
  await bot.bob.edit(early, "synergy and leverage");
  expect(await bot.cancelled()).toEqual(["leverage", "pivot", "synergy"]);
  expect(await bot.cancelled(bot.cy)).toEqual([]);
});

describe("edits and deletions", () => {
  test("make the message be heard again, and a square moves to another message that holds its term", async () => {
    const bot = await inRound();
    const first = await bot.say("synergy and pivot");
    const second = await bot.say("more synergy");
    await bot.cy.edit(first, "leverage");
    expect(await bot.cancelled()).toEqual(["leverage", "synergy"]);
    const card = JSON.stringify(await bot.run(bot.ada, "/bingo"));
    expect(card).toContain(`p${second.ts.replace(".", "")}","text":"synergy"`);
    await bot.cy.delete(second);
    expect(await bot.cancelled()).toEqual(["leverage"]);
    await bot.say("in the thread", { thread: first });
    await bot.cy.delete(first);
    expect(await bot.cancelled()).toEqual([]);
  });

  const orders = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
  ];
  test.each([
    ["edit", ["pivot"]],
    ["delete", []],
  ])(
    "a post, an edit and a last %s end the same in any order, twice over",
    async (last, expected) => {
      const bot = await inRound();
      for (const order of orders) {
        let message;
        const events = await bot.slack.events.hold(async () => {
          message = await bot.say("synergy");
          await bot.cy.edit(message, "leverage");
          await (last === "edit" ? bot.cy.edit(message, "pivot") : bot.cy.delete(message));
        });
        for (const at of [...order, ...order]) await bot.slack.events.deliver(events[at]);
        expect(await bot.cancelled()).toEqual(expected);
        if (last === "edit") await bot.cy.delete(message);
      }
    },
  );

  test("an edit can win, and nothing undoes a win", async () => {
    const bot = await inRound();
    const message = await bot.bob.post(bot.channel, "nothing much");
    await bot.bob.edit(message, bot.rows[2].join(", "));
    await bot.bob.delete(message);
    await bot.settle();
    expect(textOf(bot.wins()[0])).toContain("Row 3:");
  });
});

test("of messages that arrive together, the first to fill a line wins alone", async () => {
  const bot = await inRound();
  const events = await bot.slack.events.hold(async () => {
    await bot.bob.post(bot.channel, bot.rows[0].join(", "));
    await bot.ada.post(bot.channel, NINE.join(", "));
  });
  await Promise.all([...events, ...events].map((event) => bot.slack.events.deliver(event)));
  await bot.settle();
  expect(bot.wins().map(textOf)).toEqual([expect.stringContaining(`<@${bot.ada.id}> wins.`)]);
});

test("a repeated message with a term is counted once", async () => {
  const bot = await inRound();
  const events = await bot.slack.events.hold(async () => {
    await bot.say("synergy");
    await bot.say("no term here");
  });
  for (const event of [...events, events[0]]) await bot.slack.events.deliver(event);
  expect(await bot.ask(bot.ada, "/bingo words")).toMatch(/synergy ×1\n.*about 2 recent messages/s);
});

describe("own words", () => {
  test("solo: they count, with a note, until a second player joins, and then never did", async () => {
    const bot = await startTestBot();
    const { ada, bob, channel } = bot;
    await bot.useNine();
    expect((await bot.card(ada)).text).toContain(
      "Your own words count until a second player joins",
    );
    const note = await bot.replyTo(ada, () => ada.post(channel, "such synergy"));
    expect(textOf(note)).toContain("Heard synergy");
    await bob.post(channel, "pivot");
    expect((await bot.card(ada)).cancelled).toEqual(["pivot", "synergy"]);

    await bot.card(bob);
    await bot.run(bob, "/bingo leave");
    const card = await bot.card(ada);
    expect(card.cancelled).toEqual(["pivot"]);
    expect(card.text).toContain("Your own words do not count");
  });

  test("always: they count with other players too", async () => {
    const bot = await inRound({ "own-words": "always" });
    await bot.ada.post(bot.channel, "synergy");
    expect(await bot.cancelled()).toEqual(["synergy"]);
  });

  test("never: they do not count even for a single player", async () => {
    const bot = await startTestBot();
    await bot.useNine({ "own-words": "never" });
    await bot.card(bot.ada);
    await bot.ada.post(bot.channel, "synergy");
    expect((await bot.card(bot.ada)).cancelled).toEqual([]);
  });
});

test.each([
  ["off", 0],
  ["on", 1],
])("with diagonals %s, a diagonal makes %i wins", async (diagonals, wins) => {
  const bot = await inRound({ diagonals });
  await bot.bob.post(bot.channel, bot.rows.map((row, at) => row[at]).join(", "));
  await bot.settle();
  expect(bot.wins()).toHaveLength(wins);
});

describe("win call", () => {
  test("a full line earns a nudge, and only its holder's later call wins", async () => {
    const bot = await inRound({ win: "call" });
    const { ada, bob, channel } = bot;
    await ada.post(channel, "bingo, too early");
    const nudge = await bot.replyTo(ada, () => bob.post(channel, bot.rows[0].join(", ")));
    expect(textOf(nudge)).toContain("You have a full line");
    await bob.post(channel, "bingo");
    await bot.settle();
    expect(bot.wins()).toEqual([]);
    await ada.post(channel, "That sounds like BINGO to me");
    await bot.settle();
    expect(bot.wins().map(textOf)).toEqual([expect.stringContaining(`<@${ada.id}> wins`)]);
  });

  test("a call from before the edit that filled the line does not win", async () => {
    const bot = await inRound({ win: "call" });
    const morning = await bot.bob.post(bot.channel, "morning");
    await bot.ada.post(bot.channel, "who wants to play bingo?");
    await bot.bob.edit(morning, bot.rows[0].join(", "));
    await bot.restart();
    await bot.card(bot.cy);
    await bot.settle();
    expect(bot.wins()).toEqual([]);
  });

  test("a call that overtakes the message that filled the line still wins", async () => {
    const bot = await inRound({ win: "call" });
    const events = await bot.slack.events.hold(async () => {
      await bot.bob.post(bot.channel, bot.rows[0].join(", "));
      await bot.ada.post(bot.channel, "bingo");
    });
    for (const event of events.reverse()) await bot.slack.events.deliver(event);
    await bot.settle();
    expect(bot.wins()).toHaveLength(1);
  });
});

test("apps are heard only under bots on, which applies at once and corrects the opening", async () => {
  const bot = await inRound({ win: "call" });
  const { ada, bob, slack, channel } = bot;
  const workflow = slack.addApp("Check-in", { workflow: true });
  await slack.addApp("deploys").post(channel, "roadmap");
  await bot.settle();
  expect(textOf(bot.posts()[0])).toContain("workflows are not heard");

  expect(await bot.ask(ada, "/bingo set bots on")).not.toContain("Restart round");
  await workflow.post(channel, `<@${bob.id}> posted an update`, {
    attachments: [{ title: "Any blockers?", text: "Mostly synergy" }],
  });
  await workflow.post(channel, "Time to pivot");
  await bot.settle();
  expect(await bot.cancelled(ada)).toEqual(["pivot", "synergy"]);
  expect(await bot.cancelled(bob)).toEqual(["pivot"]);
  expect(textOf(bot.posts()[0])).toContain("workflows are heard too");
});

test("what an app posts as a person is that person's own words", async () => {
  const bot = await inRound({ bots: "on" });
  const ts = bot.slack.workspace.nextTs();
  const post = { type: "message", channel: bot.channel.id, ts, text: "synergy" };
  await bot.slack.events.deliver(
    bot.slack.events.wrap({ ...post, user: bot.ada.id, bot_id: "B0APP" }),
  );
  expect([await bot.cancelled(bot.ada), await bot.cancelled(bot.bob)]).toEqual([[], ["synergy"]]);
});

test("an edit by someone who is no longer heard adds nothing, and takes only what it removes", async () => {
  const bot = await inRound();
  const message = await bot.say("synergy and pivot");
  await bot.run(bot.cy, "/bingo ignore-me on");
  await bot.cy.edit(message, "synergy and leverage");
  expect(await bot.cancelled()).toEqual(["synergy"]);
});

test("the bot never hears itself", async () => {
  const bot = await startTestBot();
  await bot.run(bot.ada, "/buzz define ours synergy");
  await bot.useNine({ bots: "on" });
  await bot.card(bot.ada);
  await bot.bob.command(bot.channel, "/buzz ours post");
  await expect.poll(() => bot.posts()).toHaveLength(2);
  await bot.settle();
  expect((await bot.card(bot.ada)).cancelled).toEqual([]);
});

test("a message that cancels a square gets one bee, once reactions are on", async () => {
  const bot = await inRound();
  const before = await bot.say("pivot");
  await bot.run(bot.ada, "/bingo set reactions on");
  const [cancelling, again] = [await bot.say("synergy"), await bot.say("synergy and pivot")];
  await bot.settle();
  expect(
    [before, cancelling, again].map(({ reactions }) => reactions?.map(({ name }) => name)),
  ).toEqual([undefined, ["bee"], undefined]);
});

test("what is written during a pause is never heard, and the clock stands still", async () => {
  const bot = await inRound();
  const { ada, bob, slack } = bot;
  const earlier = await bot.say("synergy");
  await bot.pass(10);
  await bot.run(bob, "/bingo pause");
  expect(await bot.ask(bob, "/bingo pause")).toContain("is paused");
  expect(await bot.ask(ada, "/bingo cancel pivot")).toContain("is paused");
  const during = await bot.say("pivot");
  const [delayed] = await slack.events.hold(() => bot.say("leverage"));
  await bot.cy.edit(earlier, "synergy, roadmap");
  await bot.pass(29 * 86_400_000);

  await bot.run(ada, "/bingo resume");
  await slack.events.deliver(delayed);
  await bot.cy.edit(during, "pivot!");
  await bot.say("blocker");
  expect(await bot.cancelled()).toEqual(["blocker", "synergy"]);
  expect(await bot.ask(ada, "/bingo status")).toContain("7 days left");
  await bot.settle();
  const [opening, ...others] = bot.posts();
  expect(others).toEqual([]);
  expect(bot.channel.replies(opening.ts).map(textOf)).toEqual([
    expect.stringContaining(`<@${bob.id}> paused`),
    expect.stringContaining(`<@${ada.id}> resumed`),
  ]);
});

describe("a channel", () => {
  test.each(["archive", "removeBot"])("after %s has no round, and opens none", async (act) => {
    const bot = await inRound();
    await bot.run(bot.ada, "/bingo schedule daily 09:00");
    await bot.settle();
    await bot.slack.admin[act](bot.channel);
    await bot.restart();
    await bot.settle();
    await bot.pass(2 * 86_400_000);
    await bot.settle();
    expect(bot.posts()).toHaveLength(1);
    expect(textOf(bot.ada.dm.timeline[0])).toContain("This round is over");
    expect(bot.logs.filter((line) => line.includes("lost a channel"))).toHaveLength(1);
  });

  test("that is renumbered keeps its round, even if a command arrives before the event", async () => {
    const bot = await inRound();
    await bot.bob.post(bot.channel, bot.rows[0][0]);
    await bot.settle();
    const [news] = await bot.slack.events.hold(() => bot.slack.admin.renumber(bot.channel));
    await bot.run(bot.ada, "/bingo set length 3d");
    await bot.slack.events.deliver(news);
    await bot.slack.events.deliver(news);
    await bot.bob.post(bot.channel, bot.rows[0].slice(1).join(", "));
    await bot.settle();
    expect(bot.wins()).toHaveLength(1);
  });

  test("that is deleted leaves nothing behind", async () => {
    const bot = await inRound();
    await bot.say("synergy");
    await bot.settle();
    await bot.slack.admin.deleteChannel(bot.channel);
    const db = bot.sql;
    for (const table of ["channels", "word_lists", "rounds", "cards", "sightings", "regulars"]) {
      expect(await db.selectFrom(table).selectAll().execute()).toEqual([]);
    }
  });

  test("does not hear another", async () => {
    const bot = await inRound();
    await bot.cy.post(bot.slack.addChannel("random"), "synergy");
    expect(await bot.cancelled()).toEqual([]);
  });
});

test("Slack's notice that it is dropping events is acknowledged and logged", async () => {
  const bot = await startTestBot();
  const notice = { type: "app_rate_limited", team_id: bot.slack.teamId, minute_rate_limited: 1 };
  expect(await bot.slack.transport.send("events_api", notice)).toMatchObject({ acked: true });
  expect(bot.logs.join("")).toContain("Slack is dropping events");
});

test("another workspace's uninstall deletes nothing", async () => {
  const bot = await inRound();
  const envelope = bot.slack.events.wrap({ type: "app_uninstalled" });
  const foreign = { ...envelope, team_id: "T0OTHER", authorizations: [{ team_id: "T0OTHER" }] };
  expect(await bot.slack.events.deliver(foreign)).toBe(true);
  expect(await bot.ask(bot.ada, "/bingo status")).toContain("2 players");
});

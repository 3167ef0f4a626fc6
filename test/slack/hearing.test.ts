import { describe, expect, test } from "vitest";
import { NINE, openOffice, textOf } from "../support/office.ts";

/** Ada and Bob hold cards on `NINE`; Cy only talks. */
async function inRound(settings = {}, options = {}) {
  const office = await openOffice(options);
  await office.useNine(settings);
  const { rows } = await office.card(office.ada);
  await office.card(office.bob);
  return Object.assign(office, {
    rows,
    say: (text, how) => office.cy.post(office.channel, text, how),
    cancelled: async (player = office.ada) => (await office.card(player)).cancelled,
  });
}

test("posts, replies, broadcasts, /me and captions are heard; notices and previews are not", async () => {
  const office = await inRound({ win: "call" });
  const parent = await office.say("Synergies!");
  await office.say("leveraging it", { thread: parent });
  await office.say("a new paradigm", { thread: parent, broadcast: true });
  await office.say("draws a roadmap", { subtype: "me_message" });
  await office.say("our bandwidth", { files: [{ name: "pivot.txt", content: "pivot" }] });
  await office.say("set the topic: alignment", { subtype: "channel_topic" });
  await office.slack.admin.unfurl(await office.say("<https://example.com/blocker>"), {
    text: "deep dive",
  });
  expect(await office.cancelled()).toEqual([
    "bandwidth",
    "leverage",
    "paradigm",
    "roadmap",
    "synergy",
  ]);
});

test("a card hears only what was written after it was dealt, however late that comes", async () => {
  const office = await inRound({ win: "call" });
  const early = await office.bob.post(office.channel, "synergy");
  const [late] = await office.slack.events.hold(() => office.bob.post(office.channel, "pivot"));
  await office.pass(10);
  await office.card(office.cy);
  await office.slack.events.deliver(late);
  await office.bob.edit(early, "synergy and leverage");
  expect(await office.cancelled()).toEqual(["leverage", "pivot", "synergy"]);
  expect(await office.cancelled(office.cy)).toEqual([]);
});

describe("edits and deletions", () => {
  test("re-judge the message, and a square moves to another message that holds its term", async () => {
    const office = await inRound();
    const first = await office.say("synergy and pivot");
    const second = await office.say("more synergy");
    await office.cy.edit(first, "leverage");
    expect(await office.cancelled()).toEqual(["leverage", "synergy"]);
    const card = JSON.stringify(await office.run(office.ada, "/bingo"));
    expect(card).toContain(`p${second.ts.replace(".", "")}","text":"synergy"`);
    await office.cy.delete(second);
    expect(await office.cancelled()).toEqual(["leverage"]);
    await office.say("in the thread", { thread: first });
    await office.cy.delete(first);
    expect(await office.cancelled()).toEqual([]);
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
      const office = await inRound();
      for (const order of orders) {
        let message;
        const events = await office.slack.events.hold(async () => {
          message = await office.say("synergy");
          await office.cy.edit(message, "leverage");
          await (last === "edit" ? office.cy.edit(message, "pivot") : office.cy.delete(message));
        });
        for (const at of [...order, ...order]) await office.slack.events.deliver(events[at]);
        expect(await office.cancelled()).toEqual(expected);
        if (last === "edit") await office.cy.delete(message);
      }
    },
  );

  test("an edit can win, and nothing undoes a win", async () => {
    const office = await inRound();
    const message = await office.bob.post(office.channel, "nothing much");
    await office.bob.edit(message, office.rows[2].join(", "));
    await office.bob.delete(message);
    await office.settle();
    expect(textOf(office.wins()[0])).toContain("---\n---\nxxx");
  });
});

test("of messages that arrive together, the first to fill a line wins alone", async () => {
  const office = await inRound();
  const events = await office.slack.events.hold(async () => {
    await office.bob.post(office.channel, office.rows[0].join(", "));
    await office.ada.post(office.channel, NINE.join(", "));
  });
  await Promise.all([...events, ...events].map((event) => office.slack.events.deliver(event)));
  await office.settle();
  expect(office.wins().map(textOf)).toEqual([expect.stringContaining(`<@${office.ada.id}> wins.`)]);
});

test("a repeated message is counted once", async () => {
  const office = await inRound();
  const events = await office.slack.events.hold(async () => {
    await office.say("synergy");
    await office.say("no term here");
  });
  for (const event of [...events, ...events]) await office.slack.events.deliver(event);
  expect(await office.ask(office.ada, "/bingo words")).toMatch(
    /synergy ×1\n.*about 2 recent messages/s,
  );
});

describe("own words", () => {
  test("solo: they count, with a note, until a second player joins, and then never did", async () => {
    const office = await openOffice();
    const { ada, bob, channel } = office;
    await office.useNine();
    expect((await office.card(ada)).text).toContain(
      "Your own words count until a second player joins",
    );
    const note = await office.replyTo(ada, () => ada.post(channel, "such synergy"));
    expect(textOf(note)).toContain("Heard synergy");
    await bob.post(channel, "pivot");
    expect((await office.card(ada)).cancelled).toEqual(["pivot", "synergy"]);

    await office.card(bob);
    await office.run(bob, "/bingo leave");
    const card = await office.card(ada);
    expect(card.cancelled).toEqual(["pivot"]);
    expect(card.text).toContain("Your own words do not count");
  });

  test("always: they count in company", async () => {
    const office = await inRound({ "own-words": "always" });
    await office.ada.post(office.channel, "synergy");
    expect(await office.cancelled()).toEqual(["synergy"]);
  });

  test("never: they do not count alone", async () => {
    const office = await openOffice();
    await office.useNine({ "own-words": "never" });
    await office.card(office.ada);
    await office.ada.post(office.channel, "synergy");
    expect((await office.card(office.ada)).cancelled).toEqual([]);
  });
});

test.each([
  ["off", 0],
  ["on", 1],
])("with diagonals %s, a diagonal makes %i wins", async (diagonals, wins) => {
  const office = await inRound({ diagonals });
  await office.bob.post(office.channel, office.rows.map((row, at) => row[at]).join(", "));
  await office.settle();
  expect(office.wins()).toHaveLength(wins);
});

describe("win call", () => {
  test("a full line earns a nudge, and only its holder's later call wins", async () => {
    const office = await inRound({ win: "call" });
    const { ada, bob, channel } = office;
    await ada.post(channel, "bingo, too early");
    const nudge = await office.replyTo(ada, () => bob.post(channel, office.rows[0].join(", ")));
    expect(textOf(nudge)).toContain("You have a full line");
    await bob.post(channel, "bingo");
    await office.settle();
    expect(office.wins()).toEqual([]);
    await ada.post(channel, "That sounds like BINGO to me");
    await office.settle();
    expect(office.wins().map(textOf)).toEqual([expect.stringContaining(`<@${ada.id}> wins`)]);
  });

  test("a call from before the edit that filled the line is only talk", async () => {
    const office = await inRound({ win: "call" });
    const morning = await office.bob.post(office.channel, "morning");
    await office.ada.post(office.channel, "who wants to play bingo?");
    await office.bob.edit(morning, office.rows[0].join(", "));
    await office.restart();
    await office.card(office.cy);
    await office.settle();
    expect(office.wins()).toEqual([]);
  });

  test("a call that overtakes the message that filled the line still wins", async () => {
    const office = await inRound({ win: "call" });
    const events = await office.slack.events.hold(async () => {
      await office.bob.post(office.channel, office.rows[0].join(", "));
      await office.ada.post(office.channel, "bingo");
    });
    for (const event of events.reverse()) await office.slack.events.deliver(event);
    await office.settle();
    expect(office.wins()).toHaveLength(1);
  });
});

test("apps are heard only under bots on, which applies at once and corrects the opening", async () => {
  const office = await inRound({ win: "call" });
  const { ada, bob, slack, channel } = office;
  const workflow = slack.addApp("Check-in", { workflow: true });
  await slack.addApp("deploys").post(channel, "roadmap");
  await office.settle();
  expect(textOf(office.posts()[0])).toContain("workflows are not heard");

  expect(await office.ask(ada, "/bingo set bots on")).not.toContain("Restart round");
  await workflow.post(channel, `<@${bob.id}> posted an update`, {
    attachments: [{ title: "Any blockers?", text: "Mostly synergy" }],
  });
  await workflow.post(channel, "Time to pivot");
  await office.settle();
  expect(await office.cancelled(ada)).toEqual(["pivot", "synergy"]);
  expect(await office.cancelled(bob)).toEqual(["pivot"]);
  expect(textOf(office.posts()[0])).toContain("workflows are heard too");
});

test("what an app posts as a person is that person's own words", async () => {
  const office = await inRound({ bots: "on" });
  const ts = office.slack.workspace.nextTs();
  const post = { type: "message", channel: office.channel.id, ts, text: "synergy" };
  await office.slack.events.deliver(
    office.slack.events.wrap({ ...post, user: office.ada.id, bot_id: "B0APP" }),
  );
  expect([await office.cancelled(office.ada), await office.cancelled(office.bob)]).toEqual([
    [],
    ["synergy"],
  ]);
});

test("an edit by someone who is no longer heard adds nothing, and takes only what it removes", async () => {
  const office = await inRound();
  const message = await office.say("synergy and pivot");
  await office.run(office.cy, "/bingo ignore-me on");
  await office.cy.edit(message, "synergy and leverage");
  expect(await office.cancelled()).toEqual(["synergy"]);
});

test("the bot never hears itself", async () => {
  const office = await openOffice();
  await office.run(office.ada, "/buzz define ours synergy");
  await office.useNine({ bots: "on" });
  await office.card(office.ada);
  await office.bob.command(office.channel, "/buzz ours post");
  await expect.poll(() => office.posts()).toHaveLength(2);
  await office.settle();
  expect((await office.card(office.ada)).cancelled).toEqual([]);
});

test("a message that cancels a square gets one bee, once reactions are on", async () => {
  const office = await inRound();
  const before = await office.say("pivot");
  await office.run(office.ada, "/bingo set reactions on");
  const [cancelling, again] = [await office.say("synergy"), await office.say("synergy and pivot")];
  await office.settle();
  expect(
    [before, cancelling, again].map(({ reactions }) => reactions?.map(({ name }) => name)),
  ).toEqual([undefined, ["bee"], undefined]);
});

test("what is written during a pause is never heard, and the clock stands still", async () => {
  const office = await inRound();
  const { ada, bob, slack } = office;
  const earlier = await office.say("synergy");
  await office.pass(10);
  await office.run(bob, "/bingo pause");
  expect(await office.ask(bob, "/bingo pause")).toContain("is paused");
  expect(await office.ask(ada, "/bingo cancel pivot")).toContain("is paused");
  const during = await office.say("pivot");
  const [delayed] = await slack.events.hold(() => office.say("leverage"));
  await office.cy.edit(earlier, "synergy, roadmap");
  await office.pass(30 * 86_400_000);

  await office.run(ada, "/bingo resume");
  await slack.events.deliver(delayed);
  await office.cy.edit(during, "pivot!");
  await office.say("blocker");
  expect(await office.cancelled()).toEqual(["blocker", "synergy"]);
  expect(await office.ask(ada, "/bingo status")).toContain("7 days left");
  await office.settle();
  const [opening, ...others] = office.posts();
  expect(others).toEqual([]);
  expect(office.channel.replies(opening.ts).map(textOf)).toEqual([
    expect.stringContaining(`<@${bob.id}> paused`),
    expect.stringContaining(`<@${ada.id}> resumed`),
  ]);
});

describe("a channel", () => {
  test.each(["archive", "removeBot"])(
    "after %s has no round and no schedule, but keeps its list",
    async (act) => {
      const office = await inRound();
      await office.run(office.ada, "/bingo schedule daily 09:00");
      await office.settle();
      await office.slack.admin[act](office.channel);
      await office.settle();
      expect(await office.ask(office.ada, "/bingo status")).toContain("No round is open");
      expect(await office.ask(office.ada, "/bingo schedule")).toContain("No schedule");
      expect(await office.ask(office.ada, "/bingo words")).toContain("9 terms");
      expect(textOf(office.ada.dm.timeline[0])).toContain("This round is over");
    },
  );

  test("that is renumbered plays on, even if a command beats the news", async () => {
    const office = await inRound();
    await office.bob.post(office.channel, office.rows[0][0]);
    await office.settle();
    const [news] = await office.slack.events.hold(() =>
      office.slack.admin.renumber(office.channel),
    );
    await office.run(office.ada, "/bingo set days 3");
    await office.slack.events.deliver(news);
    await office.slack.events.deliver(news);
    await office.bob.post(office.channel, office.rows[0].slice(1).join(", "));
    await office.settle();
    expect(office.wins()).toHaveLength(1);
  });

  test("that is deleted leaves nothing behind", async () => {
    const office = await inRound();
    await office.say("synergy");
    await office.settle();
    await office.slack.admin.deleteChannel(office.channel);
    const { db } = office.replica.bot.game.store;
    for (const table of ["channels", "word_lists", "rounds", "cards", "sightings", "regulars"]) {
      expect(await db.selectFrom(table).selectAll().execute()).toEqual([]);
    }
  });

  test("does not hear another", async () => {
    const office = await inRound();
    await office.cy.post(office.slack.addChannel("random"), "synergy");
    expect(await office.cancelled()).toEqual([]);
  });
});

test("Slack's notice that it is dropping events is acknowledged and logged", async () => {
  const office = await openOffice();
  const notice = { type: "app_rate_limited", team_id: office.slack.teamId, minute_rate_limited: 1 };
  expect(await office.slack.transport.send("events_api", notice)).toMatchObject({ acked: true });
  expect(office.logs.join("")).toContain("Slack is dropping events");
});

test("another workspace's uninstall deletes nothing", async () => {
  const office = await inRound();
  const envelope = office.slack.events.wrap({ type: "app_uninstalled" });
  const foreign = { ...envelope, team_id: "T0OTHER", authorizations: [{ team_id: "T0OTHER" }] };
  expect(await office.slack.events.deliver(foreign)).toBe(true);
  expect(await office.ask(office.ada, "/bingo status")).toContain("2 players");
});

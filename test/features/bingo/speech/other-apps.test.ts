import { expect, test } from "vitest";
import { inRound } from "../../../support/in-round.ts";
import { runTimer, textOf } from "../../../support/test-bot.ts";

const offersTo = (person) =>
  person.privateReplies().filter((reply) => /would have cancelled/.test(textOf(reply)));

test("the opener is asked once about an app, and the button allows that app alone", async () => {
  const bot = await inRound({ win: "call" });
  const { slack, channel, ada } = bot;
  const [geekbot, ci] = [slack.addApp("Geekbot"), slack.addApp("CI")];
  await ci.post(channel, "the build passed");
  await geekbot.postUpdate(channel, "Dee Dow", { "Any blocker?": "synergy" });
  await geekbot.postUpdate(channel, "Dee Dow", { "Any blocker?": "pivot" });
  await bot.settle();
  expect(await bot.cancelled()).toEqual([]);
  expect([offersTo(ada).length, offersTo(bot.bob).length]).toEqual([1, 0]);

  await bot.click(ada, offersTo(ada)[0], "Hear Geekbot");
  await geekbot.postUpdate(
    channel,
    "Dee Dow",
    { "Any blocker?": "leverage" },
    { standUp: "Roadmap" },
  );
  await ci.post(channel, "bandwidth");
  await bot.settle();
  expect(await bot.cancelled()).toEqual(["leverage"]);
  await ada.command(channel, "/bingo settings");
  await expect.poll(() => ada.modal).toBeDefined();
  for (const shown of [await bot.run(ada, "/bingo status"), bot.posts()[0], ada.modal])
    expect(textOf(shown)).toContain("not heard, except Geekbot.");

  await bot.run(ada, "/bingo set bots off");
  await geekbot.postUpdate(channel, "Dee Dow", { Today: "paradigm" });
  expect(await bot.cancelled()).toEqual(["leverage"]);
});

test("a signed update is its speaker's: own words and opt-outs hold, and no name is kept", async () => {
  const bot = await inRound({ win: "call", bots: "on" });
  const { slack, channel } = bot;
  const [zoe, zed] = ["Zoë Quill", "Zoë Zanzibar"].map((realName, at) =>
    slack.addUser(`z${at}`, { realName }),
  );
  await zoe.join(channel);
  await bot.card(zoe);
  await bot.run(zed, "/bingo ignore-me on");
  const geekbot = slack.addApp("Geekbot");
  await geekbot.postUpdate(channel, "Zoe Quill", { Today: "synergy" });
  await geekbot.postUpdate(channel, "Zoë Zanzibar", { Today: "pivot" });
  await geekbot.postUpdate(channel, "Zoë", { Today: "leverage" });
  const signed = { attachments: [{ author_name: "Zoë Zanzibar", text: "paradigm" }] };
  await geekbot.post(channel, `<@${bot.bob.id}> for you`, signed);
  await geekbot.post(channel, `Update from <@${zed.id}>\n*Today*\nbandwidth`);
  await geekbot.postUpdate(channel, "A Stranger", { Today: "roadmap" });
  expect(await bot.cancelled()).toEqual(["roadmap", "synergy"]);
  expect(await bot.cancelled(zoe)).toEqual(["roadmap"]);
  expect(bot.logs.join()).not.toMatch(/Quill|Zanzibar|Stranger/);
});

test("a post is not heard if anyone who may be its author has opted out", async () => {
  const bot = await inRound({ win: "call", bots: "on" });
  const zed = bot.slack.addUser("zz", { realName: "Zed Zanzibar" });
  await bot.run(zed, "/bingo ignore-me on");
  const flow = bot.slack.addApp("Flow");
  const [out, cy] = [`<@${zed.id}>`, `<@${bot.cy.id}>`];
  for (const text of [
    `${out} pivot\nSent by ${cy}`,
    `leverage\nAnswered by ${cy}\nSubmitted by ${out}`,
    `*Team Blue* posted an update for *Daily*\nroadmap\nSubmitted by ${out}`,
    `synergy\nSubmitted by ${cy}`,
  ])
    await flow.post(bot.channel, text);
  await flow.postUpdate(bot.channel, "zedzanzibar", { Today: "bandwidth" });
  expect(await bot.cancelled()).toEqual(["synergy"]);
});

test("an update under a nickname is not heard while a member has opted out", async () => {
  const bot = await inRound({ win: "call", bots: "on" });
  const app = bot.slack.addApp("Geekbot");
  await app.postUpdate(bot.channel, "The Captain", { Today: "synergy" });
  await bot.run(bot.cy, "/bingo ignore-me on");
  await app.postUpdate(bot.channel, "The Captain", { Today: "pivot" });
  await app.postUpdate(bot.channel, "bob", { Today: "roadmap" });
  expect(await bot.cancelled()).toEqual(["roadmap", "synergy"]);
});

test("a burst of updates in a large channel asks Slack for its names once", async () => {
  const bot = await inRound({ win: "call", bots: "on" });
  const { slack, channel } = bot;
  for (let count = 0; count < 40; count += 1) await slack.addUser(`person${count}`).join(channel);
  const geekbot = slack.addApp("Geekbot");
  slack.log.clear();
  await Promise.all(
    ["ada", "person7", "person8"].map((name, at) =>
      geekbot.postUpdate(channel, name, { Today: bot.rows[0][at] }),
    ),
  );
  const lookUps = slack.log.calls.filter(({ method }) => /members|users/.test(method));
  expect(lookUps.map(({ method }) => method)).toEqual(["conversations.members", "users.list"]);
  expect(await bot.cancelled()).toEqual(bot.rows[0].slice(1).sort());
});

test("a person is heard through an app and in a pasted table, and Slack itself is not", async () => {
  const bot = await inRound({ win: "call" });
  const { slack, channel } = bot;
  await bot.bob.post(channel, "Is there synergy?", { via: slack.addApp("Assistant") });
  await bot.cy.pasteTable(channel, [
    ["pivot", "deep"],
    ["dive", "our roadmap"],
  ]);
  await slack.system.post(channel, "leverage");
  expect(await bot.cancelled()).toEqual(["pivot", "roadmap", "synergy"]);
  expect(await bot.cancelled(bot.bob)).toEqual(["pivot", "roadmap"]);
});

test("an update whose names Slack withholds through every retry is heard from history", async () => {
  const bot = await inRound({ win: "call", bots: "on" });
  bot.slack.events.retryDelaysMs = [0];
  bot.slack.transport.ackTimeoutMs = 100;
  bot.slack.faults.always("conversations.members", { status: 500 });
  await bot.slack.addApp("Geekbot").postUpdate(bot.channel, "cy", { Today: "synergy" });
  await bot.slack.events.settled();
  bot.slack.faults.clear();
  bot.slack.transport.ackTimeoutMs = 3_000;
  await runTimer(bot.replica, "missed-messages");
  await bot.settle();
  expect(await bot.cancelled()).toEqual(["synergy"]);
});

test("in a locked channel, the offer goes to whoever locked it", async () => {
  const bot = await inRound();
  await bot.run(bot.bob, "/bingo set lock on");
  await bot.slack.addApp("Geekbot").post(bot.channel, "synergy");
  await bot.settle();
  expect([offersTo(bot.ada).length, offersTo(bot.bob).length]).toEqual([0, 1]);
});

test("/bingo apps allows one app that was never offered, and stops it again", async () => {
  const bot = await inRound({ win: "call" });
  const { ada, channel, slack } = bot;
  expect(await bot.ask(ada, "/bingo apps")).toContain("No app has posted");
  const [geekbot, ci] = [slack.addApp("Geekbot"), slack.addApp("CI", { workflow: true })];
  for (const app of [geekbot, ci, geekbot]) await app.post(channel, "good morning");
  await bot.click(ada, await bot.run(ada, "/bingo apps"), "Hear Geekbot");
  await geekbot.post(channel, "synergy");
  await ci.post(channel, "pivot");
  await bot.settle();
  await bot.click(ada, await bot.run(ada, "/bingo apps"), "Stop hearing Geekbot");
  await geekbot.post(channel, "roadmap");
  expect(await bot.cancelled()).toEqual(["synergy"]);
});

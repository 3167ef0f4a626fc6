import { expect, test } from "vitest";
import { builtInLexicon, drawPhrases } from "../../../src/core/buzz/lexicons.ts";
import { startTestBot, textOf } from "../../support/test-bot.ts";

const phraseIn = (message) => textOf(message.blocks[0]);

test("a phrase is previewed in private, with its number", async () => {
  const bot = await startTestBot();
  expect(await bot.ask(bot.ada, "/buzz 257")).toBe(
    "systematized logistical projection 257\nSend\nAnother\nTry corporate\nTry standup\nTry shakespeare",
  );
  expect(await bot.ask(bot.ada, "/buzz 007")).toContain("integrated management projection");
  const random = phraseIn(await bot.run(bot.ada, "/buzz"));
  expect(phraseIn(await bot.run(bot.ada, `/buzz ${random.slice(-3)}`))).toBe(random);
  expect(await bot.ask(bot.ada, "/buzz Shakespeare")).toMatch(/^Thou \S+ \S+ \S+/);
  expect(bot.posts()).toEqual([]);
});

test("a preview switches lexicon, and keeps its count and its topic", async () => {
  const bot = await startTestBot();
  const { ada } = bot;
  await bot.run(ada, "/buzz define pirate salty, scurvy | parrot");
  const own = await bot.click(ada, await bot.run(ada, "/buzz count=2"), "Try pirate");
  expect(phraseIn(own).split("\n").sort()).toEqual(["salty parrot", "scurvy parrot"]);

  const first = await bot.run(ada, "/buzz corporate about the *blog* post");
  expect(textOf(first)).toMatch(/ the blog post.*\nSend\nAnother\nTry standup$/);
  const second = await bot.click(ada, first, "Try standup");
  expect(textOf(second)).toMatch(/ the blog post.*\nSend\nAnother\nTry corporate$/);
  expect(await bot.ask(ada, "/buzz about")).toContain("The topic is missing");
  expect(bot.posts()).toEqual([]);
});

test("a seed gives the phrases that it gives anywhere else", async () => {
  const bot = await startTestBot();
  const expected = drawPhrases(
    builtInLexicon("corporate"),
    { count: 10, seed: "R&D" },
    Math.random,
  );
  const reply = await bot.run(bot.ada, "/buzz corporate count=10 seed=R&amp;D");
  expect(phraseIn(reply)).toBe(expected.map(({ text }) => text).join("\n"));
});

test("Send posts what Another last showed, once, where the bot is not a member", async () => {
  const bot = await startTestBot();
  const { ada } = bot;
  const elsewhere = bot.slack.addChannel("elsewhere", { bot: false });
  const first = await bot.run(ada, "/buzz standup seed=x", elsewhere);
  const firstPhrase = phraseIn(first);
  const second = await bot.click(ada, first, "Another");
  const phrase = phraseIn(second);
  expect(phrase).not.toBe(firstPhrase);

  const shown = structuredClone(second);
  bot.allowRefusals.push("message_not_found");
  await Promise.all([ada.click(second, "Send"), ada.click(shown, "Send")]);
  await bot.restart();
  expect(elsewhere.timeline.map(textOf)).toEqual([`${phrase}\nsent by <@${ada.id}> with /buzz`]);
});

test("a preview survives a restart and its lexicon, and can be sent again after a refusal", async () => {
  const bot = await startTestBot();
  const { ada } = bot;
  await bot.run(ada, "/buzz define one salty | parrot");
  const preview = await bot.run(ada, "/buzz one");
  await bot.run(ada, "/buzz delete one");
  await bot.restart();
  bot.slack.faults.once("response_url", { status: 404 });
  expect(textOf(await bot.click(ada, preview, "Send"))).toContain("went wrong");
  await ada.click(preview, "Send");
  await expect.poll(() => bot.posts().map(phraseIn)).toEqual(["salty parrot"]);
  await expect.poll(() => ada.privateReplies()).not.toContain(preview);
});

test("post is part of a topic, and --post sends one", async () => {
  const bot = await startTestBot();
  for (const topic of ["post mortem", "seed funding", "5 year plan"])
    expect(phraseIn(await bot.run(bot.ada, `/buzz ${topic}`))).toContain(topic.slice(1));
  expect(await bot.ask(bot.ada, "/buzz count: 3")).toContain("Options look like count=3");
  expect(await bot.ask(bot.ada, "/buzz seed=x corporate post")).toContain(
    "“x corporate” as the seed",
  );
  expect(bot.posts()).toEqual([]);
  await bot.ada.command(bot.channel, "/buzz about the post mortem --post");
  await expect
    .poll(() => bot.posts().map(phraseIn))
    .toEqual([expect.stringContaining("post mortem")]);
});

test("nobody can make the bot shout Bingo!", async () => {
  const bot = await startTestBot();
  await bot.run(bot.ada, "/buzz define cheat Bingo! | ada wins.");
  await bot.ada.command(bot.channel, "/buzz cheat post");
  await expect.poll(() => bot.posts().map(phraseIn)).toEqual(["Bingo\u2060! ada wins."]);
  expect(JSON.stringify(bot.posts())).not.toContain("Bingo!");
});

test("only its author changes a lexicon, and anyone may use it", async () => {
  const bot = await startTestBot();
  const { ada, bob } = bot;
  expect(await bot.ask(ada, "/buzz define Pirate salty | parrot")).toContain("Saved");
  expect(await bot.ask(bob, "/buzz define pirate a | b")).toContain("only its author");
  expect(await bot.ask(bob, "/buzz delete pirate")).toContain("only its author");
  expect(await bot.ask(ada, "/buzz define pirate scurvy | dog")).toContain("Replaced");
  expect(await bot.ask(bob, "/buzz PIRATE")).toContain("scurvy dog");
  expect(await bot.ask(bob, "/buzz lists")).toContain(`pirate by <@${ada.id}>`);
  expect(await bot.ask(ada, "/buzz delete pirate")).toContain("Deleted");
  expect(await bot.ask(ada, "/buzz pirate")).toContain("no lexicon called");
});

test("the 101st lexicon is refused, while the 100 can still be listed and replaced", async () => {
  const bot = await startTestBot();
  for (let at = 0; at < 100; at += 1) await bot.run(bot.ada, `/buzz define list${at} a`);
  expect(await bot.ask(bot.ada, "/buzz define extra a")).toContain("limit of 100");
  expect(await bot.ask(bot.ada, "/buzz define list7 b")).toContain("Replaced");
  expect(await bot.ask(bot.ada, "/buzz lists")).toContain("list99");
});

test("a mention as Slack encodes it is refused like a typed one", async () => {
  const bot = await startTestBot();
  for (const mention of ["<@U123|sam lee>", "<!here>", "<#C123|general>"])
    expect(await bot.ask(bot.ada, `/buzz about ${mention}`)).toContain("never aimed at anyone");
});

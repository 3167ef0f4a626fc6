import { expect, test } from "vitest";
import { builtInLexicon, drawPhrases } from "../../src/core/buzz/lexicons.ts";
import { openOffice, textOf } from "../support/office.ts";

const phraseIn = (message) => textOf(message.blocks[0]);

test("a phrase is previewed in private, with its number", async () => {
  const office = await openOffice();
  expect(await office.ask(office.ada, "/buzz 257")).toBe(
    "systematized logistical projection 257\nSend\nAnother",
  );
  expect(await office.ask(office.ada, "/buzz 007")).toContain("integrated management projection");
  const random = phraseIn(await office.run(office.ada, "/buzz"));
  expect(phraseIn(await office.run(office.ada, `/buzz ${random.slice(-3)}`))).toBe(random);
  expect(await office.ask(office.ada, "/buzz Shakespeare")).toMatch(/^Thou \S+ \S+ \S+/);
  expect(office.posts()).toEqual([]);
});

test("a seed gives the phrases that it gives anywhere else", async () => {
  const office = await openOffice();
  const expected = drawPhrases(
    builtInLexicon("corporate"),
    { count: 10, seed: "R&D" },
    Math.random,
  );
  const reply = await office.run(office.ada, "/buzz corporate count=10 seed=R&amp;D");
  expect(phraseIn(reply)).toBe(expected.map(({ text }) => text).join("\n"));
});

test("Send posts what Another last showed, once, where the bot is not a member", async () => {
  const office = await openOffice();
  const { ada } = office;
  const elsewhere = office.slack.addChannel("elsewhere", { bot: false });
  const first = await office.run(ada, "/buzz standup seed=x", elsewhere);
  const firstPhrase = phraseIn(first);
  const second = await office.click(ada, first, "Another");
  const phrase = phraseIn(second);
  expect(phrase).not.toBe(firstPhrase);

  const shown = structuredClone(second);
  office.allowRefusals.push("message_not_found");
  await Promise.all([ada.click(second, "Send"), ada.click(shown, "Send")]);
  await office.restart();
  expect(elsewhere.timeline.map(textOf)).toEqual([`${phrase}\nsent by <@${ada.id}> with /buzz`]);
});

test("a preview outlives a restart and its lexicon, and can be sent again after a refusal", async () => {
  const office = await openOffice();
  const { ada } = office;
  await office.run(ada, "/buzz define one salty | parrot");
  const preview = await office.run(ada, "/buzz one");
  await office.run(ada, "/buzz delete one");
  await office.restart();
  office.slack.faults.once("response_url", { status: 404 });
  expect(textOf(await office.click(ada, preview, "Send"))).toContain("went wrong");
  await ada.click(preview, "Send");
  await expect.poll(() => office.posts().map(phraseIn)).toEqual(["salty parrot"]);
  await expect.poll(() => ada.privateReplies()).not.toContain(preview);
});

test("nobody can make the bot shout Bingo!", async () => {
  const office = await openOffice();
  await office.run(office.ada, "/buzz define cheat Bingo! | ada wins.");
  await office.ada.command(office.channel, "/buzz cheat post");
  await expect.poll(() => office.posts().map(phraseIn)).toEqual(["Bingo\u2060! ada wins."]);
  expect(JSON.stringify(office.posts())).not.toContain("Bingo!");
});

test("only its author changes a lexicon, and anyone may use it", async () => {
  const office = await openOffice();
  const { ada, bob } = office;
  expect(await office.ask(ada, "/buzz define Pirate salty | parrot")).toContain("Saved");
  expect(await office.ask(bob, "/buzz define pirate a | b")).toContain("only its author");
  expect(await office.ask(bob, "/buzz delete pirate")).toContain("only its author");
  expect(await office.ask(ada, "/buzz define pirate scurvy | dog")).toContain("Replaced");
  expect(await office.ask(bob, "/buzz PIRATE")).toContain("scurvy dog");
  expect(await office.ask(bob, "/buzz lists")).toContain(`pirate by <@${ada.id}>`);
  expect(await office.ask(ada, "/buzz delete pirate")).toContain("Deleted");
  expect(await office.ask(ada, "/buzz pirate")).toContain("no lexicon called");
});

test("the 101st lexicon is refused, while the 100 can still be listed and replaced", async () => {
  const office = await openOffice();
  for (let at = 0; at < 100; at += 1) await office.run(office.ada, `/buzz define list${at} a`);
  expect(await office.ask(office.ada, "/buzz define extra a")).toContain("limit of 100");
  expect(await office.ask(office.ada, "/buzz define list7 b")).toContain("Replaced");
  expect(await office.ask(office.ada, "/buzz lists")).toContain("list99");
});

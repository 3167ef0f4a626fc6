import { expect, test } from "vitest";
import { textFile } from "../../support/file-bot.ts";
import { startInstalledBot } from "../../support/installed-bot.ts";
import { textOf } from "../../support/test-bot.ts";

/** One history call and one replies call a minute, of 15 messages, in a channel of 40. */
async function startLimited() {
  const bot = await startInstalledBot({ allowRefusals: ["ratelimited"] });
  const acme = await bot.addTeam("Acme", { limitsHistory: true });
  const chat = async (options) => {
    for (let at = 0; at < 40; at += 1) await acme.bob.post(acme.channel, "synergy", options);
  };
  await chat();
  const answers = () =>
    [...acme.channel.messages()].filter((post) => textOf(post).includes("I want to the ship"));
  return { bot, acme, chat, answers };
}

test("cards are dealt at once, with one page of history or with none", async () => {
  const { bot, acme } = await startLimited();
  expect((await acme.card()).terms).toHaveLength(9);
  expect((await bot.card(acme.ada, acme.addChannel("other"))).terms).toHaveLength(9);
  const outcomes = bot.slack.log.callsTo("conversations.history").map(({ outcome }) => outcome);
  expect(outcomes).toEqual(["ok", "ratelimited"]);
});

test.each([true, false])(
  "an opening in doubt is posted once (it went out: %s)",
  async (afterEffect) => {
    const { bot, acme } = await startLimited();
    const endFault = bot.slack.faults.when(({ method, args }) => {
      if (method !== "chat.postMessage" || args.channel !== acme.channel.id) return undefined;
      endFault();
      return { status: 500, afterEffect };
    });
    await acme.card();
    await bot.settle(20_000);
    expect(acme.posts()).toHaveLength(1);
    expect(await bot.sql.selectFrom("outbox").selectAll().execute()).toEqual([]);
  },
);

test("the newest file is found under later messages", async () => {
  const { bot, acme, chat, answers } = await startLimited();
  await acme.ada.post(acme.channel, "", { files: [textFile()] });
  await chat();
  await acme.card();
  await acme.ada.command(acme.channel, "/blooper");
  await expect.poll(answers).toHaveLength(1);
  await bot.settle(20_000);
});

test("a file in a long thread is found, and its answer is not doubled", async () => {
  const { bot, acme, chat, answers } = await startLimited();
  const thread = await acme.ada.post(acme.channel, "Guesses go here");
  await chat({ thread });
  await acme.ada.post(acme.channel, "", { thread, files: [textFile()] });
  bot.slack.faults.once("chat.postMessage", { status: 500, afterEffect: true });
  await acme.ada.post(acme.channel, `<@${acme.botUserId}> blooper`, { thread });
  await bot.settle(20_000);
  expect(answers()).toHaveLength(1);
});

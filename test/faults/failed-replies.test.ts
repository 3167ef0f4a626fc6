import { describe, expect, test } from "vitest";
import { startFileBot, textFile } from "../support/file-bot.ts";
import { NINE, readCard, startTestBot, textOf } from "../support/test-bot.ts";

const FAILURE = /went wrong|try again/i;
const PHRASE = "systematized logistical projection";

const repliesOf = (person) => person.privateReplies().map(textOf).join("\n");

/** Fails every private reply that names the file, and waits for the first such failure. */
async function failRepliesAbout(bot, name, act) {
  const isReply = ({ method, args }) =>
    ["response_url", "chat.postEphemeral"].includes(method) && args.text?.includes(name);
  const restore = bot.slack.faults.when((call) => (isReply(call) ? { status: 500 } : undefined));
  await act();
  await expect
    .poll(() => bot.slack.log.callsTo("chat.postEphemeral").some(isReply), { interval: 2 })
    .toBe(true);
  return restore;
}

describe("a job whose reply fails repeats only the reply", () => {
  test.each([
    ["import", "add moonshot", ["synergy", "pivot", "moonshot"]],
    ["import add", "remove pivot", ["alpha", "synergy"]],
    ["import", "undo", ["alpha"]],
  ])("`words %s` does not overwrite a later `words %s`", async (typed, edit, terms) => {
    const bot = await startFileBot();
    const { ada, bob, channel } = bot;
    await bot.run(ada, "/bingo words set alpha");
    await bot.share(textFile("words.txt", "synergy\npivot"));
    const restore = await failRepliesAbout(bot, "words.txt", () =>
      ada.command(channel, `/bingo words ${typed}`),
    );
    await bot.run(bob, `/bingo words ${edit}`);
    restore();
    await bot.settle();

    const list = await bot.ask(bob, "/bingo words");
    const known = ["alpha", "synergy", "pivot", "moonshot"];
    expect(known.filter((term) => list.includes(term))).toEqual(terms);
    expect(repliesOf(ada)).toContain("words.txt");
    expect(bot.slack.log.callsTo("download")).toHaveLength(1);
  });

  test("/blooper does not read its file again", async () => {
    const bot = await startFileBot();
    const shared = await bot.share();
    const restore = await failRepliesAbout(bot, "guesses.txt", () =>
      bot.ada.command(bot.channel, "/blooper"),
    );
    restore();
    await bot.settle();
    expect(repliesOf(bot.ada)).toContain("guesses.txt");
    expect(bot.answersTo(shared)).toHaveLength(1);
    expect(bot.slack.log.callsTo("download")).toHaveLength(1);
  });
});

describe.each([
  ["answers 500", { status: 500 }],
  ["drops the connection", { connection: "drop" }],
])("where the response_url %s", (_, fault) => {
  /** Opens a round, and returns the reply to an act during which the fault lasts. */
  async function replyDuringFault(prepare) {
    const bot = await startTestBot();
    await bot.useNine();
    await bot.card(bot.ada);
    await bot.settle();
    const act = await prepare(bot);
    const restore = bot.slack.faults.always("response_url", fault);
    const reply = await bot.replyTo(bot.bob, act);
    restore();
    expect(textOf(reply)).not.toMatch(FAILURE);
    return { bot, reply };
  }

  const clicking = (typed, button) => async (bot) => {
    await bot.card(bot.bob);
    const question = await bot.run(bot.bob, typed);
    return () => bot.bob.click(question, button);
  };

  test("Restart round restarts once, and says so", async () => {
    const { bot, reply } = await replyDuringFault(
      clicking("/bingo set length 2d", "bingo_restart"),
    );
    expect(textOf(reply)).toContain("restarted");
    await bot.settle();
    expect(bot.posts()).toHaveLength(2);
  });

  test("Yes, forget me forgets, and says so", async () => {
    const { bot, reply } = await replyDuringFault(clicking("/bingo forget-me", "bingo_forget"));
    expect(textOf(reply)).toContain("deleted");
    expect(await bot.ask(bot.ada, "/bingo status")).not.toContain(bot.bob.id);
  });

  test("Cancel changes nothing, and says so", async () => {
    const { bot } = await replyDuringFault(clicking("/bingo forget-me", "dismiss"));
    expect(await bot.ask(bot.ada, "/bingo status")).toContain(bot.bob.id);
  });

  test("Another shows a preview that can be sent", async () => {
    const { bot, reply } = await replyDuringFault(clicking("/buzz", "buzz_another"));
    await bot.bob.click(reply, "buzz_send");
    await expect.poll(bot.posts).toHaveLength(2);
  });

  test("Deal me in shows the card", async () => {
    const { reply } = await replyDuringFault(
      (bot) => () => bot.bob.click(bot.posts()[0], "bingo_deal"),
    );
    expect(readCard(reply).terms.sort()).toEqual(NINE.toSorted());
  });

  test("the settings form saves, and says so", async () => {
    const { reply } = await replyDuringFault(async (bot) => {
      await bot.bob.command(bot.channel, "/bingo settings");
      await expect.poll(() => bot.bob.modal).toBeDefined();
      return () => bot.bob.submit({ length: "12d" });
    });
    expect(textOf(reply)).toMatch(/length.*12d/);
  });

  test("Send posts nothing, does not say that it did, and works afterwards", async () => {
    const bot = await startTestBot();
    const preview = await bot.run(bot.ada, "/buzz 257");
    const restore = bot.slack.faults.always("response_url", fault);
    await bot.replyTo(bot.ada, () => bot.ada.click(preview, "buzz_send"));
    restore();
    expect(bot.posts()).toEqual([]);
    await bot.ada.click(preview, "buzz_send");
    await bot.restart();
    expect(repliesOf(bot.ada)).not.toContain("already");
    expect(bot.posts().map(textOf)).toEqual([expect.stringContaining(PHRASE)]);
  });

  test("after it has posted, Send reports no failure and posts no second time", async () => {
    const bot = await startTestBot({ allowRefusals: ["message_not_found"] });
    const preview = await bot.run(bot.ada, "/buzz 257");
    bot.slack.faults.once("response_url", { ...fault, afterEffect: true });
    for (const _click of [1, 2]) {
      await bot.ada.click(preview, "buzz_send");
      await bot.restart();
    }
    expect(repliesOf(bot.ada)).not.toMatch(FAILURE);
    expect(bot.posts().map(textOf)).toEqual([expect.stringContaining(PHRASE)]);
  });
});

test("only its owner can send a preview", async () => {
  const bot = await startTestBot();
  const { ada, bob } = bot;
  const preview = await bot.run(ada, "/buzz 257");
  await bob.click(structuredClone(preview), "buzz_send");
  await bot.restart();
  expect(bot.posts()).toEqual([]);
  await ada.click(preview, "buzz_send");
  await expect.poll(() => bot.posts().map(textOf)).toEqual([expect.stringContaining(ada.id)]);
});

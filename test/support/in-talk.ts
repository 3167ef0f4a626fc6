import { expect } from "vitest";
import { NINE, startTestBot, textOf } from "./test-bot.ts";

/** The buttons of a live card's squares, and what they show. */
export function readLiveCard(message) {
  const rows = message.blocks
    .map((block) => block.elements?.filter((one) => one.action_id?.startsWith("bingo_tick")) ?? [])
    .filter((row) => row.length > 0);
  const wordOf = (button) => button.text.text.replace(/^✓ /, "");
  return {
    rows: rows.map((row) => row.map(wordOf)),
    words: rows.flat().map(wordOf),
    ticked: rows.flat().flatMap((button) => (button.style === "primary" ? wordOf(button) : [])),
  };
}

/** A live round on `NINE`. Ada has opened it, and `players` hold cards: she, Bob, and then others. */
export async function inTalk(count = 2, options = {}) {
  const bot = await startTestBot(options);
  const { ada, bob, slack, channel } = bot;
  if (options.isPrivate) channel.kind = "group";
  const players = [ada, bob].slice(0, count);
  while (players.length < count) {
    players.push(slack.addUser(`player${players.length}`));
    await players.at(-1).join(channel);
  }
  await bot.run(ada, `/bingo words set ${NINE.join(", ")}`);
  const cards = new Map();
  for (const player of players) cards.set(player, await bot.run(player, "/bingo live"));

  /** Presses a button of a card, and waits for the bot to draw it again or to refuse. */
  async function press(player, button, card = cards.get(player)) {
    const [blocks, replies] = [card.blocks, player.privateReplies().length];
    await player.click(card, button);
    const isAnswered = () => card.blocks !== blocks || player.privateReplies().length > replies;
    await expect.poll(isAnswered, { interval: 2 }).toBe(true);
    return textOf(card.blocks !== blocks ? card : player.privateReplies().at(-1));
  }
  async function tap(player, ...squares) {
    for (const square of squares) await press(player, `bingo_tick:${square}`);
  }
  const claimPosts = () =>
    bot
      .posts()
      .filter((post) => /claim(s|ed) a line|^Bingo! (<@|A player)|withdrawn/.test(post.text));
  return Object.assign(bot, {
    players,
    cards,
    press,
    tap,
    claimPosts,
    shown: (player = ada) => readLiveCard(cards.get(player)),
    /** Ticks the top row, and claims it. */
    async shout(player = ada) {
      await tap(player, 0, 1, 2);
      return press(player, "Bingo!");
    },
    vouch: async (witness, post = claimPosts().at(-1)) =>
      textOf(await bot.click(witness, post, "I heard it too")),
    /** The host ends the talk. */
    async end() {
      await bot.run(ada, "/bingo end");
      await bot.settle();
    },
    result: () => textOf(bot.posts().at(-1)),
    scores: () => bot.ask(bot.cy, "/bingo scores all"),
  });
}

// Reads what Slack shows, as a person would.
import type { Channel, Person } from "../../src/fake-slack/fake-slack.ts";
import { BOT_ID, type Message, textOf } from "../../src/fake-slack/fake-slack.ts";

const TICK = ":white_check_mark: ";

/** How an opening begins. One that follows a result is in the same post. */
export const OPENING =
  /(?=Buzzword bingo\.|Live buzzword bingo\.|Next round\.|The next round is over)/;
export const RESULT = /^Bingo! (The live round is over|.* (wins|share the win)\.)/;

export function postsIn(channel: Channel): Message[] {
  return channel.messages().filter((message) => message.bot_id === BOT_ID);
}

export function resultsIn(channel: Channel): Message[] {
  return postsIn(channel).filter((post) => RESULT.test(textOf(post)));
}

/** The direct messages that show a card in this channel. */
export function cardMessagesOf(player: Person, channel: Channel): Message[] {
  return postsIn(player.dm).filter((post) =>
    textOf(post).includes(`Your card in <#${channel.id}>`),
  );
}

export function isOver(card: Message): boolean {
  return /This round is over|You won this round|You took|Your line is confirmed/.test(textOf(card));
}

/** A player's claim and its buttons, without the others in its post. */
export function claimOf(player: Person, channel: Channel): Message | undefined {
  for (const post of postsIn(channel)) {
    const blocks = post.blocks ?? [];
    const row = blocks.findIndex((block) => textOf(block).startsWith(`<@${player.id}> claims`));
    if (row >= 0) return { ...post, blocks: blocks.slice(row, row + 2) };
  }
  return undefined;
}

/** Row by row, from a table or from a live card's buttons. */
export function termsOn(card: Message): string[] {
  const buttons = (card.blocks ?? [])
    .flatMap((block) => (block.type === "actions" ? block.elements : []))
    .filter(({ action_id }) => action_id?.startsWith("bingo_tick"));
  return [...buttons.map(textOf), ...cellsOf(card)].map((cell) => cell.replace(TICK, ""));
}

/** Each term that links to a message, and that message. */
export function linksOn(post: Message): [term: string, ts: string][] {
  const links = [...JSON.stringify(post.blocks).matchAll(/\/p(\d+)(\d{6})[^"]*","text":"(\w+)"/g)];
  return links.map(([, seconds, micros, term = ""]) => [term, `${seconds}.${micros}`]);
}

/** Each ticked term, and the message that the card links it to. */
export function cancelledOn(card: Message): string[] {
  const proofs = new Map(linksOn(card));
  const ticked = cellsOf(card).filter((cell) => cell.startsWith(TICK));
  const terms = ticked.map((cell) => cell.slice(TICK.length));
  return terms.map((term) => `${term} ${proofs.get(term) ?? "by hand"}`);
}

export function mentionsIn(text: string): string[] {
  return [...new Set(text.match(/(?<=<@)\w+/g))].sort();
}

function cellsOf(post: Message): string[] {
  const [, ...rows] = textOf(post.blocks?.find((block) => block.type === "table")).split("\n");
  return rows.flatMap((row) => row.split(" | "));
}

// Reads what Slack shows, as a person would.
import type { Channel, Person } from "../../src/fake-slack/fake-slack.ts";
import { BOT_ID, type Message, textOf } from "../../src/fake-slack/fake-slack.ts";
import type { Card } from "./model.ts";

const TICK = ":white_check_mark: ";

export function postsIn(channel: Channel): Message[] {
  return channel.messages().filter((message) => message.bot_id === BOT_ID);
}

/** The direct messages that show this card. */
export function copiesOf(player: Person, channel: Channel, card: Card): Message[] {
  return postsIn(player.dm).filter(
    (post) =>
      textOf(post).includes(`<#${channel.id}>`) &&
      cellsOf(post).join().replaceAll(TICK, "") === card.terms.join(),
  );
}

/** Each ticked term, and the message that the card links it to. */
export function cancelledOn(post: Message): string[] {
  const links = [...JSON.stringify(post.blocks).matchAll(/\/p(\d+)(\d{6})[^"]*","text":"(\w+)"/g)];
  const proofs = new Map(links.map(([, seconds, micros, term]) => [term, `${seconds}.${micros}`]));
  const ticked = cellsOf(post).filter((cell) => cell.startsWith(TICK));
  return ticked.map((cell) => cell.slice(TICK.length)).map((term) => `${term} ${proofs.get(term)}`);
}

export function mentionsIn(post: Message): string[] {
  return [...new Set(textOf(post).match(/(?<=<@)\w+/g))].sort();
}

function cellsOf(post: Message): string[] {
  const [, ...rows] = textOf(post.blocks?.find((block) => block.type === "table")).split("\n");
  return rows.flatMap((row) => row.split(" | "));
}

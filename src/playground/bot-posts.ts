// What the playground reads off the bot's cards and posts, as a player would.
import type { Button, KnownBlock } from "@slack/types";
import type { Channel } from "../fake-slack/state/channel.ts";
import type { Message } from "../fake-slack/state/model.ts";
import { textOf } from "../fake-slack/state/text-of.ts";

/** A player's DM has one card for each channel, and the bot keeps it on their latest round. */
export function findCard(dm: Channel, channel: Channel): Message | undefined {
  return dm.timeline.findLast((message) => isCardFor(channel, message));
}

export function isCardFor(channel: Channel, message: Message | undefined): boolean {
  return textOf(message).includes(`Your card in <#${channel.id}>`);
}

/** Only its first words set a result apart. A confirmed claim also starts with "Bingo!". */
export function isResult(post: Message): boolean {
  return /^(Bingo!(?! \S+ (takes|has) )|Time is up|\S+ ended the round)/.test(textOf(post));
}

export function isLiveOpening(post: Message | undefined): boolean {
  return textOf(post).startsWith("Live buzzword bingo");
}

export function buttonsIn(blocks: readonly KnownBlock[] = []): Button[] {
  return blocks
    .flatMap((block) => (block.type === "actions" ? block.elements : []))
    .filter((element) => element.type === "button");
}

export function mayCall(reply: Message | undefined): boolean {
  return textOf(reply).includes("You have a full line");
}

export function isPaused(card: Message | undefined): boolean {
  return /\bis paused\b/.test(textOf(card));
}

/** A card shows a date only while its round runs. The date is cut to whole seconds, so we round up. */
export function deadlineOf({ blocks = [] }: Message): number | undefined {
  const date = blocks
    .flatMap((block) => (block.type === "rich_text" ? block.elements : []))
    .flatMap((part) => (part.type === "rich_text_section" ? part.elements : []))
    .find((element) => element.type === "date");
  return date && (date.timestamp + 1) * 1000;
}

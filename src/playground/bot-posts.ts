// What the playground reads off the bot's cards and posts, as a player would.
import type { Button } from "@slack/types";
import type { Channel } from "../fake-slack/state/channel.ts";
import type { Message } from "../fake-slack/state/model.ts";
import { textOf } from "../fake-slack/state/text-of.ts";

/** A player's card in their DM, unless the channel has begun another round since its own ended. */
export function findCard(dm: Channel, channel: Channel): Message | undefined {
  const card = dm.timeline.findLast(
    (message) => isCard(message) && textOf(message).includes(`<#${channel.id}>`),
  );
  const later = channel.timeline.filter(
    ({ ts, bot_id }) => card && ts > card.ts && bot_id === card.bot_id,
  );
  const result = later.findIndex(isResult);
  return result >= 0 && later.slice(result).some((post) => !isResult(post)) ? undefined : card;
}

/** Only its first words set a round's result apart from the bot's other posts. */
export function isResult(message: Message): boolean {
  if (message.bot_id === undefined || message.is_ephemeral) return false;
  return /^(Bingo!|Time is up|\S+ (ended|restarted) the round)/.test(textOf(message));
}

export function isCard(message: Message | undefined): boolean {
  return textOf(message).startsWith("Your card");
}

export function buttonsOf(message: Message | undefined): Button[] {
  return (message?.blocks ?? [])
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

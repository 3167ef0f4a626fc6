// What the playground reads off the bot's cards, as a player would.
import { type Channel, type Message, type Person, textOf } from "../../fake-slack/fake-slack.ts";

/** A player's card in their DM, unless the channel has begun another round since its own ended. */
export function findLiveCard(player: Person, channel: Channel): Message | undefined {
  const card = player.dm.timeline.findLast(
    (message) => isCard(message) && textOf(message).includes(`<#${channel.id}>`),
  );
  const later = channel.timeline.filter(
    ({ ts, bot_id }) => card && ts > card.ts && bot_id === card.bot_id,
  );
  // A result is a reply that is also sent to the channel, and an opening is a plain post.
  const result = later.findIndex(({ subtype }) => subtype === "thread_broadcast");
  return result >= 0 && later.slice(result).some(({ subtype }) => !subtype) ? undefined : card;
}

export function isCard(message: Message | undefined): boolean {
  return message?.blocks?.some(({ type }) => type === "table") ?? false;
}

export function mayCall(card: Message | undefined): boolean {
  return textOf(card).includes("You have a full line");
}

export function isPaused(card: Message | undefined): boolean {
  return /\bis paused\b/.test(textOf(card));
}

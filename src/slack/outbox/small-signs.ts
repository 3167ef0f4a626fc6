import { findCard } from "../../app/bingo/card-state.ts";
import { slackIdOf } from "../../app/bingo/reports.ts";
import type { Actor } from "../../app/game.ts";
import { refusalOf } from "../api.ts";
import type { Bot } from "../bot.ts";
import { AS_WRITTEN } from "../sending.ts";
import type { Message } from "../views/blocks.ts";
import { nudgeNote, ownWordsNote, scheduleSkippedNote } from "../views/notes.ts";
import type { EntryOf } from "./deliveries.ts";

/** A private message where there is no `response_url` to answer through. */
export async function whisper(
  { api }: Bot,
  to: Actor,
  message: Message,
  thread?: string | null,
): Promise<void> {
  await api.chat.postEphemeral({
    channel: to.channel,
    user: to.user,
    thread_ts: thread ?? undefined,
    ...AS_WRITTEN,
    ...message.payload,
  });
}

export async function sendOwnWordsNote(
  bot: Bot,
  { intent }: EntryOf<"own-words-note">,
): Promise<void> {
  const { roundId, user, thread, terms } = intent;
  const card = await findCard(bot.game, roundId, user);
  if (card?.round.outcome !== null || card.round.playersDealt > 1) return;
  await whisper(bot, { channel: card.channel, user }, ownWordsNote(card, terms), thread);
}

/** Goes to the channel, not the thread: the player may never open the thread that filled the line. */
export async function sendNudge(
  bot: Bot,
  { intent: { roundId, user } }: EntryOf<"nudge">,
): Promise<void> {
  const card = await findCard(bot.game, roundId, user);
  if (card?.round.outcome !== null || card.standing.toGo > 0) return;
  await whisper(bot, { channel: card.channel, user }, nudgeNote());
}

export async function sendScheduleSkipped(
  bot: Bot,
  { intent }: EntryOf<"schedule-skipped">,
): Promise<void> {
  const channel = await slackIdOf(bot.game, intent.channelId);
  if (channel) await whisper(bot, { channel, user: intent.user }, scheduleSkippedNote(intent.skip));
}

export async function sendReaction(bot: Bot, { intent }: EntryOf<"reaction">): Promise<void> {
  const channel = await slackIdOf(bot.game, intent.channelId);
  if (!channel) return;
  try {
    await bot.api.reactions.add({ channel, timestamp: intent.message, name: "bee" });
  } catch (error) {
    if (!["already_reacted", "message_not_found"].includes(refusalOf(error) ?? "")) throw error;
  }
}

import { slackIdOf } from "../../app/bingo/addresses.ts";
import { findCard } from "../../app/bingo/card-state.ts";
import { refusalOf } from "../api.ts";
import type { Bot } from "../bot.ts";
import { whisper } from "../telling.ts";
import { nudgeNote, ownWordsNote, scheduleSkippedNote } from "../views/notes.ts";
import type { EntryOf } from "./deliveries.ts";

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

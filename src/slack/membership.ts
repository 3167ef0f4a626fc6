import { LRUCache } from "lru-cache";
import { MINUTE } from "../core/time.ts";
import { refusalOf } from "./api.ts";
import type { Bot } from "./bot.ts";

/** A command arrives from anywhere, but messages come only from channels that the bot is in. */
export async function isMember({ api }: Bot, channel: string): Promise<boolean> {
  try {
    const info = (await api.conversations.info({ channel })).channel;
    // The field is optional, but only a member can see a private channel at all.
    return info?.is_member ?? info?.is_private === true;
  } catch (error) {
    // A private channel that we are not in does not exist for us.
    if (["channel_not_found", "not_in_channel"].includes(refusalOf(error) ?? "")) return false;
    throw error;
  }
}

/** For each bot, the channels that were asked about in the last minute. */
const recentAnswers = new WeakMap<Bot, LRUCache<string, Promise<boolean>>>();

/**
 * For a channel with an open round, in case the bot was removed while it was down. A crowd that
 * joins shares one call, and if Slack cannot say, the game goes on.
 */
export async function isStillMember(bot: Bot, channel: string): Promise<boolean> {
  const answers = recentAnswers.get(bot) ?? new LRUCache({ max: 1_000, ttl: MINUTE });
  const answer = answers.get(channel) ?? isMember(bot, channel).catch(() => true);
  if (!answers.has(channel)) answers.set(channel, answer);
  recentAnswers.set(bot, answers);
  if (await answer) return true;
  answers.delete(channel);
  return false;
}

export function isDirectMessage(command: { channel_id: string; channel_name?: string }): boolean {
  return (
    command.channel_id.startsWith("D") || /^(directmessage$|mpdm-)/.test(command.channel_name ?? "")
  );
}

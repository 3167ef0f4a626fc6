import { refusalOf } from "./api.ts";
import type { Bot } from "./bot.ts";

/** A command arrives from anywhere, but messages come only from channels that the bot is in. */
export async function isMember({ api }: Bot, channel: string): Promise<boolean> {
  try {
    return (await api.conversations.info({ channel })).channel?.is_member === true;
  } catch (error) {
    // A private channel that we are not in does not exist for us.
    if (["channel_not_found", "not_in_channel"].includes(refusalOf(error) ?? "")) return false;
    throw error;
  }
}

export function isDirectMessage(command: { channel_id: string; channel_name?: string }): boolean {
  return (
    command.channel_id.startsWith("D") || /^(directmessage$|mpdm-)/.test(command.channel_name ?? "")
  );
}

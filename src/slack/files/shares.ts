import type { Bot } from "../bot.ts";
import { readRecent, readThread } from "./read-messages.ts";
import type { FileMessage, SlackFile } from "./slack-file.ts";

export interface Share {
  /** In seconds. */
  readonly at: number;
  readonly thread: string;
}

/** The channel that asks, and what is already known of it. */
export interface Place {
  readonly channel: string;
  /** The thread of the message that the file was seen on. */
  readonly thread?: string | undefined;
  /** The channel's last messages, if they have been read. */
  readonly recent?: readonly FileMessage[];
}

/**
 * The file's share in the given thread, or else its latest in the channel. Slack fills in `shares`
 * some time after an upload, and may cut it short, so then the channel's own messages decide.
 */
export async function findShare(
  bot: Bot,
  file: SlackFile,
  { channel, thread, recent }: Place,
): Promise<Share | undefined> {
  const listed = listedShares(file, channel);
  const wanted = listed.find((share) => !thread || share.thread === thread);
  if (wanted) return wanted;
  if (listed.length === 0 && isOnlyElsewhere(file, channel)) return undefined;

  const messages = thread
    ? await readThread(bot, channel, thread)
    : (recent ?? (await readRecent(bot, channel)));
  const carrying = messages.filter(({ files }) => files?.some(({ id }) => id === file.id));
  return latestFirst(carrying)[0] ?? listed[0];
}

/** Latest first. */
export function listedShares({ shares }: SlackFile, channel: string): Share[] {
  return latestFirst([...(shares?.public?.[channel] ?? []), ...(shares?.private?.[channel] ?? [])]);
}

/** Where Slack says so, no message can overrule it. */
function isOnlyElsewhere(file: SlackFile, channel: string): boolean {
  const { shares, channels = [], groups = [], ims = [] } = file;
  const keys = Object.keys({ ...shares?.public, ...shares?.private });
  const places = [...keys, ...channels, ...groups, ...ims];
  const isComplete = places.length > 0 && !file.has_more_shares && !file.skipped_shares;
  return isComplete && !places.includes(channel);
}

function latestFirst(messages: readonly FileMessage[]): Share[] {
  return messages
    .flatMap(({ ts, thread_ts }) => (ts ? { at: Number(ts), thread: thread_ts ?? ts } : []))
    .sort((a, b) => b.at - a.at);
}

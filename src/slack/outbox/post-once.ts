import type { ConversationsHistoryResponse, ConversationsRepliesResponse } from "@slack/web-api";
import { type LeasedEntry, renewLease } from "../../app/outbox/claim.ts";
import { MINUTE } from "../../core/time.ts";
import { refusalOf } from "../api.ts";
import type { Bot } from "../bot.ts";
import { isOwn } from "../identity.ts";
import { pagesOf } from "../paging.ts";
import { AS_WRITTEN, withPlainFallback } from "../sending.ts";
import type { Message } from "../views/blocks.ts";

/** A channel, a thread in one, or with a user's id as the channel, a DM. */
export interface Destination {
  readonly channel: string;
  readonly thread?: string | undefined;
  readonly alsoInChannel?: boolean;
}

export interface Posted {
  readonly channel: string;
  readonly ts: string;
}

const EVENT_TYPE = "buzzbingo_post";
/** Our clock and Slack's may differ. */
const CLOCK_MARGIN = 5 * MINUTE;
const MOST_PAGES = 25;
const MAY_DOUBLE = "could not look for an earlier post, so it may be sent twice";

/**
 * Slack has no idempotency key. So every post carries its outbox entry's marker, and one that may
 * already have gone through is looked for before it is sent again.
 */
export async function postOnce(
  bot: Bot,
  entry: LeasedEntry,
  to: Destination,
  message: Message,
): Promise<Posted> {
  const earlier = entry.isInDoubt ? await findPost(bot, entry, to) : undefined;
  if (earlier) return earlier;

  await confirmLease(bot, entry);
  const { marker } = entry;
  const thread = to.thread && { thread_ts: to.thread, reply_broadcast: to.alsoInChannel === true };
  const { channel = to.channel, ts } = await withPlainFallback(message, ({ text, blocks }) =>
    bot.api.chat.postMessage({
      channel: to.channel,
      ...(thread as { thread_ts: string }),
      ...AS_WRITTEN,
      text,
      // Slack drops metadata that it does not like with a mere warning. A block's id always stays.
      blocks: blocks.map((block, index) => (index === 0 ? { ...block, block_id: marker } : block)),
      metadata: { event_type: EVENT_TYPE, event_payload: { marker } },
    }),
  );
  if (!ts) throw new Error("chat.postMessage succeeded without a ts");
  return { channel, ts };
}

/** While this process stalled, on its database for one, another may have taken over and posted. */
export async function confirmLease({ game }: Bot, entry: LeasedEntry): Promise<void> {
  if (!(await renewLease(game, entry))) throw new Error("the entry is no longer ours to send");
}

export async function findPost(
  bot: Bot,
  entry: LeasedEntry,
  to: Destination,
): Promise<Posted | undefined> {
  try {
    return await search(bot, entry, to);
  } catch (error) {
    const code = refusalOf(error);
    if (!code) throw error;
    // A reply to a message that has been deleted may land in the channel itself.
    if (to.thread) return findPost(bot, entry, { channel: to.channel });
    bot.log.warn({ code }, MAY_DOUBLE);
    return undefined;
  }
}

async function search(
  { api, identity, log }: Bot,
  { marker, createdAt }: LeasedEntry,
  to: Destination,
): Promise<Posted | undefined> {
  const isPerson = /^[UW]/.test(to.channel);
  const channel =
    (isPerson && (await api.conversations.open({ users: to.channel })).channel?.id) || to.channel;
  const oldest = ((createdAt - CLOCK_MARGIN) / 1_000).toFixed(6);
  const read = (
    cursor?: string,
  ): Promise<ConversationsHistoryResponse | ConversationsRepliesResponse> => {
    const query = { channel, oldest, cursor, limit: 200, include_all_metadata: true };
    return to.thread
      ? api.conversations.replies({ ...query, ts: to.thread })
      : api.conversations.history(query);
  };
  let hasMore = false;
  for await (const { messages = [], response_metadata } of pagesOf(read, MOST_PAGES)) {
    for (const post of messages) {
      const payload: { marker?: unknown } | undefined = post.metadata?.event_payload;
      const isMarked = payload?.marker === marker || post.blocks?.[0]?.block_id === marker;
      if (post.ts && isMarked && isOwn(identity, post)) return { channel, ts: post.ts };
    }
    hasMore = Boolean(response_metadata?.next_cursor);
  }
  if (hasMore) log.warn({ code: "too_much_history" }, MAY_DOUBLE);
  return undefined;
}

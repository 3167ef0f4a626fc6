import type { KnownBlock } from "@slack/types";
import { MINUTE } from "../core/time.ts";
import { isRefusal, refusalOf } from "./api.ts";
import type { Message } from "./blocks.ts";
import { readHistory } from "./history.ts";
import { isOwn, type Slack } from "./identity.ts";
import { messageIdAt, type SlackMessage } from "./incoming-message.ts";
import { dropPages, keepingPages } from "./kept-pages.ts";

/** A channel, a thread in one, or a DM if `channel` is a user's id. */
export interface Destination {
  readonly channel: string;
  readonly thread?: string | undefined;
}

export interface Posted {
  readonly channel: string;
  readonly ts: string;
}

/** What tells one post from all others. */
interface Marked {
  readonly marker: string;
  readonly createdAt: number;
}

/** A try at sending a post, such as a job. */
export interface Attempt extends Marked {
  readonly mayHaveBeenSent: boolean;
  renewLease(): Promise<void>;
}

/** Without these, Slack would style and link the top-level text, and unfurl its links. */
export const AS_WRITTEN = {
  mrkdwn: false,
  parse: "none",
  unfurl_links: false,
  unfurl_media: false,
} as const;

const BLOCK_REFUSALS = /block|table|invalid_arguments|invalid_attachments/;
/** Our clock and Slack's may differ. */
const CLOCK_MARGIN = 5 * MINUTE;
const MAX_PAGES = 25;
const MAY_DOUBLE = "could not look for an earlier post, so it may be sent twice";

/**
 * Slack has no idempotency key. So every post carries a marker, and one that may already have been
 * sent is looked for before it is sent again.
 */
export async function postOnce(
  slack: Slack,
  attempt: Attempt,
  to: Destination,
  message: Message,
): Promise<Posted> {
  const earlier = attempt.mayHaveBeenSent ? await findPost(slack, attempt, to) : undefined;
  if (earlier) return earlier;
  // If this process stalled, another may have taken the job over and posted.
  await attempt.renewLease();
  dropPages(slack);
  const { marker } = attempt;
  const { channel = to.channel, ts } = await withPlainFallback(message, ({ text, blocks }) =>
    slack.api.chat.postMessage({
      channel: to.channel,
      thread_ts: to.thread,
      ...AS_WRITTEN,
      text,
      blocks: withMarker(blocks, marker),
      metadata: { event_type: "buzzbingo_post", event_payload: { marker } },
    }),
  );
  if (!ts) throw new Error("chat.postMessage succeeded without a ts");
  return { channel, ts };
}

/** With its `marker`, the post can still be found afterwards. */
export async function updatePost(
  { api }: Slack,
  { channel, ts }: Posted,
  message: Message,
  marker?: string,
): Promise<void> {
  await withPlainFallback(message, ({ text, blocks }) =>
    api.chat.update({
      channel,
      ts,
      text,
      blocks: marker ? withMarker(blocks, marker) : blocks,
      parse: "none",
    }),
  );
}

/** A workspace may forbid deleting, and still allow an edit. The post then says only `instead`. */
export async function deletePost(slack: Slack, post: Posted, instead: Message): Promise<void> {
  await slack.api.chat.delete(post).catch(async (error: unknown) => {
    if (!refusalOf(error)) throw error;
    if (!isRefusal(error, "message_not_found", "channel_not_found"))
      await updatePost(slack, post, instead);
  });
}

/** Slack may drop a post's metadata with only a warning, but it always keeps a block's id. */
export function withMarker(blocks: readonly KnownBlock[], marker: string): KnownBlock[] {
  return blocks.map((block, index) => (index === 0 ? { ...block, block_id: marker } : block));
}

export async function findPost(
  slack: Slack,
  marked: Marked,
  to: Destination,
): Promise<Posted | undefined> {
  try {
    const name = `${marked.marker}:${to.thread}`;
    return await keepingPages(slack, name, (reader) => search(reader, marked, to));
  } catch (error) {
    const code = refusalOf(error);
    if (!code) throw error;
    // A reply to a message that has been deleted may land in the channel itself.
    if (to.thread) return findPost(slack, marked, { channel: to.channel });
    slack.log.warn({ code }, MAY_DOUBLE);
    return undefined;
  }
}

async function search(
  slack: Slack,
  { marker, createdAt }: Marked,
  to: Destination,
): Promise<Posted | undefined> {
  const { api, identity, log } = slack;
  const isPerson = /^[UW]/.test(to.channel);
  const channel =
    (isPerson && (await api.conversations.open({ users: to.channel })).channel?.id) || to.channel;
  const oldest = messageIdAt(createdAt - CLOCK_MARGIN);
  let isCutShort = false;
  for await (const page of readHistory(slack, { ...to, channel, oldest, maxPages: MAX_PAGES })) {
    const post = page.messages.find((one) => hasMarker(one, marker) && isOwn(identity, one));
    if (post?.ts) return { channel, ts: post.ts };
    isCutShort = page.hasMore;
  }
  if (isCutShort) log.warn({ code: "too_much_history" }, MAY_DOUBLE);
  return undefined;
}

export function hasMarker({ metadata, blocks }: SlackMessage, marker: string): boolean {
  const payload: { marker?: unknown } | undefined = metadata?.event_payload;
  return payload?.marker === marker || (Array.isArray(blocks) && blocks[0]?.block_id === marker);
}

/** Sends a message. If Slack refuses its table, sends it again as plain blocks. */
export async function withPlainFallback<T>(
  message: Message,
  send: (payload: Message["payload"]) => Promise<T>,
  isBlockRefusal = (error: unknown): boolean => BLOCK_REFUSALS.test(refusalOf(error) ?? ""),
): Promise<T> {
  try {
    return await send(message.payload);
  } catch (error) {
    if (!message.plain || !isBlockRefusal(error)) throw error;
    return send(message.plain.payload);
  }
}

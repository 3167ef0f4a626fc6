import { isRefusal } from "./api.ts";
import type { Slack } from "./identity.ts";
import type { SlackMessage } from "./incoming-message.ts";
import { isDirectMessage, isMember } from "./membership.ts";

export interface HistoryQuery {
  readonly channel: string;
  /** Reads this thread instead of the channel. Its parent leads every page. */
  readonly thread?: string | undefined;
  /** Message ids. Both ends are included. */
  readonly oldest?: string | undefined;
  readonly latest?: string | undefined;
  readonly pageSize?: number;
  readonly maxPages: number;
}

const ALWAYS = { inclusive: true, include_all_metadata: true };

/** The one reader of a channel's or a thread's messages. A channel's come newest first. */
export async function* readHistory(
  slack: Slack,
  { channel, thread, oldest, latest, pageSize = 200, maxPages }: HistoryQuery,
): AsyncGenerator<{ messages: readonly SlackMessage[]; hasMore: boolean }> {
  const { api } = slack;
  const mayBePrivate = api.avoidsPrivateChannels && !isDirectMessage({ id: channel });
  if (mayBePrivate && !(await isMember(slack, channel))) return;
  const query = { channel, oldest, latest, limit: pageSize, ...ALWAYS };
  let cursor: string | undefined;
  for (let page = 0; page < maxPages && (page === 0 || cursor); page += 1) {
    const { messages = [], response_metadata } = thread
      ? await api.conversations.replies({ ...query, cursor, ts: thread })
      : await api.conversations.history({ ...query, cursor });
    cursor = response_metadata?.next_cursor;
    yield { messages, hasMore: Boolean(cursor) };
  }
}

/** All the pages as one list, oldest first. A thread that is gone is empty. */
export async function readMessages(slack: Slack, query: HistoryQuery): Promise<SlackMessage[]> {
  const all: SlackMessage[] = [];
  try {
    for await (const { messages } of readHistory(slack, query)) all.push(...messages);
  } catch (error) {
    if (!isRefusal(error, "thread_not_found", "message_not_found")) throw error;
  }
  return all.sort((a, b) => Number(a.ts) - Number(b.ts));
}

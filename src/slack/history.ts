import { isRefusal } from "./api.ts";
import type { Slack } from "./identity.ts";
import type { SlackMessage } from "./incoming-message.ts";
import { readOnce } from "./kept-pages.ts";
import { isDirectMessage, isMember } from "./membership.ts";

export interface HistoryQuery {
  readonly channel: string;
  /** Reads this thread instead of the channel. Its parent leads every page. */
  readonly thread?: string | undefined;
  /** Message ids. Both ends are included, unless `inclusive` is false. */
  readonly oldest?: string | undefined;
  readonly latest?: string | undefined;
  readonly inclusive?: boolean;
  readonly pageSize?: number;
  readonly maxPages: number;
}

interface Page {
  readonly messages: readonly SlackMessage[];
  readonly hasMore: boolean;
}

/** The one reader of a channel's or a thread's messages. A channel's come newest first. */
export async function* readHistory(
  slack: Slack,
  { channel, thread, oldest, latest, inclusive = true, pageSize = 200, maxPages }: HistoryQuery,
): AsyncGenerator<Page> {
  const { api } = slack;
  const needsCheck = api.avoidsPrivateChannels && !isDirectMessage({ id: channel });
  if (needsCheck && !(await isMember(slack, channel))) return;
  const query = { channel, oldest, latest, inclusive, limit: pageSize, include_all_metadata: true };
  let cursor: string | undefined;
  for (let page = 0; page < maxPages && (page === 0 || cursor); page += 1) {
    const { messages = [], response_metadata } = await readOnce(
      slack,
      [query, thread, cursor],
      () =>
        thread
          ? api.conversations.replies({ ...query, cursor, ts: thread })
          : api.conversations.history({ ...query, cursor }),
    );
    cursor = response_metadata?.next_cursor;
    yield { messages, hasMore: Boolean(cursor) };
  }
}

/** One page, without the message at either end, for a reader that keeps its own place. */
export async function readPage(slack: Slack, query: Omit<HistoryQuery, "maxPages">): Promise<Page> {
  const pages = readHistory(slack, { ...query, inclusive: false, maxPages: 1 });
  return (await pages.next()).value ?? { messages: [], hasMore: false };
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

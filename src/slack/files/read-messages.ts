import { classify, refusalOf } from "../api.ts";
import type { Bot } from "../bot.ts";
import type { FileMessage } from "./slack-file.ts";

const RECENT_MESSAGES = 50;
const PAGE = 200;
const MOST_PAGES = 10;

/** Without thread replies. Empty if Slack withholds them, since no search depends on these alone. */
export async function readRecent({ api, log }: Bot, channel: string): Promise<FileMessage[]> {
  try {
    return (await api.conversations.history({ channel, limit: RECENT_MESSAGES })).messages ?? [];
  } catch (error) {
    log.info({ channel, code: classify(error).code }, "looking for a file without the history");
    return [];
  }
}

/** Oldest first. Unlike `conversations.history`, this method also finds a reply by its own `ts`. */
export async function readThread(
  { api }: Bot,
  channel: string,
  ts: string,
  { onlyThat = false } = {},
): Promise<FileMessage[]> {
  const range = onlyThat ? { oldest: ts, latest: ts, inclusive: true } : {};
  const messages: FileMessage[] = [];
  try {
    let cursor: string | undefined;
    for (let page = 0; page < MOST_PAGES && (page === 0 || cursor); page += 1) {
      const query = { channel, ts, cursor, limit: PAGE, ...range };
      const replies = await api.conversations.replies(query);
      messages.push(...(replies.messages ?? []));
      cursor = replies.response_metadata?.next_cursor;
    }
  } catch (error) {
    if (!["thread_not_found", "message_not_found"].includes(refusalOf(error) ?? "")) throw error;
  }
  // The parent leads every page.
  return messages.sort((a, b) => Number(a.ts) - Number(b.ts));
}

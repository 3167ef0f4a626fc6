import type { ConversationsRepliesResponse } from "@slack/web-api";
import { classify, refusalOf } from "../api.ts";
import type { Bot } from "../bot.ts";
import { pagesOf } from "../paging.ts";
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
  only?: string,
): Promise<FileMessage[]> {
  const range = only ? { oldest: only, latest: only, inclusive: true } : {};
  const messages: FileMessage[] = [];
  try {
    const read = (cursor?: string): Promise<ConversationsRepliesResponse> =>
      api.conversations.replies({ channel, ts, cursor, limit: PAGE, ...range });
    for await (const page of pagesOf(read, MOST_PAGES)) messages.push(...(page.messages ?? []));
  } catch (error) {
    if (!["thread_not_found", "message_not_found"].includes(refusalOf(error) ?? "")) throw error;
  }
  // The parent leads every page.
  return messages.sort((a, b) => Number(a.ts) - Number(b.ts));
}

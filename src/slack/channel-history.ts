import { setTimeout } from "node:timers/promises";
import type { ConversationsHistoryResponse } from "@slack/web-api";
import { type History, wantsHistory } from "../app/bingo/priming.ts";
import { classify } from "./api.ts";
import type { Bot } from "./bot.ts";
import { type SlackMessage, utteranceOf } from "./events/message-event.ts";
import { pagesOf } from "./paging.ts";

/** Someone is waiting for a card, so the dealer makes do with what has come by then. */
const TIME_ALLOWED_MS = 1_800;
const PAGE = 200;
const MOST_PAGES = 5;
/** Well inside the 50 calls a minute that Slack allows, which the outbox needs too. */
const MOST_THREADS = 15;

/** The channel's recent talk, if the dealer lacks counts and Slack hands it over in time. */
export async function historyForDealer(bot: Bot, channel: string): Promise<History> {
  if (!(await wantsHistory(bot.game, channel))) return undefined;
  const pages: SlackMessage[][] = [];
  const deadline = new AbortController();
  await Promise.race([
    readPages(bot, channel, pages, deadline.signal),
    setTimeout(TIME_ALLOWED_MS, undefined, { signal: deadline.signal }),
  ]);
  deadline.abort();
  if (pages.length === 0) return undefined;
  // A thread's parent, and a reply that was also sent to the channel, come twice.
  const messages = new Map(pages.flat().map((message) => [message.ts, message]));
  return [...messages.values()].flatMap(
    (message) => utteranceOf(bot.identity, channel, message) ?? [],
  );
}

async function readPages(
  { api, log }: Bot,
  channel: string,
  pages: SlackMessage[][],
  signal: AbortSignal,
): Promise<void> {
  const giveUp = (error: unknown): void =>
    log.info({ channel, code: classify(error).code }, "dealing without some of the history");
  const threads: Promise<unknown>[] = [];
  try {
    const read = (cursor?: string): Promise<ConversationsHistoryResponse> =>
      api.conversations.history({ channel, limit: PAGE, cursor });
    for await (const history of pagesOf(read, MOST_PAGES)) {
      if (signal.aborted) return;
      pages.push(history.messages ?? []);
      for (const { ts, reply_count } of history.messages ?? []) {
        if (!ts || !reply_count || threads.length === MOST_THREADS) continue;
        const replies = api.conversations.replies({ channel, ts, limit: PAGE });
        threads.push(replies.then(({ messages = [] }) => pages.push(messages), giveUp));
      }
    }
  } catch (error) {
    giveUp(error);
  }
  await Promise.all(threads);
}

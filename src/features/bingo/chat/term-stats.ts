// How often a channel says each term. Until rounds have taught the dealer that, history does.

import { setTimeout } from "node:timers/promises";
import {
  type Counts,
  type Evidence,
  evidenceOf,
  fillFromHistory,
  lacksCounts,
  NO_COUNTS,
} from "../../../core/bingo/counts.ts";
import type { Term } from "../../../core/bingo/term.ts";
import type { Db } from "../../../db/database.ts";
import { mapWithBreaks } from "../../../runtime/breaks.ts";
import { classify } from "../../../slack/api.ts";
import { readHistory, readMessages } from "../../../slack/history.ts";
import {
  type IncomingMessage,
  isFromApp,
  messageTime,
  type SlackMessage,
} from "../../../slack/incoming-message.ts";
import type { ChannelTx, InChannel } from "../store/channel-tx.ts";
import { type Channel, findChannel, loadTermStats, updateChannel } from "../store/channels.ts";
import { loadCurrentList } from "../store/lists.ts";
import { matcherFor } from "../store/round-cache.ts";
import { isAllowed, loadSpeakerGate } from "../store/speaker-gate.ts";
import { parseHistory } from "../store/speakers.ts";

/** A channel's recent messages. Undefined if they were not needed, or Slack did not give them. */
export type History = readonly IncomingMessage[] | undefined;

/** Someone is waiting for a card, so the dealer uses what has come by then. */
const HISTORY_TIMEOUT_MS = 1_800;
const MAX_PAGES = 5;
/** Slack allows 50 calls a minute, and jobs need some of them. */
const MAX_THREADS = 15;

/** Fewer words than this say little about a channel, so its history is worth another look. */
const FEW_WORDS = 1_000;

function needsHistory(counts: Counts, terms: readonly Term[]): boolean {
  return counts.words < FEW_WORDS || !counts.pace || lacksCounts(counts, terms);
}

/** Reads history only if the channel's counts are not yet enough to deal from. */
export async function fetchHistory({ workspace, channel }: InChannel): Promise<History> {
  const { db } = workspace;
  const stored = await findChannel(db, channel);
  if (!needsHistory(await loadTermStats(db, stored), (await loadCurrentList(db, stored)).terms))
    return undefined;
  return readRecent({ workspace, channel });
}

export async function readRecent(where: InChannel): Promise<History> {
  const pages: IncomingMessage[][] = [];
  const deadline = new AbortController();
  await Promise.race([
    readPages(where, pages, deadline.signal),
    setTimeout(HISTORY_TIMEOUT_MS, undefined, { signal: deadline.signal }),
  ]);
  deadline.abort();
  if (pages.length === 0) return undefined;
  // A thread's parent, and a reply that was also sent to the channel, come twice.
  return [...new Map(pages.flat().map((message) => [message.id, message])).values()];
}

async function readPages(
  where: InChannel,
  pages: IncomingMessage[][],
  signal: AbortSignal,
): Promise<void> {
  const { workspace: slack, channel } = where;
  const keep = async (messages: readonly SlackMessage[]): Promise<void> => {
    // People's messages need no names, so they are kept even if those come too late.
    pages.push(
      await parseHistory(
        where,
        messages.filter((message) => !isFromApp(message)),
      ),
    );
    pages.push(await parseHistory(where, messages.filter(isFromApp)));
  };
  const giveUp = (error: unknown): void =>
    slack.log.info({ channel, code: classify(error).code }, "dealing without some of the history");
  const threads: Promise<unknown>[] = [];
  try {
    for await (const { messages } of readHistory(slack, { channel, maxPages: MAX_PAGES })) {
      if (signal.aborted) return;
      await keep(messages).catch(giveUp);
      for (const { ts: thread, reply_count } of messages) {
        if (!thread || !reply_count || threads.length === MAX_THREADS) continue;
        threads.push(
          readMessages(slack, { channel, thread, maxPages: 1 }).then(keep).catch(giveUp),
        );
      }
    }
  } catch (error) {
    giveUp(error);
  }
  await Promise.all(threads);
}

/** Returns the channel's counts, after history has filled in those that it lacked. */
export async function learnFromHistory(tx: ChannelTx, history: History): Promise<Counts> {
  const counts = await loadTermStats(tx, tx.channel);
  const { terms } = await loadCurrentList(tx, tx.channel);
  if (!history || !needsHistory(counts, terms)) return counts;
  const evidence = await hearHistory(tx, tx.channel, history, terms);
  // History holds what earlier rounds heard too, so it replaces thin counts instead of adding to them.
  const isThin = counts.words < Math.min(FEW_WORDS, evidence.words);
  const learned = fillFromHistory(isThin ? NO_COUNTS : counts, terms, evidence);
  await updateChannel(tx, tx.channel, { counts: learned });
  return learned;
}

export async function hearHistory(
  db: Db,
  channel: Channel,
  history: readonly IncomingMessage[],
  terms: readonly Term[],
): Promise<Evidence> {
  const mayHear = await loadSpeakerGate(db, history);
  const matcher = await matcherFor(terms);
  const heard = await mapWithBreaks(
    history.filter(
      (said) => said.text !== "" && isAllowed(channel, said) && mayHear(said, messageTime(said.id)),
    ),
    ({ id, text }) => ({ at: messageTime(id), ...matcher.hear(text) }),
  );
  return evidenceOf(heard);
}

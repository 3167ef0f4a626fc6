// How often a channel says each term. The dealer learns this from history, and from every round.

import { setTimeout } from "node:timers/promises";
import {
  addEvidence,
  type Counts,
  evidenceOf,
  fillFromHistory,
  lacksCounts,
  NO_COUNTS,
} from "../../../core/bingo/counts.ts";
import type { Round } from "../../../core/bingo/round.ts";
import type { Term } from "../../../core/bingo/term.ts";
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
import { findChannel, loadTermStats, updateChannel } from "../store/channels.ts";
import { loadCurrentList, loadTerms } from "../store/lists.ts";
import { matcherFor } from "../store/round-cache.ts";
import { deleteMessages, loadEvidence } from "../store/sightings.ts";
import { isAllowed, loadSpeakerGate } from "../store/speaker-gate.ts";
import { parseHistory } from "../store/speakers.ts";
import { saveWordCounts } from "../store/word-counts.ts";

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
  const pages: IncomingMessage[][] = [];
  const deadline = new AbortController();
  await Promise.race([
    readPages({ workspace, channel }, pages, deadline.signal),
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

  const mayHear = await loadSpeakerGate(tx, history);
  const matcher = await matcherFor(terms);
  const heard = await mapWithBreaks(
    history.filter(
      (said) =>
        said.text !== "" && isAllowed(tx.channel, said) && mayHear(said, messageTime(said.id)),
    ),
    ({ id, text }) => ({ at: messageTime(id), ...matcher.hear(text) }),
  );
  const evidence = evidenceOf(heard);
  // History holds what earlier rounds heard too, so it replaces thin counts instead of adding to them.
  const isThin = counts.words < Math.min(FEW_WORDS, evidence.words);
  const learned = fillFromHistory(isThin ? NO_COUNTS : counts, terms, evidence);
  await updateChannel(tx, tx.channel, { counts: learned });
  return learned;
}

/** Adds an ending round's talk to the channel's counts, and returns how many words there were. */
export async function learnFromRound(tx: ChannelTx, round: Round): Promise<number> {
  await saveWordCounts(tx, round.id);
  const evidence = await loadEvidence(tx, round);
  await deleteMessages(tx, round.id);
  // Chat during a talk says little of what the channel says on other days.
  if (evidence.words > 0 && !round.rules.isLive) {
    const counts = addEvidence(
      await loadTermStats(tx, tx.channel),
      await loadTerms(tx, round),
      evidence,
      round.rules.length,
    );
    await updateChannel(tx, tx.channel, { counts });
  }
  return evidence.words;
}

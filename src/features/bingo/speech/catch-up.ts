// After a gap, each open round makes a pass over its history, newest first and one page a job. Its
// result waits until the pass has read back to the start of the gap, because then the first line
// written is known. The pass goes on from there, since a new reply shows only on its thread's start.

import { z } from "zod";
import { lastListenedAt, type Round } from "../../../core/bingo/round.ts";
import { DAY, HOUR, SECOND } from "../../../core/time.ts";
import type { Tx } from "../../../db/database.ts";
import {
  enqueue,
  finishJob,
  type Job,
  NOT_YET,
  NOTHING_SENT,
  PRIORITY,
} from "../../../jobs/job.ts";
import { defineJob, type Workspace } from "../../../runtime/feature.ts";
import { MAX_EVENT_DELAY } from "../../../runtime/gaps.ts";
import { classify, unlessRefused } from "../../../slack/api.ts";
import { readPage } from "../../../slack/history.ts";
import { messageIdAt, messageTime, type SlackMessage } from "../../../slack/incoming-message.ts";
import { currentRound } from "../round/ending.ts";
import { type ChannelTx, type InChannel, inOpenRound, inSameChannel } from "../store/channel-tx.ts";
import { catchUpLane, loadPass, type Pass, savePass } from "../store/gaps.ts";
import { checkMembers } from "../store/members.ts";
import { findRoundInChannel } from "../store/rounds.ts";
import { loadSightedMessages } from "../store/sightings.ts";
import { parseHistory } from "../store/speakers.ts";
import { hearClip } from "./clips.ts";
import { hearInRound } from "./hearing.ts";

/** Slack's largest. One call then finds the new replies in most of a round's threads. */
const PAGE_SIZE = 999;
/** How far before the round's opening we look for threads. */
const LOOK_BACK = { pages: 3, time: 14 * DAY };
/** A 429 uses up no try, so this limits how long failures can hold a round. */
const GIVE_UP_AFTER = 6 * HOUR;
const GAVE_UP = "gave up on catching up";

type PageJob = Job<{ roundId: number }>;

interface Step {
  readonly messages: readonly SlackMessage[];
  readonly next: Pass;
}

const PAGE_JOB = {
  payload: z.object({ roundId: z.number() }),
  lane: catchUpLane,
  priority: PRIORITY.redraw,
  merges: true,
  tries: 40,
  // A page is the first thing that a restarted bot runs, so every kill is likely to hit it.
  maxCutShort: 12,
  // Slack allows 50 calls of each method, and dealing and the search for a post need some of them.
  perMinute: 40,
  // The bot made no calls while it was down, and all its rounds are waiting.
  burst: 30 * SECOND,
  run: readNextPage,
  onGiveUp: giveUp,
  giveUpMessage: GAVE_UP,
} as const;

// The two jobs differ only in the limit that they wait for.
const channelPage = defineJob({ ...PAGE_JOB, name: "catch-up", method: "conversations.history" });
const threadPage = defineJob({
  ...PAGE_JOB,
  name: "catch-up-thread",
  method: "conversations.replies",
});

export const catchUpJobs = [channelPage, threadPage];

/** Pages are ranked by when they were queued, so that one which failed keeps its place. */
export function queueCatchUp(tx: Tx, roundIds: readonly number[], delay: number): Promise<void> {
  const payloads = roundIds.map((roundId) => ({ roundId }));
  return enqueue(tx, channelPage, payloads, { delay, rank: tx.now });
}

async function readNextPage(
  workspace: Workspace,
  job: PageJob,
): Promise<typeof NOT_YET | typeof NOTHING_SENT | undefined> {
  const { db, clock, services } = workspace;
  // A gap is noted only when it ends, so a pass that finished during one would seem complete.
  if (!(await services.isListening())) return NOT_YET;
  const { round, channel } = (await findRoundInChannel(db, job.payload.roundId)) ?? {};
  const pass = round?.outcome === null && (await loadPass(db, round, clock()));
  if (!round || !channel || !pass) return NOTHING_SENT;
  const where = { workspace, channel: channel.slackId };
  try {
    // If the bot has lost the channel, the job that checks its members is about to end the round.
    if (pass.latest === undefined && (await checkMembers(workspace, channel))) return NOT_YET;
    const [thread] = pass.threads;
    const { messages, next } = thread
      ? await readThread(where, thread, pass)
      : await readChannel(where, round, pass);
    const said = await parseHistory(where, messages);
    const clips = await inOpenRound(workspace, channel, round, (tx, open) =>
      hearInRound(tx, open, said),
    );
    // A missed clip may hold the winning words. If it is not ready, its own job hears it later.
    await Promise.allSettled((clips ?? []).map((clip) => hearClip(workspace, clip)));
    if (!(await services.isListening())) return NOT_YET;
    await inOpenRound(workspace, channel, round, (tx, open) => queueNextPage(tx, job, open, next));
  } catch (error) {
    if (clock() - (round.gap?.to ?? pass.startedAt) < GIVE_UP_AFTER) throw error;
    workspace.log.error({ entry: job.id, kind: job.name, code: classify(error).code }, GAVE_UP);
    await giveUp(workspace, job);
  }
  return undefined;
}

/** Goes backwards, skips paused time, and notes each thread with a new reply. */
async function readChannel(
  { workspace, channel }: InChannel,
  round: Round,
  pass: Pass,
): Promise<Step> {
  const reached = pass.latest ? messageTime(pass.latest) : Number.POSITIVE_INFINITY;
  const until = lastListenedAt(round, reached);
  if (!pass.latest && until <= pass.since) return { messages: [], next: { ...pass, latest: null } };
  const latest = until < reached ? messageIdAt(until) : (pass.latest ?? undefined);
  // This comes before the page, or a message that is posted meanwhile would look deleted.
  const sighted = await loadSightedMessages(workspace.db, round.id);
  const page = await readPage(workspace, { channel, latest, pageSize: PAGE_SIZE });
  const last = page.messages.at(-1)?.ts ?? "0";

  // History has no trace of a deleted message, unless it had replies. It is just missing.
  const present = new Set(page.messages.map(({ ts }) => ts));
  const deleted = sighted.filter(
    (ts) => !present.has(ts) && messageTime(ts) > messageTime(last) && messageTime(ts) < until,
  );
  const changed = page.messages.filter(
    ({ ts = "0", edited, subtype }) =>
      subtype === "tombstone" || messageTime(edited?.ts ?? ts) >= pass.since - MAX_EVENT_DELAY,
  );
  const threads = page.messages.flatMap(({ ts, reply_count, latest_reply }) =>
    ts && reply_count && (!latest_reply || messageTime(latest_reply) >= pass.since) ? ts : [],
  );
  const beforeOpening = round.openedAt - messageTime(last);
  const oldPages = pass.oldPages + Number(beforeOpening > 0);
  const hasMore = page.hasMore && oldPages < LOOK_BACK.pages && beforeOpening < LOOK_BACK.time;
  return {
    messages: [...changed, ...deleted.map((ts) => ({ ts, subtype: "tombstone" }))],
    next: { ...pass, threads, oldPages, latest: hasMore ? last : null },
  };
}

/** Goes forwards from the start of the gap. */
async function readThread(
  { workspace, channel }: InChannel,
  thread: string,
  pass: Pass,
): Promise<Step> {
  const oldest = pass.oldest ?? messageIdAt(pass.since - 1);
  const reading = readPage(workspace, { channel, thread, oldest, pageSize: PAGE_SIZE });
  const { messages = [], hasMore } = (await unlessRefused(reading, "thread_not_found")) ?? {};
  const last = messages.at(-1)?.ts;
  const next =
    hasMore && Number(last) > Number(oldest)
      ? { oldest: last }
      : { oldest: undefined, threads: pass.threads.slice(1) };
  return { messages: messages.filter(({ ts }) => ts !== thread), next: { ...pass, ...next } };
}

/** Ends the job, releases the round if its gap has been read, and queues what is left to read. */
async function queueNextPage(tx: ChannelTx, job: PageJob, round: Round, pass: Pass): Promise<void> {
  await finishJob(tx, job);
  const readTo = pass.threads.length > 0 ? pass.startedAt : messageTime(pass.latest ?? "0");
  const hasReadGap = pass.hasReadGap || readTo === 0 || readTo < (round.gap?.from ?? 0);
  let { gap } = round;
  // A gap that has come since the pass started needs another pass, but holds back no earlier win.
  if (gap && hasReadGap && !pass.hasReadGap)
    gap = gap.to > pass.startedAt ? { from: pass.startedAt, to: gap.to } : null;
  await savePass(tx, round.id, readTo === 0 ? null : { ...pass, hasReadGap }, gap);

  if (readTo !== 0 || gap) {
    await enqueue(tx, pass.threads.length > 0 ? threadPage : channelPage, [job.payload], {
      rank: tx.now,
      priority: gap ? PRIORITY.redraw : PRIORITY.whenFree,
      // Slack's notice that it is dropping events comes before the end of that gap.
      delay: gap && hasReadGap ? Math.max(0, gap.to - tx.now) : 0,
    });
  }
  // If a result is waiting, this either ends the round or hurries that page.
  await currentRound(tx);
}

/** The round goes on with what it has heard. */
async function giveUp(workspace: Workspace, { payload: { roundId } }: PageJob): Promise<void> {
  await savePass(workspace.db, roundId, null, null);
  const found = await findRoundInChannel(workspace.db, roundId).catch(() => undefined);
  if (found) await inSameChannel(workspace, found.channel, currentRound);
}

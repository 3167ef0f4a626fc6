// After a gap, each open round makes a pass over its history, one page a job. The pages are not in
// the order written, so the round cannot end until the last: then the first line completed wins.
// A new gap lets the pass finish and asks for another, or frequent gaps would hold every win.

import { z } from "zod";
import { isPaused, type Round } from "../../../core/bingo/round.ts";
import { DAY, HOUR, SECOND } from "../../../core/time.ts";
import { type Database, perDatabase } from "../../../db/database.ts";
import { enqueue, finishJob, type Job, NOT_YET, PRIORITY } from "../../../jobs/job.ts";
import { defineJob, type Timer, type Workspace } from "../../../runtime/feature.ts";
import { isRefusal } from "../../../slack/api.ts";
import { readPage } from "../../../slack/history.ts";
import {
  messageTime,
  type SlackMessage,
  type SlackMessageEvent,
} from "../../../slack/incoming-message.ts";
import { checkCards } from "../round/round-life.ts";
import {
  catchUpLane,
  endPass,
  loadHeardMessages,
  loadHeardThreads,
  loadProgress,
  markCatchingUp,
  markCaughtUp,
  type Progress,
  saveProgress,
} from "../store/catch-ups.ts";
import { type ChannelTx, type InChannel, inSameChannel } from "../store/channel-tx.ts";
import { type Channel, findChannelById } from "../store/channels.ts";
import { loadBoard } from "../store/round-cache.ts";
import { findOpenRound, findRound } from "../store/rounds.ts";
import { loadOptOutFilter, parseHistory } from "../store/speaker-filter.ts";
import { hasUnpolledClips } from "./clips.ts";
import { hearEvent, hearInRound } from "./hearing.ts";

/** A new reply shows only on its thread's first message, so we look this far before the round. */
const LOOK_BACK = { pages: 3, time: 14 * DAY };
/** A 429 uses up no try, so this limits how long failures can hold a round. */
const GIVE_UP_AFTER = 6 * HOUR;

type PageJob = Job<{ roundId: number }>;

interface Step {
  readonly messages: readonly SlackMessage[];
  /** The page holds every message that is left between these two ids. */
  readonly span?: { readonly after: string; readonly before: string | undefined } | undefined;
  /** Null after the last page. */
  readonly next: Progress | null;
}

/** One commit for all workspaces, and no call to Slack, so that a start does not wait for it. */
export function startCatchUp(
  database: Database,
  only?: { team: string; channel: string },
): Promise<void> {
  return database.transaction(only?.team ?? "", async (tx) => {
    const byTeam = new Map<string, { roundId: number }[]>();
    for (const round of await markCatchingUp(tx, only)) {
      if (!byTeam.get(round.team)?.push(round)) byTeam.set(round.team, [round]);
    }
    for (const [team, rounds] of byTeam)
      await enqueue({ ...tx, team }, channelPage, rounds, { delay: 0 });
  });
}

const PAGE_JOB = {
  payload: z.object({ roundId: z.number() }),
  lane: catchUpLane,
  priority: PRIORITY.whenFree,
  merges: true,
  tries: 40,
  // A page is the first thing that a restarted bot runs, so every kill is likely to hit it.
  maxCutShort: 12,
  // Slack allows 50 calls of each method, and dealing and the search for a post need some of them.
  perMinute: 40,
  slots: 1,
  run: readNextPage,
  onGiveUp: giveUp,
} as const;

// The two jobs differ only in the limit that they wait for.
const channelPage = defineJob({ ...PAGE_JOB, name: "catch-up", method: "conversations.history" });
const threadPage = defineJob({
  ...PAGE_JOB,
  name: "catch-up-thread",
  method: "conversations.replies",
});

export const catchUpJobs = [channelPage, threadPage];

async function readNextPage(
  workspace: Workspace,
  job: PageJob,
): Promise<typeof NOT_YET | undefined> {
  const { isListening } = workspace.services;
  // A gap is noted only when it ends, so a pass that finished during one would seem complete.
  if (!(await isListening())) return NOT_YET;
  const found = await findPlace(workspace, job);
  const saved = found && (await loadProgress(workspace.db, found.round.id, workspace.clock()));
  if (!found || !saved) return;
  const { round, channel } = found;
  const where = { workspace, channel: channel.slackId };
  const { progress, lastGapAt } = saved;
  try {
    const read = progress.isInThreads ? readThread : readChannel;
    const thread = progress.isInThreads ? progress.threads[0] : undefined;
    // This comes before the page, or a message that is posted meanwhile would look deleted.
    const heard = await loadHeardMessages(workspace.db, round.id, thread);
    const step = await read(where, round, progress);
    const said = await parseHistory(where, [
      ...step.messages.filter(({ ts = "0" }) => messageTime(ts) >= round.openedAt),
      ...tombstonesFor(heard, step),
    ]);
    if (!(await isListening())) return NOT_YET;
    await inSameChannel(workspace, channel, async (tx) => {
      const open = await findOpenRound(tx, tx.channel.id);
      if (open?.id !== round.id) return;
      await hearInRound(tx, open, said, await loadOptOutFilter(tx, said));
      await queueNextPage(tx, job, progress, step.next);
    });
  } catch (error) {
    if (workspace.clock() - lastGapAt < GIVE_UP_AFTER) throw error;
    workspace.log.error({ channel: where.channel }, "gave up on catching up");
    await giveUp(workspace, job);
  }
  return undefined;
}

/** Ends the job, and queues the next page or the next pass, unless the round has caught up. */
async function queueNextPage(
  tx: ChannelTx,
  job: PageJob,
  pass: Progress,
  step: Progress | null,
): Promise<void> {
  const round = await findOpenRound(tx, tx.channel.id);
  if (!round) return;
  // A missed clip may hold the winning words, so the last step waits for its first poll.
  const waits = !step && (await hasUnpolledClips(tx, round.id));
  const next = waits ? { ...pass, isInThreads: true, threads: [] } : step;
  if (next) await saveProgress(tx, round, next);
  const hasNewGap = !next && (await endPass(tx, round, pass));
  await finishJob(tx, job);

  const decidedAt = await whenDecided(tx, round);
  // What was missed after the round was decided cannot change how it ends.
  if (!next && (!hasNewGap || decidedAt <= pass.startedAt)) return finishCatchUp(tx, round.id);
  // A pass that has begun goes before those that have not, so that each round is held briefly.
  const usual = next ? PRIORITY.redraw : PRIORITY.whenFree;
  await enqueue(tx, next?.isInThreads ? threadPage : channelPage, [job.payload], {
    priority: decidedAt <= tx.now ? PRIORITY.card : usual,
    delay: waits ? SECOND : 0,
  });
}

/** The time of the first win, or else of the deadline. A paused round has neither. */
async function whenDecided(tx: ChannelTx, round: Round): Promise<number> {
  if (isPaused(round)) return Number.POSITIVE_INFINITY;
  const [winner] = (await loadBoard(tx, round)).winners();
  return winner?.wonAt?.at ?? round.endsAt;
}

async function findPlace(
  workspace: Workspace,
  { payload }: PageJob,
): Promise<{ round: Round; channel: Channel } | undefined> {
  const round = await findRound(workspace.db, payload.roundId);
  if (round?.outcome !== null) return undefined;
  const channel = await findChannelById(workspace.db, round.channelId);
  return channel && { round, channel };
}

/** Goes backwards from the newest message, and notes each thread with a reply in this round. */
async function readChannel(
  { workspace, channel }: InChannel,
  round: Round,
  progress: Progress,
): Promise<Step> {
  const { messages, hasMore } = await readPage(workspace, { channel, latest: progress.last });
  const active = messages.flatMap(({ ts, reply_count, latest_reply }) =>
    ts && reply_count && (!latest_reply || messageTime(latest_reply) >= round.openedAt) ? ts : [],
  );
  const known = progress.last ? progress.threads : await loadHeardThreads(workspace.db, round.id);
  const threads = [...new Set([...known, ...active])];
  const last = messages.at(-1)?.ts;
  const beforeOpening = round.openedAt - messageTime(last ?? "0");
  const oldPages = progress.oldPages + Number(beforeOpening > 0);
  const goesOn = hasMore && oldPages < LOOK_BACK.pages && beforeOpening < LOOK_BACK.time;
  const next = goesOn ? { ...progress, threads, last, oldPages } : inThreads(progress, threads);
  return { messages, span: last ? { after: last, before: progress.last } : undefined, next };
}

/** Goes forwards from the round's opening. An edit leaves no sign on its thread, so all are read. */
async function readThread(
  { workspace, channel }: InChannel,
  round: Round,
  progress: Progress,
): Promise<Step> {
  const [thread, ...others] = progress.threads;
  if (!thread) return { messages: [], next: null };
  const oldest = progress.last ?? String(Math.floor(round.openedAt / SECOND) - 1);
  const { messages, hasMore } = await readPage(workspace, { channel, thread, oldest }).catch(
    (error: unknown) => {
      if (!isRefusal(error, "thread_not_found")) throw error;
      return { messages: [], hasMore: false };
    },
  );
  const last = messages.at(-1)?.ts;
  const goesOn = hasMore && Number(last) > Number(oldest);
  const span = { after: oldest, before: hasMore ? (last ?? oldest) : undefined };
  return { messages, span, next: goesOn ? { ...progress, last } : inThreads(progress, others) };
}

/** History has no trace of a deleted message, unless it had replies. It is just missing from its page. */
function tombstonesFor(heard: readonly string[], { messages, span }: Step): SlackMessage[] {
  if (!span) return [];
  const present = new Set(messages.map(({ ts }) => ts));
  const [after, before] = [Number(span.after), Number(span.before ?? Number.POSITIVE_INFINITY)];
  return heard
    .filter((ts) => !present.has(ts) && Number(ts) > after && Number(ts) < before)
    .map((ts) => ({ ts, subtype: "tombstone" }));
}

function inThreads(progress: Progress, threads: string[]): Progress | null {
  return threads.length > 0 ? { ...progress, isInThreads: true, threads, last: undefined } : null;
}

/** The round goes on with what it has heard. */
async function giveUp(workspace: Workspace, job: PageJob): Promise<void> {
  const found = await findPlace(workspace, job).catch(() => undefined);
  if (!found) return markCaughtUp(workspace.db, job.payload.roundId);
  await inSameChannel(workspace, found.channel, (tx) => finishCatchUp(tx, found.round.id));
}

/** Ends the round if a win had to wait. The rounds' clock sees to a deadline. */
async function finishCatchUp(tx: ChannelTx, roundId: number): Promise<void> {
  await markCaughtUp(tx, roundId);
  const round = await findOpenRound(tx, tx.channel.id);
  if (!round) return;
  const winners = (await loadBoard(tx, round)).winners();
  await checkCards(
    tx,
    round,
    winners.map(({ card }) => card),
  );
}

/** In memory, because what failed may be the database. A restart catches up everywhere. */
const failedIn = perDatabase(() => new Map<string, { team: string; channel: string }>());

/** Slack retries an event only three times, so a failure to hear it is a gap in that channel. */
export function receiveMessage(workspace: Workspace, event: SlackMessageEvent): Promise<void> {
  return hearEvent(workspace, event).catch((error: unknown) => {
    const { database, team } = workspace.db;
    failedIn(database).set(`${team}:${event.channel}`, { team, channel: event.channel });
    throw error;
  });
}

export const catchUpAfterFailures: Timer = {
  name: "missed-messages",
  everyMs: SECOND,
  async run({ database }) {
    for (const [key, where] of [...failedIn(database)]) {
      await startCatchUp(database, where);
      failedIn(database).delete(key);
    }
  },
};

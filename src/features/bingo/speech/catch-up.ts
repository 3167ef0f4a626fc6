// After a gap, each open round makes a pass over its history, newest first and one page a job. Its
// result waits until the pass has read back to the start of the gap, because then the first line
// written is known. It also waits until the messages under that line have been read again, because one
// may have been deleted. The pass goes on from there, since a new reply shows only on its thread's start.

import type { z } from "zod";
import { lastListenedAt, type Round } from "../../../core/bingo/round.ts";
import { DAY, HOUR, SECOND } from "../../../core/time.ts";
import { transaction } from "../../../db/database.ts";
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
import { isOwn } from "../../../slack/identity.ts";
import {
  type IncomingMessage,
  messageIdAt,
  messageTime,
  type SlackMessage,
} from "../../../slack/incoming-message.ts";
import { hasMarker } from "../../../slack/posts.ts";
import { closeRound, endIfDecided, resumeRun } from "../round/ending.ts";
import { type ChannelTx, type InChannel, inOpenRound } from "../store/channel-tx.ts";
import { findChannelOfRound } from "../store/channels.ts";
import { closeGap, findGap, type OpenGap, type PASS, READ_HISTORY } from "../store/gaps.ts";
import { resultMarker } from "../store/posts.ts";
import { loadBoard, type PlayerStanding } from "../store/round-cache.ts";
import { findRoundInChannel } from "../store/rounds.ts";
import { loadSightedMessages } from "../store/sightings.ts";
import { parseHistory } from "../store/speakers.ts";
import { hearClip } from "./clips.ts";
import { hearMessages } from "./hearing.ts";

/** Slack's largest. One call then finds the new replies in most of a round's threads. */
const PAGE_SIZE = 999;
/** How far before the round's opening we look for threads. */
const LOOK_BACK = { pages: 3, time: 14 * DAY };
/** A 429 uses up no try, so this limits how long failures can hold a round. */
const GIVE_UP_AFTER = 6 * HOUR;
const GAVE_UP = "gave up on catching up";

type Pass = z.output<typeof PASS>;
type PageJob = Job<z.output<typeof READ_HISTORY.payload>>;

interface Page {
  readonly messages: readonly SlackMessage[];
  /** The messages with a sighting that the page should hold. */
  readonly sighted: readonly string[];
  readonly next: Pass;
}

const PAGE_JOB = {
  ...READ_HISTORY,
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
const channelPage = defineJob({ ...PAGE_JOB, method: "conversations.history" });
const threadPage = defineJob({
  ...PAGE_JOB,
  name: "catch-up-thread",
  method: "conversations.replies",
});

export const catchUpJobs = [channelPage, threadPage];

async function readNextPage(
  workspace: Workspace,
  job: PageJob,
): Promise<typeof NOT_YET | typeof NOTHING_SENT | undefined> {
  const { db, clock, services, identity } = workspace;
  // A gap is noted only when it ends, so a pass that finished during one would seem complete.
  if (!(await services.isListening())) return NOT_YET;
  const { round, channel } = (await findRoundInChannel(db, job.payload.roundId)) ?? {};
  if (!channel || round?.outcome !== null) return NOTHING_SENT;
  const gap = await findGap(db, channel.id, "history");
  const pass = passFor(round, gap, job.payload.pass, clock());
  if (!pass) return NOTHING_SENT;
  const where = { workspace, channel: channel.slackId };
  try {
    const [thread] = pass.threads;
    const page = await (thread
      ? readThread(where, round, pass, thread)
      : readChannel(where, round, pass));
    // A database that was restored has rounds open whose result the channel has seen.
    if (page.messages.some((one) => isOwn(identity, one) && hasMarker(one, resultMarker(round)))) {
      return await inOpenRound(workspace, round, async (tx, open) => {
        await closeRound(tx, open, "abandoned");
        return void (await resumeRun(tx));
      });
    }
    await hearPage(where, round, pass, page);
    if (!(await services.isListening())) return NOT_YET;
    await inOpenRound(workspace, round, (tx, open) => queueNextPage(tx, job, open, page.next));
  } catch (error) {
    if (clock() - (gap?.to ?? pass.startedAt) < GIVE_UP_AFTER) throw error;
    workspace.log.error({ entry: job.id, kind: job.name, code: classify(error).code }, GAVE_UP);
    await giveUp(workspace, job);
  }
  return undefined;
}

/** The pass that is under way, or a new one if a gap needs it. Undefined once the round has caught up. */
function passFor(
  round: Round,
  gap: OpenGap | undefined,
  pass: Pass | undefined,
  now: number,
): Pass | undefined {
  if (!gap || (pass && !needsNewPass(pass, gap))) return pass;
  // The new pass takes over the search for older threads.
  const since = Math.max(round.openedAt, Math.min(gap.from, pass?.since ?? now));
  const unseenAfter = Math.max(gap.from, gap.heardUntil ?? 0);
  return {
    startedAt: now,
    since,
    unseenAfter,
    hasReadGap: false,
    oldPages: 0,
    threads: [],
    readThreads: [],
  };
}

function needsNewPass({ hasReadGap, startedAt }: Pass, gap: OpenGap): boolean {
  return hasReadGap && gap.to >= startedAt;
}

/** Goes backwards, skips paused time, and notes each thread with a new reply. */
async function readChannel(
  { workspace, channel }: InChannel,
  round: Round,
  pass: Pass,
): Promise<Page> {
  const reached = pass.latest ? messageTime(pass.latest) : Number.POSITIVE_INFINITY;
  const until = lastListenedAt(round, reached);
  // This comes before the page, or a message that is posted meanwhile would look deleted.
  const all = await loadSightedMessages(workspace.db, round.id);
  if (!pass.latest && until <= pass.since && all.length === 0)
    return { messages: [], sighted: [], next: { ...pass, latest: null } };
  const latest = until < reached ? messageIdAt(until) : (pass.latest ?? undefined);
  const { messages, hasMore } = await readPage(workspace, { channel, latest, pageSize: PAGE_SIZE });
  const last = messages.at(-1)?.ts ?? "0";

  const sighted = all.filter(
    (ts) => messageTime(ts) < until && !(hasMore && Number(ts) < Number(last)),
  );
  const threads = messages.flatMap(({ ts, reply_count, latest_reply }) =>
    ts && reply_count && (!latest_reply || messageTime(latest_reply) >= pass.since) ? ts : [],
  );
  const beforeOpening = round.openedAt - messageTime(last);
  const oldPages = pass.oldPages + Number(beforeOpening > 0);
  const goesOn = hasMore && oldPages < LOOK_BACK.pages && beforeOpening < LOOK_BACK.time;
  return { messages, sighted, next: { ...pass, threads, oldPages, latest: goesOn ? last : null } };
}

/** Goes forwards from the start of the gap, or from the thread's first sighting if that is earlier. */
async function readThread(
  { workspace, channel }: InChannel,
  round: Round,
  pass: Pass,
  thread: string,
): Promise<Page> {
  const all = await loadSightedMessages(workspace.db, round.id, thread);
  const replies = all.filter((ts) => ts !== thread);
  const oldest = pass.oldest ?? messageIdAt(Math.min(pass.since, ...replies.map(messageTime)) - 1);
  const reading = readPage(workspace, { channel, thread, oldest, pageSize: PAGE_SIZE });
  const { messages = [], hasMore } = (await unlessRefused(reading, "thread_not_found")) ?? {};
  const last = messages.at(-1)?.ts;
  const goesOn = hasMore && Number(last) > Number(oldest);
  const isOnPage = (ts: string): boolean =>
    ts === thread
      ? messages.length === 0
      : Number(ts) > Number(oldest) && !(goesOn && Number(ts) > Number(last));
  const next = goesOn
    ? { oldest: last }
    : {
        oldest: undefined,
        threads: pass.threads.slice(1),
        readThreads: [...pass.readThreads, thread],
      };
  return { messages, sighted: all.filter(isOnPage), next: { ...pass, ...next } };
}

/** Hears what was written, edited or deleted since the gap began. */
async function hearPage(where: InChannel, round: Round, pass: Pass, page: Page): Promise<void> {
  const changed = page.messages.filter(
    ({ ts = "0", edited, subtype, files = [] }) =>
      subtype === "tombstone" ||
      files.some(({ mode }) => mode === "tombstone") ||
      messageTime(edited?.ts ?? ts) >= pass.since - MAX_EVENT_DELAY,
  );
  // History has no trace of a deleted message, unless it had replies. It is just missing.
  const present = new Set(page.messages.map(({ ts }) => ts));
  const deleted = page.sighted.flatMap((ts) =>
    present.has(ts) ? [] : { ts, subtype: "tombstone" },
  );
  const isUnseen = ({ id }: IncomingMessage): boolean =>
    messageTime(id) >= pass.unseenAfter &&
    messageTime(id) < pass.startedAt &&
    !page.sighted.includes(id);
  // Nothing says what an edit changed in a message that the bot never saw, so it counts from its writing.
  const said = (await parseHistory(where, [...changed, ...deleted])).map((message) =>
    isUnseen(message) && typeof message.revision === "object"
      ? { ...message, revision: { ...message.revision, originalText: message.text } }
      : message,
  );
  const clips = await inOpenRound(where.workspace, round, (tx) => hearMessages(tx, said, isUnseen));
  // A missed clip may hold the winning words. If it is not ready, its own job hears it later.
  await Promise.allSettled((clips ?? []).map((clip) => hearClip(where.workspace, clip)));
}

/** Ends the job, closes as much of the gap as has been read, and queues what is left to read. */
async function queueNextPage(tx: ChannelTx, job: PageJob, round: Round, read: Pass): Promise<void> {
  await finishJob(tx, job);
  let [pass, gap] = [read, await findGap(tx, round.channelId, "history")];
  const isAtStart = pass.hasReadGap || messageTime(pass.latest ?? "0") <= (gap?.from ?? 0);
  if (gap && isAtStart && pass.threads.length === 0 && !needsNewPass(pass, gap)) {
    const board = await loadBoard(tx, round);
    const winners = board.winners();
    const threads = findUnread(winners.length > 0 ? winners : board.standings(), pass).slice(0, 1);
    pass = {
      ...pass,
      threads,
      hasReadGap: pass.hasReadGap || winners.length === 0 || threads.length === 0,
    };
    // A gap that has come since the pass started needs another pass, but holds back no earlier win.
    const isNewer = gap.to >= pass.startedAt;
    const rest = { from: pass.startedAt, to: gap.to, heardUntil: isNewer ? pass.startedAt : null };
    if (winners.length === 0 || threads.length === 0) {
      gap = isNewer || threads.length > 0 ? rest : undefined;
      await closeGap(tx, round.channelId, "history", gap);
    }
  }

  const isNext = gap && needsNewPass(pass, gap);
  if (gap || pass.threads.length > 0 || pass.latest !== null) {
    const type = pass.threads.length > 0 && !isNext ? threadPage : channelPage;
    // Pages are ranked by when they were queued, so that one which failed keeps its place.
    await enqueue(tx, type, [{ roundId: round.id, pass }], {
      rank: tx.now,
      priority: isNext || !pass.hasReadGap ? PRIORITY.redraw : PRIORITY.whenFree,
      // Slack's notice that it is dropping events comes before the end of that gap.
      delay: gap && isNext ? Math.max(0, gap.to - tx.now) : 0,
    });
  }
  // If a result is waiting, this either ends the round or hurries that page.
  await endIfDecided(tx);
}

/** The threads that these cards' squares rest on, and that the pass has not read. Of a winner, only the line counts. */
function findUnread(standings: readonly PlayerStanding[], pass: Pass): string[] {
  const sightings = standings.flatMap(({ marks, line, wonAt }) =>
    marks.flatMap(
      (mark, square) => ((!wonAt || line?.squares.includes(square)) && mark?.sighting) || [],
    ),
  );
  const readBackTo = messageTime(pass.latest ?? "0");
  return sightings
    .filter(({ message, thread }) => messageTime(message) < (thread ? pass.startedAt : readBackTo))
    .map(({ message, thread }) => thread ?? message)
    .filter((thread) => !pass.readThreads.includes(thread));
}

/** The round goes on with what it has heard. If its rows are what failed, the gap is still closed. */
async function giveUp(workspace: Workspace, { payload: { roundId } }: PageJob): Promise<void> {
  const channelId = (await findChannelOfRound(workspace.db, roundId).catch(() => {}))?.id;
  if (!channelId) return;
  await transaction(workspace.db, (tx) => closeGap(tx, channelId, "history"));
  await inOpenRound(workspace, { id: roundId, channelId }, endIfDecided).catch(() => {});
}

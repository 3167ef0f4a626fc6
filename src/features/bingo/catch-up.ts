// After a gap, each open round reads its history again, one page a job. The pages come in any
// order, so the round cannot end until the last: then the line that was completed first wins.

import { z } from "zod";
import type { Round } from "../../core/bingo/round.ts";
import { DAY, HOUR, SECOND } from "../../core/time.ts";
import { type Database, perDatabase } from "../../db/database.ts";
import { enqueue, finishJob, type Job, PRIORITY } from "../../jobs/job.ts";
import { defineJob, type Timer, type Workspace } from "../../runtime/feature.ts";
import { isRefusal } from "../../slack/api.ts";
import { readPage } from "../../slack/history.ts";
import {
  messageTime,
  type SlackMessage,
  type SlackMessageEvent,
} from "../../slack/incoming-message.ts";
import { type ChannelTx, type InChannel, inKnownChannel } from "./channel-tx.ts";
import { hasUnpolledClips } from "./clips.ts";
import { hearEvent, hearInRound } from "./hearing.ts";
import {
  catchUpLane,
  loadHeardMessages,
  loadHeardThreads,
  loadProgress,
  markCatchingUp,
  type Progress,
  saveProgress,
} from "./queries/catch-ups.ts";
import { findChannelById } from "./queries/channels.ts";
import { loadBoard } from "./queries/round-cache.ts";
import { findOpenRound, findRound } from "./queries/rounds.ts";
import { checkCards, currentRound } from "./round-life.ts";
import { loadOptOutFilter, parseHistory } from "./speaker-filter.ts";

/** A new reply shows only on its thread's first message, so we look this far before the round. */
const LOOK_BACK = { pages: 3, time: 14 * DAY };
/** A 429 uses up no try, so this limits how long failures can hold a round. */
const GIVE_UP_AFTER = 6 * HOUR;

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
      await enqueue({ ...tx, team }, catchUp, rounds, { delay: 0 });
  });
}

export const catchUp = defineJob({
  name: "catch-up",
  payload: z.object({ roundId: z.number() }),
  lane: catchUpLane,
  priority: PRIORITY.whenFree,
  merges: true,
  tries: 40,
  method: "conversations.history",
  perMinute: 45,
  slots: 1,
  async run(workspace, job): Promise<void> {
    const found = await findPlace(workspace, job);
    const saved = found && (await loadProgress(workspace.db, found.round.id));
    if (!found || !saved) return;
    const { round, where } = found;
    const { progress, stored } = saved;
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
      await inKnownChannel(where, async (tx) => {
        const open = await findOpenRound(tx, tx.channel.id);
        if (open?.id !== round.id) return;
        await hearInRound(tx, open, said, await loadOptOutFilter(tx, said));
        // A missed clip may hold the winning words, so the last step waits for its first poll.
        const waits = !step.next && (await hasUnpolledClips(tx, round.id));
        const next = waits ? { ...progress, isInThreads: true, threads: [] } : step.next;
        const isSaved = await saveProgress(tx, round.id, next, stored);
        await finishJob(tx, job);
        if (isSaved && !next) return finishCatchUp(tx);
        // A round that has begun goes before those that have not, so that each is held briefly.
        await enqueue(tx, catchUp, [job.payload], {
          priority: PRIORITY.card,
          delay: waits ? SECOND : 0,
        });
      });
    } catch (error) {
      if (workspace.clock() - progress.startedAt < GIVE_UP_AFTER) throw error;
      workspace.log.error({ channel: where.channel }, "gave up on catching up");
      await giveUp(workspace, job);
    }
  },
  onGiveUp: giveUp,
});

async function findPlace(
  workspace: Workspace,
  { payload }: Job<{ roundId: number }>,
): Promise<{ round: Round; where: InChannel } | undefined> {
  const round = await findRound(workspace.db, payload.roundId);
  if (round?.outcome !== null) return undefined;
  const channel = await findChannelById(workspace.db, round.channelId);
  return channel && { round, where: { workspace, channel: channel.slackId } };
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
async function giveUp(workspace: Workspace, job: Job<{ roundId: number }>): Promise<void> {
  const found = await findPlace(workspace, job).catch(() => undefined);
  if (!found) return void (await saveProgress(workspace.db, job.payload.roundId, null));
  await inKnownChannel(found.where, async (tx) => {
    await saveProgress(tx, found.round.id, null);
    await finishCatchUp(tx);
  });
}

/** Does what had to wait: first a win, and then the deadline. */
async function finishCatchUp(tx: ChannelTx): Promise<void> {
  const round = await findOpenRound(tx, tx.channel.id);
  if (!round) return;
  const winners = (await loadBoard(tx, round)).winners();
  await checkCards(
    tx,
    round,
    winners.map(({ card }) => card),
  );
  await currentRound(tx);
}

/** In memory, because what failed may be the database. A restart catches up everywhere. */
const failedIn = perDatabase(() => new Map<string, { team: string; channel: string }>());

/** Slack retries an event only three times, so a failure to hear it is a gap in that channel. */
export function hearOrCatchUp(workspace: Workspace, event: SlackMessageEvent): Promise<void> {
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

// The jobs that post about a round after its opening, and that keep its two posts true.

import { z } from "zod";
import type { Round } from "../../../core/bingo/round.ts";
import { DAY, MINUTE } from "../../../core/time.ts";
import { type Tx, transaction } from "../../../db/database.ts";
import {
  enqueue,
  finishJob,
  type Job,
  type JobType,
  MERGE_WINDOW,
  NOTHING_SENT,
  PRIORITY,
} from "../../../jobs/job.ts";
import { defineJob, type Workspace } from "../../../runtime/feature.ts";
import { fetchFileName } from "../../../runtime/files/file-jobs.ts";
import { refusalOf, unlessRefused } from "../../../slack/api.ts";
import type { Message } from "../../../slack/blocks.ts";
import { type Posted, postOnce, updatePost } from "../../../slack/posts.ts";
import { CARD_UPDATES_PER_MINUTE } from "../cards/delivery.ts";
import type { ChannelTx } from "../store/channel-tx.ts";
import { loadRoundReport, type RoundReport } from "../store/reports.ts";
import { findLatestRound, findRound, updateRound } from "../store/rounds.ts";
import { openingPost, pausePost, progressOf } from "./opening-view.ts";
import { findMeetingWin, resultPost } from "./result-view.ts";

export const ROUND_IDS = z.object({ channelId: z.number(), roundId: z.number() });

/** A channel's posts share one lane, so that they keep their order. */
export const CHANNEL_POST = {
  lane: ({ channelId }: { channelId: number }): string => `channel:${channelId}`,
  priority: PRIORITY.post,
  method: "chat.postMessage",
  // Ten keep up with Slack's limit. More would only be refused together, after every `Retry-After`.
  slots: 10,
};

const THREAD_REFUSALS = /thread|cannot_reply_to_message|message_not_found/;

export function idsOf({ id, channelId }: Round): z.output<typeof ROUND_IDS> {
  return { channelId, roundId: id };
}

export const postResult = defineJob({
  ...CHANNEL_POST,
  name: "result",
  payload: ROUND_IDS,
  async run(workspace, job) {
    const report = await loadRoundReport(workspace.db, job.payload.roundId);
    if (!report) return;
    const message = await wordResult(workspace, report);
    // After a restart, the new opening is all that the channel needs to see. Any other result is
    // not a reply, because Slack may drop the table and the buttons from a reply's copy.
    const { ts } =
      report.round.outcome === "restarted"
        ? await postInThread(workspace, job, report, message)
        : await postOnce(workspace, job, { channel: report.channel.slackId }, message);
    await transaction(workspace.db, async (tx) => {
      await finishJob(tx, job);
      await updateRound(tx, report.round, { result: ts });
      // The opening has been posted by now, so the redraw cannot miss it.
      await enqueue(tx, redrawOpening, [job.payload]);
      // A place shows its player's own words, and they may have been forgotten while it was sent.
      if (report.round.claimPosts.length > 0) await enqueue(tx, redrawResult, [job.payload]);
    });
  },
});

async function wordResult(workspace: Workspace, report: RoundReport): Promise<Message> {
  const meeting = findMeetingWin(report);
  const meetingName = meeting && (await fetchFileName(workspace, meeting.source));
  return resultPost(report, workspace.identity.workspaceUrl, meetingName);
}

const PAUSE_IDS = ROUND_IDS.extend({ user: z.string() });
type PauseIds = z.output<typeof PAUSE_IDS>;

export const postPaused = definePauseJob("paused");
export const postResumed = definePauseJob("resumed");

function definePauseJob(name: "paused" | "resumed"): JobType<PauseIds, Workspace> {
  return {
    ...CHANNEL_POST,
    name,
    payload: PAUSE_IDS,
    async run(workspace, job) {
      const report = await loadRoundReport(workspace.db, job.payload.roundId);
      if (report) await postInThread(workspace, job, report, pausePost(name, job.payload.user));
    },
  };
}

export const REDRAW = { payload: ROUND_IDS, lifetime: DAY, method: "chat.update", slots: 1 };

export const redrawOpening = defineJob({
  ...REDRAW,
  name: "redraw-opening",
  lane: ({ roundId }) => `opening:${roundId}`,
  priority: PRIORITY.note,
  async run(workspace, { payload }) {
    const report = await loadRoundReport(workspace.db, payload.roundId);
    if (report) await updateOpening(workspace, report);
  },
});

export const redrawResult = defineJob({
  ...REDRAW,
  name: "redraw-result",
  lane: ({ roundId }) => `result:${roundId}`,
  priority: PRIORITY.note,
  async run(workspace, { payload }) {
    const report = await loadRoundReport(workspace.db, payload.roundId);
    // A result that is still waiting is worded when it is sent.
    if (!report?.round.result) return;
    const post = { channel: report.channel.slackId, ts: report.round.result };
    const message = await wordResult(workspace, report);
    await unlessRefused(updatePost(workspace, post, message), "message_not_found");
  },
});

/** Must follow a change of the schedule, because the last result says what comes next. */
export async function updateLastResult(tx: ChannelTx): Promise<void> {
  const last = await findLatestRound(tx, tx.channel.id);
  if (last?.outcome) await enqueue(tx, redrawResult, [idsOf(last)]);
}

const PROGRESS_EVERY = MINUTE;

/** It shares the budget of the cards' updates, and gets what they leave. */
const showProgress = defineJob({
  ...REDRAW,
  name: "opening-progress",
  lane: ({ roundId }) => `progress:${roundId}`,
  priority: PRIORITY.whenFree,
  merges: true,
  perMinute: CARD_UPDATES_PER_MINUTE,
  async run(workspace, job) {
    const { db, clock } = workspace;
    const report = await loadRoundReport(db, job.payload.roundId);
    if (report?.round.outcome !== null) return NOTHING_SENT;
    const { round } = report;
    const progress = progressOf(report);
    if (progress === (round.progress ?? "")) return NOTHING_SENT;
    if (clock() < round.progressAt + PROGRESS_EVERY) {
      await transaction(db, async (tx) => {
        await finishJob(tx, job);
        await queueProgress(tx, round);
      });
      return NOTHING_SENT;
    }
    await updateOpening(workspace, report);
    await transaction(db, async (tx) => {
      await updateRound(tx, round, { progress, progressAt: tx.now });
      // The round may have ended meanwhile, and this update may have landed after its last.
      if ((await findRound(tx, round.id))?.outcome) await enqueue(tx, redrawOpening, [job.payload]);
    });
    return undefined;
  },
});

/** Must follow whatever may change the best card, or pause the round. */
export function queueProgress(tx: Tx, round: Round): Promise<void> {
  const delay = Math.max(MERGE_WINDOW, round.progressAt + PROGRESS_EVERY - tx.now);
  return enqueue(tx, showProgress, [idsOf(round)], { delay });
}

async function updateOpening(workspace: Workspace, report: RoundReport): Promise<void> {
  // An opening that is still waiting needs no update, because it is worded when it is sent.
  if (!report.round.opening) return;
  const post = { channel: report.channel.slackId, ts: report.round.opening };
  const opening = openingPost(report, workspace.services.disabled);
  await unlessRefused(updatePost(workspace, post, opening), "message_not_found");
}

export const roundPostJobs = [
  postResult,
  postPaused,
  postResumed,
  redrawOpening,
  redrawResult,
  showProgress,
];

/** If the opening is gone, or its thread is locked, it posts in the channel itself. */
async function postInThread(
  workspace: Workspace,
  job: Job,
  { channel: { slackId: channel }, round }: RoundReport,
  message: Message,
): Promise<Posted> {
  const thread = round.opening ?? undefined;
  try {
    return await postOnce(workspace, job, { channel, thread }, message);
  } catch (error) {
    if (!thread || !THREAD_REFUSALS.test(refusalOf(error) ?? "")) throw error;
    return postOnce(workspace, job, { channel }, message);
  }
}

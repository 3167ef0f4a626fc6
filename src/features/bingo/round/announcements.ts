// The jobs that post about a round in its opening's thread, or edit the opening.

import { z } from "zod";
import type { Round } from "../../../core/bingo/round.ts";
import { DAY } from "../../../core/time.ts";
import { transaction } from "../../../db/database.ts";
import { enqueue, finishJob, type Job, type JobType, PRIORITY } from "../../../jobs/job.ts";
import { defineJob, type Workspace } from "../../../runtime/feature.ts";
import { fetchFileName } from "../../../runtime/files/file-jobs.ts";
import { refusalOf, unlessRefused } from "../../../slack/api.ts";
import type { Message } from "../../../slack/blocks.ts";
import { postOnce, updatePost } from "../../../slack/posts.ts";
import { loadRoundReport, type RoundReport } from "../store/reports.ts";
import { openingPost, pausePost } from "./opening-view.ts";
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
    // After a restart, the new opening is all that the channel needs to see.
    const alsoInChannel = report.round.outcome !== "restarted";
    const meeting = findMeetingWin(report);
    const meetingName = meeting && (await fetchFileName(workspace, meeting.source));
    await postInThread(
      workspace,
      job,
      report,
      resultPost(report, workspace.identity.workspaceUrl, meetingName),
      alsoInChannel,
    );
    // The opening has been posted by now, so the redraw cannot miss it.
    await transaction(workspace.db, async (tx) => {
      await finishJob(tx, job);
      await enqueue(tx, redrawOpening, [job.payload]);
    });
  },
});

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
      if (report)
        await postInThread(workspace, job, report, pausePost(name, job.payload.user), false);
    },
  };
}

export const redrawOpening = defineJob({
  name: "redraw-opening",
  payload: ROUND_IDS,
  lane: ({ roundId }) => `opening:${roundId}`,
  priority: PRIORITY.note,
  lifetime: DAY,
  method: "chat.update",
  slots: 1,
  async run(workspace, { payload }) {
    const report = await loadRoundReport(workspace.db, payload.roundId);
    // An opening that is still waiting needs no redraw, because it is worded when it is sent.
    if (!report?.round.opening) return;
    const post = { channel: report.channel.slackId, ts: report.round.opening };
    const opening = openingPost(report, workspace.services.disabled);
    await unlessRefused(updatePost(workspace, post, opening), "message_not_found");
  },
});

export const roundPostJobs = [postResult, postPaused, postResumed, redrawOpening];

/** If the opening is gone, or its thread is locked, it posts in the channel itself. */
async function postInThread(
  workspace: Workspace,
  job: Job,
  { channel: { slackId: channel }, round }: RoundReport,
  message: Message,
  alsoInChannel: boolean,
): Promise<void> {
  const thread = round.opening ?? undefined;
  try {
    await postOnce(workspace, job, { channel, thread, alsoInChannel }, message);
  } catch (error) {
    if (!thread || !THREAD_REFUSALS.test(refusalOf(error) ?? "")) throw error;
    await postOnce(workspace, job, { channel }, message);
  }
}

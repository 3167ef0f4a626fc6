// Messages that are sent once, and never change.

import { z } from "zod";
import type { Round } from "../../../core/bingo/round.ts";
import { defineJob, PRIVATE_NOTE, type Workspace } from "../../../runtime/feature.ts";
import { refusalOf } from "../../../slack/api.ts";
import { type Message, note } from "../../../slack/blocks.ts";
import { type Attempt, type Posted, postOnce } from "../../../slack/posts.ts";
import { ASKER, sendReply } from "../../../slack/replies.ts";
import { code, t, user } from "../../../slack/text.ts";
import { findChannelById } from "../store/channels.ts";
import { CHANNEL_POST, findPosts } from "../store/posts.ts";
import { findRoundInChannel } from "../store/rounds.ts";

const THREAD_REFUSALS = /thread|cannot_reply_to_message|message_not_found/;

export const greeting = defineJob({
  ...CHANNEL_POST,
  name: "greeting",
  payload: z.object({ channelId: z.number() }),
  async run(workspace, job) {
    const channel = (await findChannelById(workspace.db, job.payload.channelId))?.slackId;
    const hello = t`Hello! Type ${code("/bingo")} for a private card of buzzwords. What people then say here cancels its squares, and a full line wins. For a talk or a call, type ${code("/bingo live")}. I count terms in recent history, so that I can deal cards that can be won. I never store what you write. ${code("/bingo help")} has the rest.`;
    if (channel) await postOnce(workspace, job, { channel }, note(hello));
  },
});

export const pauseNote = defineJob({
  ...CHANNEL_POST,
  name: "pause-note",
  payload: z.object({
    channelId: z.number(),
    roundId: z.number(),
    user: z.string(),
    isPaused: z.boolean(),
  }),
  async run(workspace, job) {
    const found = await findRoundInChannel(workspace.db, job.payload.roundId);
    const who = user(job.payload.user);
    const text = job.payload.isPaused
      ? t`${who} paused the round. Nothing is heard, and its clock stops, until someone types ${code("/bingo resume")}.`
      : t`${who} resumed the round.`;
    if (found) await postInThread(workspace, job, found.channel.slackId, found.round, note(text));
  },
});

/** Tells a player that the host has rejected their claim, or else that it could not be posted. */
export const claimNote = defineJob({
  ...PRIVATE_NOTE,
  name: "claim-note",
  payload: ASKER.extend({ isRejected: z.boolean() }),
  async run(workspace, { payload }) {
    const text = payload.isRejected
      ? t`The host has rejected your claim, and its ticks are taken back. You play on: ${code("/bingo")} shows your card.`
      : t`Slack did not let me post your claim here. It still stands: ask a colleague to type ${code("/bingo status")}, and to confirm it there.`;
    await sendReply(workspace, payload, note(text));
  },
});

/** Posts in the thread of a round's opening. If that is gone or locked, it posts in the channel itself. */
export async function postInThread(
  workspace: Workspace,
  attempt: Attempt,
  channel: string,
  { id: roundId, channelId }: Round,
  message: Message,
): Promise<Posted> {
  const [opening] = await findPosts(workspace.db, channelId, [{ kind: "opening", roundId }]);
  const thread = opening?.ts ?? undefined;
  try {
    return await postOnce(workspace, attempt, { channel, thread }, message);
  } catch (error) {
    if (!thread || !THREAD_REFUSALS.test(refusalOf(error) ?? "")) throw error;
    return postOnce(workspace, attempt, { channel }, message);
  }
}

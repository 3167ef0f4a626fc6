// The one job that shows a post. It makes Slack's message match the post's wording, and for that it
// sends it, edits it, deletes it or sends it again.

import { createHash, randomUUID } from "node:crypto";
import { transaction } from "../../../db/database.ts";
import type { Columns } from "../../../db/schema.ts";
import { enqueue, finishJob, type Job, NOT_YET, NOTHING_SENT } from "../../../jobs/job.ts";
import { defineJob, type Workspace } from "../../../runtime/feature.ts";
import { isRefusal, refusalOf, unlessRefused } from "../../../slack/api.ts";
import type { Message } from "../../../slack/blocks.ts";
import { findPost, type Posted, postOnce, updatePost } from "../../../slack/posts.ts";
import { stopPlaying } from "../round/ending.ts";
import { inKnownChannel } from "../store/channel-tx.ts";
import { findChannelById } from "../store/channels.ts";
import {
  findPostById,
  jobFor,
  type Post,
  type PostIds,
  queuePosts,
  SHOW_POST,
  savePost,
} from "../store/posts.ts";
import { claimNote, postInThread } from "./notes.ts";
import { type Wording, wordPost } from "./wording.ts";

type Result = typeof NOTHING_SENT | typeof NOT_YET | undefined;

/** What is now known of the post, and whether it still differs from its wording. */
interface Shown {
  readonly columns?: Columns<"posts">;
  readonly isStale?: boolean;
}

const UNEDITABLE = ["message_not_found", "edit_window_closed", "cant_update_message"];

export const showJobs = Object.values(SHOW_POST).map((kind) =>
  defineJob({
    ...kind,
    run: show,
    // Otherwise every later change would park another job.
    onParked: ({ db }, { payload }) => savePost(db, payload.postId, { is_lost: 1 }),
  }),
);

async function show(workspace: Workspace, job: Job<PostIds>): Promise<Result> {
  const post = await findPostById(workspace.db, job.payload.postId);
  const channel = post && (await findChannelById(workspace.db, post.channel_id))?.slackId;
  if (!post || !channel) return NOTHING_SENT;
  // The post may have been sent since this was queued, and then it waits for another limit.
  const isOtherJob = jobFor(post).name !== job.name;
  const wording = isOtherJob ? undefined : await wordPost(workspace, post);
  if (wording === NOT_YET) return NOT_YET;
  let shown: Shown = { isStale: isOtherJob };
  if (wording && post.ts)
    shown = await edit(
      workspace,
      job,
      post,
      { channel: post.dm_channel ?? channel, ts: post.ts },
      wording,
    );
  else if (wording) shown = await send(workspace, job, post, channel, wording);

  const { columns, isStale } = shown;
  await transaction(workspace.db, async (tx) => {
    const { hasMerged, ...urgency } = await finishJob(tx, job);
    // What merged may be a new claim for a lost post, or the news that this one was deleted.
    const known = { ...columns, ...(hasMerged && { shown: null, is_lost: 0 }) };
    if (columns) await savePost(tx, post.id, known);
    if (hasMerged || isStale) await queuePosts(tx, [{ ...post, ...known }], urgency);
  });
  return columns ? undefined : NOTHING_SENT;
}

async function send(
  workspace: Workspace,
  job: Job<PostIds>,
  post: Post,
  channel: string,
  { message, isNews, waiting = [], replyTo }: Wording,
): Promise<Shown> {
  const attempt = { ...job, marker: post.marker };
  const { user } = job.payload;
  const to = { channel: user ?? channel };
  let sent: Posted | undefined;
  try {
    if (!message || !isNews)
      sent = job.mayHaveBeenSent ? await findPost(workspace, attempt, to) : undefined;
    else if (replyTo) sent = await postInThread(workspace, attempt, channel, replyTo, message);
    else sent = await postOnce(workspace, attempt, to, message);
  } catch (error) {
    // We missed the event that removed the bot, and it would go on dealing useless cards.
    if (!user && isRefusal(error, "not_in_channel", "is_archived"))
      await inKnownChannel({ workspace, channel }, stopPlaying);
    if (waiting.length === 0 || !refusalOf(error)) throw error;
    const notes = waiting.map((player) => ({ channel, user: player, isRejected: false }));
    await transaction(workspace.db, (tx) => enqueue(tx, claimNote, notes));
    return { columns: { is_lost: 1 } };
  }
  if (!sent) return {};
  // A message that an earlier try sent may say something else.
  const shown = job.mayHaveBeenSent ? null : digestOf(post, message);
  const columns = { ts: sent.ts, dm_channel: user ? sent.channel : null, shown, is_lost: 0 };
  return { columns, isStale: job.mayHaveBeenSent };
}

async function edit(
  workspace: Workspace,
  job: Job,
  post: Post,
  posted: Posted,
  { message, waiting = [] }: Wording,
): Promise<Shown> {
  const shown = digestOf(post, message);
  if (shown && shown === post.shown && !job.mayHaveBeenSent) return {};
  try {
    if (message) {
      await updatePost(workspace, posted, message, post.marker);
      return { columns: { shown, edited_at: workspace.clock(), is_lost: 0 } };
    }
  } catch (error) {
    if (!isRefusal(error, ...UNEDITABLE)) throw error;
    // Sending it again would notify people, so a card waits for the next round to do that.
    if (waiting.length === 0) return { columns: { is_lost: 1 } };
  }
  await unlessRefused(workspace.api.chat.delete(posted));
  return { columns: { ts: null, shown: null, marker: randomUUID() }, isStale: true };
}

/** A card has none, because a tap can change its message too. */
function digestOf({ round_id }: Post, message: Message | undefined): string | null {
  if (round_id === null || !message) return null;
  return createHash("sha256").update(JSON.stringify(message.payload)).digest("base64");
}

import { z } from "zod";
import { transaction } from "../../db/database.ts";
import { enqueue } from "../../jobs/job.ts";
import { deleteJobsIn } from "../../jobs/queue.ts";
import { defineJob, type EventListeners, type Workspace } from "../../runtime/feature.ts";
import { forgetMembership } from "../../slack/membership.ts";
import { postOnce } from "../../slack/posts.ts";
import { leave } from "./play/playing.ts";
import { CHANNEL_POST } from "./round/announcements.ts";
import { greetingPost } from "./round/opening-view.ts";
import { stopPlaying } from "./round/round-life.ts";
import {
  type ChannelTx,
  changeChannel,
  channelTx,
  inChannel,
  inKnownChannel,
} from "./store/channel-tx.ts";
import {
  deleteChannel,
  findChannelById,
  lockChannels,
  mergeChannel,
  updateChannel,
} from "./store/channels.ts";
import { findOpenRound } from "./store/rounds.ts";

export const channelEvents: EventListeners = {
  async member_joined_channel(workspace, { channel, user }) {
    if (user === workspace.identity.botUserId) await inChannel({ workspace, channel }, greet);
  },
  async member_left_channel(workspace, { channel, user }) {
    if (user === workspace.identity.botUserId) await onRemoved(workspace, { channel });
    else await inKnownChannel({ workspace, channel }, (tx) => leave(tx, user));
  },
  channel_left: onRemoved,
  group_left: onRemoved,
  channel_archive: onRemoved,
  group_archive: onRemoved,
  channel_deleted: onDeleted,
  group_deleted: onDeleted,
  channel_id_changed: (workspace, event) =>
    renumber(workspace, event.old_channel_id, event.new_channel_id),
};

export const postGreeting = defineJob({
  ...CHANNEL_POST,
  name: "greeting",
  payload: z.object({ channelId: z.number() }),
  async run(workspace, job) {
    const channel = (await findChannelById(workspace.db, job.payload.channelId))?.slackId;
    if (channel) await postOnce(workspace, job, { channel }, greetingPost());
  },
});

/** Says how to play, only once for each channel. */
async function greet(tx: ChannelTx): Promise<void> {
  if (tx.channel.isGreeted) return;
  await changeChannel(tx, { isGreeted: true });
  await enqueue(tx, postGreeting, [{ channelId: tx.channel.id }]);
}

function onRemoved(workspace: Workspace, { channel }: { channel: string }): Promise<void> {
  forgetMembership(workspace, channel);
  return inKnownChannel({ workspace, channel }, stopPlaying);
}

async function onDeleted(workspace: Workspace, { channel }: { channel: string }): Promise<void> {
  await transaction(workspace.db, async (tx) => {
    const [known] = await lockChannels(tx, [channel]);
    if (known) {
      await stopPlaying(channelTx(workspace, tx, known));
      await deleteChannel(tx, known);
    }
    // An import that is still running would store the channel again, and its reply holds terms.
    await deleteJobsIn(tx, channel);
  });
  await workspace.db.database.scrub();
}

function renumber(workspace: Workspace, oldId: string, newId: string): Promise<void> {
  return transaction(workspace.db, async (tx) => {
    const channels = await lockChannels(tx, [oldId, newId]);
    const channel = channels.find(({ slackId }) => slackId === oldId);
    if (!channel) return;
    // A command under the new id may have come before this event.
    const early = channels.find((other) => other !== channel);
    if (early) {
      if (await findOpenRound(tx, channel.id)) await stopPlaying(channelTx(workspace, tx, early));
      await mergeChannel(tx, early, channel);
    }
    await updateChannel(tx, channel, { slackId: newId });
  });
}

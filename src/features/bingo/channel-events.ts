import { z } from "zod";
import { SECOND } from "../../core/time.ts";
import { transaction } from "../../db/database.ts";
import { enqueue, NOTHING_SENT, PRIORITY } from "../../jobs/job.ts";
import { deleteJobsIn } from "../../jobs/queue.ts";
import {
  defineJob,
  type EventListeners,
  type Gap,
  type Services,
  type Workspace,
} from "../../runtime/feature.ts";
import { messageTime } from "../../slack/incoming-message.ts";
import { forgetMembership } from "../../slack/membership.ts";
import { postOnce } from "../../slack/posts.ts";
import { recheckCardOf } from "./play/playing.ts";
import { CHANNEL_POST } from "./round/announcements.ts";
import { stopPlaying } from "./round/ending.ts";
import { greetingPost } from "./round/opening-view.ts";
import { queueCatchUp } from "./speech/catch-up.ts";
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
import { markGap } from "./store/gaps.ts";
import { checkMembers, removeMember } from "./store/members.ts";
import { findOpenRound } from "./store/rounds.ts";

export const channelEvents: EventListeners = {
  async member_joined_channel(workspace, { channel, user }) {
    if (user === workspace.identity.botUserId) await inChannel({ workspace, channel }, greet);
  },
  async member_left_channel(workspace, { channel, user, event_ts }) {
    if (user === workspace.identity.botUserId) return onRemoved(workspace, { channel });
    await inKnownChannel({ workspace, channel }, async (tx) => {
      const leftAt = event_ts ? messageTime(event_ts) : tx.now;
      await removeMember(tx, user, leftAt);
      await recheckCardOf(tx, user);
    });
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
  const { isGreeted } = tx.channel;
  await changeChannel(tx, { isGreeted: true, hasBot: true });
  if (!isGreeted) await enqueue(tx, postGreeting, [{ channelId: tx.channel.id }]);
}

/** One commit for all workspaces, and no call to Slack, so that a start does not wait for it. */
export function onGap({ database }: Services, gap: Gap): Promise<void> {
  return database.transaction(gap.team ?? "", async (tx) => {
    const { channels, rounds } = await markGap(tx, gap);
    for (const team of new Set(channels.map((channel) => channel.team))) {
      const idsIn = (rows: typeof rounds): number[] =>
        rows.flatMap((row) => (row.team === team ? row.id : []));
      const payloads = idsIn(channels).map((channelId) => ({ channelId }));
      await enqueue({ ...tx, team }, checkChannel, payloads, { delay: 0 });
      // A message that could not be stored is likely to come again at once.
      await queueCatchUp({ ...tx, team }, idsIn(rounds), gap.channel ? SECOND : 0);
    }
  });
}

/** Makes up for the events about a channel that a gap may have lost. */
export const checkChannel = defineJob({
  name: "check-channel",
  payload: z.object({ channelId: z.number() }),
  lane: ({ channelId }) => `check:${channelId}`,
  priority: PRIORITY.whenFree,
  merges: true,
  method: "conversations.members",
  // Slack allows 100 calls a minute, and a card that is about to be shown needs the rest.
  perMinute: 50,
  slots: 1,
  async run(workspace, { payload }) {
    const channel = await findChannelById(workspace.db, payload.channelId);
    if (!channel?.gap || !channel.hasBot) return NOTHING_SENT;
    const loss = await checkMembers(workspace, channel);
    const where = { workspace, channel: channel.slackId };
    if (loss === "not-found" && channel.isPublic) await onDeleted(workspace, where);
    else if (loss) await onRemoved(workspace, where);
    // A private channel that has removed the bot looks deleted too, so it gets time to come back.
    if (loss === "not-found")
      await inKnownChannel(where, (tx) => changeChannel(tx, { lostAt: tx.now }));
    return undefined;
  },
});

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

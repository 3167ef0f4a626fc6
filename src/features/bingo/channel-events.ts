import { transaction } from "../../db/database.ts";
import { enqueue, NOT_YET, NOTHING_SENT } from "../../jobs/job.ts";
import { deleteJobsIn } from "../../jobs/queue.ts";
import { defineJob, type EventListeners, type Workspace } from "../../runtime/feature.ts";
import { refusalOf } from "../../slack/api.ts";
import { messageTime } from "../../slack/incoming-message.ts";
import { forgetMembership } from "../../slack/membership.ts";
import { showHome } from "./posts/home.ts";
import { greeting } from "./posts/notes.ts";
import { endIfDecided, resumeRun, stopPlaying } from "./round/ending.ts";
import { findChannelsOf } from "./store/cards.ts";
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
  lockChannel,
  mergeChannel,
  updateChannel,
} from "./store/channels.ts";
import { CHECK_MEMBERS, hurryMembers } from "./store/gaps.ts";
import { checkMembers, removeMember } from "./store/members.ts";
import { checkClaimPosts } from "./store/posts.ts";
import { noteTouch } from "./store/regulars.ts";

export const channelEvents: EventListeners = {
  async member_joined_channel(workspace, { channel, user }) {
    if (user === workspace.identity.botUserId) await inChannel({ workspace, channel }, onInvited);
  },
  async member_left_channel(workspace, { channel, user, event_ts }) {
    if (user === workspace.identity.botUserId) return onRemoved(workspace, { channel });
    await onLeft(workspace, channel, user, event_ts);
  },
  // Slack sends no `member_left_channel` for an account that is deactivated.
  async user_change(workspace, { user, event_ts }) {
    if (!user.deleted) return;
    for (const channel of await findChannelsOf(workspace.db, user.id))
      await onLeft(workspace, channel, user.id, event_ts);
  },
  async app_home_opened(workspace, { tab, user }) {
    await noteTouch(workspace.db, user);
    if (tab === "home") await showHome(workspace, user);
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

/** Says how to play, only once for each channel. A game that it had goes on. */
async function onInvited(tx: ChannelTx): Promise<void> {
  const { id: channelId, isGreeted } = tx.channel;
  await changeChannel(tx, { isGreeted: true, hasBot: true });
  if (!isGreeted) await enqueue(tx, greeting, [{ channelId }]);
  await hurryMembers(tx, channelId);
}

function onLeft(workspace: Workspace, channel: string, user: string, ts?: string): Promise<void> {
  return inKnownChannel({ workspace, channel }, (tx) =>
    removeMember(tx, user, ts ? messageTime(ts) : tx.now),
  );
}

/** Makes up for the events about a channel that a gap may have lost. */
export const checkChannel = defineJob({
  ...CHECK_MEMBERS,
  method: "conversations.members",
  // Slack allows 100 calls a minute, and telling who spoke needs some of them.
  perMinute: 50,
  slots: 1,
  async run(workspace, { payload }) {
    const channel = await findChannelById(workspace.db, payload.channelId);
    if (!channel) return NOTHING_SENT;
    const found = await checkMembers(workspace, channel).catch((error: unknown) => {
      const code = refusalOf(error);
      if (!code) throw error;
      workspace.log.warn({ code }, "could not check who has left a channel, so private cards wait");
      return "not-yet";
    });
    if (found === "not-yet") return NOT_YET;
    const where = { workspace, channel: channel.slackId };
    if (found === "passed") await inKnownChannel(where, goOn);
    else if (found === "not-found" && channel.isPublic) await onDeleted(workspace, where);
    else await onRemoved(workspace, where);
    // A private channel that has removed the bot looks deleted too, so it gets time to come back.
    if (found === "not-found" && channel.hasBot)
      await inKnownChannel(where, (tx) => changeChannel(tx, { lostAt: tx.now }));
    return undefined;
  },
});

async function goOn(tx: ChannelTx): Promise<void> {
  await checkClaimPosts(tx, await endIfDecided(tx));
  if (tx.channel.hasBot) await resumeRun(tx);
}

function onRemoved(workspace: Workspace, { channel }: { channel: string }): Promise<void> {
  forgetMembership(workspace, channel);
  return inKnownChannel({ workspace, channel }, stopPlaying);
}

async function onDeleted(workspace: Workspace, { channel }: { channel: string }): Promise<void> {
  await transaction(workspace.db, async (tx) => {
    const known = await channelTx(workspace, tx, await lockChannel(tx, channel));
    if (known) {
      await stopPlaying(known);
      await deleteChannel(tx, known.channel);
    }
    // An import that is still running would store the channel again, and its reply holds terms.
    await deleteJobsIn(tx, channel);
  });
  await workspace.db.database.scrub();
}

function renumber(workspace: Workspace, oldId: string, newId: string): Promise<void> {
  return transaction(workspace.db, async (tx) => {
    const old = await channelTx(workspace, tx, await lockChannel(tx, oldId));
    if (!old) return;
    // A command under the new id may have come before this event.
    const early = await channelTx(workspace, tx, await lockChannel(tx, newId));
    if (early && old.round) await stopPlaying(early);
    if (early) await mergeChannel(tx, early.channel, old.channel);
    await updateChannel(tx, old.channel, { slackId: newId });
  });
}

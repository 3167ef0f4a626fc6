// The one gate for who may see. Whoever leaves a channel sees nothing more of what is said there.

import type { Workspace } from "../../../runtime/feature.ts";
import { refusalOf } from "../../../slack/api.ts";
import { fetchMemberIds } from "../../../slack/directory.ts";
import { freezeCards, loadPeopleIn, removeRegular } from "./cards.ts";
import { type ChannelTx, inSameChannel } from "./channel-tx.ts";
import type { Channel } from "./channels.ts";
import { markMembersChecked } from "./gaps.ts";
import { outdateBoard } from "./rounds.ts";

/** Freezes their cards as they stood at that time. */
export async function removeMember(tx: ChannelTx, user: string, at: number): Promise<void> {
  await removeRegular(tx, tx.channel.id, user);
  for (const id of await freezeCards(tx, tx.channel.id, user, at)) await outdateBoard(tx, { id });
}

/**
 * Removes those who left during a gap, if there was one. It must come before a private channel's
 * card is shown, a win is decided or regulars are dealt in. Returns what became of the bot, if it is no longer there.
 */
export async function checkMembers(
  workspace: Workspace,
  channel: Channel,
): Promise<"not-found" | "removed" | undefined> {
  const { gap } = channel;
  if (!gap) return undefined;
  // Slack's notice that it is dropping events comes before that gap is over.
  const isOver = workspace.clock() >= gap.to;
  const version = isOver ? gap.to : gap.from;
  const members = await fetchMemberIds(workspace, channel.slackId, version).catch(
    (err: unknown) => {
      const code = refusalOf(err);
      if (!code) throw err;
      if (code === "channel_not_found") return "not-found" as const;
      return void workspace.log.warn({ code }, "could not check who has left a channel");
    },
  );
  if (members === "not-found") return members;
  const stayed = members?.isWhole ? new Set(members.ids) : undefined;
  if (stayed && !stayed.has(workspace.identity.botUserId)) return "removed";
  await inSameChannel(workspace, channel, async (tx) => {
    if ((isOver && !(await markMembersChecked(tx, channel))) || !stayed) return;
    for (const user of await loadPeopleIn(tx, channel.id))
      if (!stayed.has(user)) await removeMember(tx, user, gap.from);
  });
  return undefined;
}

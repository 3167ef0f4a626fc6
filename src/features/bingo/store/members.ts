// The one gate for who may see. Whoever leaves a channel sees nothing more of what is said there.

import { enqueue } from "../../../jobs/job.ts";
import type { Workspace } from "../../../runtime/feature.ts";
import { isRefusal } from "../../../slack/api.ts";
import { fetchDeactivated, fetchMemberIds } from "../../../slack/directory.ts";
import { isMember } from "../../../slack/membership.ts";
import { freezeCards, loadCards, loadPlayersIn } from "./cards.ts";
import { changeRound } from "./changing.ts";
import { type ChannelTx, changeChannel, inKnownChannel } from "./channel-tx.ts";
import type { Channel } from "./channels.ts";
import { CHECK_MEMBERS, closeGap, findGap } from "./gaps.ts";
import { removeRegular } from "./regulars.ts";

/** Freezes their cards as they stood at that time. */
export async function removeMember(tx: ChannelTx, user: string, at: number): Promise<void> {
  await removeRegular(tx, tx.channel.id, user);
  const frozen = await freezeCards(tx, tx.channel.id, user, at);
  if (tx.round && frozen.includes(tx.round.id))
    await changeRound(tx, tx.round, { cards: await loadCards(tx, tx.round, user) });
}

/**
 * Removes those who left or were deactivated during a gap, if there was one. The check has passed
 * only once Slack has named every member. `not-found` and `removed` are what became of the bot.
 */
export async function checkMembers(
  workspace: Workspace,
  channel: Channel,
): Promise<"passed" | "not-yet" | "not-found" | "removed"> {
  const gap = await findGap(workspace.db, channel.id, "members");
  if (!gap) return "passed";
  // Slack's notice that it is dropping events comes before that gap is over.
  if (workspace.clock() < gap.to) return "not-yet";
  if (!channel.hasBot && !(await isMember(workspace, channel.slackId))) return "removed";
  // This comes first, or someone who joins meanwhile would look as if they had left.
  const players = await loadPlayersIn(workspace.db, channel.id);
  // Slack may go on listing a deactivated account as a member. This may take several tries, and a
  // list of members from an earlier try would lack the newest players.
  const deactivated = await fetchDeactivated(workspace, players, gap.to);
  const members = await fetchMemberIds(workspace, channel.slackId, gap.to).catch((error) => {
    if (!isRefusal(error, "channel_not_found")) throw error;
  });
  if (!members) return "not-found";
  const stayed = new Set(members);
  if (!stayed.has(workspace.identity.botUserId)) return "removed";
  for (const player of deactivated) stayed.delete(player);

  await inKnownChannel({ workspace, channel: channel.slackId }, async (tx) => {
    const newest = await findGap(tx, channel.id, "members");
    if (!newest) return;
    for (const player of players) if (!stayed.has(player)) await removeMember(tx, player, gap.from);
    // A gap that has come since the check started needs another check, but holds back no earlier win.
    const rest = newest.to === gap.to ? undefined : { ...newest, from: gap.to };
    await closeGap(tx, channel.id, "members", rest);
    if (rest) await enqueue(tx, CHECK_MEMBERS, [{ channelId: channel.id }]);
    else if (!tx.channel.hasBot) await changeChannel(tx, { hasBot: true });
  });
  return "passed";
}

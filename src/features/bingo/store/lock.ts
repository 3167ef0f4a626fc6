// Under `lock on`, only whoever locked the channel, and workspace admins, may change its game.
import { unlessRefused } from "../../../slack/api.ts";
import { type Message, note } from "../../../slack/blocks.ts";
import { user as mention, t } from "../../../slack/text.ts";
import { type ChannelTx, type InChannel, inChannel } from "./channel-tx.ts";
import { type Channel, settingsOf } from "./channels.ts";

type Asking = InChannel & { readonly user: string };

/** `inChannel` for every change to the list, the settings or the schedule, and for ending a round. */
export async function unlessLocked<T>(
  asking: Asking,
  work: (tx: ChannelTx) => Promise<T>,
): Promise<T | Message> {
  const first = await inChannel(asking, async (tx) =>
    isLockedFor(tx.channel, asking.user) ? { locked: tx.channel } : { result: await work(tx) },
  );
  if (!first.locked) return first.result;
  // Slack is asked between two transactions, and each time, so that a former admin is refused.
  return (await isAdmin(asking)) ? inChannel(asking, work) : lockedNote(first.locked);
}

function isLockedFor(channel: Channel, user: string): boolean {
  return settingsOf(channel).lock === "on" && channel.lockedBy !== user;
}

async function isAdmin({ workspace: { api }, user }: Asking): Promise<boolean> {
  const info = await unlessRefused(api.users.info({ user }));
  return info?.user?.is_admin === true || info?.user?.is_owner === true;
}

function lockedNote({ lockedBy }: Channel): Message {
  return note(
    t`Bingo is locked in this channel, so nothing changed. Only ${lockedBy !== null && t`${mention(lockedBy)} and `}workspace admins can change the list, the settings or the schedule, or end a round.`,
  );
}

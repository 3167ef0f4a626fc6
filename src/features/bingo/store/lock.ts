// Some changes are for one person only, and for workspace admins: whoever locked the channel, or
// hosts its talk.
import { unlessRefused } from "../../../slack/api.ts";
import { type Message, note } from "../../../slack/blocks.ts";
import { user as mention, t } from "../../../slack/text.ts";
import { type ChannelTx, type InChannel, inChannel } from "./channel-tx.ts";
import { settingsOf } from "./channels.ts";

type Asking = InChannel & { readonly user: string };

/** Says no to this user, unless they turn out to be an admin. */
export type Guard = (tx: ChannelTx, user: string) => Message | undefined;

export const lockGuard: Guard = ({ channel }, user) => {
  const { lockedBy } = channel;
  if (settingsOf(channel).lock === "off" || lockedBy === user) return undefined;
  return note(
    t`Bingo is locked in this channel, so nothing changed. Only ${lockedBy !== null && t`${mention(lockedBy)} and `}workspace admins can change the list, the settings or the schedule, open a talk, or pause or end a round.`,
  );
};

/** `inChannel` for every change that the lock covers. */
export async function unlessLocked<T>(
  asking: Asking,
  work: (tx: ChannelTx) => Promise<T>,
  guard: Guard = lockGuard,
): Promise<T | Message> {
  const first = await inChannel(asking, async (tx) => {
    const refusal = guard(tx, asking.user);
    return refusal ? { refusal } : { result: await work(tx) };
  });
  if (!first.refusal) return first.result;
  // Slack is asked between two transactions, and each time, so that a former admin is refused.
  return (await isAdmin(asking)) ? inChannel(asking, work) : first.refusal;
}

async function isAdmin({ workspace: { api }, user }: Asking): Promise<boolean> {
  const info = await unlessRefused(api.users.info({ user }));
  return info?.user?.is_admin === true || info?.user?.is_owner === true;
}

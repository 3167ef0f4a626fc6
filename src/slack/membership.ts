import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { MINUTE, SECOND } from "../core/time.ts";
import { unlessRefused } from "./api.ts";
import { type Message, note } from "./blocks.ts";
import type { Slack } from "./identity.ts";
import { code, t } from "./text.ts";

type Kind = "public" | "private";

/** A command can come from anywhere, but messages come only from channels that the bot is in. */
export async function isMember(slack: Slack, channel: string): Promise<boolean> {
  return (await fetchKind(slack, channel)) !== undefined;
}

/** Undefined unless the bot is in the channel, and that is not archived. */
async function fetchKind({ api }: Slack, channel: string): Promise<Kind | undefined> {
  const hidden = ["channel_not_found", "not_in_channel"];
  if (api.avoidsPrivateChannels) hidden.push("missing_scope");
  const info = (await unlessRefused(api.conversations.info({ channel }), ...hidden))?.channel;
  if (info?.is_archived) return undefined;
  if (!info?.is_private) return info?.is_member ? "public" : undefined;
  // The field is optional, but only a member can see a private channel at all.
  return info.is_member !== false && !api.avoidsPrivateChannels ? "private" : undefined;
}

interface Answer {
  readonly asking: Promise<Kind | undefined>;
  kind?: Kind | undefined;
}

/** Slack's answers of the last minute, for each workspace's client. */
const recentAnswers = new WeakMap<Slack["api"], LRUCache<string, Answer>>();

/** `isMember`, but a yes holds for a minute, because Slack allows only 50 of these calls in one. */
export async function isKnownMember(slack: Slack, channel: string): Promise<boolean> {
  // With `max`, every workspace's cache would take its full size at once.
  const answers =
    recentAnswers.get(slack.api) ??
    new LRUCache({ maxSize: 5_000, sizeCalculation: () => 1, ttl: MINUTE });
  recentAnswers.set(slack.api, answers);
  const answer: Answer = answers.get(channel) ?? { asking: fetchKind(slack, channel) };
  if (!answers.has(channel)) answers.set(channel, answer);
  answer.kind = await answer.asking.catch(() => undefined);
  // An invitation must count at once, and a failure is no answer.
  if (!answer.kind) forgetMembership(slack, channel);
  return (await answer.asking) !== undefined;
}

/** The kind of channel, if Slack has said in the last minute that the bot is in it. */
export function recentKindOf({ api }: Slack, channel: string): Kind | undefined {
  return recentAnswers.get(api)?.get(channel)?.kind;
}

/** For every command. If Slack is slow or fails, the answer is yes, so that the game goes on. */
export function isProbablyMember(slack: Slack, channel: string): Promise<boolean> {
  const tooSlow = sleep(SECOND, true, { ref: false });
  return Promise.race([isKnownMember(slack, channel).catch(() => true), tooSlow]);
}

export function forgetMembership({ api }: Slack, channel: string): void {
  recentAnswers.get(api)?.delete(channel);
}

export function isDirectMessage(channel: { id: string; name?: string | undefined }): boolean {
  return channel.id.startsWith("D") || /^(directmessage$|mpdm-)/.test(channel.name ?? "");
}

/** If private channels are off, one of them looks like a channel that the bot is not in. */
export function notMemberNote({ api }: Slack): Message {
  const invite = t`${code("/invite @buzzbingo")}, then try again.`;
  return note(
    api.avoidsPrivateChannels
      ? t`Private channels are turned off here. In a public channel, invite me with ${invite}`
      : t`I am not in this channel, so I cannot hear it. Invite me with ${invite}`,
  );
}

export function channelsOnlyNote(): Message {
  return note(
    t`That works in a channel, not in a DM. Invite me to one with ${code("/invite @buzzbingo")}, and try it there.`,
  );
}

import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { MINUTE, SECOND } from "../core/time.ts";
import { isRefusal } from "./api.ts";
import { type Message, note } from "./blocks.ts";
import type { Slack } from "./identity.ts";
import { code, t } from "./text.ts";

/** A command can come from anywhere, but messages come only from channels that the bot is in. */
export async function isMember({ api }: Slack, channel: string): Promise<boolean> {
  try {
    const info = (await api.conversations.info({ channel })).channel;
    if (info?.is_private && api.avoidsPrivateChannels) return false;
    // The field is optional, but only a member can see a private channel at all.
    return info?.is_member ?? info?.is_private === true;
  } catch (error) {
    // A private channel that we are not in does not exist for us.
    if (isRefusal(error, "channel_not_found", "not_in_channel")) return false;
    if (isRefusal(error, "missing_scope") && api.avoidsPrivateChannels) return false;
    throw error;
  }
}

/** Slack's answers of the last minute, for each workspace's client. */
const recentAnswers = new WeakMap<Slack["api"], LRUCache<string, Promise<boolean>>>();

/** `isMember`, but a yes holds for a minute, because Slack allows only 50 of these calls in one. */
export async function isKnownMember(slack: Slack, channel: string): Promise<boolean> {
  // With `max`, every workspace's cache would take its full size at once.
  const answers =
    recentAnswers.get(slack.api) ??
    new LRUCache({ maxSize: 5_000, sizeCalculation: () => 1, ttl: MINUTE });
  recentAnswers.set(slack.api, answers);
  const answer = answers.get(channel) ?? isMember(slack, channel);
  if (!answers.has(channel)) answers.set(channel, answer);
  // An invitation must count at once, and a failure is no answer.
  if (!(await answer.catch(() => false))) forgetMembership(slack, channel);
  return answer;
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

export function inviteNote(): Message {
  return note(
    t`I am not in this channel, so I cannot hear it. Invite me with ${code("/invite @buzzbingo")}, then try again.`,
  );
}

export function publicOnlyNote(): Message {
  return note(
    t`Private channels are turned off here. In a public channel, invite me with ${code("/invite @buzzbingo")}, then try again.`,
  );
}

export function channelsOnlyNote(): Message {
  return note(
    t`That works in a channel, not in a DM. Invite me to one with ${code("/invite @buzzbingo")}, and try it there.`,
  );
}

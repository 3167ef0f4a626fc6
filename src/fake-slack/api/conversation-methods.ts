import { type Channel, isReply } from "../state/channel.ts";
import type { Json, Message } from "../state/model.ts";
import { refuse } from "../state/model.ts";
import type { Workspace } from "../state/workspace.ts";
import {
  type Context,
  flag,
  type Methods,
  optional,
  pageOf,
  readCursor,
  required,
} from "./method.ts";
import { TIER_3, TIER_4 } from "./rate-limits.ts";

const SCOPE_PREFIXES = { channel: "channels", group: "groups", im: "im" } as const;

export const conversationMethods: Methods = {
  "conversations.info": {
    rate: TIER_3,
    run({ workspace }, args) {
      const { id, name, kind, archived, hasBot, isShared } = visible(workspace, args);
      const fields =
        kind === "im"
          ? { is_im: true }
          : { name, is_channel: true, is_im: false, is_member: hasBot, is_ext_shared: isShared };
      return { channel: { id, is_archived: archived, is_private: kind !== "channel", ...fields } };
    },
  },

  "users.conversations": {
    scope: "channels:read",
    rate: TIER_3,
    run({ workspace }, args) {
      const wantsPrivate = optional(args, "types")?.includes("private_channel");
      if (wantsPrivate) workspace.requireScope("groups:read");
      const joined = [...workspace.channels.values()].filter(
        ({ hasBot, kind }) => hasBot && (kind === "channel" || (kind === "group" && wantsPrivate)),
      );
      const { items, response_metadata } = pageOf(joined, args);
      return { channels: items.map(({ id, name }) => ({ id, name })), response_metadata };
    },
  },

  "conversations.open": {
    scope: "im:write",
    rate: TIER_3,
    run: ({ workspace }, args) => ({
      channel: { id: workspace.dmWith(required(args, "users")).id },
    }),
  },

  "conversations.members": {
    rate: TIER_4,
    run({ workspace }, args) {
      const { items, response_metadata } = pageOf([...visible(workspace, args).members], args);
      return { members: items, response_metadata };
    },
  },

  "conversations.history": {
    rate: TIER_3,
    run(context, args) {
      const { timeline } = readable(context.workspace, args);
      const limit = pageSize(context, "history", args);
      if (!optional(args, "oldest") || optional(args, "latest"))
        return page(timeline, -1, limit, args);
      // With `oldest` alone, Slack pages forwards from it. Each page is still newest first.
      const found = page(timeline, 1, limit, args);
      return { ...found, messages: found.messages.reverse() };
    },
  },

  "conversations.replies": {
    rate: TIER_3,
    run(context, args) {
      const channel = readable(context.workspace, args);
      const limit = pageSize(context, "replies", args);
      const message = channel.find(required(args, "ts")) ?? refuse("thread_not_found");
      if (isReply(message)) return page([message], 1, limit, args);
      // The parent leads every page, whatever the range.
      const replies = page(channel.replies(message.ts), 1, limit, args);
      return { ...replies, messages: [show(message, args), ...replies.messages] };
    },
  },
};

function pageSize({ workspace, rateLimits }: Context, method: string, args: Json): number {
  const wanted = Math.min(Number(args.limit) || 100, 999);
  if (!workspace.limitsHistory) return wanted;
  rateLimits.spend(`${method} outside the Marketplace`, { perMinute: 1, always: true });
  return Math.min(wanted, 15);
}

function visible(workspace: Workspace, args: Json): Channel {
  const channel = workspace.channelSeenByBot(required(args, "channel"));
  workspace.requireScope(`${SCOPE_PREFIXES[channel.kind]}:read`);
  return channel;
}

function readable(workspace: Workspace, args: Json): Channel {
  const channel = workspace.channelWithBot(required(args, "channel"));
  workspace.requireScope(`${SCOPE_PREFIXES[channel.kind]}:history`);
  return channel;
}

/** One page of `all`, which is oldest first, read forwards (1) or backwards (-1). */
function page(
  all: readonly Message[],
  step: 1 | -1,
  limit: number,
  args: Json,
): Json & { messages: Json[] } {
  const oldest = readTs(args, "oldest") ?? 0;
  const latest = readTs(args, "latest") ?? Infinity;
  const inclusive = flag(args, "inclusive");
  const from = readCursor(args, "next_ts");
  const messages: Json[] = [];
  for (let index = step === 1 ? 0 : all.length - 1; ; index += step) {
    const message = all[index];
    if (!message) return { messages, has_more: false };
    const ts = Number(message.ts);
    const inRange = inclusive ? oldest <= ts && ts <= latest : oldest < ts && ts < latest;
    if (!inRange || (from !== undefined && (ts - from) * step < 0)) continue;
    if (messages.length === limit) {
      const next_cursor = btoa(`next_ts:${message.ts}`);
      return { messages, has_more: true, response_metadata: { next_cursor } };
    }
    messages.push(show(message, args));
  }
}

function readTs(args: Json, name: string): number | undefined {
  const ts = optional(args, name);
  if (ts === undefined) return undefined;
  return /^\d+(\.\d+)?$/.test(ts) ? Number(ts) : refuse(`invalid_ts_${name}`, ts);
}

function show({ channel: _, metadata, ...message }: Message, args: Json): Json {
  if (!metadata) return message;
  const { event_type } = metadata;
  return { ...message, metadata: flag(args, "include_all_metadata") ? metadata : { event_type } };
}

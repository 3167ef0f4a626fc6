import { type Channel, isReply } from "../state/channel.ts";
import type { Json, Message } from "../state/model.ts";
import { refuse } from "../state/model.ts";
import type { Workspace } from "../state/workspace.ts";
import { flag, type Methods, optional, required } from "./method.ts";
import { TIER_3 } from "./rate-limits.ts";

const SCOPE_PREFIXES = { channel: "channels", group: "groups", im: "im" } as const;
const CURSOR_PREFIX = "next_ts:";

export const conversationMethods: Methods = {
  "conversations.info": {
    rate: TIER_3,
    run({ workspace }, args) {
      const channel = workspace.channelSeenByBot(required(args, "channel"));
      workspace.requireScope(`${SCOPE_PREFIXES[channel.kind]}:read`);
      const { id, name, kind, archived, hasBot } = channel;
      const fields =
        kind === "im"
          ? { is_im: true }
          : { name, is_channel: true, is_im: false, is_member: hasBot };
      return { channel: { id, is_archived: archived, is_private: kind !== "channel", ...fields } };
    },
  },

  "conversations.open": {
    scope: "im:write",
    rate: TIER_3,
    run: ({ workspace }, args) => ({
      channel: { id: workspace.dmWith(required(args, "users")).id },
    }),
  },

  "conversations.history": {
    rate: TIER_3,
    run: ({ workspace }, args) => page(readable(workspace, args).timeline, -1, args),
  },

  "conversations.replies": {
    rate: TIER_3,
    run({ workspace }, args) {
      const channel = readable(workspace, args);
      const message = channel.find(required(args, "ts")) ?? refuse("thread_not_found");
      if (isReply(message)) return page([message], 1, args);
      // The parent leads every page, whatever the range.
      const replies = page(channel.replies(message.ts), 1, args);
      return { ...replies, messages: [show(message, args), ...replies.messages] };
    },
  },
};

function readable(workspace: Workspace, args: Json): Channel {
  const channel = workspace.channelWithBot(required(args, "channel"));
  workspace.requireScope(`${SCOPE_PREFIXES[channel.kind]}:history`);
  return channel;
}

/** One page of `all`, which is oldest first, read forwards (1) or backwards (-1). */
function page(all: readonly Message[], step: 1 | -1, args: Json): Json & { messages: Json[] } {
  const limit = Math.min(Number(args.limit) || 100, 999);
  const oldest = readTs(args, "oldest") ?? 0;
  const latest = readTs(args, "latest") ?? Infinity;
  const inclusive = flag(args, "inclusive");
  const from = readCursor(args);
  const messages: Json[] = [];
  for (let index = step === 1 ? 0 : all.length - 1; ; index += step) {
    const message = all[index];
    if (!message) return { messages, has_more: false };
    const ts = Number(message.ts);
    const inRange = inclusive ? oldest <= ts && ts <= latest : oldest < ts && ts < latest;
    if (!inRange || (from !== undefined && (ts - from) * step < 0)) continue;
    if (messages.length === limit) {
      const next_cursor = btoa(CURSOR_PREFIX + message.ts);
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

function readCursor(args: Json): number | undefined {
  const cursor = optional(args, "cursor");
  if (cursor === undefined) return undefined;
  const text = Buffer.from(cursor, "base64").toString();
  if (!text.startsWith(CURSOR_PREFIX)) refuse("invalid_cursor");
  return Number(text.slice(CURSOR_PREFIX.length));
}

function show({ channel: _, metadata, ...message }: Message, args: Json): Json {
  if (!metadata) return message;
  const { event_type } = metadata;
  return { ...message, metadata: flag(args, "include_all_metadata") ? metadata : { event_type } };
}

import type { Channel } from "../state/channel.ts";
import { type Content, type Json, type Message, refuse } from "../state/model.ts";
import { readContent } from "./content.ts";
import { flag, type Methods, optional, required } from "./method.ts";
import { type Rate, TIER_3, TIER_4 } from "./rate-limits.ts";

const POSTS_IN_ONE_CHANNEL: Rate = { perMinute: 60, burst: 10 };
const MAX_UPDATE_BYTES = 4000;

export const chatMethods: Methods = {
  "chat.postMessage": {
    scope: "chat:write",
    rate: { perMinute: 300 },
    run({ workspace, messages, rateLimits }, args) {
      const id = required(args, "channel");
      const channel = workspace.accounts.has(id)
        ? workspace.dmWith(id)
        : workspace.channelOpenToBot(id);
      if (channel.kind === "im" && !workspace.app.manifest.features.app_home.messages_tab_enabled) {
        refuse("messages_tab_disabled");
      }
      rateLimits.spend(`chat.postMessage in ${channel.id}`, POSTS_IN_ONE_CHANNEL);
      // Slack may drop the table and the buttons from the copy in the channel.
      if (flag(args, "reply_broadcast"))
        refuse("invalid_arguments", "a reply must not be broadcast");
      const thread_ts = optional(args, "thread_ts");
      const draft = { ...readContent(workspace, args), ...workspace.asBot, thread_ts };
      const [message] = messages.post(channel, draft);
      return { channel: channel.id, ts: message.ts, message };
    },
  },

  "chat.postEphemeral": {
    scope: "chat:write",
    rate: TIER_4,
    run({ workspace, messages }, args) {
      const channel = workspace.channelOpenToBot(required(args, "channel"));
      const user = required(args, "user");
      if (!channel.members.has(user)) refuse("user_not_in_channel", user);
      const thread_ts = optional(args, "thread_ts");
      const draft = { ...readContent(workspace, args), ...workspace.asBot, thread_ts };
      // Slack accepts one for a thread that has no replies yet, and shows it to nobody.
      if (thread_ts && !channel.find(thread_ts)?.reply_count) {
        return { message_ts: workspace.nextTs() };
      }
      return { message_ts: messages.postEphemeral(channel, user, draft).ts };
    },
  },

  "chat.update": {
    scope: "chat:write",
    rate: TIER_3,
    run({ workspace, messages }, args) {
      const channel = workspace.channelOpenToBot(required(args, "channel"));
      const message = findMessage(channel, args, "ts");
      if (message.bot_id !== workspace.botId) refuse("cant_update_message");
      const content = readContent(workspace, args);
      if (Buffer.byteLength(content.text) > MAX_UPDATE_BYTES) refuse("msg_too_long");
      if (hasRichText(message) && hasRichText(content) === false) refuse("block_mismatch");
      void messages.replace(message, content);
      return { channel: channel.id, ts: message.ts, text: message.text, message };
    },
  },

  "chat.delete": {
    scope: "chat:write",
    rate: TIER_3,
    run({ workspace, messages }, args) {
      const channel = workspace.channelOpenToBot(required(args, "channel"));
      const message = findMessage(channel, args, "ts");
      if (message.bot_id !== workspace.botId) refuse("cant_delete_message");
      void messages.delete(message);
      return { channel: channel.id, ts: message.ts };
    },
  },

  "chat.getPermalink": {
    rate: { perMinute: 300 },
    run({ workspace }, args) {
      const channel = workspace.channelSeenByBot(required(args, "channel"));
      const permalink = workspace.permalink(findMessage(channel, args, "message_ts"));
      return { channel: channel.id, permalink };
    },
  },

  "reactions.add": {
    scope: "reactions:write",
    rate: TIER_3,
    run({ workspace }, args) {
      const channel = workspace.channelOpenToBot(required(args, "channel"));
      const message = findMessage(channel, args, "timestamp");
      const name = required(args, "name");
      if (!/^[a-z0-9_+'-]+$/.test(name)) refuse("invalid_name", name);
      const reactions = message.reactions ?? [];
      if (reactions.some((reaction) => reaction.name === name)) refuse("already_reacted");
      message.reactions = [...reactions, { name, users: [workspace.botUserId], count: 1 }];
      workspace.emit("change");
      return {};
    },
  },
};

/** Undefined where there are no blocks. */
function hasRichText({ blocks }: Content): boolean | undefined {
  return blocks?.some(({ type }) => type === "rich_text");
}

function findMessage(channel: Channel, args: Json, name: string): Message {
  const ts = required(args, name);
  return channel.find(ts) ?? refuse("message_not_found", ts);
}

import type { Context } from "../api/method.ts";
import type { Channel } from "../state/channel.ts";
import { BOT_USER_ID, type Json, TEAM_ID } from "../state/model.ts";

export async function join(
  { events, messages }: Context,
  channel: Channel,
  user: string,
  inviter?: string,
): Promise<void> {
  if (channel.members.has(user)) return;
  const text = `<@${user}> has joined the channel`;
  channel.members.add(user);
  const [, noticed] = messages.post(channel, { subtype: "channel_join", user, text });
  const event = { type: "member_joined_channel", ...memberFields(channel, user), inviter };
  await Promise.all([noticed, channel.hasBot && events.emit(event)]);
}

export async function leave(context: Context, channel: Channel, user: string): Promise<void> {
  const { events, workspace } = context;
  if (!channel.members.delete(user)) return;
  workspace.emit("change");
  if (user === BOT_USER_ID)
    await events.emit({ type: `${channel.kind}_left`, channel: channel.id });
  else if (channel.hasBot) {
    await events.emit({ type: "member_left_channel", ...memberFields(channel, user) });
  }
}

function memberFields({ id, kind }: Channel, user: string): Json {
  return { user, channel: id, channel_type: kind === "group" ? "G" : "C", team: TEAM_ID };
}

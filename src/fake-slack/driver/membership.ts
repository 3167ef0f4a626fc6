import type { Context } from "../api/method.ts";
import type { Channel } from "../state/channel.ts";
import type { Json } from "../state/model.ts";
import type { Workspace } from "../state/workspace.ts";

export async function join(
  { workspace, events, messages }: Context,
  channel: Channel,
  user: string,
  inviter?: string,
): Promise<void> {
  if (channel.members.has(user)) return;
  const text = `<@${user}> has joined the channel`;
  channel.members.add(user);
  const [, noticed] = messages.post(channel, { subtype: "channel_join", user, text });
  const event = {
    type: "member_joined_channel",
    ...memberFields(workspace, channel, user),
    inviter,
  };
  await Promise.all([noticed, channel.hasBot && events.emit(workspace, event)]);
}

export async function leave(context: Context, channel: Channel, user: string): Promise<void> {
  const { events, workspace } = context;
  if (!channel.members.delete(user)) return;
  workspace.emit("change");
  if (user === workspace.botUserId)
    await events.emit(workspace, { type: `${channel.kind}_left`, channel: channel.id });
  else if (channel.hasBot) {
    await events.emit(workspace, {
      type: "member_left_channel",
      ...memberFields(workspace, channel, user),
    });
  }
}

function memberFields(workspace: Workspace, { id, kind }: Channel, user: string): Json {
  const team = workspace.account(user).homeTeam ?? workspace.id;
  return { user, channel: id, channel_type: kind === "group" ? "G" : "C", team };
}

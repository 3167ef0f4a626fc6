import { encodeTyped } from "../fake-slack/driver/interactions.ts";
import type { Person } from "../fake-slack/driver/person.ts";
import type { Channel } from "../fake-slack/state/channel.ts";
import type { Message, View } from "../fake-slack/state/model.ts";
import { refuse, type SlackRefusal } from "../fake-slack/state/model.ts";
import type { Action, Surface } from "./protocol.ts";
import type { Scene } from "./scene.ts";

/** Does what a user asked for on the page. */
export async function perform(scene: Scene, person: Person, action: Action): Promise<void> {
  switch (action.type) {
    case "send":
      return send(scene, person, action);
    case "edit":
      return person.edit(
        find(scene, person, action.message),
        encodeTyped(scene.slack.workspace, action.text),
      );
    case "delete":
      return person.delete(find(scene, person, action.message));
    case "shortcut":
      return person.shortcut(find(scene, person, action.message), action.name);
    case "click":
      return person.click(surface(scene, person, action.surface), action.button, action.block);
    case "submit":
      return person.submit(action.values);
    case "close-modal":
      return person.closeModal();
    case "open-home":
      return person.openHome();
    case "play":
      return scene.standUp.play();
    case "stop":
      return scene.standUp.stop();
  }
}

export function explain({ code, detail }: SlackRefusal): string {
  switch (code) {
    case "unknown_command":
      return `${detail} is not a command here. Type / to see the commands.`;
    case "command_in_thread":
      return "Slack does not run an app's commands in a thread. Type it in the channel.";
    case "command_with_file":
      return "A command cannot carry a file. Share the file first, then type the command.";
    case "cannot_invite":
      return `Only the app can be invited, and only to a channel: /invite @${detail}`;
    case "already_in_channel":
      return `@${detail} is already in this channel.`;
    case "read_only":
      return "This app takes commands here, but no messages.";
    case "no_text":
      return "Type a message first.";
    case "message_not_found":
    case "no_such_button":
      return "That has changed or is gone.";
    case "operation_timeout":
      return "The app did not answer in time. Its log is in the terminal.";
    case "no_winner":
      return `The stand-up ended without a winner: ${detail}.`;
    default:
      return `Slack would refuse that: ${code} ${detail}`.trim();
  }
}

async function send(
  scene: Scene,
  person: Person,
  action: Extract<Action, { type: "send" }>,
): Promise<void> {
  const { workspace } = scene.slack;
  const { file, thread } = action;
  const text = action.text.trim();
  const channel = workspace.channel(action.channel);
  if (text.startsWith("/")) {
    if (thread) refuse("command_in_thread");
    if (file) refuse("command_with_file");
    return command(scene, person, channel, text);
  }
  if (!text && !file) refuse("no_text");
  if (
    channel.kind === "im" &&
    workspace.app.manifest.features.app_home.messages_tab_read_only_enabled
  ) {
    refuse("read_only");
  }
  await person.post(channel, encodeTyped(workspace, text), {
    thread: thread ? find(scene, person, { channel: channel.id, ts: thread }) : undefined,
    files: file && [{ name: file.name, content: Buffer.from(file.base64, "base64") }],
  });
}

async function command(
  { bot }: Scene,
  person: Person,
  channel: Channel,
  text: string,
): Promise<void> {
  const [name, guest] = text.toLowerCase().split(/\s+/);
  if (name !== "/invite") return person.command(channel, text);
  if (guest !== `@${bot.name}` || channel.kind === "im") refuse("cannot_invite", bot.name);
  if (channel.hasBot) refuse("already_in_channel", bot.name);
  await person.inviteBot(channel);
}

function surface(scene: Scene, person: Person, where: Surface): Message | View {
  if (typeof where !== "string") return find(scene, person, where);
  return person[where] ?? refuse("message_not_found");
}

function find(scene: Scene, person: Person, where: Pick<Message, "channel" | "ts">): Message {
  const channel = scene.slack.workspace.channel(where.channel);
  return (
    channel.find(where.ts) ??
    person.privateReplies(channel).find(({ ts }) => ts === where.ts) ??
    refuse("message_not_found")
  );
}

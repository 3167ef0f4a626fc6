import { z } from "zod";
import { encodeTyped } from "../fake-slack/driver/interactions.ts";
import type { Person } from "../fake-slack/driver/person.ts";
import type { Channel } from "../fake-slack/state/channel.ts";
import type { Message, View } from "../fake-slack/state/model.ts";
import { refuse, type SlackRefusal } from "../fake-slack/state/model.ts";
import type { Action, Surface, Where } from "./protocol.ts";
import type { Scene } from "./scene.ts";

const TRANSCRIBING_MS = 2000;
/** Each one has many of the families that are dealt most, so that it is likely to cancel a square. */
const SAMPLE_WORDS = {
  clip: "Morning everyone! Quick update from my walk. Good news: the refactor is almost done, and it should be easy to finalize. I'm looking into a bunch of things, and hopefully I can circle back ASAP. Awesome, makes sense, great work.",
  app: "Still working on the deep dive, which is WIP. FYI I am waiting on a review, so I will reach out and follow up. Hopefully we can wrap up, optimize the roadmap and ship it. Sounds good? Awesome.",
};

const message = z.object({ channel: z.string(), ts: z.string() });
const text = z.string().max(40_000);

export const actionSchema: z.ZodType<Action> = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("send"),
    channel: z.string(),
    thread: z.string().optional(),
    text,
    file: z.string().optional(),
    voice: z.enum(["clip", "app"]).optional(),
  }),
  z.object({ type: z.literal("edit"), message, text }),
  z.object({ type: z.literal("delete"), message }),
  z.object({ type: z.literal("shortcut"), message, name: z.string() }),
  z.object({
    type: z.literal("click"),
    surface: z.union([message, z.enum(["home", "modal"])]),
    block: z.string().optional(),
    button: z.string(),
  }),
  z.object({ type: z.literal("submit"), values: z.record(z.string(), z.string()) }),
  z.object({ type: z.literal("skip"), channel: z.string() }),
  z.object({
    type: z.enum(["close-modal", "open-home", "play", "watch", "stop", "go-offline", "go-online"]),
  }),
]);

/** Does what a user asked for on the page. */
export async function perform(scene: Scene, person: Person, action: Action): Promise<void> {
  await scene.settled();
  switch (action.type) {
    case "send":
      return send(scene, person, action);
    case "edit":
      return person.edit(
        find(scene, person, action.message),
        encodeTyped(scene.slack.workspace, action.text),
      );
    case "delete":
      return remove(scene, person, find(scene, person, action.message));
    case "shortcut":
      return person.shortcut(find(scene, person, action.message), action.name);
    case "click":
      return click(person, surface(scene, person, action.surface), action);
    case "submit":
      // A second press of the button finds the form closed, which is no error.
      return person.modal && person.submit(action.values);
    case "close-modal":
      return person.closeModal();
    case "open-home":
      return person.openHome();
    case "play":
      return scene.standUp.play();
    case "watch":
      return scene.talk.play(person);
    case "stop":
      return scene.stopShows();
    case "skip":
      return scene.skipToEnd(scene.slack.workspace.channel(action.channel));
    case "go-offline":
    case "go-online":
      return scene.setOnline(action.type === "go-online");
  }
}

export function explain({ isOnline }: Scene, { code, detail }: SlackRefusal): string {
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
      return isOnline
        ? "The bot did not answer in time. Its log is in the terminal."
        : "The bot is offline, so it cannot answer. Turn on “Bot online”.";
    case "cant_update_message":
      return "Only its author can change that message.";
    case "input_required":
      return `Fill in “${detail}” first.`;
    case "file_not_found":
      return "The playground no longer has that file. Share it again.";
    case "no_round":
      return `Nobody has a card for an open round in #${detail}. Type /bingo there first.`;
    case "round_paused":
      return "The round is paused, so its clock stands still. Type /bingo resume first.";
    case "no_winner":
      return `The stand-up stopped without a winner: ${detail}.`;
    case "no_talk":
      return `The talk could not start. ${detail}`;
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
  const { file, thread, voice } = action;
  const text = action.text.trim();
  const channel = workspace.channel(action.channel);
  if (text.startsWith("/") && !voice) {
    if (thread) refuse("command_in_thread");
    if (file) refuse("command_with_file");
    return command(scene, person, channel, text);
  }
  if (!text && !file && !voice) refuse("no_text");
  if (
    channel.kind === "im" &&
    workspace.app.manifest.features.app_home.messages_tab_read_only_enabled
  ) {
    refuse("read_only");
  }
  const parent = thread ? find(scene, person, { channel: channel.id, ts: thread }) : undefined;
  if (voice === "clip") {
    const clip = await person.postClip(channel, text || SAMPLE_WORDS.clip, { thread: parent });
    // The clip may have been deleted by then.
    const finish = (): Promise<void> => scene.slack.admin.finishTranscript(clip).catch(() => {});
    setTimeout(finish, TRANSCRIBING_MS).unref();
  } else if (voice === "app") {
    const answers = {
      "What are you working on?": encodeTyped(workspace, text || SAMPLE_WORDS.app),
    };
    const name = workspace.account(person.id).realName ?? person.name;
    await scene.standUpApp.postUpdate(channel, name, answers, { thread: parent });
  } else {
    const files = file ? [file] : undefined;
    await person.post(channel, encodeTyped(workspace, text), { thread: parent, files });
  }
}

/** As in Slack, a message's files are deleted with it. */
async function remove({ slack }: Scene, person: Person, message: Message): Promise<void> {
  const { files = [] } = message;
  await person.delete(message);
  for (const { id } of files) await slack.admin.deleteFile(id);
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

/** A quick second tap names a block that the first has redrawn. A square is then found by its number. */
function click(
  person: Person,
  shown: Message | View,
  { button, block }: Extract<Action, { type: "click" }>,
): Promise<void> {
  const isRedrawn = !shown.blocks?.some(({ block_id }) => block_id === block);
  return person.click(shown, button, isRedrawn && /:\d+$/.test(button) ? undefined : block);
}

function surface(scene: Scene, person: Person, where: Surface): Message | View {
  if (typeof where !== "string") return find(scene, person, where);
  return person[where] ?? refuse("message_not_found");
}

function find(scene: Scene, person: Person, where: Where): Message {
  const channel = scene.slack.workspace.channel(where.channel);
  return (
    channel.find(where.ts) ??
    person.privateReplies(channel).find(({ ts }) => ts === where.ts) ??
    refuse("message_not_found")
  );
}

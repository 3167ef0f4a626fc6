import { encodeTyped } from "../fake-slack/driver/interactions.ts";
import type { Person } from "../fake-slack/driver/person.ts";
import type { Channel } from "../fake-slack/state/channel.ts";
import { type Message, refuse } from "../fake-slack/state/model.ts";
import { buttonsIn } from "./bot-posts.ts";
import type { Action, Where } from "./protocol.ts";
import { decline } from "./refusals.ts";
import type { Scene } from "./scene.ts";
import { playStandUp } from "./stand-up.ts";
import { playTalk } from "./talk.ts";

const TRANSCRIBING_MS = 2000;
/** Each one has many of the families that are dealt most, so that it is likely to cancel a square. */
const SAMPLE_WORDS = {
  clip: "Morning everyone! Quick update from my walk. Good news: the refactor is almost done, and it should be easy to finalize. I'm looking into a bunch of things, and hopefully I can circle back ASAP. Awesome, makes sense, great work.",
  app: "Still working on the deep dive, which is WIP. FYI I am waiting on a review, so I will reach out and follow up. Hopefully we can wrap up, optimize the roadmap and ship it. Sounds good? Awesome.",
};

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
      return click(scene, person, action);
    case "submit":
      // A second press of the button finds the form closed, which is no error.
      return person.modal && person.submit(action.values);
    case "close-modal":
      return person.closeModal();
    case "open-home":
      return person.openHome();
    case "play":
      // Each stand-up starts on another day, so that a second one is not a repeat.
      return scene.stage.play((stage) => playStandUp(stage, scene.standUps++));
    case "watch":
      return scene.stage.play((stage) => playTalk(stage, person));
    case "stop":
      return scene.stage.stop();
    case "skip":
      return scene.skipToEnd(scene.slack.workspace.channel(action.channel));
    case "go-offline":
    case "go-online":
      return scene.setOnline(action.type === "go-online");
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
    if (thread)
      decline("Slack does not run an app's commands in a thread. Type it in the channel.");
    if (file)
      decline("A command cannot carry a file. Share the file first, then type the command.");
    return command(scene, person, channel, text);
  }
  if (!text && !file && !voice) decline("Type a message first.");
  if (channel.kind === "im") decline("This app takes commands here, but no messages.");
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
  if (guest !== `@${bot.name}` || channel.kind === "im")
    decline(`Only the app can be invited, and only to a channel: /invite @${bot.name}`);
  if (channel.hasBot) decline(`@${bot.name} is already in this channel.`);
  await person.inviteBot(channel);
}

/**
 * The page may be a moment behind. So a button is known by its id and value, which outlast a redraw.
 * If it has gone, an earlier press has been answered, and this one is no error.
 */
async function click(
  scene: Scene,
  person: Person,
  { surface, button, value }: Extract<Action, { type: "click" }>,
): Promise<void> {
  const shown = typeof surface === "string" ? person[surface] : lookUp(scene, person, surface);
  const block = shown?.blocks?.find((each) =>
    buttonsIn([each]).some((one) => one.action_id === button && one.value === value),
  );
  if (shown && block) await person.click(shown, button, block.block_id);
}

function find(scene: Scene, person: Person, where: Where): Message {
  return lookUp(scene, person, where) ?? refuse("message_not_found");
}

function lookUp({ slack }: Scene, person: Person, { channel, ts }: Where): Message | undefined {
  const reply = person.privateReplies().find((each) => each.ts === ts);
  return reply ?? slack.workspace.channel(channel).find(ts);
}

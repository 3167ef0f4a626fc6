import type { Utterance } from "../../app/bingo/utterance.ts";
import { writtenAt } from "../../core/bingo/message-time.ts";
import { type Identity, isOwn } from "../identity.ts";
import { proseOf } from "../markup.ts";
import { PERSONAL_SUBTYPES } from "../subtypes.ts";
import { type MessageContent, spokenByApp, spokenByPerson } from "./spoken-text.ts";

/** A message as events and history carry it. The SDK's types lack several of its subtypes. */
export interface SlackMessage extends MessageContent {
  readonly ts?: string;
  readonly thread_ts?: string;
  readonly subtype?: string;
  readonly user?: string;
  readonly bot_id?: string;
}

export interface MessageEvent extends SlackMessage {
  readonly channel: string;
  readonly event_ts?: string;
  readonly deleted_ts?: string;
  readonly message?: SlackMessage;
  readonly previous_message?: SlackMessage;
}

/** Every other subtype is a notice from Slack, even where it has a user and a text. */
const SPOKEN_SUBTYPES = [undefined, "bot_message", ...PERSONAL_SUBTYPES];

const MESSAGE_ID = /^\d{1,12}\.\d{1,9}$/;

/** Undefined for what the game has no use for: notices, our own posts, a link's unfurling. */
export function utteranceOfEvent(identity: Identity, event: MessageEvent): Utterance | undefined {
  const { channel, message = {}, previous_message: previous } = event;
  if (event.subtype === "message_deleted") {
    return previous && isOwn(identity, previous) ? undefined : deletion(channel, event.deleted_ts);
  }
  if (event.subtype !== "message_changed") return utteranceOf(identity, channel, event);
  // A deleted message that has replies is changed into this.
  if (message.subtype === "tombstone") return deletion(channel, message.ts);

  const edited = utteranceOf(identity, channel, message);
  const editId = event.event_ts ?? event.ts;
  if (!edited || !isMessageId(editId)) return undefined;
  if (previous && utteranceOf(identity, channel, previous)?.text === edited.text) return undefined;
  return { ...edited, revision: { editedAt: writtenAt(editId) } };
}

export function utteranceOf(
  identity: Identity,
  channel: string,
  message: SlackMessage,
): Utterance | undefined {
  const { ts: id, subtype, user } = message;
  if (!isMessageId(id) || !SPOKEN_SUBTYPES.includes(subtype)) return undefined;
  if (isOwn(identity, message) || user === "USLACKBOT") return undefined;
  const isApp = Boolean(message.bot_id) || subtype === "bot_message";
  const { text, speaker } = isApp
    ? spokenByApp(message)
    : { text: spokenByPerson(message), speaker: null };
  const thread =
    isMessageId(message.thread_ts) && message.thread_ts !== id ? message.thread_ts : null;
  // An app may post as a person, whose words they then are. An app's own user holds no card.
  return {
    channel,
    id,
    thread,
    isApp,
    text: proseOf(text),
    speaker: speaker ?? user ?? null,
    revision: "original",
  };
}

function deletion(channel: string, id: string | undefined): Utterance | undefined {
  if (!isMessageId(id)) return undefined;
  return { channel, id, thread: null, speaker: null, isApp: false, text: "", revision: "deleted" };
}

function isMessageId(id: string | undefined): id is string {
  return typeof id === "string" && MESSAGE_ID.test(id);
}

import { type Identity, isOwn } from "./identity.ts";
import { proseOf } from "./markup.ts";
import { type MessageContent, spokenByApp, spokenByPerson } from "./message-text.ts";

/** The subtypes of a message that a person writes. The rest are apps' posts and Slack's notices. */
export const PERSONAL_SUBTYPES = ["me_message", "thread_broadcast", "file_share"] as const;

/** A message as events and history carry it. The SDK's types lack several of its subtypes. */
export interface SlackMessage extends MessageContent {
  readonly ts?: string;
  readonly thread_ts?: string;
  readonly subtype?: string;
  readonly user?: string;
  readonly bot_id?: string;
  readonly edited?: { readonly ts?: string };
  readonly reply_count?: number;
  readonly files?: readonly SlackFile[];
  readonly metadata?: { readonly event_payload?: object };
}

type Shares = Readonly<Record<string, readonly { ts?: string; thread_ts?: string }[]>>;

/** Every field may be missing: a stub, or a deleted file, has little more than its id. */
export interface SlackFile {
  readonly id?: string;
  readonly name?: string;
  readonly user?: string;
  readonly created?: number;
  readonly size?: number;
  readonly mode?: string;
  readonly mimetype?: string;
  readonly is_external?: boolean;
  readonly url_private?: string;
  readonly url_private_download?: string;
  readonly shares?: { readonly public?: Shares; readonly private?: Shares };
  readonly has_more_shares?: boolean;
  readonly skipped_shares?: boolean;
  readonly channels?: readonly string[];
  readonly groups?: readonly string[];
  readonly ims?: readonly string[];
}

export interface SlackMessageEvent extends SlackMessage {
  readonly channel: string;
  readonly event_ts?: string;
  readonly deleted_ts?: string;
  readonly message?: SlackMessage;
  readonly previous_message?: SlackMessage;
}

/** A message as it was posted, edited or deleted. Its text is matched and then dropped. */
export interface IncomingMessage {
  readonly channel: string;
  readonly id: string;
  readonly thread: string | null;
  readonly speaker: string | null;
  readonly isApp: boolean;
  /** As prose. Empty once deleted. */
  readonly text: string;
  /** A first edit also gives the original's text, since the edit may be delivered before it. */
  readonly revision:
    | "original"
    | "deleted"
    | { readonly editedAt: number; readonly originalText?: string | undefined };
}

/** Every other subtype is a notice from Slack, even where it has a user and a text. */
const SPOKEN_SUBTYPES = [undefined, "bot_message", ...PERSONAL_SUBTYPES];

const MESSAGE_ID = /^\d{1,12}\.\d{1,9}$/;

/** Undefined for what the game has no use for: notices, our own posts, a link's unfurling. */
export function parseMessageEvent(
  identity: Identity,
  event: SlackMessageEvent,
): IncomingMessage | undefined {
  const { channel, message = {}, previous_message: previous } = event;
  if (event.subtype === "message_deleted") {
    return previous && isOwn(identity, previous) ? undefined : deletion(channel, event.deleted_ts);
  }
  if (event.subtype !== "message_changed") return parseMessage(identity, channel, event);
  // A deleted message that has replies is changed into this.
  if (message.subtype === "tombstone") return deletion(channel, message.ts);

  const edited = parseMessage(identity, channel, message);
  const editId = event.event_ts ?? event.ts;
  if (!edited || !isMessageId(editId)) return undefined;
  const oldText = previous && parseMessage(identity, channel, previous)?.text;
  if (oldText === edited.text) return undefined;
  const originalText = previous?.edited ? undefined : oldText;
  return { ...edited, revision: { editedAt: messageTime(editId), originalText } };
}

export function parseMessage(
  identity: Identity,
  channel: string,
  message: SlackMessage,
): IncomingMessage | undefined {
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

function deletion(channel: string, id: string | undefined): IncomingMessage | undefined {
  if (!isMessageId(id)) return undefined;
  return { channel, id, thread: null, speaker: null, isApp: false, text: "", revision: "deleted" };
}

function isMessageId(id: string | undefined): id is string {
  return typeof id === "string" && MESSAGE_ID.test(id);
}

/** A message's id is also the time at which it was written: seconds, with six decimals. */
export function messageTime(id: string): number {
  const [seconds, micros = ""] = id.split(".");
  // Multiplying the whole as a float could land just short of its millisecond.
  return Number(seconds) * 1_000 + Number(micros.padEnd(6, "0")) / 1_000;
}

import type { SpeakerMatch } from "../core/hearing/speakers.ts";
import { type Identity, isOwn } from "./identity.ts";
import { decodeEntities, proseOf } from "./markup.ts";
import {
  hasLayout,
  type MessageContent,
  pastedCells,
  spokenByApp,
  spokenByPerson,
} from "./message-text.ts";

/** The subtypes of a message that a person writes. The rest are apps' posts and Slack's notices. */
export const PERSONAL_SUBTYPES = ["me_message", "thread_broadcast", "file_share"] as const;

/** A message as events and history carry it. The SDK's types lack several of its subtypes. */
export interface SlackMessage extends MessageContent {
  readonly ts?: string;
  readonly thread_ts?: string;
  readonly subtype?: string;
  readonly user?: string;
  readonly bot_id?: string;
  readonly workflow_id?: string;
  readonly edited?: { readonly ts?: string };
  readonly reply_count?: number;
  readonly latest_reply?: string;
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
  readonly filetype?: string;
  readonly mimetype?: string;
  readonly is_external?: boolean;
  /** A clip has these three. */
  readonly subtype?: string;
  readonly transcription?: {
    readonly status?: string;
    readonly preview?: { readonly content?: string };
  };
  readonly vtt?: string;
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
export interface IncomingMessage extends SpeakerMatch {
  readonly channel: string;
  readonly id: string;
  readonly thread: string | null;
  /** Null for a person. A workflow's `bot` id may vary, so it has an `id` of its own. */
  readonly app: { readonly id: string; readonly bot: string } | null;
  readonly files: readonly SlackFile[];
  /** As prose. Empty once deleted. */
  readonly text: string;
  /** A first edit also gives the original's text, since the edit may be delivered before it. */
  readonly revision:
    | "original"
    | "deleted"
    | { readonly editedAt: number; readonly originalText?: string | undefined };
}

/** What Slack has told us about the people behind apps' posts. */
export interface Directory {
  isPerson(user: string): boolean;
  findSpeaker(name: string): SpeakerMatch;
}

const SYSTEM_USERS = ["USLACKBOT", "USLACK"];

/** Every other subtype is a notice from Slack, even where it has a user and a text. */
const SPOKEN_SUBTYPES = [undefined, "bot_message", ...PERSONAL_SUBTYPES];

const MESSAGE_ID = /^\d{1,12}\.\d{1,9}$/;

/** Undefined for what the game has no use for: notices, our own posts, a link's unfurling. */
export function parseMessageEvent(
  identity: Identity,
  event: SlackMessageEvent,
  directory?: Directory,
): IncomingMessage | undefined {
  const { channel, message = {}, previous_message: previous } = event;
  if (event.subtype === "message_deleted") {
    return previous && isOwn(identity, previous) ? undefined : deletion(channel, event.deleted_ts);
  }
  if (event.subtype !== "message_changed") return parseMessage(identity, channel, event, directory);
  // A deleted message that has replies is changed into this.
  if (message.subtype === "tombstone") return deletion(channel, message.ts);

  const edited = parseMessage(identity, channel, message, directory);
  const editId = event.event_ts ?? event.ts;
  if (!edited || !isMessageId(editId)) return undefined;
  const oldText = previous && parseMessage(identity, channel, previous, directory)?.text;
  if (oldText === edited.text) return undefined;
  const originalText = previous?.edited ? undefined : oldText;
  return { ...edited, revision: { editedAt: messageTime(editId), originalText } };
}

/** A message as it stands in history. Its original text is gone, so an edit dates all that it says. */
export function parseStoredMessage(
  identity: Identity,
  channel: string,
  message: SlackMessage,
  directory: Directory | undefined,
): IncomingMessage | undefined {
  if (message.subtype === "tombstone") return deletion(channel, message.ts);
  const parsed = parseMessage(identity, channel, message, directory);
  const editId = message.edited?.ts;
  if (!parsed || !isMessageId(editId)) return parsed;
  // Slack may round the time of an edit down to the second.
  const editedAt = Math.max(messageTime(editId), messageTime(parsed.id));
  return { ...parsed, revision: { editedAt } };
}

function parseMessage(
  identity: Identity,
  channel: string,
  message: SlackMessage,
  directory: Directory | undefined,
): IncomingMessage | undefined {
  const { ts: id, subtype, user = "", files = [] } = message;
  if (!isMessageId(id) || !SPOKEN_SUBTYPES.includes(subtype)) return undefined;
  if (isOwn(identity, message) || SYSTEM_USERS.includes(user)) return undefined;
  const thread =
    isMessageId(message.thread_ts) && message.thread_ts !== id ? message.thread_ts : null;
  const speech = isFromApp(message) ? appSpeech(message, directory) : personSpeech(message);
  return { channel, id, thread, files, revision: "original", ...speech };
}

type Speech = Pick<IncomingMessage, "app" | "speaker" | "possibleSpeakers" | "text">;

/** True also for a person who posts through an app. Only a `Directory` can tell the two apart. */
export function isFromApp({ bot_id, subtype }: SlackMessage): boolean {
  return Boolean(bot_id) || subtype === "bot_message";
}

function personSpeech(message: SlackMessage): Speech {
  const text = proseOf([spokenByPerson(message), ...pastedCells(message)].join("\n"));
  return { app: null, speaker: message.user ?? null, possibleSpeakers: [], text };
}

function appSpeech(message: SlackMessage, directory: Directory | undefined): Speech {
  const { user, bot_id: bot = "", workflow_id: id = bot } = message;
  const { text: markup, authors, name } = spokenByApp(message);
  const text = proseOf(markup);
  if (user && directory?.isPerson(user)) {
    return hasLayout(message)
      ? { app: null, speaker: user, possibleSpeakers: [], text }
      : personSpeech(message);
  }
  const app = { id, bot };
  const match = directory?.findSpeaker(decodeEntities(name));
  const [speaker, ...others] = authors;
  // A post that is signed with one person's name may open by addressing another.
  if (speaker)
    return {
      app,
      speaker,
      possibleSpeakers: [...others, ...(match?.possibleSpeakers ?? [])],
      text,
    };
  if (!name) return { app, speaker: user ?? null, possibleSpeakers: [], text };
  // Without the directory the name could be anyone's, so the words are left out.
  return match ? { app, text, ...match } : { app, speaker: null, possibleSpeakers: [], text: "" };
}

function deletion(channel: string, id: string | undefined): IncomingMessage | undefined {
  if (!isMessageId(id)) return undefined;
  return { channel, id, thread: null, files: [], revision: "deleted", ...personSpeech({}) };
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

/** The id that a message written at this time would have. */
export function messageIdAt(time: number): string {
  return (time / 1_000).toFixed(6);
}

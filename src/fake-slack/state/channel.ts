import type { Message } from "./model.ts";

type ChannelKind = "channel" | "group" | "im";

/** A conversation and its messages. No write costs more as the channel grows. */
export class Channel {
  id: string;
  readonly name: string;
  readonly kind: ChannelKind;
  readonly members = new Set<string>();
  archived = false;
  /** Whether another organisation is in it, through Slack Connect. */
  isShared = false;
  /** What shows in the channel itself, oldest first: posts, and replies also sent here. */
  readonly timeline: Message[] = [];
  readonly #botUserId: string;
  readonly #byTs = new Map<string, Message>();
  readonly #replies = new Map<string, Message[]>();

  constructor(id: string, name: string, kind: ChannelKind, botUserId: string) {
    this.id = id;
    this.name = name;
    this.kind = kind;
    this.#botUserId = botUserId;
  }

  get hasBot(): boolean {
    return this.members.has(this.#botUserId);
  }

  /** Every message, thread replies included, in the order of posting. */
  messages(): Message[] {
    return [...this.#byTs.values()];
  }

  find(ts: string): Message | undefined {
    return this.#byTs.get(ts);
  }

  replies(parentTs: string): readonly Message[] {
    return this.#replies.get(parentTs) ?? [];
  }

  add(message: Message): void {
    this.#byTs.set(message.ts, message);
    if (showsInChannel(message)) insertInOrder(this.timeline, message);
    if (!isReply(message)) return;
    const replies = this.#replies.get(message.thread_ts) ?? [];
    this.#replies.set(message.thread_ts, replies);
    insertInOrder(replies, message);
    this.#countReplies(message.thread_ts);
  }

  remove(message: Message): void {
    this.#byTs.delete(message.ts);
    removeFrom(this.timeline, message);
    if (!isReply(message)) return;
    removeFrom(this.#replies.get(message.thread_ts) ?? [], message);
    this.#countReplies(message.thread_ts);
  }

  #countReplies(parentTs: string): void {
    const parent = this.find(parentTs);
    if (!parent) return;
    const replies = this.replies(parentTs);
    parent.thread_ts = replies.length > 0 ? parentTs : undefined;
    parent.reply_count = replies.length || undefined;
    parent.latest_reply = replies.at(-1)?.ts;
  }
}

export function isReply(message: Message): message is Message & { thread_ts: string } {
  return message.thread_ts !== undefined && message.thread_ts !== message.ts;
}

export function showsInChannel(message: Message): boolean {
  return !isReply(message) || message.subtype === "thread_broadcast";
}

export function byTs(a: Message, b: Message): number {
  return Number(a.ts) - Number(b.ts);
}

function insertInOrder(messages: Message[], message: Message): void {
  messages.splice(messages.findLastIndex((other) => byTs(other, message) < 0) + 1, 0, message);
}

function removeFrom(messages: Message[], message: Message): void {
  const index = messages.lastIndexOf(message);
  if (index >= 0) messages.splice(index, 1);
}

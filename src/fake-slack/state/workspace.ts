import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import type { RequestListener } from "node:http";
import { Channel } from "./channel.ts";
import type { Manifest } from "./manifest.ts";
import {
  BOT_USER_ID,
  type FileObject,
  type Message,
  refuse,
  type User,
  type View,
} from "./model.ts";

/** A user, with what only that user sees. */
export interface Account extends User {
  readonly ephemerals: Message[];
  dm?: Channel;
  modal?: View;
  home?: View;
}

export interface FileSpec {
  name: string;
  content?: string | Uint8Array;
  /** `tombstone` is a deleted file, and `hidden_by_limit` one that a free plan hides. */
  mode?: "hosted" | "snippet" | "external" | "tombstone" | "hidden_by_limit";
  /** Events carry only its id, as in Slack Connect. */
  stub?: boolean;
  /** Fields of the file object to override, such as a false `size`, or `shares` that lag. */
  fields?: Partial<FileObject>;
  /** Serves the sign-in page in spite of the token, or answers the download in its own way. */
  download?: "sign-in" | RequestListener;
}

export interface StoredFile extends FileSpec {
  readonly id: string;
  readonly user: string;
  readonly created: number;
  content: Buffer;
  readonly shares: Set<Message>;
}

/** The state of the workspace. It emits `change` when someone may see something new. */
export class Workspace extends EventEmitter<{ change: [] }> {
  readonly manifest: Manifest;
  readonly origin: string;
  readonly now: () => number;
  readonly botToken = `xoxb-fake-slack-${randomUUID()}`;
  readonly appToken = `xapp-fake-slack-${randomUUID()}`;
  readonly signingSecret = randomUUID().replaceAll("-", "");
  readonly accounts = new Map<string, Account>();
  readonly channels = new Map<string, Channel>();
  readonly files = new Map<string, StoredFile>();
  /** The error that the bot token gets once it no longer works. */
  tokenError?: "token_revoked" | "account_inactive";
  #lastId = 0;
  #lastMicros = 0;

  constructor(manifest: Manifest, origin: string, now: () => number) {
    super();
    this.manifest = manifest;
    this.origin = origin;
    this.now = now;
    const name = manifest.features.bot_user.display_name;
    this.accounts.set(BOT_USER_ID, { id: BOT_USER_ID, name, tz: "UTC", ephemerals: [] });
  }

  get scopes(): readonly string[] {
    return this.manifest.oauth_config.scopes.bot;
  }

  nextId(prefix: string): string {
    return prefix + String(++this.#lastId).padStart(9, "0");
  }

  /** Always later than the last one, even while the clock stands still. */
  nextTs(): string {
    this.#lastMicros = Math.max(this.#lastMicros, Math.floor(this.now()) * 1000) + 1;
    return formatTs(this.#lastMicros);
  }

  /** A free `ts` in the channel at another time than now. */
  tsAt(channel: Channel, milliseconds: number): string {
    let micros = Math.floor(milliseconds) * 1000;
    while (channel.find(formatTs(micros))) micros++;
    return formatTs(micros);
  }

  requireScope(scope: string): void {
    if (this.scopes.includes(scope)) return;
    refuse("missing_scope", scope, { needed: scope, provided: this.scopes.join(",") });
  }

  account(id: string): Account {
    return this.accounts.get(id) ?? refuse("user_not_found", id);
  }

  channel(id: string): Channel {
    return this.channels.get(id) ?? refuse("channel_not_found", id);
  }

  /** Private conversations that the bot is not in do not exist for it. */
  channelSeenByBot(id: string): Channel {
    const channel = this.channel(id);
    return channel.kind === "channel" || channel.hasBot ? channel : refuse("channel_not_found", id);
  }

  channelWithBot(id: string): Channel {
    const channel = this.channelSeenByBot(id);
    return channel.hasBot ? channel : refuse("not_in_channel", id);
  }

  channelOpenToBot(id: string): Channel {
    if (this.channelSeenByBot(id).archived) refuse("is_archived", id);
    return this.channelWithBot(id);
  }

  dmWith(userId: string): Channel {
    const account = this.account(userId);
    if (!account.dm) {
      account.dm = new Channel(this.nextId("D"), "directmessage", "im");
      account.dm.members.add(userId).add(BOT_USER_ID);
      this.channels.set(account.dm.id, account.dm);
    }
    return account.dm;
  }

  permalink({ channel, ts, thread_ts }: Message): string {
    const thread = thread_ts && thread_ts !== ts ? `?thread_ts=${thread_ts}&cid=${channel}` : "";
    return `${this.origin}/archives/${channel}/p${ts.replace(".", "")}${thread}`;
  }
}

function formatTs(micros: number): string {
  return `${Math.floor(micros / 1e6)}.${String(micros % 1e6).padStart(6, "0")}`;
}

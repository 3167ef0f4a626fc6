import { EventEmitter } from "node:events";
import type { RequestListener } from "node:http";
import { type App, newToken } from "./app.ts";
import { Channel } from "./channel.ts";
import { APP_ID, type Bot, type FileObject, type Message, refuse, type View } from "./model.ts";

/** A user, with what only that user sees. */
export interface Account {
  readonly id: string;
  readonly name: string;
  tz: string;
  /** Both are `name` unless given. Somebody who chose no display name has an empty one. */
  realName?: string;
  displayName?: string;
  isAdmin?: boolean;
  isDeactivated?: boolean;
  /** Set for an app's user. */
  readonly botId?: string;
  /** Set for somebody from another organisation. */
  readonly homeTeam?: string;
  readonly ephemerals: Message[];
  dm?: Channel;
  modal?: View;
  home?: View;
}

export interface Clip {
  readonly kind: "audio" | "video";
  readonly words: string;
  /** With `none`, Slack never transcribes it. */
  status: "processing" | "complete" | "none";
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
  /** Serves the sign-in page despite the token, redirects to another host, or answers itself. */
  download?: "sign-in" | "redirect" | RequestListener;
  clip?: Clip;
}

export interface StoredFile extends FileSpec {
  readonly id: string;
  readonly user: string;
  readonly created: number;
  content: Buffer;
  readonly shares: Set<Message>;
}

export interface WorkspaceOptions {
  /** False leaves the app to be installed through OAuth. */
  installed?: boolean;
  /** Workspaces with the same id belong to one Enterprise Grid organisation. */
  enterpriseId?: string;
  /** One history call and one replies call a minute, of 15 messages, as outside the Marketplace. */
  limitsHistory?: boolean;
}

/** The state of one workspace. It emits `change` when someone may see something new. */
export class Workspace extends EventEmitter<{ change: [] }> {
  readonly app: App;
  readonly name: string;
  readonly id: string;
  readonly botId: string;
  readonly botUserId: string;
  readonly enterpriseId?: string;
  readonly accounts = new Map<string, Account>();
  readonly bots = new Map<string, Bot>();
  readonly channels = new Map<string, Channel>();
  readonly files = new Map<string, StoredFile>();
  installed: boolean;
  scopes: readonly string[];
  botToken = newToken("xoxb");
  /** The error that the bot's tokens get once they no longer work. */
  tokenError?: "token_revoked" | "account_inactive" | "invalid_auth";
  limitsHistory: boolean;
  #lastMicros = 0;

  constructor(
    app: App,
    name: string,
    { id, botId, botUserId }: Pick<Workspace, "id" | "botId" | "botUserId">,
    { installed = true, enterpriseId, limitsHistory = false }: WorkspaceOptions,
  ) {
    super();
    this.app = app;
    this.name = name;
    this.id = id;
    this.botId = botId;
    this.botUserId = botUserId;
    this.enterpriseId = enterpriseId;
    this.limitsHistory = limitsHistory;
    this.scopes = app.manifest.oauth_config.scopes.bot;
    this.installed = installed;
    if (!installed) this.tokenError = "invalid_auth";
    const botName = app.manifest.features.bot_user.display_name;
    this.addAccount({ id: botUserId, name: botName, botId });
    this.bots.set(botId, { id: botId, name: botName, app_id: APP_ID, user_id: botUserId });
  }

  get enterprise(): { id: string; name: string } | null {
    return this.enterpriseId ? { id: this.enterpriseId, name: "Fake Grid" } : null;
  }

  /** The fields that mark a message as the bot's. */
  get asBot(): Pick<Message, "user" | "bot_id"> {
    return { user: this.botUserId, bot_id: this.botId };
  }

  addAccount(fields: Partial<Account> & { name: string }): Account {
    const { id = this.app.nextId("U"), tz = "UTC" } = fields;
    const account = { ...fields, id, tz, ephemerals: [] };
    this.accounts.set(id, account);
    return account;
  }

  /** The people of this workspace: no apps and no outsiders. */
  people(): Account[] {
    return [...this.accounts.values()].filter(({ botId, homeTeam }) => !botId && !homeTeam);
  }

  /** Always later than the last one, even while the clock stands still. */
  nextTs(): string {
    this.#lastMicros = Math.max(this.#lastMicros, Math.floor(this.app.now()) * 1000) + 1;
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
      account.dm = new Channel(this.app.nextId("D"), "directmessage", "im", this.botUserId);
      account.dm.members.add(userId).add(this.botUserId);
      this.channels.set(account.dm.id, account.dm);
    }
    return account.dm;
  }

  permalink({ channel, ts, thread_ts }: Message): string {
    const thread = thread_ts && thread_ts !== ts ? `?thread_ts=${thread_ts}&cid=${channel}` : "";
    return `${this.app.origin}/archives/${channel}/p${ts.replace(".", "")}${thread}`;
  }
}

function formatTs(micros: number): string {
  return `${Math.floor(micros / 1e6)}.${String(micros % 1e6).padStart(6, "0")}`;
}

import type { Context } from "../api/method.ts";
import type { Consent, OAuth } from "../api/oauth.ts";
import { Channel } from "../state/channel.ts";
import { refuse } from "../state/model.ts";
import type { Account, Workspace } from "../state/workspace.ts";
import { Admin } from "./admin.ts";
import { Author, OtherApp } from "./author.ts";
import { Person } from "./person.ts";

const OUTSIDE_TEAM = "T0OUTSIDE";

type UserOptions = Partial<Pick<Account, "tz" | "realName" | "displayName" | "isAdmin">>;

interface ChannelOptions {
  /** By default, every user so far who is no outsider. */
  members?: readonly Person[];
  /** Whether the bot is a member. By default it is. */
  bot?: boolean;
  private?: boolean;
  /** A channel that two workspaces share has one id in both. */
  id?: string;
}

/** One workspace, as a test or the playground drives it. */
export class Team {
  readonly workspace: Workspace;
  readonly teamId: string;
  readonly botId: string;
  readonly botUserId: string;
  readonly triggers: Context["triggers"];
  readonly admin: Admin;
  /** Slack's own notices, which have no subtype and no `bot_id`. */
  readonly system: Author;
  readonly oauth: OAuth;
  readonly #context: Context;

  constructor(context: Context, oauth: OAuth) {
    this.workspace = context.workspace;
    this.teamId = context.workspace.id;
    this.botId = context.workspace.botId;
    this.botUserId = context.workspace.botUserId;
    this.triggers = context.triggers;
    this.admin = new Admin(context);
    this.system = new Author(context, { user: "USLACK" });
    this.oauth = oauth;
    this.#context = context;
  }

  /** The newest one. */
  get botToken(): string {
    return this.workspace.botToken;
  }

  addUser(name: string, options: UserOptions = {}): Person {
    return new Person(this.#context, this.workspace.addAccount({ name, ...options }));
  }

  /** Somebody from another organisation, in a Slack Connect channel. */
  addOutsider(name: string, channel: Channel, options: UserOptions = {}): Person {
    const account = this.workspace.addAccount({ name, ...options, homeTeam: OUTSIDE_TEAM });
    channel.members.add(account.id);
    channel.isShared = true;
    return new Person(this.#context, account);
  }

  /** Another app. A workflow posts as `bot_message`, without a user. */
  addApp(name: string, { workflow = false }: { workflow?: boolean } = {}): OtherApp {
    const { workspace } = this;
    const id = workspace.app.nextId("B");
    const user_id = workflow ? undefined : workspace.addAccount({ name, botId: id }).id;
    const bot = { id, name, app_id: workspace.app.nextId("A"), user_id };
    workspace.bots.set(id, bot);
    return new OtherApp(this.#context, bot);
  }

  addChannel(name: string, { members, bot = true, ...options }: ChannelOptions = {}): Channel {
    const { workspace, botUserId } = this;
    const id = options.id ?? workspace.app.nextId("C");
    const channel = new Channel(id, name, options.private ? "group" : "channel", botUserId);
    const insiders = [...workspace.accounts.values()].filter(({ homeTeam }) => !homeTeam);
    for (const member of members ?? insiders) channel.members.add(member.id);
    if (bot) channel.members.add(botUserId);
    else channel.members.delete(botUserId);
    workspace.channels.set(id, channel);
    return channel;
  }

  /** Does what a browser does on the install page and the consent page, and returns the way back. */
  async consent(
    installUrl: string,
    consent: Consent = {},
  ): Promise<{ url: string; cookie: string }> {
    const response = await fetch(installUrl, { redirect: "manual" });
    const page = response.headers.get("location") ?? (await response.text());
    const link = /[^\s"']+\/oauth\/v2\/authorize\?[^\s"']+/.exec(page)?.[0] ?? "";
    if (!link.startsWith(`${this.workspace.app.origin}/`)) {
      refuse("no_consent_page", "the install page must lead to the fake Slack");
    }
    const query = new URL(link.replaceAll("&amp;", "&")).searchParams;
    const cookies = response.headers.getSetCookie().map((each) => each.split(";")[0]);
    return { url: this.oauth.consent(query, this.teamId, consent), cookie: cookies.join("; ") };
  }
}

import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { ResponseUrls, Triggers } from "./api/callbacks.ts";
import { Faults, Log } from "./api/calls.ts";
import { plain } from "./api/exchange.ts";
import { Messages } from "./api/messages.ts";
import type { Context } from "./api/method.ts";
import { RateLimits } from "./api/rate-limits.ts";
import { route } from "./api/routes.ts";
import { Events } from "./delivery/events.ts";
import { Transport } from "./delivery/transport.ts";
import { Admin } from "./driver/admin.ts";
import { Author } from "./driver/author.ts";
import { Person } from "./driver/person.ts";
import { Channel } from "./state/channel.ts";
import { parseManifest } from "./state/manifest.ts";
import { BOT_ID, BOT_USER_ID, TEAM_ID } from "./state/model.ts";
import { Workspace } from "./state/workspace.ts";

export type { Fault } from "./api/calls.ts";
export type { Envelope } from "./delivery/events.ts";
export { BOT_ID, type Message } from "./state/model.ts";
export { textOf } from "./state/text-of.ts";
export type { Channel, Person };

interface FakeSlackOptions {
  /** The app's manifest, as YAML. */
  manifest: string;
  /** The clock, in milliseconds. It drives each `ts`, expiry and rate limits, but no waiting. */
  now?: () => number;
  rateLimits?: boolean;
}

interface ChannelOptions {
  /** By default, every user so far. */
  members?: readonly Person[];
  /** Whether the bot is a member. By default it is. */
  bot?: boolean;
  private?: boolean;
}

/** A local Slack for one app in one workspace, which refuses what Slack refuses. */
export class FakeSlack {
  readonly teamId = TEAM_ID;
  readonly botId = BOT_ID;
  readonly botUserId = BOT_USER_ID;
  readonly apiUrl: string;
  readonly botToken: string;
  readonly appToken: string;
  readonly signingSecret: string;
  readonly workspace: Workspace;
  readonly transport: Transport;
  readonly events: Events;
  readonly triggers: Triggers;
  readonly admin: Admin;
  readonly faults = new Faults();
  readonly log = new Log();
  readonly #context: Context;
  readonly #server: Server;

  static async start({
    manifest,
    now = Date.now,
    rateLimits = true,
  }: FakeSlackOptions): Promise<FakeSlack> {
    const parsed = parseManifest(manifest);
    // Closing idle connections would race with the app's next call, and look like a fault.
    const server = createServer({ keepAliveTimeout: 0 }).listen(0, "127.0.0.1");
    await once(server, "listening");
    const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const limits = rateLimits ? new RateLimits(now) : undefined;
    return new FakeSlack(server, new Workspace(parsed, origin, now), limits);
  }

  private constructor(server: Server, workspace: Workspace, rateLimits?: RateLimits) {
    this.apiUrl = `${workspace.origin}/api/`;
    this.botToken = workspace.botToken;
    this.appToken = workspace.appToken;
    this.signingSecret = workspace.signingSecret;
    this.workspace = workspace;
    this.transport = new Transport(workspace.signingSecret);
    this.events = new Events(workspace, this.transport);
    this.triggers = new Triggers(workspace);
    const { transport, events, triggers, faults, log } = this;
    const messages = new Messages(workspace, events);
    const responseUrls = new ResponseUrls(workspace, messages);
    this.#context = {
      workspace,
      messages,
      events,
      transport,
      responseUrls,
      triggers,
      rateLimits,
      faults,
      log,
    };
    this.admin = new Admin(this.#context);
    this.#server = server;
    server.on("upgrade", (request, stream, head) =>
      transport.sockets.upgrade(request, stream, head),
    );
    server.on("request", async (request, response) => {
      const answer = await route(this.#context, request).catch((error) =>
        plain(500, String(error)),
      );
      answer(response);
    });
  }

  addUser(name: string, { tz = "UTC" }: { tz?: string } = {}): Person {
    const account = { id: this.workspace.nextId("U"), name, tz, ephemerals: [] };
    this.workspace.accounts.set(account.id, account);
    return new Person(this.#context, account);
  }

  /** Another app. A workflow posts as `bot_message`, without a user. */
  addApp(name: string, { workflow = false }: { workflow?: boolean } = {}): Author {
    const bot_id = this.workspace.nextId("B");
    const as = workflow
      ? { subtype: "bot_message", username: name }
      : { user: this.addUser(name).id };
    return new Author(this.#context, { bot_id, ...as });
  }

  addChannel(name: string, { members, bot = true, ...options }: ChannelOptions = {}): Channel {
    const { workspace } = this;
    const channel = new Channel(workspace.nextId("C"), name, options.private ? "group" : "channel");
    for (const { id } of members ?? workspace.accounts.values()) channel.members.add(id);
    if (bot) channel.members.add(BOT_USER_ID);
    else channel.members.delete(BOT_USER_ID);
    workspace.channels.set(channel.id, channel);
    return channel;
  }

  async stop(): Promise<void> {
    this.events.stop();
    this.transport.sockets.stop();
    const closed = new Promise((resolve) => this.#server.close(resolve));
    this.#server.closeAllConnections();
    await closed;
  }
}

import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { ResponseUrls, Triggers } from "./api/callbacks.ts";
import { Faults, Log } from "./api/calls.ts";
import { plain } from "./api/exchange.ts";
import { Messages } from "./api/messages.ts";
import type { Context } from "./api/method.ts";
import { OAuth } from "./api/oauth.ts";
import { RateLimits } from "./api/rate-limits.ts";
import { route, type Site } from "./api/routes.ts";
import { Events } from "./delivery/events.ts";
import { Transport } from "./delivery/transport.ts";
import { Team } from "./driver/team.ts";
import { App } from "./state/app.ts";
import { parseManifest } from "./state/manifest.ts";
import { BOT_ID, BOT_USER_ID, TEAM_ID } from "./state/model.ts";
import { Workspace, type WorkspaceOptions } from "./state/workspace.ts";

export type { Fault } from "./api/calls.ts";
export type { Envelope } from "./delivery/events.ts";
export type { Person } from "./driver/person.ts";
export type { Channel } from "./state/channel.ts";
export { BOT_ID, type Message } from "./state/model.ts";
export { textOf } from "./state/text-of.ts";
export type { Team };

interface FakeSlackOptions extends WorkspaceOptions {
  /** The app's manifest, as YAML. */
  manifest: string;
  /** The clock, in milliseconds. It drives each `ts`, expiry and rate limits, but no waiting. */
  now?: () => number;
  rateLimits?: boolean;
}

/** A local Slack for one app, which refuses what Slack refuses. It drives its first workspace. */
export class FakeSlack extends Team {
  readonly apiUrl: string;
  readonly appToken: string;
  readonly signingSecret: string;
  readonly clientId: string;
  readonly clientSecret: string;
  readonly transport: Transport;
  readonly events: Events;
  readonly faults: Faults;
  readonly log: Log;
  readonly #site: Site;
  readonly #server: Server;

  static async start(options: FakeSlackOptions): Promise<FakeSlack> {
    const { now = Date.now, rateLimits = true } = options;
    const manifest = parseManifest(options.manifest);
    // Closing idle connections would race with the app's next call, and look like a fault.
    const server = createServer({ keepAliveTimeout: 0 }).listen(0, "127.0.0.1");
    await once(server, "listening");
    const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const app = new App(manifest, origin, now);
    const site = {
      app,
      oauth: new OAuth(app),
      transport: new Transport(app.signingSecret),
      rateLimits: new RateLimits(now, rateLimits),
      faults: new Faults(),
      log: new Log(),
    };
    const ids = { id: TEAM_ID, botId: BOT_ID, botUserId: BOT_USER_ID };
    return new FakeSlack(server, site, new Workspace(app, "Fake Slack", ids, options));
  }

  private constructor(server: Server, site: Site, workspace: Workspace) {
    const { app, oauth, transport } = site;
    const events = new Events(workspace, transport);
    super(connect(site, events, workspace), oauth);
    this.apiUrl = `${app.origin}/api/`;
    this.appToken = app.appToken;
    this.signingSecret = app.signingSecret;
    this.clientId = app.clientId;
    this.clientSecret = app.clientSecret;
    this.transport = transport;
    this.events = events;
    this.faults = site.faults;
    this.log = site.log;
    this.#site = site;
    this.#server = server;
    server.on("upgrade", (request, stream, head) =>
      transport.sockets.upgrade(request, stream, head),
    );
    server.on("request", async (request, response) => {
      const answer = await route(site, request).catch((error) => plain(500, String(error)));
      response.setHeader("date", new Date(site.app.now()).toUTCString());
      answer(response);
    });
  }

  /** Another workspace, with its own token, people, channels and rate limits. */
  addWorkspace(name: string, options: WorkspaceOptions = {}): Team {
    const { app, oauth } = this.#site;
    // In one organisation the app has one bot user.
    const { botId, botUserId } = oauth.siblingsOf(options)[0]?.workspace ?? {
      botId: app.nextId("B"),
      botUserId: app.nextId("U"),
    };
    const workspace = new Workspace(app, name, { id: app.nextId("T"), botId, botUserId }, options);
    return new Team(connect(this.#site, this.events, workspace), oauth);
  }

  /** Runs `action` while nothing reaches the app, as if for longer than Slack retries. */
  async outage(action: () => unknown): Promise<void> {
    this.transport.isDown = true;
    try {
      await action();
      await this.events.settled();
    } finally {
      this.transport.isDown = false;
    }
  }

  async stop(): Promise<void> {
    this.events.stop();
    this.transport.sockets.stop();
    const closed = new Promise((resolve) => this.#server.close(resolve));
    this.#server.closeAllConnections();
    await closed;
  }
}

function connect(site: Site, events: Events, workspace: Workspace): Context {
  const messages = new Messages(workspace, events);
  const context = {
    workspace,
    messages,
    events,
    transport: site.transport,
    responseUrls: new ResponseUrls(workspace, messages),
    triggers: new Triggers(workspace),
    rateLimits: new RateLimits(site.app.now, site.rateLimits.areOn),
    log: site.log,
  };
  site.oauth.addWorkspace(context);
  return context;
}

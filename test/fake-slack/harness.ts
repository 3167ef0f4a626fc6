import type { AddressInfo } from "node:net";
import { App, LogLevel } from "@slack/bolt";
import { WebClient } from "@slack/web-api";
import { onTestFinished } from "vitest";
import { stringify } from "yaml";
import { FakeSlack } from "../../src/fake-slack/fake-slack.ts";

export const SCOPES = [
  ...["channels:history", "channels:read", "groups:history", "groups:read", "im:write"],
  ...["chat:write", "commands", "files:read", "files:write", "reactions:write", "users:read"],
];

export const manifestWith = (scopes = SCOPES) =>
  stringify({
    display_information: { name: "Echo" },
    features: {
      app_home: { home_tab_enabled: true, messages_tab_enabled: true },
      bot_user: { display_name: "echo" },
      shortcuts: [{ name: "Quote", type: "message", callback_id: "quote", description: "Quotes" }],
      slash_commands: [
        { command: "/echo", description: "Echoes" },
        { command: "/escaped", description: "Echoes", should_escape: true },
      ],
    },
    oauth_config: { scopes: { bot: scopes } },
    settings: {
      interactivity: { is_enabled: true },
      event_subscriptions: {
        bot_events: [
          ...["message.channels", "app_home_opened", "member_joined_channel", "channel_left"],
          ...["channel_archive", "channel_deleted", "channel_id_changed", "app_uninstalled"],
          ...(scopes.includes("files:read") ? ["file_change", "file_deleted"] : []),
        ],
      },
    },
  });

const ignore = () => {};
export const logger = {
  ...{ debug: ignore, info: ignore, warn: ignore, error: ignore },
  ...{ setLevel: ignore, setName: ignore, getLevel: () => LogLevel.ERROR },
};

export async function startWorkspace({ scopes = SCOPES, rateLimits = false } = {}) {
  const clock = { now: Date.UTC(2026, 0, 5) };
  const manifest = manifestWith(scopes);
  const slack = await FakeSlack.start({ manifest, now: () => clock.now, rateLimits });
  onTestFinished(() => slack.stop());
  const ada = slack.addUser("ada", { tz: "Europe/Oslo" });
  const bob = slack.addUser("bob");
  const channel = slack.addChannel("general");
  const clientWith = (token?: string) =>
    new WebClient(token, {
      logger,
      slackApiUrl: slack.apiUrl,
      retryConfig: { retries: 0 },
      rejectRateLimitedCalls: true,
    });
  return { slack, clock, ada, bob, channel, clientWith, client: clientWith(slack.botToken) };
}

/** A real Bolt app that records every event it gets. */
export async function startBolt(slack: FakeSlack, transport = "socket") {
  const app = new App({
    ...(transport === "socket"
      ? { socketMode: true, appToken: slack.appToken }
      : { signingSecret: slack.signingSecret }),
    logger,
    token: slack.botToken,
    clientOptions: { slackApiUrl: slack.apiUrl },
    ignoreSelf: false,
    deferInitialization: true,
  });
  await app.init();
  const heard: Record<string, unknown>[] = [];
  app.event(/./, async ({ event, context }) => {
    heard.push({ ...event, retryNum: context.retryNum });
  });
  if (transport === "socket") await app.start();
  else {
    const server = await app.start({ port: 0, host: "127.0.0.1" });
    const { port } = server.address() as AddressInfo;
    slack.transport.requestUrl = `http://127.0.0.1:${port}/slack/events`;
  }
  onTestFinished(async () => void (await app.stop()));
  return { app, heard };
}

export const plain = (text: string) => ({ type: "plain_text" as const, text });

export const buttons = (...ids: string[]) => ({
  type: "actions" as const,
  elements: ids.map((id) => ({ type: "button" as const, action_id: id, text: plain(id) })),
});

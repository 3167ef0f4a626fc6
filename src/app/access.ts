// The two ways to reach workspaces: one bot token, or Add to Slack.

import { randomUUID } from "node:crypto";
import type { Clock } from "../core/time.ts";
import type { Services, Workspaces } from "../runtime/feature.ts";
import { Cipher } from "../runtime/install/cipher.ts";
import { isWrongKey, type SlackApp } from "../runtime/install/installations.ts";
import { installedWorkspaces } from "../runtime/install/installed-workspaces.ts";
import { singleWorkspace } from "../runtime/workspaces.ts";
import { type ApiOptions, SlackApi, withQuickRetries } from "../slack/api.ts";
import { fetchAppId, identify, type Slack } from "../slack/identity.ts";
import type { Log } from "../slack/log.ts";
import { useProxies } from "../slack/proxy.ts";
import { SlackClock } from "../slack/slack-clock.ts";
import { type Config, FIND_APP_TOKEN, FIND_BOT_TOKEN, SettingError } from "./config.ts";
import { tokenError } from "./startup-errors.ts";

export type Access = Slack | SlackApp;

/** It also sends the whole process's traffic through the proxies. */
export function prepareApi(
  { apiUrl, disabled, proxies }: Pick<Config, "apiUrl" | "disabled" | "proxies">,
  log: Log,
  hostClock: Clock = Date.now,
): ApiOptions & { slackClock: SlackClock } {
  useProxies(proxies);
  const slackClock = new SlackClock(hostClock, log);
  const { now: clock, fetch } = slackClock;
  const avoidsPrivateChannels = disabled.has("private-channels");
  return { apiUrl, log, clock, fetch, avoidsPrivateChannels, slackClock };
}

export async function signIn(access: Config["access"], options: ApiOptions): Promise<Access> {
  if (!("botToken" in access)) {
    // Any answer tells us Slack's time, which the timers need before they first run.
    await new SlackApi(undefined, options).api.test().catch(() => {});
    return { ...options, ...access, cipher: new Cipher(access.encryptionKey) };
  }
  const api = new SlackApi(access.botToken, options);
  const identity = await withQuickRetries(() => identify(api)).catch((error: unknown) => {
    throw tokenError("SLACK_BOT_TOKEN", error);
  });
  if (!identity)
    throw new SettingError("SLACK_BOT_TOKEN", `does not belong to a bot: ${FIND_BOT_TOKEN}`);
  const slack = { api, identity, log: options.log };
  return { ...slack, identity: { ...identity, appId: await fetchAppId(slack) } };
}

/** An app-level token has its app's id in it, as in `xapp-1-A0123ABCD-…`. */
export function checkSameApp(access: Access | undefined, appToken: string): void {
  const ours = access && "identity" in access && access.identity.appId;
  const theirs = /^xapp-\d+-(A[A-Z\d]+)-/.exec(appToken)?.[1];
  if (ours && theirs && ours !== theirs) {
    throw new SettingError(
      "SLACK_APP_TOKEN",
      `belongs to the app ${theirs}, and the bot token to ${ours}: open ${ours}, and ${FIND_APP_TOKEN}`,
    );
  }
}

/** A command that only looks workspaces up leaves out `stopping` and `isListening`. */
export async function createServices(
  access: Access,
  parts: Pick<Services, "database" | "clock" | "log" | "features" | "disabled"> & Partial<Services>,
): Promise<Services> {
  if ("cipher" in access && (await isWrongKey(parts.database, access.cipher))) {
    throw new SettingError(
      "ENCRYPTION_KEY",
      "is not the key that encrypted this database's tokens: set the earlier key, or if it is lost, see docs/setup.md",
    );
  }
  const services: Services = {
    stopping: new AbortController().signal,
    isListening: async () => false,
    newSeed: randomUUID,
    ...parts,
    get workspaces() {
      return workspaces;
    },
  };
  const workspaces: Workspaces =
    "cipher" in access ? installedWorkspaces(access, services) : singleWorkspace(access, services);
  return services;
}

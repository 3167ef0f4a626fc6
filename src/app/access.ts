// The two ways to reach workspaces: one bot token, or Add to Slack.

import type { Services, Workspaces } from "../runtime/feature.ts";
import { Cipher } from "../runtime/install/cipher.ts";
import { isWrongKey } from "../runtime/install/installations.ts";
import { installedWorkspaces } from "../runtime/install/installed-workspaces.ts";
import { installRoutes } from "../runtime/install/routes.ts";
import { singleWorkspace } from "../runtime/workspaces.ts";
import { type ApiOptions, SlackApi, withQuickRetries } from "../slack/api.ts";
import { identify } from "../slack/identity.ts";
import type { Routes } from "../slack/transport/routes.ts";
import type { AddToSlack } from "./config.ts";
import { notABotError, tokenError, wrongKeyError } from "./startup-errors.ts";

const WELCOME = {
  about:
    "Buzzword bingo that plays itself during your stand-up. It hears only the channels that you invite it to, and never stores a message.",
  firstStep:
    "In a channel, type <code>/invite @buzzbingo</code>, and then <code>/bingo</code> to get a card.",
};

export interface Access {
  workspaces(getServices: () => Services): Workspaces;
  /** What it serves on `PORT`. Rejects if the settings do not fit the database. */
  routes(services: Services): Promise<Routes>;
}

export async function accessByToken(token: string, options: ApiOptions): Promise<Access> {
  const api = new SlackApi(token, options);
  const identity = await withQuickRetries(() => identify(api)).catch((error: unknown) => {
    throw tokenError("SLACK_BOT_TOKEN", error);
  });
  if (!identity) throw notABotError();
  return {
    workspaces: (getServices) => singleWorkspace({ api, identity, log: options.log }, getServices),
    routes: async () => ({}),
  };
}

export async function accessByInstalling(
  { encryptionKey, ...settings }: AddToSlack,
  scopes: readonly string[],
  options: ApiOptions,
): Promise<Access> {
  // Any answer tells us Slack's time, which the timers need before they first run.
  await new SlackApi(undefined, options).api.test().catch(() => {});
  const cipher = new Cipher(encryptionKey);
  const app = { ...options, ...settings, cipher, scopes };
  return {
    workspaces: (getServices) => installedWorkspaces(app, getServices),
    async routes(services) {
      if (await isWrongKey(services.database, cipher)) throw wrongKeyError();
      return installRoutes(app, services, WELCOME);
    },
  };
}

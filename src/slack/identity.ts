import type { SlackApi } from "./api.ts";
import type { Log } from "./log.ts";

/** Who the bot token says we are. */
export interface Identity {
  readonly team: string;
  readonly teamName: string;
  readonly enterprise: string | undefined;
  readonly botId: string;
  readonly botUserId: string;
  readonly workspaceUrl: string;
  /** These two are known only for a single token, and only if Slack says. */
  readonly scopes?: readonly string[] | undefined;
  readonly appId?: string | undefined;
}

/** What it takes to talk to one workspace. */
export interface Slack {
  readonly api: SlackApi;
  readonly identity: Identity;
  readonly log: Log;
}

/** Undefined if the token is valid, but not a bot's. */
export async function identify(api: SlackApi): Promise<Identity | undefined> {
  const auth = await api.auth.test();
  if (!auth.team_id || !auth.bot_id || !auth.user_id) return undefined;
  return {
    team: auth.team_id,
    teamName: auth.team ?? auth.team_id,
    enterprise: auth.enterprise_id,
    botId: auth.bot_id,
    botUserId: auth.user_id,
    workspaceUrl: auth.url ?? "https://slack.com/",
    scopes: auth.response_metadata?.scopes,
  };
}

export async function fetchAppId({ api, identity }: Slack): Promise<string | undefined> {
  return (await api.bots.info({ bot: identity.botId }).catch(() => undefined))?.bot?.app_id;
}

export function isOwn(
  { botId, botUserId }: Identity,
  post: { user?: string; bot_id?: string },
): boolean {
  return post.bot_id === botId || post.user === botUserId;
}

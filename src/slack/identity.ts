import type { SlackApi } from "./api.ts";

/** Who the bot token says we are. */
export interface Identity {
  readonly team: string;
  readonly teamName: string;
  readonly enterprise: string | undefined;
  readonly botId: string;
  readonly botUserId: string;
  readonly workspaceUrl: string;
  /** Undefined where the API does not say. */
  readonly scopes: readonly string[] | undefined;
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

export function isOwn(
  { botId, botUserId }: Identity,
  post: { user?: string; bot_id?: string },
): boolean {
  return post.bot_id === botId || post.user === botUserId;
}

/** An app that is installed twice gets both workspaces' traffic, and our token serves only one. */
export function serves(
  identity: Identity,
  source: { team_id?: string | null; enterprise_id?: string | null },
): boolean {
  const sameOrganisation = identity.enterprise && source.enterprise_id === identity.enterprise;
  return !source.team_id || source.team_id === identity.team || Boolean(sameOrganisation);
}

import { MINUTE, SECOND } from "../core/time.ts";
import { fetchAppId, type Slack } from "../slack/identity.ts";
import type { EventListeners, Services, Workspace, Workspaces } from "./feature.ts";
import { reportGap } from "./gaps.ts";
import { recordUninstall } from "./uninstalls.ts";

/** A lookup with one answer: the workspace of the bot token, which Slack has just accepted. */
export function singleWorkspace(slack: Slack, services: Services): Workspaces {
  const { identity } = slack;
  const { database, clock } = services;
  const db = database.forTeam(identity.team);
  const workspace = { ...slack, services, db, clock, installedAt: clock() };
  return {
    only: slack,
    async find({ team, enterprise }) {
      // In an Enterprise Grid, a channel that workspaces share may send its traffic under any of them.
      const isSibling = enterprise !== undefined && enterprise === identity.enterprise;
      return team === identity.team || isSibling ? workspace : undefined;
    },
  };
}

/** What the bot does when it stops getting a workspace's events. */
export const ACCESS_EVENTS: EventListeners = {
  async app_uninstalled(workspace, _, { api_app_id, event_time }) {
    // If Slack cannot say which app the token belongs to, that is because it was uninstalled.
    const appId = workspace.identity.appId ?? (await fetchAppId(workspace)) ?? api_app_id;
    if (appId === api_app_id) await recordUninstall(workspace, event_time * SECOND);
  },
  async app_rate_limited({ services, db, log, clock }, { minute_rate_limited: minute }) {
    log.warn("Slack is dropping events: the workspace is past 30,000 an hour");
    const from = minute * SECOND;
    await reportGap(services, { team: db.team, from, to: Math.max(clock(), from + MINUTE) });
  },
  // A token is also revoked to replace it, so this alone deletes nothing.
  async tokens_revoked(workspace, { tokens }) {
    if (!tokens.bot?.includes(workspace.identity.botUserId)) return;
    workspace.api.tokenProblem = "token_revoked";
    workspace.log.error(`the bot token was revoked: ${tokenFix(workspace)}`);
  },
};

/** How a workspace whose token does not work gets another. */
export function tokenFix({ services }: Workspace): string {
  return services.workspaces.only
    ? "set a new SLACK_BOT_TOKEN and restart"
    : "the workspace must install the app again";
}

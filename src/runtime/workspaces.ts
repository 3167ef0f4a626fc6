import { MINUTE, SECOND } from "../core/time.ts";
import { eraseWorkspace, isErased } from "../db/database.ts";
import type { Slack } from "../slack/identity.ts";
import type { EventListeners, Services, Workspace, Workspaces } from "./feature.ts";
import { reportGap } from "./gaps.ts";

/** A lookup with one answer: the workspace of the bot token. */
export function singleWorkspace(slack: Slack, getServices: () => Services): Workspaces {
  const { identity } = slack;
  let workspace: Workspace | undefined;
  return {
    only: slack,
    async find({ team, enterprise }) {
      // In an Enterprise Grid, a channel that workspaces share may send its traffic under any of them.
      const isSibling = enterprise !== undefined && enterprise === identity.enterprise;
      if (team !== identity.team && !isSibling) return undefined;
      const services = getServices();
      if (workspace && isErased(workspace.db)) workspace = undefined;
      workspace ??= {
        ...slack,
        services,
        db: services.database.forTeam(identity.team),
        clock: services.clock,
      };
      return workspace;
    },
  };
}

/** What the bot does when it stops getting a workspace's events. */
export const ACCESS_EVENTS: EventListeners = {
  async app_uninstalled({ api, db, log }) {
    api.tokenProblem = "app_uninstalled";
    await eraseWorkspace(db);
    log.warn("the app was uninstalled, and the workspace's data deleted");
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

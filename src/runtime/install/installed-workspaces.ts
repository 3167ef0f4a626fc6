import { LRUCache } from "lru-cache";
import { SlackApi } from "../../slack/api.ts";
import type { Services, Workspace, Workspaces } from "../feature.ts";
import { findInstallation, type SlackApp } from "./installations.ts";
import { currentToken } from "./rotation.ts";

const CACHED_WORKSPACES = 500;

/**
 * A lookup in the table of installations, by the exact workspace. It never calls Slack, so one
 * workspace's token cannot hold up the worker or a timer.
 */
export function installedWorkspaces(app: SlackApp, services: Services): Workspaces {
  const cache = new LRUCache<string, Workspace>({ max: CACHED_WORKSPACES });
  return {
    only: undefined,
    async find({ team }) {
      if (team === undefined) return undefined;
      const db = services.database.forTeam(team);
      // Another replica may have installed or erased the workspace since it was cached.
      const installation = await findInstallation(db);
      if (!installation) return undefined;
      const cached = cache.get(team);
      if (cached?.installedAt === installation.installedAt) return cached;
      const log = app.log.child({ team });
      const api = new SlackApi((expired) => currentToken(app, db, expired), { ...app, log });
      const workspace = { ...installation, api, log, services, db, clock: services.clock };
      cache.set(team, workspace);
      return workspace;
    },
  };
}

import { type Json, refuse } from "../state/model.ts";
import type { Account, Workspace } from "../state/workspace.ts";
import { type Methods, pageOf, required } from "./method.ts";
import { TIER_2, TIER_3, TIER_4 } from "./rate-limits.ts";

export const userMethods: Methods = {
  "auth.test": {
    rate: { perMinute: 300 },
    run: ({ workspace }) => ({
      url: `${workspace.app.origin}/`,
      team: workspace.name,
      team_id: workspace.id,
      enterprise_id: workspace.enterpriseId,
      user: workspace.account(workspace.botUserId).name,
      user_id: workspace.botUserId,
      bot_id: workspace.botId,
      is_enterprise_install: false,
    }),
  },

  "users.info": {
    scope: "users:read",
    rate: TIER_4,
    run: ({ workspace }, args) => ({
      user: describeUser(workspace, workspace.account(required(args, "user"))),
    }),
  },

  "users.list": {
    scope: "users:read",
    rate: TIER_2,
    run({ workspace }, args) {
      const own = [...workspace.accounts.values()].filter(({ homeTeam }) => !homeTeam);
      const { items, response_metadata } = pageOf(own, args);
      return { members: items.map((each) => describeUser(workspace, each)), response_metadata };
    },
  },

  "bots.info": {
    scope: "users:read",
    rate: TIER_3,
    run({ workspace }, args) {
      const bot = workspace.bots.get(required(args, "bot")) ?? refuse("bot_not_found");
      return { bot: { ...bot, deleted: false } };
    },
  },
};

export function describeUser(workspace: Workspace, account: Account): Json {
  const { id, name, tz, realName = name, displayName = name, homeTeam } = account;
  return {
    id,
    team_id: homeTeam ?? workspace.id,
    name,
    tz,
    is_bot: account.botId !== undefined,
    profile: { display_name: displayName, real_name: realName, bot_id: account.botId },
    // Slack tells less about people from another organisation.
    ...(!homeTeam && {
      real_name: realName,
      deleted: account.isDeactivated ?? false,
      is_admin: account.isAdmin ?? false,
    }),
  };
}

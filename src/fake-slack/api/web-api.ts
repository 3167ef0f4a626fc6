import { BOT_ID, BOT_USER_ID, type Json, refuse, TEAM_ID } from "../state/model.ts";
import type { Workspace } from "../state/workspace.ts";
import { chatMethods } from "./chat-methods.ts";
import { conversationMethods } from "./conversation-methods.ts";
import { fileMethods } from "./file-methods.ts";
import type { Context } from "./method.ts";
import { type Method, type Methods, required } from "./method.ts";
import { TIER_3, TIER_4 } from "./rate-limits.ts";
import { viewMethods } from "./view-methods.ts";

const CONNECT = "apps.connections.open";

const identityMethods: Methods = {
  "auth.test": {
    rate: { perMinute: 300 },
    run: ({ workspace }) => ({
      url: `${workspace.origin}/`,
      team: "Fake Slack",
      team_id: TEAM_ID,
      user: workspace.account(BOT_USER_ID).name,
      user_id: BOT_USER_ID,
      bot_id: BOT_ID,
      is_enterprise_install: false,
    }),
  },

  [CONNECT]: {
    rate: TIER_3,
    run: ({ workspace, transport }) => ({
      url: workspace.origin.replace("http", "ws") + transport.sockets.issuePath(),
    }),
  },

  "users.info": {
    scope: "users:read",
    rate: TIER_4,
    run({ workspace }, args) {
      const { id, name, tz } = workspace.account(required(args, "user"));
      const profile = { display_name: name, real_name: name };
      return { user: { id, team_id: TEAM_ID, name, tz, is_bot: id === BOT_USER_ID, profile } };
    },
  },
};

const METHODS = new Map<string, Method>(
  [identityMethods, chatMethods, conversationMethods, fileMethods, viewMethods].flatMap((methods) =>
    Object.entries(methods),
  ),
);

export function callMethod(context: Context, name: string, token: string, args: Json): Json {
  const method = METHODS.get(name) ?? refuse("unknown_method", name);
  authenticate(context.workspace, name, token);
  if (method.scope) context.workspace.requireScope(method.scope);
  context.rateLimits?.spend(name, method.rate);
  return method.run(context, args);
}

function authenticate(workspace: Workspace, method: string, token: string): void {
  const { appToken, botToken, tokenError } = workspace;
  if (!token) refuse("not_authed");
  if (token !== appToken && token !== botToken) refuse("invalid_auth");
  if (token !== (method === CONNECT ? appToken : botToken)) refuse("not_allowed_token_type");
  if (token === botToken && tokenError) refuse(tokenError);
}

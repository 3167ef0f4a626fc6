import { randomUUID } from "node:crypto";
import { type App, newToken } from "../state/app.ts";
import { APP_ID, type Json, refuse } from "../state/model.ts";
import type { Workspace } from "../state/workspace.ts";
import { type Context, optional, required } from "./method.ts";

const CODE_LIFETIME_MS = 10 * 60_000;

export interface Consent {
  /** False presses Cancel. */
  allow?: boolean;
  /** Slack then reports an install for the whole organisation, which the bot refuses. */
  orgWide?: boolean;
}

/** One installation. Its tokens stop working when the app is installed again after a removal. */
interface Grant {
  readonly context: Context;
  readonly isOrgWide: boolean;
  error?: string;
}

interface Code extends Grant {
  readonly scopes: readonly string[];
  readonly redirectUri?: string;
  readonly at: number;
}

/** Installations: the consent, `oauth.v2.access`, and which workspace a bot token belongs to. */
export class OAuth {
  /** Whether new tokens expire and come with a refresh token. */
  rotatesTokens = false;
  readonly contexts = new Map<string, Context>();
  readonly #app: App;
  readonly #codes = new Map<string, Code>();
  readonly #tokens = new Map<string, { grant: Grant; expiresAt: number }>();
  readonly #refreshTokens = new Map<string, Grant>();

  constructor(app: App) {
    this.#app = app;
  }

  addWorkspace(context: Context): void {
    this.contexts.set(context.workspace.id, context);
    const grant = { context, isOrgWide: false };
    this.#tokens.set(context.workspace.botToken, { grant, expiresAt: Infinity });
  }

  /** The workspace that a token belongs to. */
  contextOf(token: string): Context | undefined {
    return this.#tokens.get(token)?.grant.context;
  }

  checkToken(token: string): void {
    const { grant, expiresAt } = this.#tokens.get(token) ?? refuse("invalid_auth");
    const error = grant.error ?? grant.context.workspace.tokenError;
    if (error) refuse(error);
    if (this.#app.now() >= expiresAt) refuse("token_expired");
  }

  /** Checks the query of the consent page, and returns the address that it leads back to. */
  redirectUrl(query: URLSearchParams): URL {
    if (query.get("client_id") !== this.#app.clientId) refuse("invalid_client_id");
    if (!query.get("scope")) refuse("invalid_scope", "no scopes requested");
    const listed = this.#app.manifest.oauth_config.redirect_urls;
    const url = query.get("redirect_uri") ?? listed[0] ?? "";
    // A test learns its port after it has written the manifest, so an empty list allows any URL.
    const isListed = listed.length === 0 || listed.some((start) => url.startsWith(start));
    return isListed && URL.canParse(url) ? new URL(url) : refuse("bad_redirect_uri", url);
  }

  /** Answers the consent page, and returns the address that the browser goes to next. */
  consent(query: URLSearchParams, team: string, { allow = true, orgWide }: Consent): string {
    const url = this.redirectUrl(query);
    const context = this.contexts.get(team) ?? refuse("team_not_found", team);
    if (orgWide && !context.workspace.enterpriseId) refuse("not_an_enterprise", team);
    if (allow) {
      const code = randomUUID();
      this.#codes.set(code, {
        context,
        isOrgWide: orgWide ?? false,
        scopes: String(query.get("scope")).split(/[ ,]/),
        redirectUri: query.get("redirect_uri") ?? undefined,
        at: this.#app.now(),
      });
      url.searchParams.set("code", code);
    } else url.searchParams.set("error", "access_denied");
    url.searchParams.set("state", query.get("state") ?? "");
    return url.href;
  }

  /** `oauth.v2.access`. A code and a refresh token each work once. */
  access(args: Json): Json {
    if (args.client_id !== this.#app.clientId) refuse("invalid_client_id");
    if (args.client_secret !== this.#app.clientSecret) refuse("bad_client_secret");
    const grant = args.grant_type === "refresh_token" ? this.#refresh(args) : this.#install(args);
    const { workspace } = grant.context;
    const installer = workspace.people().find(({ isAdmin }) => isAdmin) ?? workspace.people()[0];
    return {
      app_id: APP_ID,
      authed_user: { id: installer?.id ?? "USLACKBOT" },
      scope: workspace.scopes.join(","),
      token_type: "bot",
      bot_user_id: workspace.botUserId,
      team: grant.isOrgWide ? null : { id: workspace.id, name: workspace.name },
      enterprise: workspace.enterprise,
      is_enterprise_install: grant.isOrgWide,
      ...this.#issueTokens(grant),
    };
  }

  #install(args: Json): Grant {
    const name = required(args, "code");
    const code = this.#codes.get(name) ?? refuse("invalid_code");
    this.#codes.delete(name);
    if (this.#app.now() - code.at > CODE_LIFETIME_MS) refuse("invalid_code", "it has expired");
    if (optional(args, "redirect_uri") !== code.redirectUri) refuse("bad_redirect_uri");
    const { workspace } = code.context;
    if (workspace.tokenError) this.#retireTokens(workspace);
    workspace.tokenError = undefined;
    workspace.installed = true;
    workspace.scopes = code.scopes;
    return code;
  }

  #retireTokens(workspace: Workspace): void {
    for (const { grant } of this.#tokens.values()) {
      if (grant.context.workspace === workspace) grant.error ??= workspace.tokenError;
    }
    workspace.botToken = newToken("xoxb");
  }

  #refresh(args: Json): Grant {
    const token = required(args, "refresh_token");
    const grant = this.#refreshTokens.get(token);
    this.#refreshTokens.delete(token);
    const isLive = grant && !grant.error && !grant.context.workspace.tokenError;
    return isLive ? grant : refuse("invalid_refresh_token");
  }

  #issueTokens(grant: Grant): Json {
    const { workspace } = grant.context;
    if (!this.rotatesTokens) {
      this.#tokens.set(workspace.botToken, { grant, expiresAt: Infinity });
      return { access_token: workspace.botToken };
    }
    const expires_in = 12 * 3600;
    const refresh_token = newToken("xoxe");
    workspace.botToken = newToken("xoxe.xoxb");
    this.#tokens.set(workspace.botToken, { grant, expiresAt: this.#app.now() + expires_in * 1000 });
    this.#refreshTokens.set(refresh_token, grant);
    return { access_token: workspace.botToken, refresh_token, expires_in };
  }

  /** The workspaces of one organisation. */
  siblingsOf({ enterpriseId }: Pick<Workspace, "enterpriseId">): Context[] {
    return [...this.contexts.values()].filter(
      ({ workspace }) => enterpriseId && workspace.enterpriseId === enterpriseId,
    );
  }
}

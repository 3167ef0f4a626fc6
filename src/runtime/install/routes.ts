import type { ServerResponse } from "node:http";
import { type CodedError, ErrorCode, type Installation, InstallProvider } from "@slack/oauth";
import { SECOND } from "../../core/time.ts";
import { classify, clientOptions, SlackApi, withQuickRetries } from "../../slack/api.ts";
import { identify } from "../../slack/identity.ts";
import { sdkLogger } from "../../slack/log.ts";
import type { Routes } from "../../slack/transport/routes.ts";
import type { Services } from "../feature.ts";
import { reportGap } from "../gaps.ts";
import { scopesOf } from "../switches.ts";
import { isWrongKey, type SlackApp, saveInstallation } from "./installations.ts";
import { installedPage, installPage, PAGE_HEADERS, type Problem, problemPage } from "./pages.ts";

const INSTALL_PATH = "/slack/install";
export const REDIRECT_PATH = "/slack/oauth_redirect";

/** The errors of @slack/oauth and of `oauth.v2.access` that have a page of their own. */
const PROBLEMS: Readonly<Record<string, Problem>> = {
  [ErrorCode.AuthorizationError]: "cancelled",
  [ErrorCode.InvalidStateError]: "wrong-state",
  [ErrorCode.MissingStateError]: "no-state",
  [ErrorCode.MissingCodeError]: "no-code",
  invalid_code: "used-code",
  code_already_used: "used-code",
  invalid_client_id: "wrong-client",
  bad_client_secret: "wrong-client",
  bad_redirect_uri: "wrong-address",
};

/**
 * The page with the Add to Slack button, and the page that Slack sends the browser back to.
 * `welcome` has what each of them says, as HTML.
 */
export function installRoutes(
  app: SlackApp,
  services: Services,
  welcome: { about: string; firstStep: string },
): Routes {
  const provider = new InstallProvider({
    clientId: app.clientId,
    clientSecret: app.clientSecret,
    stateSecret: app.cipher.stateSecret,
    authorizationUrl: new URL("../oauth/v2/authorize", app.apiUrl).href,
    clientOptions: clientOptions(app),
    logger: sdkLogger(app.log),
    installUrlOptions: {
      scopes: scopesOf(services.features, services.disabled),
      redirectUri: app.publicUrl + REDIRECT_PATH,
    },
    renderHtmlForInstallPath: (url) => installPage(welcome.about, url),
    installationStore: {
      storeInstallation: (installation) => store(app, services, installation),
      fetchInstallation: () => Promise.reject(new Error("use Workspaces.find")),
    },
  });

  /** Returns false, which tells the provider to stop. */
  function refuse(response: ServerResponse, problem: Problem, code: string = problem): false {
    app.log.warn({ problem, code }, "an installation did not complete");
    const { status, html } = problemPage(problem, app.publicUrl + INSTALL_PATH);
    response.writeHead(status, PAGE_HEADERS).end(html);
    return false;
  }

  return {
    [`GET ${INSTALL_PATH}`]: (request, response) =>
      provider.handleInstallPath(request, response.setHeaders(new Headers(PAGE_HEADERS))),
    [`GET ${REDIRECT_PATH}`]: (request, response) =>
      provider.handleCallback(request, response, {
        // A replica with the wrong key may have started before the first installation.
        beforeInstallation: async () =>
          !(await isWrongKey(services.database, app.cipher)) || refuse(response, "wrong-key"),
        afterInstallation: async ({ isEnterpriseInstall }) =>
          !isEnterpriseInstall || refuse(response, "org-wide"),
        success: ({ team }) =>
          response.writeHead(200, PAGE_HEADERS).end(installedPage(welcome.firstStep, team?.name)),
        failure(error: CodedError) {
          const { code } = classify(error);
          refuse(response, PROBLEMS[error.code] ?? PROBLEMS[code] ?? "failed", code);
        },
      }),
  };
}

async function store(app: SlackApp, services: Services, { bot }: Installation): Promise<void> {
  const identity = bot && (await withQuickRetries(() => identify(new SlackApi(bot.token, app))));
  if (!bot || !identity) throw new Error("Slack granted no bot token");
  const installedAt = app.clock();
  const { token: access, refreshToken: refresh, expiresAt: seconds = 0 } = bot;
  // The provider counts from the system's clock, which may differ from ours.
  const expiresAt = installedAt + seconds * SECOND - Date.now();
  const tokens = { access, rotation: refresh ? { refresh, expiresAt } : undefined };
  await services.database.transaction(identity.team, (tx) =>
    saveInstallation(tx, app.cipher, { identity, installedAt }, tokens),
  );
  // Nothing says since when Slack has sent this workspace no events.
  await reportGap(services, { team: identity.team, from: 0, to: installedAt });
  app.log.info({ team: identity.team }, "a workspace installed the app");
}

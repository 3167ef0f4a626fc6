// The checks that change nothing.
import { accessSync, constants, existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Access, checkSameApp, createServices, prepareApi, signIn } from "../../app/access.ts";
import { FEATURES } from "../../app/app.ts";
import {
  type Environment,
  isSet,
  readAccess,
  readApiSettings,
  readIntake,
  readSetting,
  SettingError,
} from "../../app/config.ts";
import { withDatabase } from "../../app/database.ts";
import { databaseError, listenError, tokenError } from "../../app/startup-errors.ts";
import { checkPages, Database } from "../../db/database.ts";
import { LATEST_VERSION } from "../../db/migrations/migrate.ts";
import type { Workspaces } from "../../runtime/feature.ts";
import { scopesOf } from "../../runtime/switches.ts";
import { type ApiOptions, SlackApi } from "../../slack/api.ts";
import { identify, type Slack } from "../../slack/identity.ts";
import { createLog } from "../../slack/log.ts";
import { serve } from "../../slack/transport/routes.ts";

/** Each resolves to a line that says what works, or rejects with a `SettingError`. */
export const SETTING_CHECKS = [checkAccess, checkIntake, checkDatabase, checkTheRest];

const log = createLog("silent");

/** The host's clock is one of the things that are checked, so Slack's does not replace it. */
function apiOptions(environment: Environment): ApiOptions {
  return { ...prepareApi(readApiSettings(environment), log), clock: Date.now };
}

async function signInWith(environment: Environment): Promise<Access> {
  return signIn(readAccess(environment), apiOptions(environment));
}

export async function checkAccess(environment: Environment): Promise<string> {
  const access = await signInWith(environment);
  if ("cipher" in access) {
    const installed = await withInstallations(environment, access, async (teams) => teams.length);
    return `Add to Slack is at ${access.publicUrl}/slack/install, with ${installed} installed so far; only an installation can test SLACK_CLIENT_SECRET`;
  }
  const { scopes, teamName } = access.identity;
  if (!scopes) return `SLACK_BOT_TOKEN works in ${teamName}; the API did not list its scopes`;
  const needed = scopesOf(FEATURES, readSetting(environment, "BUZZBINGO_DISABLE"));
  const missing = needed.filter((scope) => !scopes.includes(scope));
  if (missing.length === 0) return `SLACK_BOT_TOKEN works in ${teamName}, and has every scope`;
  throw new SettingError(
    "SLACK_BOT_TOKEN",
    `lacks ${missing.join(", ")}: paste the output of buzzbingo manifest on the App Manifest page, then reinstall the app`,
  );
}

/** Gives `use` the workspace of the bot token, or one that came through Add to Slack. */
export async function withWorkspace(
  environment: Environment,
  chosen: string | undefined,
  use: (slack: Slack) => Promise<void>,
): Promise<void> {
  const access = await signInWith(environment);
  if ("identity" in access) return use(access);
  await withInstallations(environment, access, async (teams, workspaces) => {
    const install = `install the app at ${access.publicUrl}/slack/install`;
    if (teams.length === 0) throw new SettingError("--live", `needs a workspace: ${install}`);
    const team = chosen ?? (teams.length === 1 ? teams[0] : undefined);
    const workspace = await workspaces?.find({ team });
    if (!workspace)
      throw new SettingError("--team", `must name an installed workspace, such as ${teams[0]}`);
    if (!(await identify(workspace.api).catch(() => undefined)))
      throw new SettingError("--live", `cannot sign in to ${team}: ${install} again`);
    await use(workspace);
  });
}

async function withInstallations<T>(
  environment: Environment,
  access: Access,
  use: (teams: string[], workspaces?: Workspaces) => Promise<T>,
): Promise<T> {
  const address = readSetting(environment, "DATABASE_URL");
  if (address.engine === "sqlite" && !existsSync(address.path)) return use([]);
  return withDatabase(address, async (connection, version) => {
    if (version < LATEST_VERSION) return use([]);
    const database = new Database(connection, Date.now);
    const parts = { ...readApiSettings(environment), database, clock: Date.now, log, features: [] };
    const { workspaces } = await createServices(access, parts);
    const rows = await connection.kysely.selectFrom("installations").select("team").execute();
    const teams = rows.map(({ team }) => team);
    return use(teams, workspaces);
  });
}

export async function checkIntake(environment: Environment): Promise<string> {
  const intake = readIntake(environment);
  if ("signingSecret" in intake) {
    return "SLACK_SIGNING_SECRET is set, for HTTP; only a request from Slack can test it";
  }
  const api = new SlackApi(intake.appToken, apiOptions(environment));
  await api.apps.connections.open().catch((error: unknown) => {
    throw tokenError("SLACK_APP_TOKEN", error);
  });
  // A wrong bot token has its own check.
  checkSameApp(await signInWith(environment).catch(() => undefined), intake.appToken);
  return "SLACK_APP_TOKEN works for Socket Mode";
}

async function checkDatabase(environment: Environment): Promise<string> {
  const address = readSetting(environment, "DATABASE_URL");
  const path = address.engine === "sqlite" && resolve(address.path);
  const name = path ? `SQLite database at ${path}` : "PostgreSQL database";
  const version =
    path && !existsWritable(path)
      ? 0
      : await withDatabase(address, (connection, found) =>
          checkPages(connection).then(() => found),
        );
  if (version === LATEST_VERSION) return `The ${name} is up to date`;
  return `The ${name} will be ${version === 0 ? "set up" : "migrated"} at start`;
}

/** Throws if the file can be neither written nor created. */
function existsWritable(path: string): boolean {
  let nearest = path;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  try {
    // The "/." fails where what should be a folder is a file.
    accessSync(nearest === path ? path : `${nearest}/.`, constants.W_OK);
  } catch (error) {
    throw databaseError(error);
  }
  return nearest === path;
}

async function checkTheRest(environment: Environment): Promise<string> {
  readApiSettings(environment);
  for (const name of ["PORT", "HEALTH_PORT", "LOG_LEVEL"] as const) readSetting(environment, name);
  const host = readSetting(environment, "HOST");
  // With both tokens the bot runs in Socket Mode, and needs a port only for its health checks.
  const hasTokens = isSet(environment, "SLACK_BOT_TOKEN") && isSet(environment, "SLACK_APP_TOKEN");
  if (host && (!hasTokens || isSet(environment, "HEALTH_PORT"))) {
    // It takes any free port, because a running bot holds its own.
    const server = await serve({}, { host, port: 0 }, log).catch((error: unknown) => {
      throw listenError("PORT", 0, error);
    });
    server.close();
  }
  return "The other settings are well formed";
}

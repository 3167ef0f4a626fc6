// The checks that change nothing.
import { accessSync, constants, existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { FEATURES } from "../../app/app.ts";
import {
  type AddToSlack,
  type Environment,
  isSet,
  readAccess,
  readIntake,
  readProxies,
  readSetting,
  SettingError,
} from "../../app/config.ts";
import {
  databaseError,
  listenError,
  notABotError,
  tokenError,
  wrongKeyError,
} from "../../app/startup-errors.ts";
import { type Connection, connect, type DatabaseAddress } from "../../db/connection.ts";
import { Database } from "../../db/database.ts";
import { checkVersion, LATEST_VERSION } from "../../db/migrations/migrate.ts";
import { Cipher } from "../../runtime/install/cipher.ts";
import { isWrongKey } from "../../runtime/install/installations.ts";
import { currentToken } from "../../runtime/install/rotation.ts";
import { scopesOf } from "../../runtime/switches.ts";
import { type ApiOptions, SlackApi } from "../../slack/api.ts";
import { identify, type Slack } from "../../slack/identity.ts";
import { createLog } from "../../slack/log.ts";
import { useProxies } from "../../slack/proxy.ts";
import { serve } from "../../slack/transport/routes.ts";

/** Resolves to a line that says what works, or rejects with a `SettingError`. */
type Check = (environment: Environment) => Promise<string> | string;

export const SETTING_CHECKS: Check[] = [checkAccess, checkIntake, checkDatabase, checkTheRest];

const log = createLog("silent");

function apiOptions(environment: Environment): ApiOptions {
  useProxies(readProxies(environment));
  return {
    apiUrl: readSetting(environment, "SLACK_API_URL"),
    avoidsPrivateChannels: readSetting(environment, "BUZZBINGO_DISABLE").has("private-channels"),
    log,
    clock: Date.now,
  };
}

export async function checkAccess(environment: Environment): Promise<string> {
  const access = readAccess(environment);
  if (!("botToken" in access)) {
    const installed = await withInstallations(environment, access, async (teams, connection) =>
      connection ? `, with ${teams.length} installed so far` : "",
    );
    return `Add to Slack is at ${access.publicUrl}/slack/install${installed}; only an installation can test SLACK_CLIENT_SECRET`;
  }
  const { scopes, teamName } = (await signIn(environment, access.botToken)).identity;
  if (!scopes) return `SLACK_BOT_TOKEN works in ${teamName}; the API did not list its scopes`;
  const needed = scopesOf(FEATURES, readSetting(environment, "BUZZBINGO_DISABLE"));
  const missing = needed.filter((scope) => !scopes.includes(scope));
  if (missing.length === 0) return `SLACK_BOT_TOKEN works in ${teamName}, and has every scope`;
  throw new SettingError(
    "SLACK_BOT_TOKEN",
    `lacks ${missing.join(", ")}: paste the output of buzzbingo manifest on the App Manifest page, then reinstall the app`,
  );
}

async function signIn(environment: Environment, token: string): Promise<Slack> {
  const api = new SlackApi(token, apiOptions(environment));
  const identity = await identify(api).catch((error: unknown) => {
    throw tokenError("SLACK_BOT_TOKEN", error);
  });
  if (!identity) throw notABotError();
  return { api, identity, log };
}

/** Gives `use` the workspace of the bot token, or one that came through Add to Slack. */
export async function withWorkspace(
  environment: Environment,
  chosen: string | undefined,
  use: (slack: Slack) => Promise<void>,
): Promise<void> {
  const access = readAccess(environment);
  if ("botToken" in access) return use(await signIn(environment, access.botToken));
  const options = apiOptions(environment);
  const app = { ...options, ...access, cipher: new Cipher(access.encryptionKey), scopes: [] };
  await withInstallations(environment, access, async (teams, connection) => {
    const install = `install the app at ${access.publicUrl}/slack/install`;
    if (!connection || teams.length === 0)
      throw new SettingError("--live", `needs a workspace: ${install}`);
    const team = chosen ?? (teams.length === 1 ? teams[0] : undefined);
    if (!team || !teams.includes(team))
      throw new SettingError("--team", `must name an installed workspace, such as ${teams[0]}`);
    const db = new Database(connection, Date.now).forTeam(team);
    const api = new SlackApi((expired) => currentToken(app, db, expired), options);
    const identity = await identify(api).catch(() => undefined);
    if (!identity) throw new SettingError("--live", `cannot sign in to ${team}: ${install} again`);
    await use({ api, identity, log });
  });
}

function withInstallations<T>(
  environment: Environment,
  { encryptionKey }: AddToSlack,
  use: (teams: string[], connection?: Connection) => Promise<T>,
): Promise<T> {
  return withDatabase(readSetting(environment, "DATABASE_URL"), async (version, connection) => {
    if (!connection || version < LATEST_VERSION) return use([]);
    if (await isWrongKey(connection, new Cipher(encryptionKey))) throw wrongKeyError();
    const rows = await connection.kysely.selectFrom("installations").select("team").execute();
    return use(
      rows.map(({ team }) => team),
      connection,
    );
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
  return "SLACK_APP_TOKEN works for Socket Mode";
}

async function checkDatabase(environment: Environment): Promise<string> {
  const address = readSetting(environment, "DATABASE_URL");
  const version = await withDatabase(address, async (found) => found);
  const name =
    address.engine === "sqlite"
      ? `SQLite database at ${resolve(address.path)}`
      : "PostgreSQL database";
  if (version === LATEST_VERSION) return `The ${name} is up to date`;
  return `The ${name} will be ${version === 0 ? "set up" : "migrated"} at start`;
}

/** There is no connection to a SQLite file that does not exist yet, since that would create it. */
async function withDatabase<T>(
  address: DatabaseAddress,
  use: (version: number, connection?: Connection) => Promise<T>,
): Promise<T> {
  let connection: Connection | undefined;
  const open = async (): Promise<number> => {
    if (address.engine === "sqlite" && !existsWritable(resolve(address.path))) return 0;
    connection = await connect(address);
    return checkVersion(connection);
  };
  try {
    const version = await open().catch((error: unknown) => {
      throw databaseError(error);
    });
    return await use(version, connection);
  } finally {
    await connection?.kysely.destroy();
  }
}

/** Throws if the file can be neither written nor created. */
function existsWritable(path: string): boolean {
  let nearest = path;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  // The "/." fails where what should be a folder is a file.
  accessSync(nearest === path ? path : `${nearest}/.`, constants.W_OK);
  return nearest === path;
}

async function checkTheRest(environment: Environment): Promise<string> {
  apiOptions(environment);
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

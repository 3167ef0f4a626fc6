import { accessSync, constants, existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { parseArgs } from "node:util";
import { FEATURES } from "../app.ts";
import {
  type Environment,
  loadEnvironment,
  readIntake,
  readSetting,
  SettingError,
} from "../config.ts";
import { connect, type DatabaseAddress } from "../db/connection.ts";
import { checkVersion, LATEST_VERSION } from "../db/migrations/migrate.ts";
import { scopesOf } from "../runtime/switches.ts";
import { SlackApi } from "../slack/api.ts";
import { identify } from "../slack/identity.ts";
import { createLog } from "../slack/log.ts";
import { databaseError, notABotError, tokenError } from "../startup-errors.ts";

export const usage = `Usage: buzzbingo doctor

Checks the tokens, their scopes, the database and the other settings, and names each fix.
It changes nothing. The exit status is 1 if anything needs fixing.`;

/** Resolves to a line that says what works, or rejects with a `SettingError`. */
type Check = (environment: Environment) => Promise<string> | string;

export async function run(args: string[]): Promise<number> {
  parseArgs({ args });
  const environment = loadEnvironment();
  const checks: Check[] = [checkBotToken, checkIntake, checkDatabase, checkTheRest];
  const fixes = new Set<string>();
  for (const check of checks) {
    try {
      console.log(`ok   ${await check(environment)}`);
    } catch (error) {
      if (!(error instanceof SettingError)) throw error;
      if (!fixes.has(error.message)) console.log(`FIX  ${error.message}`);
      fixes.add(error.message);
    }
  }
  console.log(
    fixes.size === 0
      ? "\nEverything is in order."
      : "\nFix the lines marked FIX, then run this again.",
  );
  return fixes.size === 0 ? 0 : 1;
}

function apiWith(token: string, environment: Environment): SlackApi {
  const apiUrl = readSetting(environment, "SLACK_API_URL");
  return new SlackApi(token, { apiUrl, log: createLog("silent"), clock: Date.now });
}

async function checkBotToken(environment: Environment): Promise<string> {
  const api = apiWith(readSetting(environment, "SLACK_BOT_TOKEN"), environment);
  const identity = await identify(api).catch((error: unknown) => {
    throw tokenError("SLACK_BOT_TOKEN", error);
  });
  if (!identity) throw notABotError();
  const { scopes, teamName } = identity;
  if (!scopes) return `SLACK_BOT_TOKEN works in ${teamName}; the API did not list its scopes`;
  const missing = scopesOf(FEATURES, readSetting(environment, "BUZZBINGO_DISABLE")).filter(
    (scope) => !scopes.includes(scope),
  );
  if (missing.length === 0) return `SLACK_BOT_TOKEN works in ${teamName}, and has every scope`;
  throw new SettingError(
    "SLACK_BOT_TOKEN",
    `lacks ${missing.join(", ")}: paste the output of buzzbingo manifest on the App Manifest page, then reinstall the app`,
  );
}

async function checkIntake(environment: Environment): Promise<string> {
  const intake = readIntake(environment);
  if ("signingSecret" in intake) {
    return "SLACK_SIGNING_SECRET is set, for HTTP; only a request from Slack can prove it right";
  }
  await apiWith(intake.appToken, environment)
    .apps.connections.open()
    .catch((error: unknown) => {
      throw tokenError("SLACK_APP_TOKEN", error);
    });
  return "SLACK_APP_TOKEN works for Socket Mode";
}

async function checkDatabase(environment: Environment): Promise<string> {
  const address = readSetting(environment, "DATABASE_URL");
  const version = await versionAt(address).catch((error: unknown) => {
    throw databaseError(error);
  });
  const name =
    address.engine === "sqlite"
      ? `SQLite database at ${resolve(address.path)}`
      : "PostgreSQL database";
  if (version === LATEST_VERSION) return `The ${name} is up to date`;
  return `The ${name} will be ${version === 0 ? "set up" : "migrated"} at start`;
}

async function versionAt(address: DatabaseAddress): Promise<number> {
  if (address.engine === "sqlite") {
    let nearest = resolve(address.path);
    while (!existsSync(nearest)) nearest = dirname(nearest);
    // The "/." fails where what should be a folder is a file.
    const exists = nearest === resolve(address.path);
    accessSync(exists ? nearest : `${nearest}/.`, constants.W_OK);
    if (!exists) return 0;
  }
  const connection = await connect(address);
  return checkVersion(connection).finally(() => connection.kysely.destroy());
}

function checkTheRest(environment: Environment): string {
  const names = ["SLACK_API_URL", "PORT", "HEALTH_PORT", "LOG_LEVEL"] as const;
  for (const name of names) readSetting(environment, name);
  return `${names.join(", ")} are well formed`;
}

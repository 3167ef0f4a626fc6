// Each turns what went wrong at start-up into the setting to look at.
import { FIND_APP_TOKEN, FIND_BOT_TOKEN, SettingError } from "./config.ts";
import { NewerDatabaseError } from "./db/migrations/migrate.ts";
import { classify } from "./slack/api.ts";
import { describeError } from "./slack/log.ts";

export function tokenError(
  variable: "SLACK_BOT_TOKEN" | "SLACK_APP_TOKEN",
  error: unknown,
): SettingError {
  const { kind, code } = classify(error);
  if (kind !== "unauthorised" && kind !== "refused") {
    return new SettingError(
      "SLACK_API_URL",
      `(Slack's own API, if not set) gave no usable answer (${code}): check the address and the network`,
    );
  }
  const fix = variable === "SLACK_BOT_TOKEN" ? FIND_BOT_TOKEN : FIND_APP_TOKEN;
  return new SettingError(variable, `was rejected by Slack (${code}): ${fix}`);
}

export function notABotError(): SettingError {
  return new SettingError("SLACK_BOT_TOKEN", `does not belong to a bot: ${FIND_BOT_TOKEN}`);
}

export function databaseError(error: unknown): SettingError {
  if (error instanceof NewerDatabaseError) {
    return new SettingError(
      "DATABASE_URL",
      `names a database that cannot be used: ${error.message}`,
    );
  }
  const { message, code } = describeError(error);
  const cause = [code, message.split("\n")[0]].filter(Boolean).join(", ");
  return new SettingError(
    "DATABASE_URL",
    `names a database that cannot be opened (${cause}): check the path, or the server, name and password`,
  );
}

export function listenError(
  variable: "PORT" | "HEALTH_PORT",
  port: number,
  error: unknown,
): SettingError {
  const { code = "unknown" } = describeError(error);
  return code === "EADDRINUSE" || code === "EACCES"
    ? new SettingError(
        variable,
        `${port} is ${code === "EACCES" ? "not allowed" : "in use"}: set ${variable} to another`,
      )
    : new SettingError(
        "HOST",
        `is not an address to listen on (${code}): unset it, or try 127.0.0.1`,
      );
}

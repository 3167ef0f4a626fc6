// Each turns what went wrong at start-up into the setting to look at.

import { DAMAGED } from "../db/database.ts";
import { NewerDatabaseError } from "../db/migrations/migrate.ts";
import { classify } from "../slack/api.ts";
import { describeError } from "../slack/log.ts";
import { SocketError } from "../slack/transport/socket.ts";
import { FIND_APP_TOKEN, FIND_BOT_TOKEN, SettingError } from "./config.ts";

export function tokenError(
  variable: "SLACK_BOT_TOKEN" | "SLACK_APP_TOKEN",
  error: unknown,
): SettingError {
  if (error instanceof SocketError)
    return new SettingError(variable, `opened no socket (${error.code}): ${error.message}`);
  const { kind, code } = classify(error);
  if (kind !== "unauthorised" && kind !== "refused") return networkError(error, code);
  if (code === "account_inactive") {
    return new SettingError(
      variable,
      `belongs to an app that was uninstalled: install it again and ${FIND_BOT_TOKEN}, or erase its data with buzzbingo forget --workspace ID`,
    );
  }
  const fix = variable === "SLACK_BOT_TOKEN" ? FIND_BOT_TOKEN : FIND_APP_TOKEN;
  return new SettingError(variable, `was rejected by Slack (${code}): ${fix}`);
}

const UNTRUSTED = /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/;

/** `fetch` says only that it failed, so this looks at the innermost cause. */
function networkError(error: unknown, failure: string): SettingError {
  if (error instanceof Error && error.cause) return networkError(error.cause, failure);
  const { message, code = failure } = describeError(error);
  const status = /^Proxy response \((\d+)\)/.exec(message)?.[1];
  if (status) {
    const fix = status === "407" ? "check the user name and the password" : "have it allow Slack";
    return new SettingError("HTTPS_PROXY", `names a proxy that answered ${status}: ${fix}`);
  }
  const fix = UNTRUSTED.test(code)
    ? "if a proxy inspects TLS, put the file of its CA in NODE_EXTRA_CA_CERTS, outside .env"
    : "check the address, the network and any HTTPS_PROXY";
  return new SettingError(
    "SLACK_API_URL",
    `(Slack's own API, if not set) gave no usable answer (${failure === "network" ? code : failure}): ${fix}`,
  );
}

/** The first pattern that fits the error's code and message gives the fix. */
const DATABASE_FIXES: readonly [RegExp, string][] = [
  [/^(SQLITE_FULL|ENOSPC|53100)/, "free some space on its disk"],
  [/^SQLITE_BUSY/, "another program has locked it, so try again when that has finished"],
  [DAMAGED, "it is damaged, so stop the bot and restore a backup with buzzbingo restore FILE"],
  [/^SQLITE_NOTADB/, "check the path, or restore a backup"],
  [
    /^(SQLITE_|EACCES|ENOENT|ENOTDIR|EEXIST|EROFS)/,
    "check the path, and that this user may use it",
  ],
  [/CERT_HAS_EXPIRED/, "renew the server's certificate"],
  [/CERT_ALTNAME/, "use the host name that is in the server's certificate"],
  [
    UNTRUSTED,
    "the server's certificate is not trusted. Add sslrootcert=<its CA's file> to the URL, or sslmode=no-verify to encrypt without checking it",
  ],
  [/not support SSL/, "turn on TLS in the server, or take sslmode out of the URL"],
  [
    /no encryption|SSL (off|required)/,
    "if the server needs TLS, add sslmode=verify-full to the URL",
  ],
  [/startup parameter/, "the pooler refuses an option of the URL, so take it out"],
  [/^3D000|no such database/, "create the database, or correct its name"],
  [/^28|password|authentication/i, "check the user name and the password"],
  [/^42501/, "let the user create and change tables"],
  [/ERR_INVALID_URL|URI malformed/, "percent-encode characters such as #, / and % in the password"],
  [/^E[A-Z_]+,|timeout|terminated/, "check the host and the port, and that the server is running"],
];

/** `variable` is whatever named the database. The message never holds its URL. */
export function databaseError(error: unknown, variable = "DATABASE_URL"): SettingError {
  if (error instanceof NewerDatabaseError) {
    return new SettingError(variable, `names a database that cannot be used: ${error.message}`);
  }
  const { message, code } = describeError(error);
  // The whole message is searched, but only its scrubbed start is shown.
  const fix = DATABASE_FIXES.find(([pattern]) => pattern.test(`${code}, ${error}`))?.[1];
  const cause = [code, message.split("\n")[0]].filter(Boolean).join(", ");
  return new SettingError(
    variable,
    `names a database that cannot be used (${cause}): ${fix ?? "check the URL, and the server's log"}`,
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

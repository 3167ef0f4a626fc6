import { lstatSync } from "node:fs";
import { config as loadDotenv } from "dotenv";
import { z } from "zod";
import { type DatabaseAddress, parseAddress } from "../db/connection.ts";
import type { Switch } from "../runtime/feature.ts";
import type { Proxies } from "../slack/proxy.ts";

/** What `BUZZBINGO_DISABLE` may name. */
const SWITCHES = ["buzz", "blooper", "shakespeare", "meetings", "private-channels"] as const;

export type Environment = Readonly<Record<string, string | undefined>>;

/** What it takes to let any workspace install the app. */
interface AddToSlack {
  readonly clientId: string;
  readonly clientSecret: string;
  readonly publicUrl: string;
  readonly encryptionKey: string;
}

export interface Config {
  readonly access: { readonly botToken: string } | AddToSlack;
  readonly intake: { readonly appToken: string } | { readonly signingSecret: string };
  readonly apiUrl: string;
  readonly database: DatabaseAddress;
  readonly disabled: ReadonlySet<Switch>;
  readonly proxies: Proxies;
  readonly host: string | undefined;
  readonly port: number;
  readonly healthPort: number | undefined;
  readonly logLevel: string;
}

/** One line that names the variable and the fix. It never repeats a value, which may be a secret. */
export class SettingError extends Error {
  readonly exitCode = 1;

  constructor(variable: string, problem: string) {
    super(`${variable} ${problem}`);
  }
}

export const FIND_BOT_TOKEN =
  "copy the Bot User OAuth Token (xoxb-…) from the app's OAuth & Permissions page";
export const FIND_APP_TOKEN =
  "generate an app-level token (xapp-…) with connections:write on the app's Basic Information page";

const FIND_CREDENTIALS = "copy it from App Credentials on the app's Basic Information page";
const MAKE_KEY = "make one with openssl rand -hex 32, and keep it";
const PUBLIC_ADDRESS = "the bot's public https address, such as https://bingo.example.com";

const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"] as const;
const NO_PORT = "must be a port number from 0 to 65535";

const port = z
  .string()
  .regex(/^\d+$/, NO_PORT)
  .transform(Number)
  .pipe(z.number().max(65_535, NO_PORT));

/** As for curl, a proxy without a scheme is an http one. */
const proxy = z
  .string()
  .transform((url) => (url.includes("://") ? url : `http://${url}`))
  .pipe(
    z.url({
      protocol: /^(https?|socks5?)$/,
      error: "must be the proxy's address, such as http://proxy.example.com:3128",
    }),
  )
  .refine(isDecodable, "has a % that starts no escape: write a % in the password as %25")
  .default("");

function isDecodable(url: string): boolean {
  try {
    decodeURIComponent(url);
    return true;
  } catch {
    return false;
  }
}

function isPublicUrl(text: string): boolean {
  if (!URL.canParse(text) || /[?#@]/.test(text)) return false;
  const { protocol, hostname } = new URL(text);
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
  return protocol === "https:" || (protocol === "http:" && isLoopback);
}

const SETTINGS = {
  SLACK_BOT_TOKEN: z
    .string({
      error: `is not set: run npx buzzbingo setup, or ${FIND_BOT_TOKEN}, and put it in .env`,
    })
    .regex(/^xoxb-[!-~]+$/, `is not a bot token: ${FIND_BOT_TOKEN}`),
  SLACK_APP_TOKEN: z
    .string()
    .regex(/^xapp-[!-~]+$/, `is not an app-level token: ${FIND_APP_TOKEN}`)
    .optional(),
  SLACK_SIGNING_SECRET: z.string().optional(),
  SLACK_CLIENT_ID: z.string({ error: `is not set: ${FIND_CREDENTIALS}` }),
  SLACK_CLIENT_SECRET: z.string({ error: `is not set: ${FIND_CREDENTIALS}` }),
  PUBLIC_URL: z
    .string({ error: `is not set: Add to Slack needs ${PUBLIC_ADDRESS}` })
    .refine(isPublicUrl, `must be ${PUBLIC_ADDRESS}; http is allowed only on loopback`)
    // People also paste the address of one of the bot's routes.
    .transform((url) =>
      new URL(url).href.replace(/(\/slack\/(install|oauth_redirect|events))?\/*$/, ""),
    ),
  ENCRYPTION_KEY: z
    .string({ error: `is not set: ${MAKE_KEY}` })
    .regex(/^[\da-f]{64}$/i, `must be 64 hex digits: ${MAKE_KEY}`),
  SLACK_API_URL: z
    .url({
      protocol: /^https?$/,
      error: "must be an http(s) URL, such as https://slack-gov.com/api/",
    })
    .transform((url) => url.replace(/\/*$/, "/"))
    .default("https://slack.com/api/"),
  DATABASE_URL: z
    .string()
    .default("sqlite:data/buzzbingo.db")
    .transform(parseAddress)
    .pipe(z.custom<DatabaseAddress>(Boolean, "must be sqlite:<path> or postgres://…")),
  HOST: z.string().optional(),
  PORT: port.default(3000),
  HEALTH_PORT: port.optional(),
  HTTP_PROXY: proxy,
  HTTPS_PROXY: proxy,
  NO_PROXY: z.string().default(""),
  BUZZBINGO_DISABLE: z
    .string()
    .default("")
    .transform((list): string[] => list.toLowerCase().match(/[^\s,]+/g) ?? [])
    .pipe(z.array(z.enum(SWITCHES, `takes any of ${SWITCHES.join(", ")}, separated by commas`)))
    .transform((names): ReadonlySet<Switch> => new Set(names)),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(", ")}`))
    .default("info"),
};

export type Variable = keyof typeof SETTINGS;

export const VARIABLES = Object.keys(SETTINGS) as Variable[];

/** The process's variables, and beneath them those of `.env` in the working directory. */
export function loadEnvironment(): Environment {
  const environment = { ...process.env } as Record<string, string>;
  const { error } = loadDotenv({ quiet: true, processEnv: environment });
  // A link to a missing file is an error too, so the error's code cannot tell that there is no .env.
  if (error && lstatSync(".env", { throwIfNoEntry: false }))
    throw new SettingError(
      ".env",
      `cannot be read (${error.code}): let this user read it, or remove it`,
    );
  return environment;
}

/** A variable that is empty counts as not set, as in a fresh copy of `.env.example`. */
export function readSetting<Name extends Variable>(
  environment: Environment,
  name: Name,
): z.output<(typeof SETTINGS)[Name]> {
  // Other programs read the proxy variables in lower case too, and first.
  const spellings = name.endsWith("_PROXY") ? [name.toLowerCase(), name] : [name];
  const value = spellings.map((spelling) => environment[spelling]?.trim()).find(Boolean);
  const parsed = SETTINGS[name].safeParse(value);
  if (!parsed.success) throw new SettingError(name, parsed.error.issues[0]?.message ?? "is wrong");
  return parsed.data as z.output<(typeof SETTINGS)[Name]>;
}

export function isSet(environment: Environment, name: Variable): boolean {
  return Boolean(environment[name]?.trim());
}

export function hasSlackSettings(environment: Environment): boolean {
  return VARIABLES.some((name) => name.startsWith("SLACK_") && isSet(environment, name));
}

const ADD_TO_SLACK = [
  "SLACK_CLIENT_ID",
  "SLACK_CLIENT_SECRET",
  "PUBLIC_URL",
  "ENCRYPTION_KEY",
] as const;

export function readAccess(environment: Environment): Config["access"] {
  const has = (name: Variable): boolean => isSet(environment, name);
  // Beside a token, some of these may be left over, or meant for another program.
  if (has("SLACK_BOT_TOKEN") && ADD_TO_SLACK.every(has)) {
    throw new SettingError(
      "SLACK_BOT_TOKEN",
      "is set beside the settings of Add to Slack: unset it to serve many workspaces, or unset SLACK_CLIENT_ID to serve one",
    );
  }
  if (has("SLACK_BOT_TOKEN") || !(has("SLACK_CLIENT_ID") || has("SLACK_CLIENT_SECRET")))
    return { botToken: readSetting(environment, "SLACK_BOT_TOKEN") };
  return {
    clientId: readSetting(environment, "SLACK_CLIENT_ID"),
    clientSecret: readSetting(environment, "SLACK_CLIENT_SECRET"),
    publicUrl: readSetting(environment, "PUBLIC_URL"),
    encryptionKey: readSetting(environment, "ENCRYPTION_KEY"),
  };
}

export function readIntake(environment: Environment): Config["intake"] {
  const appToken = readSetting(environment, "SLACK_APP_TOKEN");
  if (appToken) return { appToken };
  const signingSecret = readSetting(environment, "SLACK_SIGNING_SECRET");
  if (signingSecret) return { signingSecret };
  throw new SettingError(
    "SLACK_APP_TOKEN",
    `is not set: ${FIND_APP_TOKEN}, or set SLACK_SIGNING_SECRET to run over HTTP`,
  );
}

/** What it takes to call Slack, but for the tokens. */
export function readApiSettings(
  environment: Environment,
): Pick<Config, "apiUrl" | "disabled" | "proxies"> {
  return {
    apiUrl: readSetting(environment, "SLACK_API_URL"),
    disabled: readSetting(environment, "BUZZBINGO_DISABLE"),
    proxies: {
      httpProxy: readSetting(environment, "HTTP_PROXY"),
      httpsProxy: readSetting(environment, "HTTPS_PROXY"),
      noProxy: readSetting(environment, "NO_PROXY"),
    },
  };
}

export function readConfig(environment: Environment): Config {
  return {
    access: readAccess(environment),
    intake: readIntake(environment),
    ...readApiSettings(environment),
    database: readSetting(environment, "DATABASE_URL"),
    host: readSetting(environment, "HOST"),
    port: readSetting(environment, "PORT"),
    healthPort: readSetting(environment, "HEALTH_PORT"),
    logLevel: readSetting(environment, "LOG_LEVEL"),
  };
}

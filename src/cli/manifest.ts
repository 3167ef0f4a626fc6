import { parseArgs } from "node:util";
import { parse, stringify } from "yaml";
import { FEATURES } from "../app/app.ts";
import { type Environment, isSet, loadEnvironment, readSetting } from "../app/config.ts";
import { readManifest } from "../app/manifest.ts";
import { listCommands } from "../runtime/commands.ts";
import type { Feature, Switch } from "../runtime/feature.ts";
import { REDIRECT_PATH } from "../runtime/install/routes.ts";
import { allowed, isOff, scopesOf } from "../runtime/switches.ts";
import { UsageError } from "./command.ts";

export const usage = `Usage: buzzbingo manifest [--url URL] [--json]

Prints the Slack app manifest, and under it, as a comment, the link that creates an app from it.
It leaves out what BUZZBINGO_DISABLE names. With PUBLIC_URL and no bot token, it has the
redirect address of Add to Slack.

  --url URL  for HTTP instead of Socket Mode: the public https address of the bot
  --json     only the manifest, as JSON, which is how slack run asks for it`;

/** The parts of the manifest that depend on the settings. */
interface Manifest {
  display_information: { description: string };
  features: {
    slash_commands: { command: string; url?: string }[];
    shortcuts?: { callback_id: string }[];
  };
  oauth_config: { scopes: { bot: string[] }; redirect_urls?: string[] };
  settings: {
    event_subscriptions: { bot_events: string[]; request_url?: string };
    interactivity: { request_url?: string };
    socket_mode_enabled: boolean;
  };
}

export function run(args: string[]): number {
  // Slack's CLI adds --source, which is the folder that it runs us in.
  const options = {
    url: { type: "string" },
    json: { type: "boolean" },
    source: { type: "string" },
  } as const;
  const { url, json } = parseArgs({ args, options }).values;
  const { yaml, link } = makeManifest(loadEnvironment(), url);
  if (json) console.log(JSON.stringify(parse(yaml), null, 2));
  else process.stdout.write(`${yaml}\n# To create the app from this manifest, open:\n# ${link}\n`);
  return 0;
}

export function makeManifest(
  environment: Environment,
  url?: string,
): { yaml: string; link: string } {
  const manifest: Manifest = parse(readManifest());
  leaveOut(manifest, readSetting(environment, "BUZZBINGO_DISABLE"));
  if (url !== undefined) useHttp(manifest, requestUrl(url));
  // The client's id and secret exist only once the app has been created from this manifest.
  if (isSet(environment, "PUBLIC_URL") && !isSet(environment, "SLACK_BOT_TOKEN"))
    manifest.oauth_config.redirect_urls = [readSetting(environment, "PUBLIC_URL") + REDIRECT_PATH];

  const yaml = stringify(manifest, { lineWidth: 0 });
  // A terminal may end a link at an apostrophe.
  const encoded = encodeURIComponent(yaml).replaceAll("'", "%27");
  return { yaml, link: `https://api.slack.com/apps?new_app=1&manifest_yaml=${encoded}` };
}

function leaveOut(manifest: Manifest, disabled: ReadonlySet<Switch>): void {
  const { display_information: about, features, oauth_config, settings } = manifest;
  const on = FEATURES.filter((feature) => !isOff(feature, disabled));
  const eventsOf = (list: readonly Feature[]): string[] =>
    list.flatMap(({ events = {} }) => Object.keys(events));
  const unheard = eventsOf(FEATURES).filter((event) => !eventsOf(on).includes(event));
  const commands = listCommands(on).map(({ name }) => name);
  const shortcuts = features.shortcuts?.filter(({ callback_id }) =>
    on.some((feature) => feature.shortcuts?.[callback_id]),
  );

  if (commands.length < features.slash_commands.length)
    about.description = about.description.replace(/, plus .*/, ".");
  features.slash_commands = features.slash_commands.filter(({ command }) =>
    commands.includes(command),
  );
  features.shortcuts = shortcuts?.length ? shortcuts : undefined;
  oauth_config.scopes.bot = scopesOf(FEATURES, disabled);
  const events = settings.event_subscriptions.bot_events.filter((name) => !unheard.includes(name));
  settings.event_subscriptions.bot_events = allowed(events, disabled);
}

function requestUrl(typed: string): string {
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (url?.protocol !== "https:") {
    throw new UsageError(
      "--url must be the bot's public https address, such as https://bingo.example.com",
    );
  }
  url.pathname = url.pathname.replace(/(\/slack\/events)?\/*$/, "/slack/events");
  return url.href;
}

function useHttp({ features, settings }: Manifest, url: string): void {
  for (const command of features.slash_commands) command.url = url;
  settings.event_subscriptions.request_url = url;
  settings.interactivity.request_url = url;
  settings.socket_mode_enabled = false;
}

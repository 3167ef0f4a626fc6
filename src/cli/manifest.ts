import { parseArgs } from "node:util";
import { parse, stringify } from "yaml";
import { readManifest } from "../app-manifest.ts";
import { UsageError } from "./command.ts";

export const usage = `Usage: buzzbingo manifest [--url URL]

Prints the Slack app manifest, and under it, as a comment, the link that creates an app from it.

  --url URL  for HTTP instead of Socket Mode: the public https address of the bot`;

export function run(args: string[]): number {
  const { url } = parseArgs({ args, options: { url: { type: "string" } } }).values;
  const manifest = url === undefined ? readManifest() : forHttp(readManifest(), requestUrl(url));
  const link = `https://api.slack.com/apps?new_app=1&manifest_yaml=${encodeURIComponent(manifest)}`;
  process.stdout.write(`${manifest}\n# To create the app from this manifest, open:\n# ${link}\n`);
  return 0;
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

function forHttp(socketManifest: string, url: string): string {
  const manifest = parse(socketManifest);
  for (const command of manifest.features.slash_commands) command.url = url;
  manifest.settings.event_subscriptions.request_url = url;
  manifest.settings.interactivity.request_url = url;
  manifest.settings.socket_mode_enabled = false;
  return stringify(manifest, { lineWidth: 0 });
}

import { readFileSync } from "node:fs";
import { parse } from "yaml";

/** The Slack app manifest that ships with the package, as YAML. */
export function readManifest(): string {
  return readFileSync(new URL("../manifest.yml", import.meta.url), "utf8");
}

export function scopesOf(manifest: string): string[] {
  return parse(manifest).oauth_config.scopes.bot;
}

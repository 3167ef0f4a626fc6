import { readFileSync } from "node:fs";

/** The Slack app manifest that ships with the package, as YAML. */
export function readManifest(): string {
  return readFileSync(new URL("../../manifest.yml", import.meta.url), "utf8");
}

import { randomUUID } from "node:crypto";
import type { Manifest } from "./manifest.ts";
import { APP_ID } from "./model.ts";

/** The one app that is registered with the fake Slack, and what all its workspaces share. */
export class App {
  readonly manifest: Manifest;
  readonly origin: string;
  readonly now: () => number;
  readonly appToken = newToken(`xapp-1-${APP_ID}`);
  readonly signingSecret = randomUUID().replaceAll("-", "");
  readonly clientId = "1000000000.2000000000";
  readonly clientSecret = randomUUID().replaceAll("-", "");
  #lastId = 0;

  constructor(manifest: Manifest, origin: string, now: () => number) {
    this.manifest = manifest;
    this.origin = origin;
    this.now = now;
  }

  /** An id that no workspace has used. */
  nextId(prefix: string): string {
    return prefix + String(++this.#lastId).padStart(9, "0");
  }
}

export function newToken(prefix: string): string {
  return `${prefix}-fake-slack-${randomUUID()}`;
}

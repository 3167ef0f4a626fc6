import type { ApiOptions } from "../../slack/api.ts";
import type { Cipher } from "./cipher.ts";

/** A Slack app that any workspace may install. */
export interface SlackApp extends ApiOptions {
  readonly clientId: string;
  readonly clientSecret: string;
  /** Where a browser reaches the bot. It has no slash at the end. */
  readonly publicUrl: string;
  readonly scopes: readonly string[];
  readonly cipher: Cipher;
}

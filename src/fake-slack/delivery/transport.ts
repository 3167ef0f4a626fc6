import { createHmac } from "node:crypto";
import type { Json } from "../state/model.ts";
import { Sockets } from "./sockets.ts";

export type PayloadKind = "events_api" | "slash_commands" | "interactive";

export interface Retry {
  readonly attempt: number;
  readonly reason: string;
}

type Outcome = { acked: true } | { acked: false; reason: string };

/** Carries one payload to the app, once, and waits for its acknowledgement. */
export class Transport {
  /** While set, payloads go here as signed HTTP requests instead of over Socket Mode. */
  requestUrl?: string;
  ackTimeoutMs = 3000;
  /** While set, nothing reaches the app, and an event uses up its retries at once. */
  isDown = false;
  readonly sockets = new Sockets();
  readonly #signingSecret: string;

  constructor(signingSecret: string) {
    this.#signingSecret = signingSecret;
  }

  /** False until an app has connected or given its URL. */
  get hasApp(): boolean {
    return this.requestUrl !== undefined || this.sockets.everConnected;
  }

  async send(kind: PayloadKind, payload: Json, retry?: Retry): Promise<Outcome> {
    if (this.isDown) return { acked: false, reason: "connection_failed" };
    if (this.requestUrl) return this.#post(this.requestUrl, kind, payload, retry);
    const envelope = {
      type: kind,
      payload,
      accepts_response_payload: kind !== "events_api",
      ...(kind === "events_api" && {
        retry_attempt: retry?.attempt ?? 0,
        retry_reason: retry?.reason ?? "",
      }),
    };
    const acked = await this.sockets.send(envelope, this.ackTimeoutMs);
    return acked ? { acked } : { acked, reason: "timeout" };
  }

  async #post(url: string, kind: PayloadKind, payload: Json, retry?: Retry): Promise<Outcome> {
    const body = encode(kind, payload);
    // The real time, not the workspace's clock: Bolt compares it with its own.
    const timestamp = String(Math.floor(Date.now() / 1000));
    const hmac = createHmac("sha256", this.#signingSecret).update(`v0:${timestamp}:${body}`);
    const headers = {
      "content-type": `application/${kind === "events_api" ? "json" : "x-www-form-urlencoded"}`,
      "x-slack-request-timestamp": timestamp,
      "x-slack-signature": `v0=${hmac.digest("hex")}`,
      ...(retry && {
        "x-slack-retry-num": String(retry.attempt),
        "x-slack-retry-reason": retry.reason,
      }),
    };
    const signal = AbortSignal.timeout(this.ackTimeoutMs);
    try {
      const response = await fetch(url, { method: "POST", headers, body, signal });
      await response.text();
      return response.ok ? { acked: true } : { acked: false, reason: "http_error" };
    } catch {
      return { acked: false, reason: signal.aborted ? "http_timeout" : "connection_failed" };
    }
  }
}

function encode(kind: PayloadKind, payload: Json): string {
  if (kind === "events_api") return JSON.stringify(payload);
  const fields = kind === "interactive" ? { payload: JSON.stringify(payload) } : payload;
  return String(new URLSearchParams(fields as Record<string, string>));
}

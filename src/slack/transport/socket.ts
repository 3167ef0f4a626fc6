import { setTimeout } from "node:timers/promises";
import type { App } from "@slack/bolt";
import { SocketModeClient } from "@slack/socket-mode";
import { WebAPIRateLimitedError } from "@slack/web-api";
import { backoff } from "../../core/retry.ts";
import { SECOND } from "../../core/time.ts";
import { type ApiOptions, classify, clientOptions } from "../api.ts";
import { type Log, sdkLogger } from "../log.ts";
import { proxyDispatcher } from "../proxy.ts";
import type { Transport } from "./transport.ts";

type SocketMessage = Parameters<SocketModeClient["onWebSocketMessage"]>;

const CONNECT_TIMEOUT_MS = 15_000;
/** A connection that lasts this long was a success, and the next is tried without delay. */
const STEADY_MS = 5_000;

const FIXES = {
  too_many_websockets:
    "Slack allows an app 10 sockets, so stop other copies of the bot, or wait until Slack drops their old sockets",
  link_disabled: "turn on Socket Mode in the app's settings",
  ratelimited: "Slack has asked for a wait, so check that no copy of the bot keeps restarting",
  no_hello: "have any firewall or proxy allow WebSockets to *.slack.com",
};

/** The token works, but there is no socket. The message is the fix. */
export class SocketError extends Error {
  readonly code: string;

  constructor(code: keyof typeof FIXES) {
    super(FIXES[code]);
    this.code = code;
  }
}

/**
 * A socket that always comes back. The SDK's own reconnecting either retries with no cap on the
 * wait, or ends the process with an unhandled rejection, as it does for a rejected token.
 */
class PersistentSocket extends SocketModeClient {
  drops = 0;
  readonly #log: Log;
  readonly #closed = new AbortController();
  #isConnecting = false;
  #connectedAt = 0;
  #failures = 0;
  #heldUntil = 0;
  /** Why Slack closed the latest socket, if it said. */
  #refusal: SocketError | undefined;

  constructor(appToken: string, options: ApiOptions) {
    super({
      appToken,
      logger: sdkLogger(options.log),
      autoReconnectEnabled: false,
      clientOptions: clientOptions(options),
      dispatcher: proxyDispatcher(),
    });
    this.#log = options.log;
  }

  /** Rejects if this first try fails, since that may be a wrong setting. */
  async open(): Promise<void> {
    await this.#connect();
    this.on("disconnected", () => {
      this.drops += 1;
      if (this.#refusal && !this.#isConnecting)
        this.#warn(this.#refusal, "Slack closed the socket");
      void this.#reconnect();
    });
  }

  async close(): Promise<void> {
    this.#closed.abort();
    // Slack does not always answer a close frame.
    await Promise.race([this.disconnect(), setTimeout(1_000, undefined, { ref: false })]);
  }

  /** When Slack warns of a refresh, the old socket goes on serving until its successor is up. */
  protected override async onWebSocketMessage(
    ...[data, isBinary, socket]: SocketMessage
  ): Promise<void> {
    const reason = socket === this.websocket && disconnectReason(data);
    if (reason === "warning" || reason === "refresh_requested") return this.#reconnect();
    if (reason === "too_many_websockets" || reason === "link_disabled")
      this.#refusal = new SocketError(reason);
    await super.onWebSocketMessage(data, isBinary, socket);
  }

  async #reconnect(): Promise<void> {
    if (this.#isConnecting) return;
    this.#isConnecting = true;
    const { signal } = this.#closed;
    this.#failures = Date.now() - this.#connectedAt > STEADY_MS ? 0 : this.#failures + 1;
    while (!signal.aborted) {
      try {
        if (this.#failures > 0)
          await setTimeout(backoff(this.#failures, Math.random) / 4, undefined, { signal });
        await this.#connect();
        this.#log.info("reconnected to Slack");
        break;
      } catch (error) {
        this.#failures += 1;
        this.drops += 1;
        if (!signal.aborted) this.#warn(error, "could not reconnect to Slack");
      }
    }
    this.#isConnecting = false;
  }

  async #connect(): Promise<void> {
    const waitMs = this.#heldUntil - Date.now();
    if (waitMs > 0) {
      this.#log.warn({ waitMs }, "Slack has asked for a wait before the next connection");
      await setTimeout(waitMs, undefined, { signal: this.#closed.signal });
    }
    this.#refusal = undefined;
    const tooLong = setTimeout(CONNECT_TIMEOUT_MS, false, { ref: false });
    const isUp = await Promise.race([this.start(), tooLong]).catch((error: unknown) => {
      // The SDK rejects with nothing if the socket closes before Slack's hello.
      if (!error) return false;
      if (!(error instanceof WebAPIRateLimitedError)) throw error;
      this.#heldUntil = Date.now() + error.retryAfter * SECOND;
      throw new SocketError("ratelimited");
    });
    if (!isUp) throw this.#refusal ?? new SocketError("no_hello");
    this.#connectedAt = Date.now();
  }

  #warn(error: unknown, what: string): void {
    if (error instanceof SocketError)
      this.#log.warn({ code: error.code, fix: error.message }, what);
    else this.#log.warn({ code: classify(error).code }, what);
  }
}

function disconnectReason(data: SocketMessage[0]): unknown {
  if (typeof data !== "string" || !data.includes('"disconnect"')) return undefined;
  try {
    const { type, reason } = JSON.parse(data);
    return type === "disconnect" ? reason : undefined;
  } catch {
    return undefined;
  }
}

export function socketTransport(appToken: string, options: ApiOptions): Transport {
  const socket = new PersistentSocket(appToken, options);
  const init = (app: App): void => {
    socket.on("slack_event", ({ body, ack, retry_num, retry_reason }) => {
      if (!body) return;
      // No acknowledgement is the only way to say no here, and the app has logged the cause.
      app
        .processEvent({ body, ack, retryNum: retry_num, retryReason: retry_reason })
        .catch(() => {});
    });
  };
  const start = (): Promise<void> => socket.open();
  const stop = (): Promise<void> => socket.close();
  return {
    name: "socket",
    receiver: { init, start, stop },
    routes: {},
    isUp: () => socket.websocket?.isActive() === true,
    drops: () => socket.drops,
    start,
    stop,
  };
}

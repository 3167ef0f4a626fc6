import { type Clock, SECOND } from "../core/time.ts";
import type { Log } from "./log.ts";

const TOLERANCE = 2 * SECOND;

/**
 * The host's clock while it agrees with Slack's, and Slack's while it does not. Hearing compares
 * our times with those of messages, so with a fast clock a new round would hear nothing.
 */
export class SlackClock {
  readonly #host: Clock;
  readonly #log: Log;
  /** Slack's time at the start of the process's own counter, which setting the clock cannot move. */
  #origin: number | undefined;
  /** The same by the host's clock, when that was last read. */
  #hostOrigin = Number.NEGATIVE_INFINITY;

  constructor(host: Clock, log: Log) {
    this.#host = host;
    this.#log = log;
  }

  readonly now: Clock = () => {
    if (this.#origin === undefined) {
      const host = this.#host();
      const origin = host - performance.now();
      if (origin > this.#hostOrigin - TOLERANCE) {
        this.#hostOrigin = origin;
        return host;
      }
      // Time does not go back. So the host's clock was set, and only Slack can say if it is now right.
      this.#origin = this.#hostOrigin;
    }
    return Math.floor(this.#origin + performance.now());
  };

  /** How far the host's clock is ahead of Slack's, in milliseconds. */
  get skew(): number {
    const now = this.now();
    return this.#origin === undefined ? 0 : this.#host() - now;
  }

  /** A `fetch` that reads the time from the `Date` header of each answer. */
  readonly fetch: typeof fetch = async (...request) => {
    const [hostBefore, before] = [this.#host(), this.now()];
    const response = await fetch(...request);
    const date = Date.parse(response.headers.get("date") ?? "");
    // An error page may come from a proxy, with the proxy's time.
    if (!response.ok || Number.isNaN(date)) return response;
    // The header has whole seconds, and was written at some moment of the request.
    const agrees = (sent: number, received: number): boolean =>
      sent < date + SECOND + TOLERANCE && received > date - TOLERANCE;
    const hostAfter = this.#host();
    if (agrees(hostBefore, hostAfter)) {
      this.#origin = undefined;
      this.#hostOrigin = hostAfter - performance.now();
    } else if (!agrees(before, this.now())) {
      this.#follow(date);
    }
    return response;
  };

  #follow(date: number): void {
    this.#origin = date - performance.now();
    const skewSeconds = Math.round(this.skew / SECOND);
    this.#log.warn({ skewSeconds }, "this host's clock differs from Slack's, so Slack's is used");
  }
}

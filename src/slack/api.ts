import { setTimeout } from "node:timers/promises";
import {
  type WebAPICallResult,
  WebAPIHTTPError,
  WebAPIPlatformError,
  WebAPIRateLimitedError,
  WebAPIRequestError,
  WebClient,
  type WebClientOptions,
} from "@slack/web-api";
import { backoff, type Failure } from "../core/retry.ts";
import { type Clock, SECOND } from "../core/time.ts";
import { type Log, sdkLogger } from "./log.ts";

export interface ApiOptions {
  readonly apiUrl: string;
  readonly log: Log;
  readonly clock: Clock;
  readonly fetch?: typeof fetch;
  readonly avoidsPrivateChannels?: boolean;
}

/** Shorter than a job's lease, so that a dead process's last call is over before the retry. */
export const REQUEST_TIMEOUT = 6 * SECOND;

const TOKEN_ERRORS = [
  "invalid_auth",
  "not_authed",
  "token_revoked",
  "token_expired",
  "account_inactive",
];
const TRANSIENT_ERRORS = [
  "internal_error",
  "fatal_error",
  "service_unavailable",
  "request_timeout",
  "team_added_to_org",
  "org_login_required",
  "external_channel_migrating",
  "update_failed",
  "fetch_members_failed",
  "ratelimited",
  "rate_limited",
];

class RateLimitedError extends Error {
  readonly method: string;
  readonly until: number;

  constructor(method: string, until: number) {
    super(`Slack has asked us to wait before calling ${method} again`);
    this.method = method;
    this.until = until;
  }
}

/** We have no token that works. Like one that Slack rejects, it makes the work wait. */
export class TokenError extends Error {
  readonly code: string;

  constructor(code: string) {
    super("the workspace has no token that works");
    this.code = code;
  }
}

/** Gives the token for one call. `expired` is one that Slack has just refused for its age. */
type TokenSource = (expired?: string) => Promise<string>;

/**
 * Makes a client try once. By default the SDK retries for half an hour, which can double a post,
 * and answers one method's 429 by pausing all of them.
 */
export function clientOptions({ apiUrl, log, fetch }: ApiOptions): WebClientOptions {
  return {
    slackApiUrl: apiUrl,
    fetch,
    logger: sdkLogger(log),
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    timeout: REQUEST_TIMEOUT,
  };
}

/** One workspace's Web API client. It tries once, and keeps to each method's `Retry-After`. */
export class SlackApi extends WebClient {
  /** Why Slack last rejected the token. Cleared by the next call that succeeds. */
  tokenProblem: string | undefined;
  /** Use this and not `token`, which is not set where tokens can change. */
  readonly currentToken: (expired?: string) => Promise<string | undefined>;
  /** If set, a private channel counts as one that the bot is not in. */
  readonly avoidsPrivateChannels: boolean;
  readonly #heldUntil = new Map<string, number>();
  readonly #clock: Clock;

  constructor(token: string | TokenSource | undefined, options: ApiOptions) {
    super(typeof token === "string" ? token : undefined, clientOptions(options));
    this.currentToken = typeof token === "function" ? token : async () => token;
    this.avoidsPrivateChannels = options.avoidsPrivateChannels === true;
    this.#clock = options.clock;
  }

  override async apiCall(
    method: string,
    options?: Record<string, unknown>,
  ): Promise<WebAPICallResult> {
    const heldUntil = this.#heldUntil.get(method) ?? 0;
    if (heldUntil > this.#clock()) throw new RateLimitedError(method, heldUntil);
    try {
      const result = await this.#callWithToken(method, options);
      this.tokenProblem = undefined;
      return result;
    } catch (error) {
      const failure = classify(error);
      if (failure.kind === "unauthorised") this.tokenProblem = failure.code;
      if (!(error instanceof WebAPIRateLimitedError)) throw error;
      const until = this.#clock() + error.retryAfter * SECOND;
      this.#heldUntil.set(method, until);
      throw new RateLimitedError(method, until);
    }
  }

  async #callWithToken(method: string, options?: object): Promise<WebAPICallResult> {
    if (this.token) return super.apiCall(method, { ...options });
    const token = await this.currentToken();
    try {
      return await super.apiCall(method, { ...options, token });
    } catch (error) {
      if (classify(error).code !== "token_expired") throw error;
      return super.apiCall(method, { ...options, token: await this.currentToken(token) });
    }
  }
}

/** Tells "Slack said no" from "Slack was unreachable", and both from our own faults. */
export function classify(error: unknown): Failure {
  if (error instanceof RateLimitedError) {
    return { kind: "rate-limited", code: "ratelimited", method: error.method, until: error.until };
  }
  if (error instanceof TokenError) return { kind: "unauthorised", code: error.code };
  if (error instanceof WebAPIPlatformError) {
    // A body that is not JSON, such as a proxy's error page, arrives here whole as the code.
    const code = /^\w{1,80}$/.test(error.data.error) ? error.data.error : "unreadable_answer";
    if (TOKEN_ERRORS.includes(code)) return { kind: "unauthorised", code };
    const isTransient = TRANSIENT_ERRORS.includes(code) || code === "unreadable_answer";
    return isTransient ? { kind: "unavailable", code, timedOut: false } : { kind: "refused", code };
  }
  if (error instanceof WebAPIHTTPError) {
    return {
      kind: "unavailable",
      code: `http_${error.statusCode}`,
      timedOut: error.statusCode === 504,
    };
  }
  if (error instanceof WebAPIRequestError) {
    const timedOut = error.original.name === "TimeoutError";
    return { kind: "unavailable", code: timedOut ? "timeout" : "network", timedOut };
  }
  return { kind: "broken", code: error instanceof Error ? error.name : "unknown" };
}

/** The code with which Slack said no for good, if that is what this error is. */
export function refusalOf(error: unknown): string | undefined {
  const failure = classify(error);
  return failure.kind === "refused" ? failure.code : undefined;
}

export function isRefusal(error: unknown, ...codes: string[]): boolean {
  return codes.includes(refusalOf(error) ?? "");
}

/** Undefined if Slack says no with one of these codes, or with any code if none is given. */
export function unlessRefused<T>(call: Promise<T>, ...codes: string[]): Promise<T | undefined> {
  return call.catch((error: unknown) => {
    if (codes.length > 0 ? isRefusal(error, ...codes) : refusalOf(error)) return undefined;
    throw error;
  });
}

/** For a call that somebody is waiting for, and that is no job of its own. It gives up within seconds. */
export async function withQuickRetries<T>(call: () => Promise<T>): Promise<T> {
  for (let attempts = 0; ; attempts += 1) {
    try {
      return await call();
    } catch (error) {
      if (attempts === 3 || ["refused", "unauthorised"].includes(classify(error).kind)) throw error;
      await setTimeout(backoff(attempts, Math.random) / 4);
    }
  }
}

import type { Random } from "./random.ts";
import { MINUTE, SECOND } from "./time.ts";

/** Why a call failed, as far as that decides what to do next. `code` is safe to log. */
export type Failure = { readonly code: string } & (
  | { readonly kind: "rate-limited"; readonly method: string; readonly until: number }
  /** The other side said no, and would say it again. */
  | { readonly kind: "refused" }
  /** Our token is not accepted. A new token fixes that, so the work can wait. */
  | { readonly kind: "unauthorised" }
  /** The other side failed or did not answer. It may still have acted. */
  | { readonly kind: "unavailable"; readonly timedOut: boolean }
  /** A bug, or our own database. */
  | { readonly kind: "broken" }
);

/** Doubles from a second to a minute. The jitter spreads out calls that failed together. */
export function backoff(attempts: number, random: Random): number {
  return Math.round(Math.min(MINUTE, SECOND * 2 ** attempts) * (0.5 + random() / 2));
}

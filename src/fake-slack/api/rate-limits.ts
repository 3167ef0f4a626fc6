import { refuse } from "../state/model.ts";

export interface Rate {
  readonly perMinute: number;
  /** How many calls may come at once. Slack gives no figure; by default, a minute's worth. */
  readonly burst?: number;
  /** Holds even where a test has turned the rate limits off. */
  readonly always?: boolean;
}

export const TIER_2: Rate = { perMinute: 20 };
export const TIER_3: Rate = { perMinute: 50 };
export const TIER_4: Rate = { perMinute: 100 };

/** One token bucket for each key, filled by the fake Slack's clock. */
export class RateLimits {
  readonly areOn: boolean;
  readonly #now: () => number;
  readonly #buckets = new Map<string, { tokens: number; at: number }>();

  constructor(now: () => number, areOn: boolean) {
    this.#now = now;
    this.areOn = areOn;
  }

  spend(key: string, { perMinute, burst = perMinute, always }: Rate): void {
    if (!this.areOn && !always) return;
    const at = this.#now();
    const last = this.#buckets.get(key) ?? { tokens: burst, at };
    const tokens = Math.min(burst, last.tokens + (Math.max(0, at - last.at) * perMinute) / 60_000);
    if (tokens < 1) {
      refuse("ratelimited", key, { retry_after: Math.ceil(((1 - tokens) * 60) / perMinute) });
    }
    this.#buckets.set(key, { tokens: tokens - 1, at });
  }
}

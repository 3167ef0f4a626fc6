// What all replicas together know of Slack's rate limits, for each method of one workspace.

import { MINUTE, SECOND } from "../core/time.ts";
import { lockName } from "../db/connection.ts";
import { type Db, selectFrom, type Tx, transaction, upsert } from "../db/database.ts";
import type { JobType } from "./job.ts";

/** A budget may be spent this far ahead. That lets a few calls go at once, and paces the rest. */
const BURST = 5 * SECOND;

type Spender = Pick<JobType, "method" | "perMinute" | "burst">;

interface Limit {
  /** When Slack's `Retry-After` ends. */
  held_until: number;
  /** Each call moves this on by its share of a minute. */
  spent_until: number;
}

export class Budgets {
  readonly #tx: Tx;
  readonly #limits: Map<string, Limit>;
  readonly #changed = new Set<string>();

  /** Only one replica holds the lock at a time, so together they keep to the limits. */
  static async lock(tx: Tx): Promise<Budgets> {
    await lockName(tx, `outbox:${tx.team}`);
    const rows = await selectFrom(tx, "method_limits").selectAll().execute();
    return new Budgets(tx, new Map(rows.map((row) => [row.method, row])));
  }

  private constructor(tx: Tx, limits: Map<string, Limit>) {
    this.#tx = tx;
    this.#limits = limits;
  }

  allows({ method, perMinute, burst = BURST }: Spender, now: number): boolean {
    const { held_until, spent_until } = this.#limitOf(method);
    return held_until <= now && (!perMinute || spent_until <= now + burst);
  }

  /** A negative number of calls gives them back. */
  spend({ method, perMinute, burst = BURST }: Spender, now: number, calls = 1): void {
    if (!perMinute) return;
    const { held_until, spent_until } = this.#limitOf(method);
    // After a 429 there is no burst, so that the most urgent job gets the first call that Slack allows.
    const from = Math.max(now, spent_until, held_until + burst);
    this.#change(method, { spent_until: from + calls * Math.ceil(MINUTE / perMinute) });
  }

  hold(method: string, until: number): void {
    this.#change(method, { held_until: Math.max(until, this.#limitOf(method).held_until) });
  }

  async save(): Promise<void> {
    for (const method of this.#changed)
      await upsert(this.#tx, "method_limits", { ...this.#limitOf(method), method }, "method");
  }

  #limitOf(method: string): Limit {
    return this.#limits.get(method) ?? { held_until: 0, spent_until: 0 };
  }

  #change(method: string, change: Partial<Limit>): void {
    this.#limits.set(method, { ...this.#limitOf(method), ...change });
    this.#changed.add(method);
  }
}

function changeBudgets(db: Db, change: (budgets: Budgets, now: number) => void): Promise<void> {
  return transaction(db, async (tx) => {
    const budgets = await Budgets.lock(tx);
    change(budgets, tx.now);
    await budgets.save();
  });
}

/** Keeps every replica from calling one method, as a `Retry-After` asks. */
export function holdMethod(db: Db, method: string, until: number): Promise<void> {
  return changeBudgets(db, (budgets) => budgets.hold(method, until));
}

/** A job is paid for when it is claimed. This pays back one that then had nothing to send. */
export async function refund(db: Db, type: Spender): Promise<void> {
  if (type.perMinute) await changeBudgets(db, (budgets, now) => budgets.spend(type, now, -1));
}

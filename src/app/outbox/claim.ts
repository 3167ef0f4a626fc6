import type { IntentKind } from "../../core/intent.ts";
import { SECOND } from "../../core/time.ts";
import { lockName } from "../../store/connection.ts";
import { type MethodLimit, methodLimits, saveMethodLimit } from "../../store/method-limits.ts";
import {
  deleteEntry,
  dueEntries,
  type Entry,
  extendLease,
  type LeasedEntry,
  leaseEntries,
} from "../../store/outbox.ts";
import type { Transaction } from "../../store/store.ts";
import type { Game } from "../game.ts";

export type { LeasedEntry };

/** A dead process's work is free again after this long. A living one renews its leases. */
export const LEASE = 10 * SECOND;

/** A minute, and a margin for the time between a claim and its arrival at Slack. */
const RATE_WINDOW = 62 * SECOND;

const UNLIMITED: MethodLimit = { heldUntil: 0, recentSends: [] };

/** What the sender is ready to take of one kind of intent. */
export interface Appetite {
  readonly kind: IntentKind;
  /** The Slack method that sending it calls. */
  readonly method: string;
  /** Its budget, shared by all replicas. Without one, only a `Retry-After` holds it back. */
  readonly perMinute?: number | undefined;
  readonly freeSlots: number;
}

export interface Claim {
  readonly entries: readonly LeasedEntry[];
  /** Some due entries were passed over, so another claim may find more behind them. */
  readonly hasMore: boolean;
}

/** Leases what may be sent now. Replicas take turns, so that none exceeds the shared budgets. */
export function claimEntries(
  { store, clock }: Game,
  appetites: readonly Appetite[],
  busy: readonly Entry[],
): Promise<Claim> {
  return store.transaction(async (tx) => {
    const limits = await lockLimits(tx);
    const now = clock();
    const recentSends = (method: string): number[] =>
      (limits.get(method) ?? UNLIMITED).recentSends.filter((at) => at > now - RATE_WINDOW);
    const room = new Map(
      appetites.map(({ kind, method, perMinute = Number.POSITIVE_INFINITY, freeSlots }) => {
        const isHeld = (limits.get(method) ?? UNLIMITED).heldUntil > now;
        return [kind, isHeld ? 0 : Math.min(freeSlots, perMinute - recentSends(method).length)];
      }),
    );

    const wanted = [...room].filter(([, count]) => count > 0).map(([kind]) => kind);
    // After an outage a lease may have run out on an entry that this process is still sending.
    const due = (await dueEntries(tx, wanted, now, 50)).filter(
      ({ id }) => !busy.some((entry) => entry.id === id),
    );
    const chosen: Entry[] = [];
    for (const entry of due) {
      const left = room.get(entry.intent.kind) ?? 0;
      if (entry.hasExpired) {
        await deleteEntry(tx, entry);
      } else if (left > 0) {
        room.set(entry.intent.kind, left - 1);
        chosen.push(entry);
      }
    }

    for (const { kind, method, perMinute } of appetites) {
      const sends = chosen.filter((entry) => entry.intent.kind === kind).map(() => now);
      if (perMinute === undefined || sends.length === 0) continue;
      const limit = limits.get(method) ?? UNLIMITED;
      await saveMethodLimit(tx, method, {
        ...limit,
        recentSends: [...recentSends(method), ...sends],
      });
    }
    return {
      entries: await leaseEntries(tx, chosen, now + LEASE),
      hasMore: chosen.length < due.length,
    };
  });
}

/** Returns whether the entry is still ours. */
export function renewLease({ store, clock }: Game, entry: LeasedEntry): Promise<boolean> {
  return extendLease(store, entry, clock() + LEASE);
}

/** Keeps every replica off one method, as a `Retry-After` asks. */
export function holdMethod({ store }: Game, method: string, until: number): Promise<void> {
  return store.transaction(async (tx) => {
    const limit = (await lockLimits(tx)).get(method) ?? UNLIMITED;
    if (until > limit.heldUntil) await saveMethodLimit(tx, method, { ...limit, heldUntil: until });
  });
}

async function lockLimits(tx: Transaction): Promise<Map<string, MethodLimit>> {
  await lockName(tx, `outbox:${tx.team}`);
  return methodLimits(tx);
}

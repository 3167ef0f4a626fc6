import type { IntentKind } from "../core/intent.ts";
import { MINUTE, SECOND } from "../core/time.ts";
import { backlogByKind } from "../store/outbox.ts";
import type { Game } from "./game.ts";

export interface OutboxHealth {
  readonly waiting: number;
  readonly parked: number;
  readonly oldestPostSeconds: number;
  readonly isStuck: boolean;
}

/** Only these say that something is wrong by being late. Cards and redraws wait by design. */
const URGENT: readonly IntentKind[] = ["greeting", "opening", "paused", "resumed", "result"];
const STUCK_AFTER = MINUTE;

/** Slack's retry of the event that found no room comes within this time, and tests it again. */
const FULL_FOR = 70 * SECOND;

export function isStorageFull({ store, clock }: Game): boolean {
  return clock() - store.wasFullAt < FULL_FOR;
}

/** Rejects if the database cannot be written. */
export async function checkStorage({ store, clock }: Game): Promise<OutboxHealth> {
  const now = clock();
  await store.probe(now);
  const backlog = await backlogByKind(store);
  const posts = backlog.filter(({ kind }) => URGENT.includes(kind));
  const oldest = now - Math.min(now, ...posts.map(({ oldestAt }) => oldestAt ?? now));
  return {
    waiting: backlog.reduce((sum, { waiting }) => sum + waiting, 0),
    parked: backlog.reduce((sum, { parked }) => sum + parked, 0),
    oldestPostSeconds: Math.round(oldest / 1_000),
    isStuck: oldest > STUCK_AFTER,
  };
}

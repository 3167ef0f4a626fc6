import type { Intent } from "../../core/intent.ts";
import { HOUR, MINUTE, SECOND } from "../../core/time.ts";
import { insertEntries, type NewEntry } from "../../store/outbox.ts";
import type { Transaction } from "../../store/store.ts";

const PRIORITY = { post: 0, note: 1, card: 2, redraw: 3, whenFree: 4 } as const;

/** A redraw waits this long for others to merge with. */
export const MERGE_WINDOW = SECOND;

interface Route {
  readonly lane: string;
  readonly priority: number;
  readonly merges?: true;
  /** After this long it is of no more use, and is dropped. */
  readonly life?: number;
}

interface Urgency {
  /** Nobody is watching, as with the cards of a round that is over. */
  readonly canWait?: boolean;
  /** Somebody is looking at an empty screen. */
  readonly isAwaited?: boolean;
}

function routeOf(intent: Intent): Route {
  switch (intent.kind) {
    case "greeting":
    case "opening":
    case "paused":
    case "resumed":
    case "result":
      return { lane: `channel:${intent.channelId}`, priority: PRIORITY.post };
    case "redraw-opening":
      return { lane: `opening:${intent.roundId}`, priority: PRIORITY.note, life: HOUR };
    case "blank-card":
      return { lane: `blank:${intent.channel}`, priority: PRIORITY.redraw, life: HOUR };
    case "own-words-note":
      return { lane: `note:${intent.user}`, priority: PRIORITY.note, life: MINUTE };
    case "nudge":
    case "schedule-skipped":
    case "mention-reply":
      return { lane: `note:${intent.user}`, priority: PRIORITY.note, life: HOUR };
    case "find-files":
    case "read-small-file":
    case "read-large-file":
      // One at a time for each person, so that nobody can fill the slots.
      return { lane: `${intent.kind}:${intent.user}`, priority: PRIORITY.note };
    case "post-card":
      return { lane: `card:${intent.roundId}:${intent.user}`, priority: PRIORITY.card };
    case "redraw-card": {
      const lane = `card:${intent.roundId}:${intent.user}`;
      return { lane, priority: PRIORITY.redraw, merges: true, life: HOUR };
    }
    case "redraw-home":
      return { lane: `home:${intent.user}`, priority: PRIORITY.redraw, merges: true, life: HOUR };
    case "reaction": {
      const lane = `reaction:${intent.channelId}:${intent.message}`;
      return { lane, priority: PRIORITY.redraw, life: 5 * MINUTE };
    }
  }
}

/** Queues intents in the transaction that gave rise to them: both commit, or neither does. */
export function enqueue(
  { tx, now }: { tx: Transaction; now: number },
  intents: readonly Intent[],
  { canWait, isAwaited }: Urgency = {},
): Promise<void> {
  const entries = intents.map((intent): NewEntry => {
    const { lane, priority, merges, life } = routeOf(intent);
    return {
      intent,
      lane,
      mergeKey: merges ? lane : null,
      priority: isAwaited ? PRIORITY.note : canWait ? PRIORITY.whenFree : priority,
      createdAt: now,
      dueAt: merges && !isAwaited ? now + MERGE_WINDOW : now,
      expiresAt: life === undefined ? null : now + life,
    };
  });
  return insertEntries(tx, entries);
}

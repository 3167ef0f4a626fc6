import { DAY, MINUTE, SECOND } from "../../core/time.ts";
import { deleteEntry, type LeasedEntry, releaseEntry } from "../../store/outbox.ts";
import type { Game } from "../game.ts";
import { holdMethod } from "./claim.ts";
import { MERGE_WINDOW } from "./enqueue.ts";

/** Why a send failed, as far as that decides what to do next. `code` is safe to log. */
export type Failure = { readonly code: string } & (
  | { readonly kind: "rate-limited"; readonly method: string; readonly until: number }
  /** Slack said no, and would again. */
  | { readonly kind: "refused" }
  /** Our token is not accepted. A new one will mend that, so the entry waits. */
  | { readonly kind: "unauthorised" }
  /** Slack failed or did not answer, and may have acted all the same. */
  | { readonly kind: "unavailable"; readonly timedOut: boolean }
  /** A bug, or our own database. */
  | { readonly kind: "broken" }
);

const LONGEST_BACKOFF = MINUTE;
/** Time for a request that we gave up on to land, so that the search for its post finds it. */
const SETTLING_TIME = 5 * SECOND;
const TRIES_WHEN_BROKEN = 12;

export async function settleSent({ store, clock }: Game, entry: LeasedEntry): Promise<void> {
  if (await deleteEntry(store, entry)) return;
  await releaseEntry(store, entry, {
    dueAt: clock() + MERGE_WINDOW,
    isInDoubt: false,
    attempts: 0,
  });
}

export async function settleFailed(
  game: Game,
  entry: LeasedEntry,
  failure: Failure,
): Promise<"parked" | "retrying"> {
  const { store } = game;
  const now = game.clock();
  const isHopeless =
    failure.kind === "refused" ||
    (entry.attempts >= TRIES_WHEN_BROKEN &&
      (failure.kind === "broken" || now - entry.createdAt > 7 * DAY));
  if (isHopeless) {
    await releaseEntry(store, entry, { parkedFor: failure.code });
    return "parked";
  }

  // A try that was turned away at the door does not count. It may have posted all the same, unless
  // the post itself was the call turned away: a file's answer is followed by its CSV.
  const { attempts } = entry;
  if (failure.kind === "rate-limited") {
    const isInDoubt = entry.isInDoubt || failure.method !== "chat.postMessage";
    await holdMethod(game, failure.method, failure.until);
    await releaseEntry(store, entry, { dueAt: failure.until, isInDoubt, attempts });
  } else if (failure.kind === "unauthorised") {
    await releaseEntry(store, entry, { dueAt: now + 15 * SECOND, isInDoubt: true, attempts });
  } else {
    const least = failure.kind === "unavailable" && failure.timedOut ? SETTLING_TIME : 0;
    const dueAt = now + least + backoff(attempts);
    await releaseEntry(store, entry, { dueAt, isInDoubt: true, attempts: attempts + 1 });
  }
  return "retrying";
}

/** Doubles from a second. The jitter keeps entries that failed together from returning together. */
export function backoff(attempts: number): number {
  return Math.round(Math.min(LONGEST_BACKOFF, SECOND * 2 ** attempts) * (0.5 + Math.random() / 2));
}

/** Hands back unfinished work at shutdown, so that the next process need not wait for the lease. */
export function abandonEntry({ store, clock }: Game, entry: LeasedEntry): Promise<void> {
  const next = { dueAt: clock() + SETTLING_TIME, isInDoubt: true, attempts: entry.attempts + 1 };
  return releaseEntry(store, entry, next);
}

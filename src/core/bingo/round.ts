import { DAY } from "../time.ts";
import type { Card } from "./board.ts";
import type { Rules } from "./rules.ts";

/**
 * `won` is by a full line. When time is up, it is `closest` if a card won and `expired` if none did.
 * `lapsed`: its pause went on too long. `abandoned`: the channel is not told of its end.
 */
export type Outcome =
  "won" | "closest" | "expired" | "ended" | "restarted" | "lapsed" | "abandoned";

/** A paused round keeps its sightings, so it must not stay open for good. */
export const MAX_PAUSE = 30 * DAY;

export interface Pause {
  readonly from: number;
  readonly to?: number;
}

export type Round = ChatRound | LiveRound;

interface AnyRound {
  readonly id: number;
  readonly channelId: number;
  readonly listId: number;
  readonly rules: Rules;
  /** Null if no person opened it, or that person has been forgotten. */
  readonly openedBy: string | null;
  readonly openedAt: number;
  readonly endsAt: number;
  readonly pauses: readonly Pause[];
  /** The most cards that it has had at once. It never falls, so solo play cannot come back. */
  readonly playersDealt: number;
  /** Changes with the round and its cards, which tells every process that its copy is stale. */
  readonly version: string;
  /** Set while its result waits for a gap to be read: the time at which it stops waiting. */
  readonly heldUntil: number | null;
  readonly endedAt: number | null;
  readonly outcome: Outcome | null;
  readonly endedBy: string | null;
}

/** A round in which the channel's messages cancel the squares. */
export interface ChatRound extends AnyRound {
  readonly kind: "chat";
  /** 1 for a channel's first. */
  readonly number: number;
  readonly listChangedBy: string | null;
  readonly isScheduled: boolean;
  /** The round whose end opened this one. Its result and this opening are one post. */
  readonly follows: number | null;
  /** Its result says that the game is resting. */
  readonly rests: boolean;
  /** Its result is the first of a month, and looks back on the last. */
  readonly looksBack: boolean;
}

/** A round for one talk. Its players tick their own squares, and a line must be claimed. */
export interface LiveRound extends AnyRound {
  readonly kind: "live";
  /** When each of the posts that show claims was started. */
  readonly claimPosts: readonly number[];
  /** In the order of their confirming. Unlike a card, each of these outlasts forget-me. */
  readonly lines: readonly { readonly cardId: number; readonly post: number }[];
  /** The chat round that it cut short, if the players of that round go on afterwards. */
  readonly interrupted: number | null;
}

export interface DealtCard extends Card {
  readonly id: number;
  /** The dealer gives each seat its own card. */
  readonly seat: number;
  readonly isPicked: boolean;
  /** In a live round, the words that its player chose for its first squares. */
  readonly predictions?: readonly string[] | undefined;
  /** It stays set when the tick is taken back. */
  readonly hasTicked?: boolean | undefined;
  readonly claim?: Claim | undefined;
  /** It stays set when the claim falls. */
  readonly hasClaimed?: boolean | undefined;
}

/** A player's word that a line of their live card was said. */
export interface Claim {
  readonly squares: readonly number[];
  readonly at: number;
  /** An index into the round's `claimPosts`. */
  readonly post: number;
  readonly isConfirmed?: boolean | undefined;
}

/** When the pause began, if the round is in one. */
export function pausedAt({ pauses }: Round): number | undefined {
  return pauses.find((pause) => pause.to === undefined)?.from;
}

export function isPaused(round: Round): boolean {
  return pausedAt(round) !== undefined;
}

/** Judged by when a thing was written, so that it makes no difference when it is delivered. */
export function wasListening(round: Round, at: number): boolean {
  return (
    at >= round.openedAt &&
    at < round.endsAt &&
    !round.pauses.some(({ from, to = Number.POSITIVE_INFINITY }) => at >= from && at < to)
  );
}

/** This time, or if the round was not listening then, the time at which it had stopped. */
export function lastListenedAt({ pauses, endsAt }: Round, at: number): number {
  const pause = pauses.find(({ from, to = Number.POSITIVE_INFINITY }) => from < at && at <= to);
  return Math.min(pause?.from ?? at, endsAt);
}

/** A round that is still open then is only waiting for a gap to be read. */
export function isOutOfTime(round: Round, now: number): boolean {
  return !isPaused(round) && now >= round.endsAt;
}

export function paused(round: Round, now: number): Pick<Round, "pauses"> {
  return { pauses: [...round.pauses, { from: now }] };
}

/** A pause stops the round's clock, so the deadline moves by its length. */
export function resumed(round: Round, now: number): Pick<Round, "pauses" | "endsAt"> {
  return {
    pauses: round.pauses.map(({ from, to = now }) => ({ from, to })),
    endsAt: now + timeLeft(round, now),
  };
}

export function timeLeft(round: Round, now: number): number {
  return Math.max(0, round.endsAt - (pausedAt(round) ?? now));
}

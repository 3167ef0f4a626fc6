import type { Card, Standing } from "./board.ts";
import type { Rules } from "./rules.ts";

/**
 * `won` is by a full line. When time is up, it is `closest` if a card won and `expired` if none did.
 * `abandoned`: the channel was archived or the bot left it, so there is nobody to tell.
 */
export type Outcome = "won" | "closest" | "expired" | "ended" | "restarted" | "abandoned";

export interface Pause {
  readonly from: number;
  readonly to?: number;
}

export interface Round {
  readonly id: number;
  readonly channelId: number;
  /** 1 for a channel's first round. A live one does not add to it, and an older release's has 0. */
  readonly number: number;
  readonly listId: number;
  readonly listChangedBy: string | null;
  readonly rules: Rules;
  /** Null when the schedule opened it, or that person has been forgotten. */
  readonly openedBy: string | null;
  readonly isScheduled: boolean;
  readonly openedAt: number;
  readonly endsAt: number;
  readonly pauses: readonly Pause[];
  /** Its two posts, once they have been sent. */
  readonly opening: string | null;
  readonly result: string | null;
  /** What the opening last said of how the round stands, and when. */
  readonly progress: string | null;
  readonly progressAt: number;
  /** The most cards that it has had at once. It never falls, so solo play cannot come back. */
  readonly playersDealt: number;
  /** Changes whenever a card does, which tells every process that its cached board is stale. */
  readonly boardVersion: string;
  /** A time in which it may have missed messages, and that it has not read yet. */
  readonly gap: { readonly from: number; readonly to: number } | null;
  /** Set while its result waits for that: the time at which it stops waiting. */
  readonly heldUntil: number | null;
  readonly claimPosts: readonly ClaimPost[];
  readonly outcome: Outcome | null;
  readonly endedBy: string | null;
  readonly stoppedSchedule: boolean;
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
}

/** A player's word that a line of their live card was said. */
export interface Claim {
  readonly squares: readonly number[];
  readonly at: number;
  /** An index into the round's `claimPosts`. */
  readonly post: number;
  /** 1 for first place. Set once the claim is confirmed. */
  readonly place?: number | undefined;
}

/** A post that shows a live round's claims. */
interface ClaimPost {
  /** When it was started. */
  readonly at: number;
  /** Its id, once it is sent. */
  readonly ts?: string | undefined;
  /** The last place that one of its claims took. Unlike a card, this outlasts forget-me. */
  readonly place?: number | undefined;
}

export function isPaused(round: Round): boolean {
  return round.pauses.some((pause) => pause.to === undefined);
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
  const stoppedAt = round.pauses.find((pause) => pause.to === undefined)?.from;
  return Math.max(0, round.endsAt - (stoppedAt ?? now));
}

export type Uncounted = "alone" | "picked" | "by-hand";

/** Why a win stays off the scores, if it does. Each of these is too easy to arrange. */
export function whyUncounted(
  win: Standing<DealtCard>,
  round: Round,
  isClosest = false,
): Uncounted | null {
  // Those who have left count, or a loser could void a win by leaving just before it.
  if (round.playersDealt < 2) return "alone";
  // In a live round a witness stands for a line, and nobody for the closest card.
  if (round.rules.isLive) return isClosest ? "by-hand" : null;
  if (win.card.isPicked) return "picked";
  // Every cancelled square helps a card to be the closest.
  const marks = isClosest ? win.marks : win.line?.squares.map((square) => win.marks[square]);
  return marks?.some((mark) => mark && !mark.sighting) ? "by-hand" : null;
}

// In a live round a full line is only a claim, until someone else confirms it.

import { MINUTE } from "../time.ts";
import type { Standing } from "./board.ts";
import type { DealtCard, LiveRound } from "./round.ts";

/** The first lines to be confirmed take a place. Later ones are only counted. */
export const PLACES = 3;

/** Claims that come this soon after a post was started share it. */
const SHARED_POST_TIME = MINUTE;
/** Any later claim joins the last of these. */
const MAX_CLAIM_POSTS = 10;

/** 1 for the first line that was confirmed, and 0 for a card without one. */
export function placeOf({ lines }: LiveRound, { id }: DealtCard): number {
  return lines.findIndex(({ cardId }) => cardId === id) + 1;
}

/** A claim that waits falls with any of its squares, or when its player leaves. A confirmed one stays. */
export function hasFallenClaim({ card, marks }: Standing<DealtCard>): boolean {
  const { claim, hasLeft } = card;
  if (!claim || claim.isConfirmed) return false;
  return hasLeft || claim.squares.some((square) => !marks[square]);
}

/** Only a player's first claim can start a post, so that nobody can use them all up. */
export function startsNewPost({ claimPosts }: LiveRound, card: DealtCard, now: number): boolean {
  const last = claimPosts.at(-1);
  if (last === undefined) return true;
  return !card.hasClaimed && now - last >= SHARED_POST_TIME && claimPosts.length < MAX_CLAIM_POSTS;
}

/**
 * The terms that the most players ticked, each with the number who had it on their card. Predictions
 * are left out, because only a claim makes them public.
 */
export function mostTicked(
  standings: readonly Standing<DealtCard>[],
): { term: number; ticked: number; held: number }[] {
  const tallies = new Map<number, { term: number; ticked: number; held: number }>();
  for (const { card, marks } of standings) {
    card.terms.forEach((term, square) => {
      if (card.predictions?.[square] !== undefined) return;
      const { ticked = 0, held = 0 } = tallies.get(term) ?? {};
      tallies.set(term, { term, ticked: ticked + Number(!!marks[square]), held: held + 1 });
    });
  }
  return [...tallies.values()]
    .filter(({ ticked }) => ticked > 0)
    .sort((a, b) => b.ticked - a.ticked || a.held - b.held);
}

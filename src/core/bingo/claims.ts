// In a live round a full line is only a claim. It takes a place once someone else confirms it.

import { MINUTE } from "../time.ts";
import type { Standing } from "./board.ts";
import type { Claim, DealtCard, Round } from "./round.ts";

/** Up to this many players play for one place. */
export const SMALL_ROOM = 8;
export const MAX_PLACES = 3;

/** Claims that come this soon after a post was started share it. */
const SHARED_POST_TIME = MINUTE;
/** Any later claim joins the last of these. */
export const MAX_CLAIM_POSTS = 10;

export type ClaimedCard = DealtCard & { readonly claim: Claim };

export function placesIn({ playersDealt }: Round): number {
  return playersDealt > SMALL_ROOM ? MAX_PLACES : 1;
}

/** The cards that have a place, best first, and then those that wait for one, oldest first. */
export function claimsAmong(cards: readonly DealtCard[]): ClaimedCard[] {
  const rank = ({ place }: Claim): number => place ?? MAX_PLACES + 1;
  return cards
    .filter((card): card is ClaimedCard => card.claim !== undefined)
    .sort((a, b) => rank(a.claim) - rank(b.claim) || a.claim.at - b.claim.at);
}

export function nextPlace({ claimPosts }: Round): number {
  return Math.max(0, ...claimPosts.map(({ place = 0 }) => place)) + 1;
}

/** A claim that waits falls with any of its squares, or when its player leaves. A place stays. */
export function hasFallenClaim({ card, marks }: Standing<DealtCard>): boolean {
  const { claim, hasLeft } = card;
  return !!claim && !claim.place && (hasLeft || claim.squares.some((square) => !marks[square]));
}

export function needsNoWitness({ line, marks }: Standing): boolean {
  return line?.squares.every((square) => marks[square]?.sighting) ?? false;
}

export function startsNewPost({ claimPosts }: Round, now: number): boolean {
  const last = claimPosts.at(-1);
  return !last || (now - last.at >= SHARED_POST_TIME && claimPosts.length < MAX_CLAIM_POSTS);
}

/** The terms that the most players ticked, each with the number who had it on their card. */
export function mostTicked(
  standings: readonly Standing[],
): { term: number; ticked: number; held: number }[] {
  const tallies = new Map<number, { term: number; ticked: number; held: number }>();
  for (const { card, marks } of standings) {
    card.terms.forEach((term, square) => {
      const { ticked = 0, held = 0 } = tallies.get(term) ?? {};
      tallies.set(term, { term, ticked: ticked + Number(!!marks[square]), held: held + 1 });
    });
  }
  return [...tallies.values()]
    .filter(({ ticked }) => ticked > 0)
    .sort((a, b) => b.ticked - a.ticked || a.held - b.held);
}

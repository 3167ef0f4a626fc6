import type { Wording } from "../hearing/phrases.ts";

/** One entry of a word list. Elsewhere a term is known by its index in the list. */
export interface Term extends Wording {
  /** Every term of a pack has one, so that the dealer can keep cards buzzy. A team's own term has none. */
  readonly kind?: "everyday" | "buzzword";
  /** A pack's starting estimate of uses per million words, until the channel's counts say more. */
  readonly perMillion?: number;
  /** Every card holds a term that was added to the list, and one that was added for the round. */
  readonly addedTo?: "list" | "round";
}

/** The names by which a person can refer to a term. */
export function spellingsOf(term: Term): string[] {
  return [term.text, ...(term.spellings ?? [])];
}

/** A team's own terms take a quarter of a card at most, if a pack's terms can fill the rest. */
export function maxOwnSquares(terms: readonly Term[], squares: number): number {
  return Math.max(Math.floor(squares / 4), squares - terms.filter(({ kind }) => kind).length);
}

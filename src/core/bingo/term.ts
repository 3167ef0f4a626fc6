import type { Wording } from "../hearing/phrases.ts";

/** One entry of a word list. Elsewhere a term is known by its index in the list. */
export interface Term extends Wording {
  /** Set by packs that mix the two kinds, so that the dealer can keep cards buzzy. */
  readonly kind?: "everyday" | "buzzword";
  /** A pack's starting estimate of uses per million words, until the channel's counts say more. */
  readonly perMillion?: number;
}

/** The names by which a person can refer to a term. */
export function spellingsOf(term: Term): string[] {
  return [term.text, ...(term.spellings ?? [])];
}

import { displayPhrase, phrasesOf } from "../hearing/phrases.ts";
import type { Term } from "./term.ts";

/** A phrase of this length takes two lines of a square on a phone. */
const FITS_A_SQUARE = 16;

/** A star is for whoever writes a list. A player reads it as a word that may go on. */
export function asExample(phrase: string): string {
  return displayPhrase(phrase).replaceAll("*", "…");
}

/** A term's phrases, as a round shows them: short ones first, and each round starts at another. */
export function examplesOf(term: Term, roundNumber: number): string[] {
  const phrases = phrasesOf(term).map(asExample);
  // A family of long phrases still takes its two shortest in rotation.
  const [, second = 0] = phrases.map(({ length }) => length).sort((a, b) => a - b);
  const short = phrases.filter(({ length }) => length <= Math.max(FITS_A_SQUARE, second));
  const start = Math.max(0, roundNumber - 1) % short.length;
  return [...new Set([...short.slice(start), ...short, ...phrases])];
}

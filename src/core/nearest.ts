import { distance } from "fastest-levenshtein";

const NEGATION = /^(?:un|de|dis|non?)-?/;

/**
 * The one candidate that `typed` is most likely a typo of, if any is close. It is never the opposite
 * of what was typed, as `cancel` is of `uncancel`, or `on` of `no`.
 */
export function nearest(typed: string, candidates: readonly string[]): string | undefined {
  const word = typed.toLowerCase();
  const positive = word.replace(NEGATION, "");
  let best: string | undefined;
  let fewestTypos = Number.POSITIVE_INFINITY;
  for (const candidate of candidates) {
    const typos = countTypos(word, candidate.toLowerCase());
    const isOpposite = positive !== word && countTypos(positive, candidate.toLowerCase()) < typos;
    if (typos > fewestTypos || typos === Number.POSITIVE_INFINITY || isOpposite) continue;
    best = typos < fewestTypos ? candidate : undefined;
    fewestTypos = typos;
  }
  return best;
}

/** Infinite when the two are too far apart for a suggestion to help. */
function countTypos(typed: string, candidate: string): number {
  // One typo makes two letters into any other word.
  if (candidate.length < 3 && typed !== candidate) return Number.POSITIVE_INFINITY;
  const allowed = Math.max(1, Math.floor(candidate.length / 3));
  // Levenshtein counts swapped neighbours as two edits, but to a typist they are one typo.
  const isInReach =
    Math.abs(typed.length - candidate.length) <= allowed &&
    distance(typed, candidate) <= allowed + 1;
  if (isInReach) {
    const typos = Math.min(
      distance(typed, candidate),
      ...swapsOf(typed).map((swapped) => 1 + distance(swapped, candidate)),
    );
    if (typos <= allowed && typos < typed.length) return typos;
  }
  // An abbreviation ranks behind a single typo and ahead of two.
  return typed.length >= 3 && candidate.startsWith(typed) ? 1.5 : Number.POSITIVE_INFINITY;
}

function swapsOf(word: string): string[] {
  return Array.from(
    { length: word.length - 1 },
    (_, at) => word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2),
  );
}

// Finds the terms that a person means, and the terms that one word would cancel together.
import { excerpt } from "../excerpt.ts";
import { createMatcher, type Matcher } from "../hearing/matcher.ts";
import { displayPhrase, phrasesOf } from "../hearing/phrases.ts";
import { termKey } from "../hearing/term-key.ts";
import type { Success } from "../result.ts";
import { type CancelRefusal, squaresToCancel } from "./cancelling.ts";
import type { Term } from "./term.ts";
import { termFinder } from "./word-list.ts";

const MAX_COMMAS_IN_A_NAME = 3;
/** Enough for anything typed. Checking all of a large import would hold up other channels. */
const MAX_PHRASES_TO_CHECK = 500;

/** Joins entries that were split at the comma of a name, such as `Sorry, I was on mute`. */
export function joinNames(terms: readonly Term[], entries: readonly string[]): string[] {
  const withCommas = terms.flatMap((term) =>
    [term.text, ...phrasesOf(term)].filter((text) => /[,;]/.test(text)),
  );
  if (withCommas.length === 0) return [...entries];
  const find = termFinder(withCommas.map((text) => ({ text })));
  const firstWords = new Set(withCommas.map(firstWordOf));
  const names: string[] = [];
  for (let at = 0; at < entries.length; ) {
    const name = (length: number): string => entries.slice(at, at + length).join(", ");
    let length = firstWords.has(firstWordOf(name(1))) ? MAX_COMMAS_IN_A_NAME + 1 : 1;
    while (length > 1 && find(name(length)) === undefined) length--;
    names.push(name(length));
    at += length;
  }
  return names;
}

function firstWordOf(text: string): string | undefined {
  return termKey(excerpt(text.toLowerCase()).split(/[,;]/, 1).join()).split(" ", 1)[0];
}

/** Gives the term with a typed name, or else the terms that saying it would cancel. */
export function termsMeant(terms: readonly Term[], built?: Matcher): (typed: string) => number[] {
  const find = termFinder(terms);
  let matcher = built;
  // A cancel asks about each entry once for each square, and an entry can be very long.
  const heard = new Map<string, number[]>();
  return (typed) => {
    const named = find(typed);
    if (named !== undefined) return [named];
    matcher ??= createMatcher(terms);
    const meant =
      heard.get(typed) ?? matcher.hear(displayPhrase(typed)).hits.map(({ term }) => term);
    heard.set(typed, meant);
    return meant;
  };
}

/** The squares that `cancel` means. An entry may be a square's name, or anything that cancels it. */
export function squaresMeant(
  squares: readonly Term[],
  cancelled: readonly boolean[],
  entries: readonly string[],
): Success<{ squares: number[] }> | CancelRefusal {
  const meant = termsMeant(squares);
  // Each name takes a square, so one more than there are squares is sure to be refused.
  const enough = entries.slice(0, (squares.length + 1) * (MAX_COMMAS_IN_A_NAME + 1));
  const words = joinNames(squares, enough).flatMap((word) => {
    // An entry that cancels several open squares stands for each of them.
    const open = meant(word).filter((square) => !cancelled[square]);
    return open.length > 1 ? open.flatMap((square) => squares[square]?.text ?? []) : word;
  });
  return squaresToCancel(words, cancelled, (word, square) => meant(word).includes(square));
}

export interface Overlap {
  readonly phrase: string;
  /** The name of the other term that the phrase cancels. */
  readonly other: string;
}

/** Where a new term's phrase also cancels another term, as `leveraging` does `leverage`. */
export async function findOverlaps(
  list: readonly Term[],
  added: readonly Term[],
  build: (terms: readonly Term[]) => Matcher | Promise<Matcher>,
): Promise<Overlap[]> {
  const phrases = added.flatMap((term) => phrasesOf(term).map((phrase) => ({ term, phrase })));
  if (phrases.length === 0 || phrases.length > MAX_PHRASES_TO_CHECK) return [];
  // A matcher of the whole list is slow to build, and nearly every form keeps its first letter.
  const initials = new Set(phrases.flatMap(({ phrase }) => phrase.split(/[ /-]/).map(initialOf)));
  const matcher = await build(
    list.map((term) => {
      const near = phrasesOf(term).filter((phrase) => initials.has(initialOf(phrase)));
      return term.phrases || near.length === 0 ? { text: term.text, phrases: near } : term;
    }),
  );
  const pairs = new Map<string, Overlap>();
  for (const { term, phrase } of phrases) {
    for (const hit of matcher.hear(displayPhrase(phrase)).hits) {
      const other = list[hit.term]?.text ?? term.text;
      if (other === term.text) continue;
      pairs.set([term.text, other].sort().join("\n"), { phrase: displayPhrase(phrase), other });
    }
  }
  return [...pairs.values()];
}

function initialOf(phrase: string): string {
  return displayPhrase(phrase).charAt(0).toLowerCase();
}

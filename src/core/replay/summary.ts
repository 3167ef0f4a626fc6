import type { Term } from "../bingo/term.ts";
import { displayPhrase, phrasesOf } from "../hearing/phrases.ts";
import type { Outcome } from "./play-round.ts";

export interface Summary {
  readonly rounds: number;
  /** Rounds won by a full line. The shares, the median and the seats are of these. */
  readonly won: number;
  /** Rounds with more than one winner. */
  readonly shared: number;
  /** Rounds won by the closest card when time was up, and those of them with more than one winner. */
  readonly closest: number;
  readonly closestShared: number;
  /** Of all rounds, won or not. Null where fewer than half were won. */
  readonly medianLength: number | null;
  /** A shared win counts for each of its seats. */
  readonly winsBySeat: readonly number[];
}

export function summarize(
  outcomes: readonly Outcome[],
  seats: number,
  messagesPerUnit: number,
): Summary {
  const wins = outcomes.filter(({ winners }) => winners.length > 0);
  const lengths = wins.map(({ length }) => length).sort((a, b) => a - b);
  const median = lengths[Math.ceil(outcomes.length / 2) - 1];
  return {
    rounds: outcomes.length,
    won: wins.length,
    shared: wins.filter(({ winners }) => winners.length > 1).length,
    closest: outcomes.filter(({ closest }) => closest.length > 0).length,
    closestShared: outcomes.filter(({ closest }) => closest.length > 1).length,
    medianLength: median === undefined ? null : Math.ceil(median / messagesPerUnit),
    winsBySeat: Array.from(
      { length: seats },
      (_, seat) => wins.filter(({ winners }) => winners.includes(seat)).length,
    ),
  };
}

interface WinningSquare {
  readonly name: string;
  readonly phrase: string;
}

/** What the winning lines of some rounds were made of. */
export interface LineSummary {
  readonly squares: number;
  /** Squares whose phrase is one of the common words. */
  readonly commonWordSquares: number;
  readonly commonestPhrase: { readonly phrase: string; readonly squares: number } | null;
  readonly lines: readonly (readonly WinningSquare[])[];
}

export function summarizeLines(
  outcomes: readonly Outcome[],
  options: { terms: readonly Term[]; commonWords: ReadonlySet<string>; lines: number },
): LineSummary {
  const { terms, commonWords } = options;
  const lines = outcomes
    .filter(({ line }) => line.length > 0)
    .map(({ line }) =>
      line.map((hit) => {
        const term = terms[hit.term] as Term;
        return { name: term.text, phrase: displayPhrase(phrasesOf(term)[hit.phrase] ?? "") };
      }),
    );
  const phrases = lines.flat().map(({ phrase }) => phrase);
  const uses = new Map<string, number>();
  for (const phrase of phrases) uses.set(phrase, (uses.get(phrase) ?? 0) + 1);
  const [commonest] = [...uses].sort(([, a], [, b]) => b - a);
  return {
    squares: phrases.length,
    commonWordSquares: phrases.filter((phrase) => commonWords.has(phrase.toLowerCase())).length,
    commonestPhrase: commonest ? { phrase: commonest[0], squares: commonest[1] } : null,
    lines: lines.slice(0, options.lines),
  };
}

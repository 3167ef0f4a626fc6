import { pick, type Random, seededRandom } from "../random.ts";
import { BROUGHTON } from "./broughton.ts";
import { CORPORATE } from "./corporate-sentences.ts";
import { sentenceSeries } from "./grammar.ts";
import { BUILT_IN_NAMES, type BuiltInName, isOneOf } from "./names.ts";
import { buzzphrase1, type Choices } from "./phrase.ts";
import type { BuzzRequest } from "./request.ts";
import { SHAKESPEARE } from "./shakespeare.ts";
import { STANDUP } from "./standup-sentences.ts";

export interface Phrase {
  readonly text: string;
  /** The three digits that name a phrase of Broughton's table. */
  readonly number?: string;
  /** The index of a sentence's template in its list. */
  readonly template?: number;
}

/** Starts a batch. Each call of the result draws the batch's next phrase. */
export type Lexicon = (random: Random, topic?: string, recent?: readonly number[]) => () => Phrase;

/** Enough to find the last unused phrase among ten in all but one draw in a billion. */
const TRIES_FOR_A_NEW_PHRASE = 200;

const BUILT_IN: Record<BuiltInName, Lexicon> = {
  broughton: (random) => () =>
    numberedPhrase(BROUGHTON.map(() => pick([..."0123456789"], random)).join("")),
  shakespeare: columnsLexicon(SHAKESPEARE),
  corporate: (...args) => sentenceSeries(CORPORATE, ...args),
  standup: (...args) => sentenceSeries(STANDUP, ...args),
};

export function builtInLexicon(name: string): Lexicon | undefined {
  return isOneOf(BUILT_IN_NAMES, name) ? BUILT_IN[name] : undefined;
}

/** A lexicon that takes one entry from each column, as a workspace's own do. */
export function columnsLexicon(columns: readonly Choices[]): Lexicon {
  return (random) => () => ({ text: buzzphrase1(columns, random) });
}

/**
 * The phrases that a request asks for. Its seed, if any, takes the place of `random` and of the
 * `recent` templates. A phrase comes twice only when the lexicon has no other left.
 */
export function drawPhrases(
  lexicon: Lexicon,
  request: Pick<BuzzRequest, "count" | "number" | "seed" | "topic">,
  random: Random,
  recent: readonly number[] = [],
): Phrase[] {
  if (request.number !== undefined) return [numberedPhrase(request.number)];
  const source = request.seed === undefined ? random : seededRandom(request.seed);
  const draw = lexicon(source, request.topic, request.seed === undefined ? recent : []);
  const drawn = new Set<string>();
  return Array.from({ length: request.count }, () => {
    let phrase = draw();
    for (let tries = 1; drawn.has(phrase.text) && tries < TRIES_FOR_A_NEW_PHRASE; tries++) {
      phrase = draw();
    }
    drawn.add(phrase.text);
    return phrase;
  });
}

function numberedPhrase(number: string): Phrase {
  return { text: BROUGHTON.map((words, at) => words[Number(number[at])]).join(" "), number };
}

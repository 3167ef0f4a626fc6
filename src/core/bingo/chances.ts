import { termKey } from "../hearing/term-key.ts";
import { type Counts, talliesOf } from "./counts.ts";
import { PACKS } from "./packs.ts";
import type { Term } from "./term.ts";

/** A term as the dealer sees it. */
export interface RatedTerm {
  readonly term: number;
  readonly isBuzzword: boolean;
  /** Of being heard within a round of the intended length. */
  readonly chance: number;
}

/** The intended round, in a channel whose messages have the usual length. */
const ROUND_WORDS = 650;
const USUAL_MESSAGE_WORDS = 15;

/** An estimate weighs as much as this many words of the channel's own talk. */
const ESTIMATE_WORDS = 3000;

/** It takes about this many sightings, or messages, to say something of the channel as a whole. */
const CHANNEL_SAMPLE = 10;

/** The guess for a single word that no pack knows. A phrase is taken to be rarer. */
const GUESS_PER_MILLION = 100;

/** A term's rate has a gamma prior around its estimate, which the channel's counts update. */
export function rateTerms(terms: readonly Term[], counts: Counts): RatedTerm[] {
  const tallies = talliesOf(counts, terms);
  const beliefs = terms.map((term, index) => ({
    kind: term.kind,
    rate: perMillionOf(term) / 1e6,
    heard: tallies[index]?.heard ?? 0,
    words: tallies[index]?.words ?? 0,
  }));

  // A channel that outdoes the estimates for some terms of a kind will do so for the others too.
  const totals = new Map<Term["kind"], { heard: number; expected: number }>();
  for (const { kind, rate, heard, words } of beliefs) {
    const total = totals.get(kind) ?? { heard: CHANNEL_SAMPLE, expected: CHANNEL_SAMPLE };
    totals.set(kind, { heard: total.heard + heard, expected: total.expected + rate * words });
  }

  const roundWords = roundWordsOf(counts);
  return beliefs.map(({ kind, rate, heard, words }, term) => {
    const total = totals.get(kind);
    const correction = total ? total.heard / total.expected : 1;
    const sightings = rate * correction * ESTIMATE_WORDS + heard;
    const chance = 1 - (1 + roundWords / (ESTIMATE_WORDS + words)) ** -sightings;
    return { term, isBuzzword: kind === "buzzword", chance };
  });
}

export function chanceOfAll(rated: readonly RatedTerm[]): number {
  return rated.reduce((product, { chance }) => product * chance, 1);
}

const PACK_ESTIMATES = new Map(
  Object.values(PACKS)
    .flat()
    .flatMap(({ text, perMillion }) => (perMillion ? [[termKey(text), perMillion] as const] : [])),
);

function perMillionOf({ text, perMillion }: Term): number {
  return (
    perMillion ||
    (PACK_ESTIMATES.get(termKey(text)) ?? GUESS_PER_MILLION / text.split(" ").length ** 2)
  );
}

/** Long posts get more words a round, though fewer messages, than one-line chatter. */
function roundWordsOf({ messages, words }: Counts): number {
  const messageWords = (words + CHANNEL_SAMPLE * USUAL_MESSAGE_WORDS) / (messages + CHANNEL_SAMPLE);
  return ROUND_WORDS * (messageWords / USUAL_MESSAGE_WORDS) ** (1 / 4);
}

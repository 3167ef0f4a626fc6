import { termKey } from "../hearing/term-key.ts";
import { type Counts, talliesOf, wordsPerDay } from "./counts.ts";
import { PACKS } from "./packs.ts";
import type { Term } from "./term.ts";

/** A channel without history is taken to be quiet, so that its first cards are strong. */
const USUAL_WORDS_PER_DAY = 150;

/** An estimate weighs as much as this many words of the channel's own talk. */
const ESTIMATE_WORDS = 1200;

/** It takes about this many sightings, or messages, to say something of the channel as a whole. */
const CHANNEL_SAMPLE = 10;

/** The guess for a single word that no pack knows. A phrase is taken to be rarer. */
const GUESS_PER_MILLION = 100;

/**
 * Each term's chance of being heard in this many working days. Its rate has a gamma prior around
 * its estimate, which the channel's counts update.
 */
export function chancesOf(terms: readonly Term[], counts: Counts, days: number): number[] {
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

  const roundWords = days * (wordsPerDay(counts) ?? USUAL_WORDS_PER_DAY);
  return beliefs.map(({ kind, rate, heard, words }) => {
    const total = totals.get(kind);
    const correction = total ? total.heard / total.expected : 1;
    const sightings = rate * correction * ESTIMATE_WORDS + heard;
    return 1 - (1 + roundWords / (ESTIMATE_WORDS + words)) ** -sightings;
  });
}

/** Finding the keys is slow, so it waits until a term without an estimate is dealt. */
let packEstimates: ReadonlyMap<string, number> | undefined;

function perMillionOf({ text, perMillion }: Term): number {
  if (perMillion) return perMillion;
  packEstimates ??= new Map(
    Object.values(PACKS)
      .flat()
      .flatMap((term) => (term.perMillion ? [[termKey(term.text), term.perMillion] as const] : [])),
  );
  return packEstimates.get(termKey(text)) ?? GUESS_PER_MILLION / text.split(" ").length ** 2;
}

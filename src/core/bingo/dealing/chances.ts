import { termKey } from "../../hearing/term-key.ts";
import { type Counts, type Tally, talliesOf } from "../counts.ts";
import { PACKS } from "../packs.ts";
import type { Term } from "../term.ts";

/** The round that the dealer aims for, in a channel of ordinary messages. */
const USUAL = { roundWords: 700, messageWords: 15 };

/** An estimate weighs as much as this many sightings: little, as channels differ a lot. */
const ESTIMATE_WEIGHT = 1.5;

/** How many sightings, or messages, it takes to move a belief about the whole channel halfway. */
const CHANNEL_WEIGHT = 10;

/** Uses per million words of a single word that no pack knows. */
const UNKNOWN_PER_MILLION = 100;

let packEstimates: ReadonlyMap<string, number | undefined> | undefined;

interface Belief extends Tally {
  /** Terms whose estimates are likely to be wrong in the same way. */
  readonly group: string;
  /** Sightings a word. */
  readonly estimate: number;
}

/**
 * For each term, the chance that it is heard within a round of the intended length. A term's rate
 * has a gamma prior around its estimate, which the channel's counts update.
 */
export function chancesOf(terms: readonly Term[], counts: Counts): number[] {
  const tallies = talliesOf(counts, terms);
  const beliefs = terms.map((term, index) => ({
    ...estimateOf(term),
    ...(tallies[index] ?? { heard: 0, words: 0 }),
  }));
  const corrections = correctionsOf(beliefs);
  const roundWords = roundWordsOf(counts);
  return beliefs.map(({ group, estimate, heard, words }) => {
    const exposure = ESTIMATE_WEIGHT / (estimate * (corrections.get(group) ?? 1)) + words;
    return 1 - (1 + roundWords / exposure) ** -(ESTIMATE_WEIGHT + heard);
  });
}

/** A list of the channel's own borrows the packs' estimates, and guesses the rest. */
function estimateOf(term: Term): Pick<Belief, "group" | "estimate"> {
  packEstimates ??= new Map(
    Object.values(PACKS)
      .flat()
      .filter(({ perMillion }) => perMillion)
      .map(({ text, perMillion }) => [termKey(text), perMillion]),
  );
  const known = term.perMillion ?? packEstimates.get(termKey(term.text));
  if (known) return { group: term.kind ?? "borrowed", estimate: known / 1e6 };
  const length = term.text.split(" ").length;
  return { group: "guessed", estimate: UNKNOWN_PER_MILLION / length ** 2 / 1e6 };
}

/** How many times more often than estimated this channel uses each group of terms. */
function correctionsOf(beliefs: readonly Belief[]): Map<string, number> {
  const totals = new Map<string, { heard: number; expected: number }>();
  for (const { group, estimate, heard, words } of beliefs) {
    const total = totals.get(group) ?? { heard: CHANNEL_WEIGHT, expected: CHANNEL_WEIGHT };
    totals.set(group, { heard: total.heard + heard, expected: total.expected + estimate * words });
  }
  return new Map([...totals].map(([group, { heard, expected }]) => [group, heard / expected]));
}

/** Long posts get more words a round, though fewer messages, than one-line chatter. */
function roundWordsOf({ messages, words }: Counts): number {
  const messageWords = (words + CHANNEL_WEIGHT * USUAL.messageWords) / (messages + CHANNEL_WEIGHT);
  return USUAL.roundWords * Math.cbrt(messageWords / USUAL.messageWords);
}

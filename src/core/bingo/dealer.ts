import { drawInto, pick, type Random, seededRandom, shuffled } from "../random.ts";
import { chancesOf } from "./chances.ts";
import { type Counts, wordsPerDay } from "./counts.ts";
import { type Line, linesOf } from "./lines.ts";
import type { Rules } from "./rules.ts";
import type { Term } from "./term.ts";

export interface Dealer {
  /**
   * The term on each square, row by row. Seats count from 0 and may be dealt in any order.
   * `isTaken` rules out the cards that other players hold.
   */
  deal(seat: number, isTaken?: (terms: readonly number[]) => boolean): number[];
}

export interface DealerOptions {
  readonly terms: readonly Term[];
  readonly counts: Counts;
  readonly rules: Pick<Rules, "diagonals"> & { readonly size: number };
  readonly seed: string;
}

/** What every card of a round is made from. */
interface DealInputs {
  readonly size: number;
  readonly lines: readonly Line[];
  /** Each term's chance of being heard within a round of the intended length. */
  readonly chances: readonly number[];
  /** Terms to draw from. The likely ones stand here many times. */
  readonly likely: readonly number[];
  readonly buzzwords: ReadonlySet<number>;
}

interface RatedLine {
  readonly terms: readonly number[];
  readonly chance: number;
  /** One of 30 bits for each term. */
  readonly mask: number;
}

/** The words a day from which a channel fills a line of four, and of five, within a few days. */
const WORDS_FOR_SIZE = { 4: 300, 5: 1_200 } as const;

/** The full lines that a card should expect. Among eight cards, one is then likely to win on time. */
const TARGET_STRENGTH = 0.17;
/** How much a card's risk of a shared win counts, beside its distance from the target. */
const TIE_WEIGHT = 15;
const BUZZWORD_SHARE = 1 / 4;
/** How often the likeliest term stands in `likely`. */
const MAX_COPIES = 20;

/** Cards are fitted to each other in groups. One group is large enough for most teams. */
const GROUP_SEATS = 12;
const PASSES = 3;
const CHANGES_PER_PASS = 50;
/** Only each card's likeliest lines are compared, since the others seldom win. */
const LINES_COMPARED = 3;

/** Even the shortest list has thousands of layouts, so only a faulty `isTaken` runs out of tries. */
const MAX_TRIES = 100;

/** The size of card that suits how much the channel says, as far as the list can fill it. */
export function autoSize(counts: Counts, terms: readonly Term[]): number {
  const words = wordsPerDay(counts) ?? WORDS_FOR_SIZE[4];
  const fits = (size: 4 | 5): boolean => words >= WORDS_FOR_SIZE[size] && terms.length >= size ** 2;
  return ([5, 4] as const).find(fits) ?? 3;
}

/** Deals cards that the channel's talk is likely to finish. docs/dealing.md has the method. */
export function createDealer({ terms, counts, rules, seed }: DealerOptions): Dealer {
  const { size } = rules;
  if (terms.length < size * size) {
    throw new RangeError(`a card needs ${size * size} terms, and the list has ${terms.length}`);
  }
  const chances = chancesOf(terms, counts);
  const best = Math.max(...chances);
  const inputs: DealInputs = {
    size,
    lines: linesOf(size, rules.diagonals === "on"),
    chances,
    likely: chances.flatMap((chance, term) =>
      Array(Math.round((MAX_COPIES * chance) / best)).fill(term),
    ),
    buzzwords: new Set(terms.flatMap(({ kind }, term) => (kind === "buzzword" ? term : []))),
  };
  const groups: number[][][] = [];

  return {
    deal(seat: number, isTaken: (terms: readonly number[]) => boolean = () => false): number[] {
      const group = Math.floor(seat / GROUP_SEATS);
      groups[group] ??= dealGroup(inputs, seededRandom(`group ${group}/${seed}`));
      let card = groups[group][seat % GROUP_SEATS];
      if (!card || seat < 0) throw new RangeError(`a seat is a whole number from 0, not ${seat}`);
      const random = seededRandom(`seat ${seat}/${seed}`);
      for (let tries = 0; tries < MAX_TRIES; tries++) {
        if (!isTaken(card)) return [...card];
        card = shuffled(card, random);
      }
      throw new Error(`every card tried for seat ${seat} is taken`);
    },
  };
}

/** Draws random cards, then improves each in turn against the others. */
function dealGroup(inputs: DealInputs, random: Random): number[][] {
  const cards = Array.from({ length: GROUP_SEATS }, () => drawCard(inputs, random));
  const likeliest = cards.map((card) => likeliestOf(rateLines(card, inputs)));
  for (let pass = 0; pass < PASSES; pass++) {
    cards.forEach((card, seat) => {
      const rivals = likeliest.filter((_, other) => other !== seat).flat();
      cards[seat] = improve(card, rivals, inputs, random);
      likeliest[seat] = likeliestOf(rateLines(cards[seat], inputs));
    });
  }
  // Going first is a small advantage, which must not follow the seat's number.
  return shuffled(cards, random);
}

function drawCard({ size, chances, likely, buzzwords }: DealInputs, random: Random): number[] {
  const hand = new Set<number>();
  drawInto(hand, Math.ceil(size * size * BUZZWORD_SHARE), [...buzzwords], random);
  for (let draws = hand.size; draws < size * size; draws++) hand.add(pick(likely, random));
  drawInto(hand, size * size, [...chances.keys()], random);
  return shuffled([...hand], random);
}

/** Tries random changes of one square, and keeps those that make the card better. */
function improve(
  start: number[],
  rivals: readonly RatedLine[],
  inputs: DealInputs,
  random: Random,
): number[] {
  const { chances, likely, buzzwords } = inputs;
  const countBuzzwords = (card: number[]): number => card.filter((t) => buzzwords.has(t)).length;
  const leastBuzzwords = Math.min(buzzwords.size, start.length * BUZZWORD_SHARE);
  // A change touches few lines. The others keep their chance and their risk.
  const risks = new Map<RatedLine, number>();
  let best = {
    card: start,
    lines: rateLines(start, inputs),
    strength: 0,
    cost: Number.POSITIVE_INFINITY,
  };
  const consider = (card: number[]): void => {
    const lines = rateLines(card, inputs, best.lines);
    const strength = lines.reduce((sum, { chance }) => sum + chance, Number.MIN_VALUE);
    // Squared, so that no card is made hopeless to spare the others a tie.
    let cost = Math.log(strength / TARGET_STRENGTH) ** 2;
    if (cost >= best.cost) return;
    for (const line of likeliestOf(lines)) {
      const risk = risks.get(line) ?? tieRisk(line, rivals, chances);
      risks.set(line, risk);
      cost += (TIE_WEIGHT * risk) / strength;
      if (cost >= best.cost) return;
    }
    if (countBuzzwords(card) >= leastBuzzwords) best = { card, lines, strength, cost };
  };

  consider(start);
  for (let change = 0; change < CHANGES_PER_PASS; change++) {
    const isTooStrong = best.strength > TARGET_STRENGTH;
    const added = isTooStrong ? Math.floor(random() * chances.length) : pick(likely, random);
    const removed = pick(best.card, random);
    // If the card has the new term already, the two change places.
    consider(best.card.map((term) => (term === removed ? added : term === added ? removed : term)));
  }
  return best.card;
}

function rateLines(
  card: readonly number[],
  { lines, chances }: DealInputs,
  known: readonly RatedLine[] = [],
): RatedLine[] {
  return lines.map(({ squares }, index) => {
    const old = known[index];
    if (old?.terms.every((term, at) => term === card[squares[at] ?? 0])) return old;
    const terms = squares.map((square) => card[square] ?? 0);
    return {
      terms,
      mask: terms.reduce((mask, term) => mask | (1 << (term % 30)), 0),
      chance: terms.reduce((product, term) => product * (chances[term] ?? 0), 1),
    };
  });
}

function likeliestOf(lines: readonly RatedLine[]): RatedLine[] {
  // For so few, this is several times faster than sorting.
  const top: RatedLine[] = [];
  for (const line of lines) {
    let at = top.length;
    for (; at > 0 && (top[at - 1] as RatedLine).chance < line.chance; at--) {
      if (at < LINES_COMPARED) top[at] = top[at - 1] as RatedLine;
    }
    if (at < LINES_COMPARED) top[at] = line;
  }
  return top;
}

/** Two lines tie when both fill up, and the last of their terms to be heard is on both. */
function tieRisk(
  line: RatedLine,
  rivals: readonly RatedLine[],
  chances: readonly number[],
): number {
  let risk = 0;
  for (const rival of rivals) {
    // Most lines have no term in common, and the masks show that cheaply.
    if ((line.mask & rival.mask) === 0) continue;
    let shared = 0;
    let bothFill = rival.chance;
    for (const term of line.terms) {
      if (rival.terms.includes(term)) shared++;
      else bothFill *= chances[term] ?? 0;
    }
    risk += (bothFill * shared) / (2 * line.terms.length - shared);
  }
  return risk;
}

import { drawInto, pick, type Random, seededRandom, shuffled } from "../random.ts";
import { type RatedTerm, rateTerms } from "./chances.ts";
import type { Counts } from "./counts.ts";
import { type Line, linesOf } from "./lines.ts";
import { choosePool, dealMainLines, GROUP_SEATS } from "./main-lines.ts";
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
  readonly rules: Pick<Rules, "size" | "diagonals">;
  readonly seed: string;
}

/** How many layouts compete to be a seat's card. */
const LAYOUTS = 12;

/** Even the shortest list has thousands of layouts, so only a faulty `isTaken` runs out of tries. */
const MAX_TRIES = 100;

/** Deals cards that the channel's talk is likely to finish. docs/dealing.md has the method. */
export function createDealer({ terms, counts, rules, seed }: DealerOptions): Dealer {
  const { size } = rules;
  if (terms.length < size * size) {
    throw new RangeError(`a card needs ${size * size} terms, and the list has ${terms.length}`);
  }
  const randomFor = (purpose: string): Random => seededRandom(`${purpose}/${seed}`);
  const rated = rateTerms(terms, counts);
  const pool = choosePool(rated, size, randomFor("pool"));
  const inputs: DealInputs = {
    lines: linesOf(size, rules.diagonals === "on"),
    rated,
    buzzwords: rated.filter(({ isBuzzword }) => isBuzzword),
    reserve: pool.reserve,
  };
  const groups: RatedTerm[][][] = [];
  const groupAt = (index: number): RatedTerm[][] => {
    groups[index] ??= dealMainLines(pool.main, randomFor(`table ${index}`));
    return groups[index];
  };
  const targetStrength = typicalStrength(groupAt(0), inputs, randomFor("par"));

  return {
    deal(seat: number, isTaken: (terms: readonly number[]) => boolean = () => false): number[] {
      const mainLine = groupAt(Math.floor(seat / GROUP_SEATS))[seat % GROUP_SEATS];
      if (!mainLine) throw new RangeError(`a seat is a whole number from 0, not ${seat}`);
      const random = randomFor(`seat ${seat}`);
      for (let tries = 0; tries < MAX_TRIES; tries++) {
        const card = Array.from({ length: LAYOUTS }, () => layOut(mainLine, inputs, random))
          .map((layout) => ({
            layout,
            miss: Math.abs(strengthOf(layout, inputs.lines) - targetStrength),
          }))
          .sort((a, b) => a.miss - b.miss)
          .map(({ layout }) => layout.map(({ term }) => term))
          .find((candidate) => !isTaken(candidate));
        if (card) return card;
      }
      throw new Error(`every card tried for seat ${seat} is taken`);
    },
  };
}

/** The median of one layout of each main line: the strength that every card is matched to. */
function typicalStrength(
  group: readonly RatedTerm[][],
  inputs: DealInputs,
  random: Random,
): number {
  const strengths = group
    .map((mainLine) => strengthOf(layOut(mainLine, inputs, random), inputs.lines))
    .sort((a, b) => a - b);
  return strengths[GROUP_SEATS / 2] ?? 0;
}

/** What every card of a round is made from, its main line aside. */
interface DealInputs {
  readonly lines: readonly Line[];
  readonly rated: readonly RatedTerm[];
  readonly buzzwords: readonly RatedTerm[];
  readonly reserve: readonly RatedTerm[];
}

const BUZZWORD_SHARE = 1 / 4;

/** A random card, row by row, that has this main line and a second line within reach across it. */
function layOut(mainLine: readonly RatedTerm[], inputs: DealInputs, random: Random): RatedTerm[] {
  const hand = drawHand(mainLine, inputs, random);
  const squares = orderSquares(inputs.lines, hand.length, random);
  return hand
    .map((entry, drawn) => ({ entry, square: squares[drawn] ?? drawn }))
    .sort((a, b) => a.square - b.square)
    .map(({ entry }) => entry);
}

/** How many full lines a card can expect within a round of the intended length. */
function strengthOf(card: readonly RatedTerm[], lines: readonly Line[]): number {
  const chanceOf = ({ squares }: Line): number =>
    squares.reduce((product, at) => product * (card[at]?.chance ?? 0), 1);
  return lines.reduce((sum, line) => sum + chanceOf(line), 0);
}

/** The main line's terms, then the crossing line's, then the rest. */
function drawHand(mainLine: readonly RatedTerm[], inputs: DealInputs, random: Random): RatedTerm[] {
  const size = mainLine.length;
  const hand = new Set(shuffled(mainLine, random));
  drawInto(hand, 2 * size - 1, inputs.reserve, random);
  const held = [...hand].filter(({ isBuzzword }) => isBuzzword).length;
  const lacking = Math.ceil(size * size * BUZZWORD_SHARE) - held;
  drawInto(hand, hand.size + lacking, inputs.buzzwords, random);
  drawInto(hand, size * size, inputs.rated, random);
  return [...hand];
}

/** The squares of a random line, then those of a line that crosses it, then the rest. */
function orderSquares(lines: readonly Line[], count: number, random: Random): number[] {
  const main = pick(lines, random).squares;
  const crosses = ({ squares }: Line): boolean =>
    squares.filter((at) => main.includes(at)).length === 1;
  const crossing = pick(lines.filter(crosses), random).squares;
  const everySquare = shuffled([...Array(count).keys()], random);
  return [...new Set([...main, ...crossing, ...everySquare])];
}

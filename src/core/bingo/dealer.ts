import { pick, type Random, seededRandom } from "../random.ts";
import type { Counts } from "./counts.ts";
import { chancesOf } from "./dealing/chances.ts";
import { drawInto, shuffled } from "./dealing/draw.ts";
import { chanceOfAll, choosePool, splitPool, TABLE_SEATS, type Tile } from "./dealing/pool.ts";
import { linesOf } from "./lines.ts";
import type { Rules } from "./rules.ts";
import type { Term } from "./term.ts";

export interface Dealer {
  /** The term on each square, row by row. Seats count from 0. */
  deal(seat: number, isTaken?: (terms: readonly number[]) => boolean): number[];
}

export interface DealerOptions {
  readonly terms: readonly Term[];
  readonly counts: Counts;
  readonly rules: Pick<Rules, "size" | "diagonals">;
  readonly seed: string;
}

const BUZZWORD_SHARE = 1 / 4;
const LAYOUTS_PER_TRY = 12;
const MAX_TRIES = 100;

export function createDealer({ terms, counts, rules, seed }: DealerOptions): Dealer {
  const { size } = rules;
  const squares = size * size;
  if (terms.length < squares) {
    throw new RangeError(`a card needs ${squares} terms, and the list has ${terms.length}`);
  }
  const lines = linesOf(size, rules.diagonals === "on");
  const tiles = chancesOf(terms, counts).map((chance, term) => ({ term, chance }));
  const isBuzzword = ({ term }: Tile): boolean => terms[term]?.kind === "buzzword";
  const buzzwords = tiles.filter(isBuzzword);
  const pool = choosePool(tiles, size, seededRandom(`${seed}/pool`));

  const mainLineOf = (seat: number): Tile[] =>
    splitPool(pool, seededRandom(`${seed}/table/${Math.floor(seat / TABLE_SEATS)}`))[
      seat % TABLE_SEATS
    ] ?? [];

  function layOut(mainLine: readonly Tile[], random: Random): Tile[] {
    const hand = new Set(shuffled(mainLine, random));
    drawInto(hand, 2 * size - 1, pool.reserve, random);
    drawInto(hand, 2 * size - 1, tiles, random);
    const lacking = Math.ceil(squares * BUZZWORD_SHARE) - [...hand].filter(isBuzzword).length;
    drawInto(hand, hand.size + lacking, buzzwords, random);
    drawInto(hand, squares, tiles, random);

    const main = pick(lines, random).squares;
    const crossing = lines.filter(
      (line) => line.squares.filter((at) => main.includes(at)).length === 1,
    );
    const order = new Set([...main, ...pick(crossing, random).squares]);
    drawInto(order, squares, [...Array(squares).keys()], random);
    const places = [...order];
    const card: Tile[] = [];
    [...hand].forEach((tile, index) => {
      card[places[index] ?? 0] = tile;
    });
    return card;
  }

  const strength = (card: readonly Tile[]): number =>
    lines.reduce((sum, line) => sum + chanceOfAll(line.squares.flatMap((at) => card[at] ?? [])), 0);

  const parRandom = seededRandom(`${seed}/par`);
  const sample = splitPool(pool, parRandom)
    .flatMap((line) => [0, 1, 2, 3].map(() => strength(layOut(line, parRandom))))
    .sort((a, b) => a - b);
  const par = sample[sample.length >> 1] ?? 0;

  return {
    deal(seat, isTaken = () => false): number[] {
      const mainLine = mainLineOf(seat);
      const random = seededRandom(`${seed}/seat/${seat}`);
      for (let tries = 0; tries < MAX_TRIES; tries++) {
        const card = Array.from({ length: LAYOUTS_PER_TRY }, () => layOut(mainLine, random))
          .map((layout) => ({ layout, miss: Math.abs(strength(layout) - par) }))
          .sort((a, b) => a.miss - b.miss)
          .map(({ layout }) => layout.map(({ term }) => term))
          .find((candidate) => !isTaken(candidate));
        if (card) return card;
      }
      throw new Error("every card that was tried is taken");
    },
  };
}

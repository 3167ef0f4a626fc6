import { type Random, seededRandom } from "../random.ts";
import type { Counts } from "./counts.ts";
import { layOut, type Stock, strengthOf } from "./dealing/layout.ts";
import { choosePool } from "./dealing/pool.ts";
import { dealTable, TABLE_SEATS } from "./dealing/table.ts";
import { type Tile, tilesOf } from "./dealing/tiles.ts";
import { linesOf } from "./lines.ts";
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
  const tiles = tilesOf(terms, counts);
  const pool = choosePool(tiles, size, randomFor("pool"));
  const stock: Stock = {
    lines: linesOf(size, rules.diagonals === "on"),
    tiles,
    buzzwords: tiles.filter(({ isBuzzword }) => isBuzzword),
    reserve: pool.reserve,
  };
  const tables: Tile[][][] = [];
  const tableAt = (index: number): Tile[][] => {
    tables[index] ??= dealTable(pool.main, randomFor(`table ${index}`));
    return tables[index];
  };
  const par = typicalStrength(tableAt(0), stock, randomFor("par"));

  return {
    deal(seat: number, isTaken: (terms: readonly number[]) => boolean = () => false): number[] {
      const mainLine = tableAt(Math.floor(seat / TABLE_SEATS))[seat % TABLE_SEATS];
      if (!mainLine) throw new RangeError(`a seat is a whole number from 0, not ${seat}`);
      const random = randomFor(`seat ${seat}`);
      for (let tries = 0; tries < MAX_TRIES; tries++) {
        const card = Array.from({ length: LAYOUTS }, () => layOut(mainLine, stock, random))
          .map((layout) => ({ layout, miss: Math.abs(strengthOf(layout, stock.lines) - par) }))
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
function typicalStrength(table: readonly Tile[][], stock: Stock, random: Random): number {
  const strengths = table
    .map((mainLine) => strengthOf(layOut(mainLine, stock, random), stock.lines))
    .sort((a, b) => a - b);
  return strengths[TABLE_SEATS / 2] ?? 0;
}

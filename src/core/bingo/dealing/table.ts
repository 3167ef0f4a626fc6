import type { Random } from "../../random.ts";
import { shuffled } from "./draw.ts";
import { chanceOfAll, type Tile } from "./tiles.ts";

/** Seats are dealt in tables of this many, whose main lines overlap as little as they can. */
export const TABLE_SEATS = 6;

const MAX_REDEALS = 20;

/** A swap must be worth this factor, or rounding could keep two lines swapping for ever. */
const LEAST_GAIN = 1.01;

/** Splits the tiles into one main line for each seat of a table, all about as likely. */
export function dealTable(tiles: readonly Tile[], random: Random): Tile[][] {
  let lines = dealEvenly(tiles, random);
  // Two equal lines could only ever share a win.
  for (let redeals = 0; redeals < MAX_REDEALS && hasTwins(lines); redeals++) {
    lines = dealEvenly(tiles, random);
  }
  // What imbalance is left must not follow the seat's number.
  return shuffled(lines, random);
}

export function countCopies(tiles: readonly Tile[]): Map<Tile, number> {
  const copies = new Map<Tile, number>();
  for (const tile of tiles) copies.set(tile, (copies.get(tile) ?? 0) + 1);
  return copies;
}

function dealEvenly(tiles: readonly Tile[], random: Random): Tile[][] {
  const lines = Array.from({ length: TABLE_SEATS }, (): Tile[] => []);
  for (const [tile, copies] of shuffled([...countCopies(tiles)], random)) {
    const shortestFirst = shuffled(lines, random).sort((a, b) => a.length - b.length);
    for (const line of shortestFirst.slice(0, copies)) line.push(tile);
  }
  let hasSwapped = true;
  while (hasSwapped) {
    hasSwapped = lines.some((strong) => lines.some((weak) => narrowGap(strong, weak)));
  }
  return lines;
}

/** Swaps one pair of tiles, if that brings two lines' chances closer. */
function narrowGap(strong: Tile[], weak: Tile[]): boolean {
  const gap = chanceOfAll(strong) / chanceOfAll(weak);
  for (const [from, given] of strong.entries()) {
    for (const [to, taken] of weak.entries()) {
      const shift = given.chance / taken.chance;
      const helps = shift > LEAST_GAIN && shift < gap / LEAST_GAIN;
      if (!helps || weak.includes(given) || strong.includes(taken)) continue;
      strong[from] = taken;
      weak[to] = given;
      return true;
    }
  }
  return false;
}

function hasTwins(lines: readonly Tile[][]): boolean {
  return lines.some((line, seat) =>
    lines.slice(0, seat).some((other) => line.every((tile) => other.includes(tile))),
  );
}

import { pick, type Random } from "../../random.ts";
import { shuffled } from "./draw.ts";
import { chanceOfAll, type Tile } from "./tiles.ts";

/**
 * Seats are dealt in tables, whose main lines overlap as little as they can. A part-filled second
 * table is at a slight disadvantage, so one table is large enough for most teams.
 */
export const TABLE_SEATS = 12;

const MAX_BLIND_SWAPS = 500;

/** A swap must be worth this factor, or rounding could keep two lines swapping for ever. */
const LEAST_GAIN = 1.01;

/** Splits the tiles into one main line for each seat of a table: all different, about as likely. */
export function dealTable(tiles: readonly Tile[], random: Random): Tile[][] {
  const lines = Array.from({ length: TABLE_SEATS }, (): Tile[] => []);
  for (const [tile, copies] of shuffled([...countCopies(tiles)], random)) {
    const shortestFirst = shuffled(lines, random).sort((a, b) => a.length - b.length);
    for (const line of shortestFirst.slice(0, copies)) line.push(tile);
  }
  separateTwins(lines, random);
  evenOut(lines);
  // What imbalance is left must not follow the seat's number.
  return shuffled(lines, random);
}

export function countCopies(tiles: readonly Tile[]): Map<Tile, number> {
  const copies = new Map<Tile, number>();
  for (const tile of tiles) copies.set(tile, (copies.get(tile) ?? 0) + 1);
  return copies;
}

/** Two lines of the same tiles could only ever share a win. */
function separateTwins(lines: readonly Tile[][], random: Random): void {
  for (let swaps = 0; swaps < MAX_BLIND_SWAPS; swaps++) {
    const twin = lines.find((line) => hasTwin(line, lines));
    if (!twin) return;
    const other = pick(lines, random);
    swap(twin, pick(twin, random), other, pick(other, random));
  }
}

function evenOut(lines: readonly Tile[][]): void {
  let hasSwapped = true;
  while (hasSwapped) {
    hasSwapped = false;
    for (const strong of lines) {
      for (const weak of lines) if (narrowGap(strong, weak, lines)) hasSwapped = true;
    }
  }
}

/** Swaps one pair of tiles, if that brings two lines' chances closer and makes no twins. */
function narrowGap(strong: Tile[], weak: Tile[], lines: readonly Tile[][]): boolean {
  const gap = chanceOfAll(strong) / chanceOfAll(weak);
  for (const given of strong) {
    for (const taken of weak) {
      const shift = given.chance / taken.chance;
      const helps = shift > LEAST_GAIN && shift < gap / LEAST_GAIN;
      if (!helps || !swap(strong, given, weak, taken)) continue;
      if (!hasTwin(strong, lines) && !hasTwin(weak, lines)) return true;
      swap(strong, taken, weak, given);
    }
  }
  return false;
}

/** Refuses to put a tile on a line twice. */
function swap(line: Tile[], given: Tile, other: Tile[], taken: Tile): boolean {
  if (line.includes(taken) || other.includes(given)) return false;
  line[line.indexOf(given)] = taken;
  other[other.indexOf(taken)] = given;
  return true;
}

function hasTwin(line: readonly Tile[], lines: readonly Tile[][]): boolean {
  return lines.some((other) => other !== line && line.every((tile) => other.includes(tile)));
}

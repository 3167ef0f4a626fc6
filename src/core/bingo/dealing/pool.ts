import type { Random } from "../../random.ts";
import { shuffled } from "./draw.ts";
import { chanceOfAll, type Tile } from "./tiles.ts";

/** The terms that a round's lines within reach are made of. */
export interface Pool {
  /** Enough for one table's main lines. A term stands here once for each line that holds it. */
  readonly main: readonly Tile[];
  /** The next likeliest, for the line that crosses a main line. */
  readonly reserve: readonly Tile[];
}

/** Seats are dealt in tables of this many, whose main lines overlap as little as they can. */
export const TABLE_SEATS = 6;

/** With this chance on each main line, a table is as likely as not to have a winner on time. */
const GOAL = 0.1;

/** The most lines of a table that a term is put on to speed a round up. */
const MAX_COPIES = 3;

/** A second copy invites a shared win, so it must be this much likelier than what it replaces. */
const WORTH_COPYING = 1.5;

/** How far luck moves a term in the ranking, so that rounds do not all use the same terms. */
const JITTER = 0.4;

export function choosePool(tiles: readonly Tile[], size: number, random: Random): Pool {
  const ranked = tiles
    .map((tile) => ({ tile, score: tile.chance * (1 + JITTER * random()) }))
    .sort((a, b) => b.score - a.score)
    .map(({ tile }) => tile);
  const count = TABLE_SEATS * size;
  const windowAt = (start: number): Tile[] => ranked.slice(start, start + count);

  // Where the commonest terms would end a round too soon, move down the ranking.
  let start = 0;
  while ((ranked[start + count]?.chance ?? 0) > GOAL && lineChance(windowAt(start + 1)) > GOAL) {
    start++;
  }
  const main = strengthen(windowAt(start), count);
  const unused = ranked.slice(start).filter((tile) => !main.includes(tile));
  return { main, reserve: unused.slice(0, count) };
}

/** One main line for each seat of a table, all about as likely. */
export function splitPool({ main }: Pool, random: Random): Tile[][] {
  const lines = Array.from({ length: TABLE_SEATS }, (): Tile[] => []);
  for (const tile of shuffled([...new Set(main)], random)) {
    const shortest = shuffled(lines, random).sort((a, b) => a.length - b.length);
    for (const line of shortest.slice(0, copiesOf(tile, main))) line.push(tile);
  }
  while (lines.some((strong) => lines.some((weak) => narrowGap(strong, weak))));
  return shuffled(lines, random);
}

/** The chance of each line, if a table's tiles could be split perfectly evenly. */
function lineChance(main: readonly Tile[]): number {
  return chanceOfAll(main) ** (1 / TABLE_SEATS);
}

function copiesOf(tile: Tile, main: readonly Tile[]): number {
  return main.filter((other) => other === tile).length;
}

/** Repeats common terms: to fill a table from a short list, then in place of terms too rare. */
function strengthen(tiles: readonly Tile[], count: number): Tile[] {
  const main = [...tiles];
  // The likelier a term, the less often it is the one that two lines are waiting for.
  const risk = (tile: Tile): number => (1 - tile.chance) * copiesOf(tile, main);
  const safestToCopy = (): Tile | undefined =>
    tiles
      .filter((tile) => copiesOf(tile, main) < MAX_COPIES && main.includes(tile))
      .sort((a, b) => risk(a) - risk(b))[0];

  for (let copy = safestToCopy(); copy; copy = safestToCopy()) {
    if (main.length >= count) {
      const rarest = main.reduce((a, b) => (b.chance < a.chance ? b : a));
      const isEnough = lineChance(main) >= GOAL && rarest.chance >= GOAL;
      if (isEnough || copy.chance < WORTH_COPYING * rarest.chance) break;
      main.splice(main.indexOf(rarest), 1);
    }
    main.push(copy);
  }
  return main;
}

/** Swaps one pair of tiles, if that brings two lines' chances closer. */
function narrowGap(strong: Tile[], weak: Tile[]): boolean {
  const gap = chanceOfAll(strong) / chanceOfAll(weak);
  for (const [from, given] of strong.entries()) {
    for (const [to, taken] of weak.entries()) {
      const shift = given.chance / taken.chance;
      const helps = shift > 1.01 && shift < gap / 1.01;
      if (!helps || weak.includes(given) || strong.includes(taken)) continue;
      strong[from] = taken;
      weak[to] = given;
      return true;
    }
  }
  return false;
}

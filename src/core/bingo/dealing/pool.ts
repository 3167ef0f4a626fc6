import type { Random } from "../../random.ts";
import { countCopies, TABLE_SEATS } from "./table.ts";
import { chanceOfAll, type Tile } from "./tiles.ts";

/** The tiles that a round's lines within reach are made of. */
export interface Pool {
  /** Enough for one table's main lines. A tile stands here once for each line that holds it. */
  readonly main: readonly Tile[];
  /** The next likeliest, for the line that crosses a main line. */
  readonly reserve: readonly Tile[];
}

/** With this chance on each main line, six players are as likely as not to finish on time. */
const LINE_CHANCE = 0.11;

/** The most main lines of one table that may hold the same tile. */
const MAX_COPIES = TABLE_SEATS / 2;

/** A copy invites a shared win, so it must be this many times likelier than what it replaces. */
const WORTH_COPYING = 1.5;

/** How far luck moves a tile in the ranking, so that rounds do not all use the same terms. */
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
  while (start + count < ranked.length && isWithinReach(windowAt(start + 1))) start++;

  const main = withCopies(windowAt(start), count);
  const next = ranked.slice(start, start + 2 * count).filter((tile) => !main.includes(tile));
  return { main, reserve: next.slice(0, count / 2) };
}

/** A tile that is less likely than a whole line should be would spoil any line that held it. */
function isWithinReach(main: readonly Tile[]): boolean {
  const lineChance = chanceOfAll(main) ** (1 / TABLE_SEATS);
  return lineChance >= LINE_CHANCE && main.every(({ chance }) => chance >= LINE_CHANCE);
}

/** Repeats common tiles: to fill a table from a short list, then in place of those too rare. */
function withCopies(tiles: readonly Tile[], count: number): Tile[] {
  const main = [...tiles];
  while (main.length < count || !isWithinReach(main)) {
    const isFull = main.length === count;
    const rarest = main.reduce((a, b) => (b.chance < a.chance ? b : a));
    const floor = isFull ? WORTH_COPYING * rarest.chance : Number.NEGATIVE_INFINITY;
    const copy = safestToCopy(main.filter(({ chance }) => chance > floor));
    if (!copy) break;
    if (isFull) main.splice(main.indexOf(rarest), 1);
    main.push(copy);
  }
  return main;
}

/** The likelier a tile, the less often it is the one that two lines are both waiting for. */
function safestToCopy(main: readonly Tile[]): Tile | undefined {
  const risk = ([{ chance }, copies]: [Tile, number]): number => (1 - chance) * copies;
  const candidates = [...countCopies(main)].filter(([, copies]) => copies < MAX_COPIES);
  return candidates.sort((a, b) => risk(a) - risk(b))[0]?.[0];
}

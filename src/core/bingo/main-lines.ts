import { pick, type Random, shuffled } from "../random.ts";
import { chanceOfAll, type RatedTerm } from "./chances.ts";

/**
 * Seats are dealt in groups, whose main lines overlap as little as they can. A part-filled second
 * group is at a slight disadvantage, so one group is large enough for most teams.
 */
export const GROUP_SEATS = 12;

/** The terms that a round's lines within reach are made of. */
export interface Pool {
  /** Enough for one group's main lines. A term stands here once for each line that holds it. */
  readonly main: readonly RatedTerm[];
  /** The next likeliest, for the line that crosses a main line. */
  readonly reserve: readonly RatedTerm[];
}

/** With this chance on each main line, six players are as likely as not to finish on time. */
const LINE_CHANCE = 0.11;

/** The most main lines of one group that may hold the same term. */
const MAX_COPIES = GROUP_SEATS / 2;

/** A copy invites a shared win, so it must be this many times likelier than what it replaces. */
const WORTH_COPYING = 1.5;

/** How far luck moves a term in the ranking, so that rounds do not all use the same terms. */
const JITTER = 0.4;

export function choosePool(rated: readonly RatedTerm[], size: number, random: Random): Pool {
  const ranked = rated
    .map((entry) => ({ entry, score: entry.chance * (1 + JITTER * random()) }))
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry);
  const count = GROUP_SEATS * size;
  const windowAt = (start: number): RatedTerm[] => ranked.slice(start, start + count);

  // Where the commonest terms would end a round too soon, move down the ranking.
  let start = 0;
  while (start + count < ranked.length && isWithinReach(windowAt(start + 1))) start++;

  const main = withCopies(windowAt(start), count);
  const next = ranked.slice(start, start + 2 * count).filter((entry) => !main.includes(entry));
  return { main, reserve: next.slice(0, count / 2) };
}

/** A term that is less likely than a whole line should be would spoil any line that held it. */
function isWithinReach(main: readonly RatedTerm[]): boolean {
  const lineChance = chanceOfAll(main) ** (1 / GROUP_SEATS);
  return lineChance >= LINE_CHANCE && main.every(({ chance }) => chance >= LINE_CHANCE);
}

/** Repeats common terms: to fill a group from a short list, then in place of those too rare. */
function withCopies(rated: readonly RatedTerm[], count: number): RatedTerm[] {
  const main = [...rated];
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

/** The likelier a term, the less often it is the one that two lines are both waiting for. */
function safestToCopy(main: readonly RatedTerm[]): RatedTerm | undefined {
  const risk = ([{ chance }, copies]: [RatedTerm, number]): number => (1 - chance) * copies;
  const candidates = [...countCopies(main)].filter(([, copies]) => copies < MAX_COPIES);
  return candidates.sort((a, b) => risk(a) - risk(b))[0]?.[0];
}

const MAX_BLIND_SWAPS = 500;

/** A swap must be worth this factor, or rounding could keep two lines swapping for ever. */
const LEAST_GAIN = 1.01;

/** Splits the terms into one main line for each seat of a group: all different, about as likely. */
export function dealMainLines(rated: readonly RatedTerm[], random: Random): RatedTerm[][] {
  const lines = Array.from({ length: GROUP_SEATS }, (): RatedTerm[] => []);
  for (const [entry, copies] of shuffled([...countCopies(rated)], random)) {
    const shortestFirst = shuffled(lines, random).sort((a, b) => a.length - b.length);
    for (const line of shortestFirst.slice(0, copies)) line.push(entry);
  }
  separateDuplicates(lines, random);
  evenOut(lines);
  // What imbalance is left must not follow the seat's number.
  return shuffled(lines, random);
}

function countCopies(rated: readonly RatedTerm[]): Map<RatedTerm, number> {
  const copies = new Map<RatedTerm, number>();
  for (const entry of rated) copies.set(entry, (copies.get(entry) ?? 0) + 1);
  return copies;
}

/** Two lines of the same terms could only ever share a win. */
function separateDuplicates(lines: readonly RatedTerm[][], random: Random): void {
  for (let swaps = 0; swaps < MAX_BLIND_SWAPS; swaps++) {
    const duplicate = lines.find((line) => hasDuplicate(line, lines));
    if (!duplicate) return;
    const other = pick(lines, random);
    swap(duplicate, pick(duplicate, random), other, pick(other, random));
  }
}

function evenOut(lines: readonly RatedTerm[][]): void {
  let hasSwapped = true;
  while (hasSwapped) {
    hasSwapped = false;
    for (const strong of lines) {
      for (const weak of lines) if (narrowGap(strong, weak, lines)) hasSwapped = true;
    }
  }
}

/** Swaps one pair of terms, if that brings two lines' chances closer and makes no duplicates. */
function narrowGap(strong: RatedTerm[], weak: RatedTerm[], lines: readonly RatedTerm[][]): boolean {
  const gap = chanceOfAll(strong) / chanceOfAll(weak);
  for (const given of strong) {
    for (const taken of weak) {
      const shift = given.chance / taken.chance;
      const helps = shift > LEAST_GAIN && shift < gap / LEAST_GAIN;
      if (!helps || !swap(strong, given, weak, taken)) continue;
      if (!hasDuplicate(strong, lines) && !hasDuplicate(weak, lines)) return true;
      swap(strong, taken, weak, given);
    }
  }
  return false;
}

/** Refuses to put a term on a line twice. */
function swap(line: RatedTerm[], given: RatedTerm, other: RatedTerm[], taken: RatedTerm): boolean {
  if (line.includes(taken) || other.includes(given)) return false;
  line[line.indexOf(given)] = taken;
  other[other.indexOf(taken)] = given;
  return true;
}

function hasDuplicate(line: readonly RatedTerm[], lines: readonly RatedTerm[][]): boolean {
  return lines.some((other) => other !== line && line.every((entry) => other.includes(entry)));
}

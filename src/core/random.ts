import seedrandom from "seedrandom";

/** Returns a number from 0 up to, but never reaching, 1. */
export type Random = () => number;

/** The same seed gives the same stream on every machine. */
export function seededRandom(seed: string): Random {
  // seedrandom repeats a short seed to fill its key, so "1" and "11" would share a stream.
  return seedrandom(`${seed}\0`);
}

/** One item, each as likely as the next. */
export function pick<T>(items: readonly T[], random: Random): T {
  const item = items[Math.floor(random() * items.length)];
  if (item === undefined) {
    throw new RangeError("pick needs a list with items and a random number from 0 to below 1");
  }
  return item;
}

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const left = [...items];
  return items.flatMap(() => left.splice(Math.floor(random() * left.length), 1));
}

/** Adds random items, which must all differ, until the hand holds `count` or holds them all. */
export function drawInto<T>(
  hand: Set<T>,
  count: number,
  items: readonly T[],
  random: Random,
): void {
  // Picking blindly saves shuffling a long list, but would never end on one that is used up.
  if (items.length > 2 * count) {
    while (hand.size < count) hand.add(pick(items, random));
    return;
  }
  for (const item of shuffled(items, random)) {
    if (hand.size < count) hand.add(item);
  }
}

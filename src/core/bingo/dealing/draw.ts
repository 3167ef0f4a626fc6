import { pick, type Random } from "../../random.ts";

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

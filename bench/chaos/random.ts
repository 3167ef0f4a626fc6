import seedrandom from "seedrandom";

/** Seeded choices. */
export class Random {
  readonly #next: () => number;

  constructor(seed: string) {
    this.#next = seedrandom(`${seed}\0`);
  }

  chance(probability: number): boolean {
    return this.#next() < probability;
  }

  /** A whole number; both ends are possible. */
  between(least: number, most: number): number {
    return least + Math.floor(this.#next() * (most - least + 1));
  }

  pick<T>(items: readonly T[]): T {
    return at(items, this.between(0, items.length - 1));
  }

  shuffled<T>(items: readonly T[]): T[] {
    const keyed = items.map((item) => ({ item, key: this.#next() }));
    return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
  }
}

export function at<T>(items: readonly T[], index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`there is no item ${index} among ${items.length}`);
  return item;
}

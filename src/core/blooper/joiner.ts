const BATCH_SIZE = 4096;

/** `join` for millions of small strings, which would weigh far more than their text if kept. */
export class Joiner {
  readonly #separator: string;
  readonly #batches: string[] = [];
  readonly #batch: string[] = [];

  constructor(separator: string) {
    this.#separator = separator;
  }

  add(text: string): void {
    if (this.#batch.push(text) < BATCH_SIZE) return;
    this.#batches.push(this.#batch.splice(0).join(this.#separator));
  }

  toString(): string {
    return [...this.#batches, ...this.#batch].join(this.#separator);
  }
}

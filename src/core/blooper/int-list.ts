/** A growing list of 32-bit integers, which the garbage collector never has to walk. */
export class IntList {
  #items = new Int32Array(16);
  #length = 0;

  get length(): number {
    return this.#length;
  }

  /** An item that was never set is 0. */
  get(index: number): number {
    return index < this.#length ? (this.#items[index] ?? 0) : 0;
  }

  set(index: number, value: number): void {
    if (index >= this.#items.length) {
      const larger = new Int32Array(index * 2);
      larger.set(this.#items);
      this.#items = larger;
    }
    this.#items[index] = value;
    if (index >= this.#length) this.#length = index + 1;
  }

  push(value: number): void {
    this.set(this.#length, value);
  }
}

/** A list of integers for each key from 0, without an object for each list. */
export class IntLists {
  readonly #sizes = new IntList();
  readonly #lasts = new IntList();
  readonly #values = new IntList();
  /** Each list is a ring: the entry after its last one is its first. */
  readonly #nexts = new IntList();

  add(key: number, value: number): void {
    const entry = this.#values.length;
    const size = this.sizeOf(key);
    const last = size === 0 ? entry : this.#lasts.get(key);
    this.#values.push(value);
    this.#nexts.push(this.#nexts.get(last));
    this.#nexts.set(last, entry);
    this.#lasts.set(key, entry);
    this.#sizes.set(key, size + 1);
  }

  sizeOf(key: number): number {
    return this.#sizes.get(key);
  }

  *valuesOf(key: number): Generator<number> {
    let entry = this.#lasts.get(key);
    for (let left = this.sizeOf(key); left > 0; left--) {
      entry = this.#nexts.get(entry);
      yield this.#values.get(entry);
    }
  }
}

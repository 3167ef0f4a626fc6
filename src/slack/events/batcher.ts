import { setImmediate } from "node:timers/promises";

interface Batch<Item> {
  readonly items: Item[];
  readonly done: Promise<void>;
}

/**
 * Group commit. Items that arrive while one batch is being handled form the next, so a lone
 * message never waits for company, and a burst shares one write to the disk.
 */
export class Batcher<Item> {
  readonly #handle: (items: readonly Item[]) => Promise<void>;
  readonly #most: number;
  #filling: Batch<Item> | undefined;
  #last: Promise<unknown> = Promise.resolve();

  constructor(handle: (items: readonly Item[]) => Promise<void>, most: number) {
    this.#handle = handle;
    this.#most = most;
  }

  /** Settles as the item's batch does. */
  add(item: Item): Promise<void> {
    if (!this.#filling || this.#filling.items.length >= this.#most)
      this.#filling = this.#nextBatch();
    this.#filling.items.push(item);
    return this.#filling.done;
  }

  #nextBatch(): Batch<Item> {
    const items: Item[] = [];
    const done = this.#last.then(async () => {
      // SQLite blocks, so what arrived during the last commit is still waiting in the socket.
      await setImmediate();
      if (this.#filling?.items === items) this.#filling = undefined;
      await this.#handle(items);
    });
    this.#last = done.catch(() => {});
    return { items, done };
  }
}

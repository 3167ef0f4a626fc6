import type { Log } from "./log.ts";

interface LoopOptions {
  readonly name: string;
  readonly everyMs: number;
  readonly log: Log;
}

/** Runs a task at once, then at intervals and when woken, never twice at a time. It outlives failures. */
export class Loop {
  readonly #finished: Promise<void>;
  #isStopped = false;
  #isWoken = false;
  #endNap: () => void = () => {};

  constructor(options: LoopOptions, task: () => Promise<void>) {
    this.#finished = this.#run(options, task);
  }

  wake(): void {
    this.#isWoken = true;
    this.#endNap();
  }

  /** Resolves once a run that is under way has ended. */
  stop(): Promise<void> {
    this.#isStopped = true;
    this.wake();
    return this.#finished;
  }

  async #run({ name, everyMs, log }: LoopOptions, task: () => Promise<void>): Promise<void> {
    let isFailing = false;
    await this.#nap(0);
    while (!this.#isStopped) {
      this.#isWoken = false;
      try {
        await task();
        if (isFailing) log.info({ loop: name }, "background work has recovered");
        isFailing = false;
      } catch (err) {
        // One line for an outage, not four a second.
        if (!isFailing) log.error({ err, loop: name }, "background work is failing");
        isFailing = true;
      }
      // Even when woken it waits for a timer, because SQLite alone would never yield to the socket.
      await this.#nap(this.#isWoken ? 0 : everyMs);
    }
  }

  #nap(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.#endNap = (): void => {
        if (ms === 0) return;
        clearTimeout(timer);
        resolve();
      };
    });
  }
}

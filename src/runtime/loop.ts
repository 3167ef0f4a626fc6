import type { Log } from "../slack/log.ts";

/** Runs a task at once, then at intervals and when woken, never twice at a time. A failure does not stop it. */
export class Loop {
  readonly #finished: Promise<void>;
  #isStopped = false;
  #isWoken = false;
  #endSleep: () => void = () => {};

  constructor(name: string, everyMs: number, log: Log, task: () => Promise<void>) {
    this.#finished = this.#run(name, everyMs, log, task);
  }

  wake(): void {
    this.#isWoken = true;
    this.#endSleep();
  }

  /** Resolves once a run that is under way has ended. */
  stop(): Promise<void> {
    this.#isStopped = true;
    this.wake();
    return this.#finished;
  }

  async #run(name: string, everyMs: number, log: Log, task: () => Promise<void>): Promise<void> {
    let isFailing = false;
    await this.#sleep(0);
    while (!this.#isStopped) {
      this.#isWoken = false;
      try {
        await task();
        if (isFailing) log.info({ loop: name }, "background work has recovered");
        isFailing = false;
      } catch (err) {
        // An outage is logged once, not at every run.
        if (!isFailing) log.error({ err, loop: name }, "background work is failing");
        isFailing = true;
      }
      // Even when woken it waits for a timer, because SQLite alone would never yield to the socket.
      await this.#sleep(this.#isWoken ? 0 : everyMs);
    }
  }

  #sleep(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.#endSleep = (): void => {
        if (ms === 0) return;
        clearTimeout(timer);
        resolve();
      };
    });
  }
}

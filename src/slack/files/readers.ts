import { FileWorker } from "../../files/file-worker.ts";

/** Up to this size, a file keeps its worker only for a moment. */
export const SMALL_FILE_BYTES = 2 * 2 ** 20;

/** Small files have a worker of their own, so that they never wait behind a large one. */
export class FileReaders {
  readonly small = new FileWorker();
  readonly large = new FileWorker();
  readonly #stopping = new AbortController();

  /** Aborted by `stop`, to end the transfers too. */
  get signal(): AbortSignal {
    return this.#stopping.signal;
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.all([this.small.stop(), this.large.stop()]);
  }
}

/** Up to this size, a file keeps its worker only for a moment. */
export const SMALL_FILE_BYTES = 2 * 2 ** 20;

export class FileReaders {
  readonly #stopping = new AbortController();

  /** Aborted by `stop`, to end transfers and file tasks. */
  get signal(): AbortSignal {
    return this.#stopping.signal;
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
  }
}

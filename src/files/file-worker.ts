import { Worker, type WorkerOptions } from "node:worker_threads";
import { LIMITS } from "../core/limits.ts";
import type { AnalysisRequest, AnalysisResult } from "./analysis.ts";
import type { Job } from "./file-thread.ts";
import type { InputFile } from "./reader.ts";
import type { DecodeRefusal, WorkerRefusal } from "./refusal.ts";
import type { WordFile } from "./word-file.ts";

export interface WorkerLimits {
  /** Jobs held at once, the running one included. */
  readonly jobs: number;
  /** The size of their files together. */
  readonly bytes: number;
  readonly heapMegabytes: number;
  readonly timeoutMs: number;
}

const DEFAULT_LIMITS: WorkerLimits = {
  jobs: 32,
  bytes: 4 * LIMITS.fileBytes,
  heapMegabytes: 768,
  timeoutMs: 120_000,
};

/**
 * Reads files off the main thread, one at a time. Each job gets a thread of its own, so all of its
 * memory goes back when it ends. A job takes over its `bytes`: the caller must not use them again.
 */
export class FileWorker {
  readonly #limits: WorkerLimits;
  readonly #held = { jobs: 0, bytes: 0 };
  #queueEnd: Promise<unknown> = Promise.resolve();
  #thread: Worker | undefined;
  #stopped = false;

  constructor(limits: Partial<WorkerLimits> = {}) {
    this.#limits = { ...DEFAULT_LIMITS, ...limits };
  }

  analyse({ bytes, name, options }: AnalysisRequest): Promise<AnalysisResult | WorkerRefusal> {
    return this.#enqueue<AnalysisResult>({ task: "analyse", bytes, name, options });
  }

  readWords({ bytes, name, column }: InputFile): Promise<WordFile | WorkerRefusal> {
    return this.#enqueue<WordFile>({ task: "read-words", bytes, name, column });
  }

  /** Ends the running job. It, those waiting and any later ones are refused as `stopped`. */
  async stop(): Promise<void> {
    this.#stopped = true;
    await this.#thread?.terminate();
    await this.#queueEnd;
  }

  async #enqueue<Result>(job: Job): Promise<Result | WorkerRefusal | DecodeRefusal> {
    const size = job.bytes.length;
    if (size > LIMITS.fileBytes) {
      return { ok: false, reason: "too-large", limitBytes: LIMITS.fileBytes };
    }
    if (this.#held.jobs >= this.#limits.jobs || this.#held.bytes + size > this.#limits.bytes) {
      return { ok: false, reason: "busy" };
    }
    this.#held.jobs++;
    this.#held.bytes += size;
    const result = this.#queueEnd.then(() => this.#run<Result>(job));
    // The queue outlives the job, so it must hold on to neither its result nor its failure.
    const release = (): void => {
      this.#held.jobs--;
      this.#held.bytes -= size;
    };
    this.#queueEnd = result.then(release, release);
    return result;
  }

  async #run<Result>(job: Job): Promise<Result | WorkerRefusal> {
    if (this.#stopped) return { ok: false, reason: "stopped" };
    const thread = startThread({
      workerData: job,
      transferList: transferable(job.bytes),
      resourceLimits: { maxOldGenerationSizeMb: this.#limits.heapMegabytes },
      // The parent's flags, such as --input-type, are about its own entry point.
      execArgv: [],
    });
    this.#thread = thread;
    const deadline = setTimeout(() => void thread.terminate(), this.#limits.timeoutMs);
    try {
      const result = await resultOf<Result>(thread);
      return result ?? { ok: false, reason: this.#stopped ? "stopped" : "too-complex" };
    } finally {
      clearTimeout(deadline);
      this.#thread = undefined;
    }
  }
}

/** Settles once the thread is gone: with undefined if it was ended or ran out of memory. */
function resultOf<Result>(thread: Worker): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    let result: Result | undefined;
    thread.once("message", (message: Result) => {
      result = message;
    });
    thread.once("error", (error: NodeJS.ErrnoException) => {
      if (error.code !== "ERR_WORKER_OUT_OF_MEMORY") reject(error);
    });
    thread.once("exit", () => resolve(result));
  });
}

/** A view of part of a buffer is copied instead, since its owner still needs the rest. */
function transferable({ buffer, length }: Uint8Array): ArrayBuffer[] {
  return buffer instanceof ArrayBuffer && length > 0 && buffer.byteLength === length
    ? [buffer]
    : [];
}

function startThread(options: WorkerOptions): Worker {
  if (!import.meta.url.endsWith(".ts")) {
    return new Worker(new URL("file-thread.js", import.meta.url), options);
  }
  // Running from source: a new thread does not inherit the loader that reads TypeScript.
  const here = JSON.stringify(import.meta.url);
  const tsx = JSON.stringify(import.meta.resolve("tsx/esm/api"));
  const script = `import(${tsx}).then(({ tsImport }) => tsImport("./file-thread.ts", ${here}))`;
  return new Worker(script, { ...options, eval: true });
}

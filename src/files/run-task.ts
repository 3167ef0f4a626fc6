import { setTimeout as sleep } from "node:timers/promises";
import { Worker, type WorkerOptions } from "node:worker_threads";
import type { Refusal } from "../core/result.ts";
import { SECOND } from "../core/time.ts";
import type { Tasks } from "./task-thread.ts";

export type TaskRefusal = Refusal<"too-complex">;

type TaskResult<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>> | TaskRefusal;

interface TaskLimits {
  readonly signal: AbortSignal;
  readonly timeoutMs?: number;
  readonly heapMegabytes?: number;
}

const TOO_COMPLEX: TaskRefusal = { ok: false, reason: "too-complex" };
const STUCK_AFTER = 10 * SECOND;
const EXIT_WAIT = SECOND;

/** Each thread that has not ended yet, with the end of its time limit. */
const deadlines = new Map<Worker, number>();

/**
 * Runs a task on a new thread, so that all of its memory is freed when it ends. The thread takes
 * over `input.bytes`. A task that passes a limit is refused, and one that is aborted rejects.
 */
export async function runFileTask<Name extends keyof Tasks>(
  name: Name,
  input: Parameters<Tasks[Name]>[0],
  { signal, timeoutMs = 120 * SECOND, heapMegabytes = heapFor(input.bytes) }: TaskLimits,
): Promise<TaskResult<Name>> {
  signal.throwIfAborted();
  const { buffer, length } = input.bytes;
  const thread = startThread({
    workerData: { name, input },
    // A view of part of a buffer is copied, because its owner still needs the rest.
    transferList: buffer instanceof ArrayBuffer && buffer.byteLength === length ? [buffer] : [],
    resourceLimits: { maxOldGenerationSizeMb: heapMegabytes },
    // The parent's flags, such as --input-type, are about its own entry point.
    execArgv: [],
  });
  deadlines.set(thread, performance.now() + timeoutMs);
  thread.once("exit", () => deadlines.delete(thread));

  // The caller does not wait for the thread to end, so a stuck one keeps no other file waiting.
  let timer: NodeJS.Timeout | undefined;
  let abort = (): void => {};
  try {
    return await new Promise<TaskResult<Name>>((resolve, reject) => {
      thread.once("message", resolve);
      thread.once("error", (error: NodeJS.ErrnoException) =>
        error.code === "ERR_WORKER_OUT_OF_MEMORY" ? resolve(TOO_COMPLEX) : reject(error),
      );
      timer = setTimeout(resolve, timeoutMs, TOO_COMPLEX);
      abort = (): void => reject(signal.reason);
      signal.addEventListener("abort", abort);
    });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
    void thread.terminate();
  }
}

/** Several small files run at once, and a tiny workbook can unpack to a huge one, so they get less. */
function heapFor({ length }: Uint8Array): number {
  return Math.min(768, 256 + Math.floor(length / 2 ** 20) * 64);
}

/** Whether a thread is long past its time limit. Only native code can ignore `terminate`. */
export function hasStuckThread(): boolean {
  return [...deadlines.values()].some((deadline) => performance.now() > deadline + STUCK_AFTER);
}

/** Ends every thread. False if one does not end in time: `process.exit` would then wait for it. */
export function endThreads(): Promise<boolean> {
  const ended = Promise.all([...deadlines.keys()].map((thread) => thread.terminate()));
  return Promise.race([ended.then(() => true), sleep(EXIT_WAIT, false, { ref: false })]);
}

function startThread(options: WorkerOptions): Worker {
  if (!import.meta.url.endsWith(".ts")) {
    return new Worker(new URL("task-thread.js", import.meta.url), options);
  }
  // When running from source, a new thread does not inherit the loader that reads TypeScript.
  const here = JSON.stringify(import.meta.url);
  const tsx = JSON.stringify(import.meta.resolve("tsx/esm/api"));
  const script = `import(${tsx}).then(({ tsImport }) => tsImport("./task-thread.ts", ${here}))`;
  return new Worker(script, { ...options, eval: true });
}

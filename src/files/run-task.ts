import { Worker, type WorkerOptions } from "node:worker_threads";
import type { Refusal } from "../core/result.ts";
import type { Tasks } from "./task-thread.ts";

export type TaskRefusal = Refusal<"too-complex">;

type TaskResult<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>> | TaskRefusal;

interface TaskLimits {
  readonly signal: AbortSignal;
  readonly timeoutMs?: number;
  readonly heapMegabytes?: number;
}

const TOO_COMPLEX: TaskRefusal = { ok: false, reason: "too-complex" };

/**
 * Runs a task on a new thread, so that all of its memory is freed when it ends. The thread takes
 * over `input.bytes`. A task that passes a limit is refused, and one that is aborted rejects.
 */
export async function runFileTask<Name extends keyof Tasks>(
  name: Name,
  input: Parameters<Tasks[Name]>[0],
  { signal, timeoutMs = 120_000, heapMegabytes = 768 }: TaskLimits,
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
  const stop = (): void => void thread.terminate();
  const timer = setTimeout(stop, timeoutMs);
  signal.addEventListener("abort", stop);
  try {
    return await new Promise<TaskResult<Name>>((resolve, reject) => {
      thread.once("message", resolve);
      thread.once("error", (error: NodeJS.ErrnoException) => {
        if (error.code !== "ERR_WORKER_OUT_OF_MEMORY") reject(error);
      });
      thread.once("exit", () => (signal.aborted ? reject(signal.reason) : resolve(TOO_COMPLEX)));
    });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", stop);
  }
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

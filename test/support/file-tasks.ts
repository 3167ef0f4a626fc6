import { setImmediate } from "node:timers/promises";
import { vi } from "vitest";
import { analyseFile } from "../../src/files/analysis.ts";
import { hearMeeting } from "../../src/files/meeting.ts";
import * as threads from "../../src/files/run-task.ts";
import { readTypedList, readWordFile } from "../../src/files/word-file.ts";

const TASKS = { analyseFile, hearMeeting, readTypedList, readWordFile };

/**
 * Runs the real file tasks without a thread until the test ends, because starting one takes longer
 * than most tests do. What goes in and comes out is copied, as it is between threads.
 */
export function readFilesInProcess() {
  vi.spyOn(threads, "runFileTask").mockImplementation(async (name, input, { signal }) => {
    const copy = structuredClone(input);
    await setImmediate();
    signal.throwIfAborted();
    return structuredClone(await TASKS[name](copy));
  });
}

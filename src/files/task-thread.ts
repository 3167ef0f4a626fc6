// The entry point of a task's thread. It runs one task, posts the result and ends.
import { parentPort, workerData } from "node:worker_threads";
import { analyseFile } from "./analysis.ts";
import { hearMeeting } from "./meeting.ts";
import { readTypedList, readWordFile } from "./word-file.ts";

/** A task takes one object with `bytes`, and returns plain data. */
const TASKS = { analyseFile, hearMeeting, readTypedList, readWordFile };

export type Tasks = typeof TASKS;

const result = await TASKS[workerData.name as keyof Tasks](workerData.input);
const buffers = Object.values(result).filter((value) => value instanceof Uint8Array);
parentPort?.postMessage(
  result,
  buffers.map(({ buffer }) => buffer as ArrayBuffer),
);

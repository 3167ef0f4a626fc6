// The entry point of a FileWorker's thread: it does one job, posts the result and ends.
import { parentPort, workerData } from "node:worker_threads";
import { type AnalysisRequest, analyseFile } from "./analysis.ts";
import type { InputFile } from "./reader.ts";
import { readWordFile } from "./word-file.ts";

export type Job = ({ task: "analyse" } & AnalysisRequest) | ({ task: "read-words" } & InputFile);

const job: Job = workerData;
if (job.task === "analyse") {
  const result = analyseFile(job);
  parentPort?.postMessage(result, result.ok ? [result.csv.buffer] : []);
} else {
  parentPort?.postMessage(readWordFile(job));
}

import { expect, test } from "vitest";
import { LIMITS } from "../../src/core/limits.ts";
import { FileWorker } from "../../src/files/file-worker.ts";

const encode = (text) => new TextEncoder().encode(text);
const request = (text = "AC Melon\nAC Milan\n") => ({
  bytes: encode(text),
  name: "guesses.txt",
  options: {},
});

test("analyses a file, taking over its bytes", async () => {
  const job = request();
  const result = await new FileWorker().analyse(job);
  expect(result).toMatchObject({ ok: true, groups: [{ pattern: "_C M_l_n", size: 2 }] });
  expect(Buffer.from(result.csv).toString()).toContain("_C M_l_n,2,AC Milan\r\n");
  expect(job.bytes).toHaveLength(0);
});

test("reads a word list from part of a buffer, and leaves the buffer to its owner", async () => {
  const whole = encode("..term,note\nsynergy,overused\n");
  const file = { bytes: whole.subarray(2), name: "terms.csv", column: "term" };
  expect(await new FileWorker().readWords(file)).toMatchObject({ entries: ["synergy"] });
  expect(whole).toHaveLength(29);
});

test("passes on the reader's refusal, and reads an empty file", async () => {
  const worker = new FileWorker();
  expect(await worker.analyse(request("%PDF-1.7"))).toMatchObject({ kind: "pdf" });
  expect(await worker.analyse(request(""))).toMatchObject({ ok: true, lineCount: 0 });
});

test("refuses a file over the size limit", async () => {
  const job = { ...request(), bytes: new Uint8Array(LIMITS.fileBytes + 1) };
  expect(await new FileWorker().analyse(job)).toMatchObject({ reason: "too-large" });
});

test.each([{ jobs: 1 }, { bytes: 20 }])("is busy past %o, until there is room", async (limits) => {
  const worker = new FileWorker(limits);
  const refused = request();
  const results = await Promise.all([worker.analyse(request()), worker.analyse(refused)]);
  expect(results).toMatchObject([{ ok: true }, { reason: "busy" }]);
  expect(await worker.analyse(refused)).toMatchObject({ ok: true, lineCount: 2 });
});

test("gives up on a job that takes too long", async () => {
  const worker = new FileWorker({ timeoutMs: 1 });
  expect(await worker.analyse(request())).toEqual({ ok: false, reason: "too-complex" });
});

test("survives a job that runs out of memory", async () => {
  const wideRow = `${"cell,".repeat(10_000)}\n`;
  const wideTable = { ...request(wideRow.repeat(200)), name: "wide.csv" };
  const worker = new FileWorker({ heapMegabytes: 32 });
  expect(await worker.analyse(wideTable)).toEqual({ ok: false, reason: "too-complex" });
  expect(await worker.analyse(request())).toMatchObject({ ok: true });
});

test("stopping answers the running job, the waiting one and any later one", async () => {
  const worker = new FileWorker();
  const jobs = [worker.analyse(request()), worker.analyse(request())];
  await new Promise(setImmediate);
  await worker.stop();
  const results = await Promise.all([...jobs, worker.analyse(request())]);
  expect(results.map(({ reason }) => reason)).toEqual(["stopped", "stopped", "stopped"]);
});

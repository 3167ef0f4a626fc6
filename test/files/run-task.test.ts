import { Worker } from "node:worker_threads";
import { expect, test, vi } from "vitest";
import { endThreads, hasStuckThread, runFileTask } from "../../src/files/run-task.ts";

const { signal } = new AbortController();
const encode = (text) => new TextEncoder().encode(text);
const file = (text = "AC Melon\nAC Milan\n", name = "guesses.txt") => ({
  bytes: encode(text),
  name,
  options: {},
});
const analyse = (input, limits) => runFileTask("analyseFile", input, { signal, ...limits });

test("analyses a file, taking over its bytes", async () => {
  const input = file();
  const result = await analyse(input);
  expect(result).toMatchObject({ ok: true, groups: [{ pattern: "_C M_l_n", size: 2 }] });
  expect(Buffer.from(result.csv).toString()).toContain("_C M_l_n,2,AC Milan");
  expect(input.bytes).toHaveLength(0);
});

test("reads part of a buffer, and leaves the buffer to its owner", async () => {
  const whole = encode("a\nbat\nbit");
  expect(await analyse({ ...file(), bytes: whole.subarray(2) })).toMatchObject({ lineCount: 2 });
  expect(whole).toHaveLength(9);
});

test("reads an empty file", async () => {
  expect(await analyse(file(""))).toMatchObject({ ok: true, lineCount: 0 });
});

test("gives up on a task that takes too long", async () => {
  expect(await analyse(file(), { timeoutMs: 1 })).toEqual({ ok: false, reason: "too-complex" });
});

test("an abort ends the running task, and no later one starts", async () => {
  const stopping = new AbortController();
  const running = analyse(file(), { signal: stopping.signal });
  stopping.abort(new Error("stopping"));
  await expect(running).rejects.toThrow("stopping");
  await expect(analyse(file(), { signal: stopping.signal })).rejects.toThrow("stopping");
});

test("a thread that does not end frees its caller, and is noticed", async () => {
  const terminate = vi.spyOn(Worker.prototype, "terminate").mockReturnValue(new Promise(() => {}));
  expect(await analyse(file(), { timeoutMs: 1 })).toMatchObject({ reason: "too-complex" });
  expect(hasStuckThread()).toBe(false);
  vi.spyOn(performance, "now").mockReturnValue(performance.now() + 11_000);
  expect(hasStuckThread()).toBe(true);

  terminate.mockRestore();
  await expect.poll(endThreads).toBe(true);
  expect(hasStuckThread()).toBe(false);
});

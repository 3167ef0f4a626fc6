import { expect, test, vi } from "vitest";
import { LIMITS } from "../../src/core/limits.ts";
import { readEntries } from "../../src/files/reader.ts";
import { explainRefusal } from "../../src/files/refusal.ts";
import * as tasks from "../../src/files/run-task.ts";
import { xlsx, zip } from "../files/xlsx.ts";
import { startFileBot, textFile } from "../support/file-bot.ts";

test("/buzz is answered while a large file is being analysed", async () => {
  const bot = await startFileBot({ threads: true });
  const lines = Array.from({ length: 1_500_000 }, (_, n) => `line number ${n}`);
  const shared = await bot.share(textFile("large.txt", lines.join("\n")));
  const analyse = vi.spyOn(tasks, "runFileTask");
  expect(await bot.ask(bot.ada, "/blooper")).toContain("Working on large.txt");
  await expect.poll(() => analyse.mock.calls.length, { interval: 1 }).toBe(1);
  expect(await bot.ask(bot.bob, "/buzz 257")).toContain("systematized logistical projection");
  expect(analyse.mock.settledResults[0].type).toBe("incomplete");
  await bot.settle();
  expect(bot.answersTo(shared)[0].text).toContain("1,500,000 lines");
});

test("survives a task that runs out of memory", async () => {
  const bytes = xlsx({ A: "<row><c><v>1</v></c></row>".repeat(500_000) });
  const limits = { signal: new AbortController().signal, heapMegabytes: 32 };
  const result = await tasks.runFileTask(
    "analyseFile",
    { bytes, name: "a.xlsx", options: {} },
    limits,
  );
  expect(result).toEqual({ ok: false, reason: "too-complex" });
});

test.each([
  ["one huge part", () => zip({ "xl/workbook.xml": Buffer.alloc(LIMITS.unpackedBytes + 1) })],
  ["far cells", () => xlsx({ A: '<row><c r="XFD1"><v>1</v></c></row>'.repeat(7000) })],
])("a small workbook that grows too large is refused: %s", (_, bytes) => {
  const result = readEntries({ bytes: bytes(), name: "book.xlsx" });
  expect(explainRefusal(result)).toContain("limit of 100 MiB");
});

import { expect, test, vi } from "vitest";
import { mapWithBreaks } from "../../src/runtime/breaks.ts";

test("long work lets other work run, and keeps its order", async () => {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => now);
  const seen = [];
  setImmediate(() => seen.push("other"));
  const doubled = await mapWithBreaks([1, 2, 3], (item) => {
    now += 6;
    seen.push(item);
    return item * 2;
  });
  expect(seen).toEqual([1, 2, "other", 3]);
  expect(doubled).toEqual([2, 4, 6]);
});

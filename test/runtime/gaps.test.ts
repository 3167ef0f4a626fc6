import { expect, test, vi } from "vitest";
import { watchGaps } from "../../src/runtime/gaps.ts";

test("the start, a dropped connection and a sleep are each reported once, when Slack can reach us", async () => {
  const now = vi.spyOn(Date, "now").mockReturnValue(0);
  const link = { up: false, drops: 0 };
  const onGap = vi.fn(async () => {});
  const isListening = watchGaps({ isUp: () => link.up, drops: () => link.drops }, onGap);
  const reports = async () => {
    await Promise.all([isListening(), isListening()]);
    return onGap.mock.calls.length;
  };
  expect([await isListening(), await reports()]).toEqual([false, 0]);
  link.up = true;
  expect([await isListening(), await reports()]).toEqual([true, 1]);
  link.drops = 3;
  expect(await reports()).toBe(2);
  now.mockReturnValue(20_000);
  expect(await reports()).toBe(2);
  now.mockReturnValue(3_600_000);
  expect(await reports()).toBe(3);
});

test("a gap that could not be recorded is reported again", async () => {
  const onGap = vi.fn(async () => {}).mockRejectedValueOnce(new Error("no database"));
  const isListening = watchGaps({ isUp: () => true, drops: () => 0 }, onGap);
  await expect(isListening()).rejects.toThrow("no database");
  expect(await isListening()).toBe(true);
  expect(onGap).toHaveBeenCalledTimes(2);
});

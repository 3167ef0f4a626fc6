import { setImmediate } from "node:timers/promises";

const MAX_BUSY_MS = 10;

/** `map` for long work on the main thread. It takes short breaks, so that Slack's events are read. */
export async function mapWithBreaks<T, R>(
  items: readonly T[],
  change: (item: T) => R,
): Promise<R[]> {
  const results: R[] = [];
  let busySince = performance.now();
  for (const item of items) {
    if (performance.now() - busySince > MAX_BUSY_MS) {
      await setImmediate();
      busySince = performance.now();
    }
    results.push(change(item));
  }
  return results;
}

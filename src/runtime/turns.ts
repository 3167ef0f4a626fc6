import { setImmediate } from "node:timers/promises";

const TURN_MS = 10;

/** `map` for long work on the main thread. It pauses now and then, so that Slack's events are read. */
export async function mapInTurns<T, R>(items: readonly T[], change: (item: T) => R): Promise<R[]> {
  const results: R[] = [];
  let turnStart = performance.now();
  for (const item of items) {
    if (performance.now() - turnStart > TURN_MS) {
      await setImmediate();
      turnStart = performance.now();
    }
    results.push(change(item));
  }
  return results;
}

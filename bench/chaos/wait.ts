import { setTimeout } from "node:timers/promises";

/** Polls, and returns whether the condition came true in time. */
export async function within(
  ms: number,
  isTrue: () => boolean | Promise<boolean>,
  signal: AbortSignal,
): Promise<boolean> {
  const deadline = Date.now() + ms;
  while (!(await isTrue())) {
    if (Date.now() > deadline) return false;
    await setTimeout(50, undefined, { signal });
  }
  return true;
}

import { setTimeout } from "node:timers/promises";

/** Hundreds of these run at once, in the process that also has to answer as Slack. */
const POLL_MS = 200;

/** Polls, and returns whether the condition came true in time. */
export async function waitUntil(
  ms: number,
  isTrue: () => boolean | Promise<boolean>,
  signal: AbortSignal,
): Promise<boolean> {
  const deadline = Date.now() + ms;
  while (!(await isTrue())) {
    if (Date.now() > deadline) return false;
    await setTimeout(POLL_MS, undefined, { signal });
  }
  return true;
}

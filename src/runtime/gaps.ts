import { SECOND } from "../core/time.ts";
import type { Transport } from "../slack/transport/transport.ts";
import type { Timer } from "./feature.ts";

/** If no check has run for this long, the process or its machine was asleep. */
const MAX_SILENCE = 30 * SECOND;

/**
 * Makes `Services.isListening`. It calls `onGap` once for each gap in which events may have been
 * lost: the time before the start, a dropped connection, or a sleep.
 */
export function watchGaps(
  transport: Pick<Transport, "isUp" | "drops">,
  onGap: () => Promise<unknown>,
): () => Promise<boolean> {
  // The real time, because only that shows a sleep.
  let checkedAt = Date.now();
  let sleeps = 0;
  let reported: { gaps: number; done: Promise<unknown> } | undefined;
  return async () => {
    if (Date.now() - checkedAt > MAX_SILENCE) sleeps += 1;
    checkedAt = Date.now();
    if (!transport.isUp()) return false;
    const gaps = transport.drops() + sleeps;
    if (reported?.gaps !== gaps) reported = { gaps, done: onGap() };
    await reported.done.catch((error: unknown) => {
      reported = undefined;
      throw error;
    });
    return true;
  };
}

/** Notices a gap even if no event follows it. */
export const gapTimer: Timer = {
  name: "gaps",
  everyMs: SECOND,
  run: async ({ isListening }) => void (await isListening()),
};

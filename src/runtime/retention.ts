import { DAY, HOUR, SECOND } from "../core/time.ts";
import { deleteParkedJobs } from "../jobs/queue.ts";
import type { Timer } from "./feature.ts";

/** How long things are kept once they are over. The privacy page repeats these. */
export const RETENTION_DAYS = {
  rounds: 7,
  lists: 30,
  requests: 1,
  parked: 7,
  uninstalled: 7,
} as const;

/** Anything of this kind from before the returned time is to be deleted. */
export function retentionCutoff(kind: keyof typeof RETENTION_DAYS, now: number): number {
  return now - RETENTION_DAYS[kind] * DAY;
}

export const pruning: Timer = {
  name: "pruning",
  everyMs: HOUR,
  async run({ database, features, clock }) {
    await deleteParkedJobs(database, retentionCutoff("parked", clock()));
    for (const feature of features) await feature.prune?.(database, clock());
    await database.scrub();
  },
};

/** Finishes a deletion that a backup held up. */
export const scrubbing: Timer = {
  name: "scrubbing",
  everyMs: SECOND,
  async run({ database }) {
    if (database.needsScrub) await database.scrub();
  },
};

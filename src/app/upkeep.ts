import { DAY } from "../core/time.ts";
import { dueChannels } from "../store/channels.ts";
import { prune } from "../store/erasure.ts";
import { keepTime } from "./bingo/scheduling.ts";
import { type Game, inKnownChannel } from "./game.ts";

/** For how long things are kept once they are over. The privacy page repeats these. */
export const RETENTION_DAYS = { rounds: 7, lists: 30, requests: 1, parked: 7 } as const;

/** Runs deadlines and schedules. One channel's failure does not keep the others waiting. */
export async function runDueChannels(game: Game): Promise<void> {
  const failures: unknown[] = [];
  for (const { slackId } of await dueChannels(game.store, game.clock())) {
    await inKnownChannel(game, slackId, keepTime).catch((error: unknown) => failures.push(error));
  }
  if (failures.length > 0) throw failures[0];
}

export function pruneOldData({ store, clock }: Game): Promise<void> {
  const before = (days: number): number => clock() - days * DAY;
  return store.transaction((tx) =>
    prune(tx, {
      rounds: before(RETENTION_DAYS.rounds),
      lists: before(RETENTION_DAYS.lists),
      requests: before(RETENTION_DAYS.requests),
      parked: before(RETENTION_DAYS.parked),
    }),
  );
}

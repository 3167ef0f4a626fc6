// A gap is a time in which events may have been lost.

import { MINUTE, SECOND } from "../core/time.ts";
import { upsert } from "../db/database.ts";
import type { Transport } from "../slack/transport/transport.ts";
import type { Gap, Services, Timer } from "./feature.ts";

/** If no check has run for this long, the process or its machine was asleep. */
const MAX_SILENCE = 30 * SECOND;

/** An event may still be on its way, and a dead socket takes a while to notice. */
export const MAX_EVENT_DELAY = MINUTE;

export async function reportGap(services: Services, gap: Gap): Promise<void> {
  for (const feature of services.features) await feature.onGap?.(services, gap);
}

/** Reports the time since any process last listened. */
export async function reportOutage(services: Services): Promise<void> {
  const { database, clock } = services;
  const row = await database.kysely.selectFrom("listening").select("until").executeTakeFirst();
  await reportGap(services, { from: Math.min(row?.until ?? 0, clock()), to: clock() });
}

/** Stores that every event from before `until` has been received, unless we are not listening. */
export async function saveListening(services: Services, until: number): Promise<void> {
  // Slack sends nothing for a token that it has revoked.
  if (!(await services.isListening()) || services.workspaces.only?.api.tokenProblem) return;
  await upsert(services.database.forTeam(""), "listening", { until });
}

/**
 * Makes `Services.isListening`. It calls `onOutage` once after the start, a dropped connection, or
 * a sleep.
 */
export function watchGaps(
  transport: Pick<Transport, "isUp" | "drops">,
  onOutage: () => Promise<unknown>,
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
    if (reported?.gaps !== gaps) reported = { gaps, done: onOutage() };
    await reported.done.catch((error: unknown) => {
      reported = undefined;
      throw error;
    });
    return true;
  };
}

/** The bots whose database has failed. Any event may have been lost then, such as someone leaving. */
const hasFailed = new WeakSet<Services>();

async function keepListening(services: Services): Promise<void> {
  try {
    if (hasFailed.has(services)) await reportOutage(services);
    await saveListening(services, services.clock() - MAX_EVENT_DELAY);
    hasFailed.delete(services);
  } catch (error) {
    hasFailed.add(services);
    throw error;
  }
}

export const gapTimers: readonly Timer[] = [
  // This notices a gap even if no event follows it.
  { name: "gaps", everyMs: SECOND, run: async ({ isListening }) => void (await isListening()) },
  { name: "listening", everyMs: 10 * SECOND, run: keepListening },
];

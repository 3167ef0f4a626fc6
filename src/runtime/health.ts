import { setTimeout } from "node:timers/promises";
import { HOUR, MINUTE, SECOND } from "../core/time.ts";
import { checkPages, upsert } from "../db/database.ts";
import { hasStuckThread } from "../files/run-task.ts";
import { loadBacklog } from "../jobs/queue.ts";
import type { Transport } from "../slack/transport/transport.ts";
import type { Services, Timer } from "./feature.ts";

export interface Health {
  readonly ok: boolean;
  /** The transport that is in use has its field. */
  readonly socket?: "up" | "down";
  readonly http?: "up" | "down";
  readonly database: "up" | "down" | "full" | "damaged";
  readonly token: string;
  readonly outbox: QueueHealth | null;
  readonly fileThreads: "ok" | "stuck";
  /** How far the host's clock is ahead of Slack's. */
  readonly clockSkewSeconds: number;
  readonly draining: boolean;
}

interface QueueHealth {
  readonly waiting: number;
  readonly parked: number;
  readonly oldestPostSeconds: number;
  readonly isStuck: boolean;
}

const DATABASE_TIMEOUT = 2 * SECOND;
const STUCK_AFTER = MINUTE;
/** Games follow Slack's clock, but at five minutes signed requests start to be refused. */
const MAX_SKEW = MINUTE;
/** Slack retries the event that found the disk full within this time, which tests the disk again. */
const FULL_FOR = 70 * SECOND;

/** Finds damage that no query has met yet. */
export const damageCheck: Timer = {
  name: "damage check",
  everyMs: HOUR,
  async run({ database }) {
    await checkPages(database);
    database.isDamaged = false;
  },
};

export async function checkHealth(
  services: Services,
  transport: Transport,
  clockSkew: number,
  draining: boolean,
): Promise<Health> {
  const outbox = await Promise.race([
    checkQueue(services).catch(() => null),
    setTimeout(DATABASE_TIMEOUT, null, { ref: false }),
  ]);
  const tokenProblem = services.workspaces.only?.api.tokenProblem;
  const isFull = services.clock() - services.database.wasFullAt < FULL_FOR;
  const database = services.database.isDamaged
    ? "damaged"
    : isFull
      ? "full"
      : outbox
        ? "up"
        : "down";
  const fileThreads = hasStuckThread() ? "stuck" : "ok";
  return {
    ok:
      transport.isUp() &&
      database === "up" &&
      fileThreads === "ok" &&
      !outbox?.isStuck &&
      !tokenProblem &&
      Math.abs(clockSkew) < MAX_SKEW &&
      !draining,
    [transport.name]: transport.isUp() ? "up" : "down",
    database,
    token: tokenProblem ?? "ok",
    outbox,
    fileThreads,
    clockSkewSeconds: Math.round(clockSkew / SECOND),
    draining,
  };
}

async function checkQueue({ database, workspaces, clock }: Services): Promise<QueueHealth> {
  const now = clock();
  const team = workspaces.only?.identity.team;
  // It writes, because a database on a full disk or in read-only mode still answers reads.
  await upsert(database.forTeam(""), "probes", { written_at: now });
  const { waiting, parked, oldestPostAt } = await loadBacklog(database, team);
  const age = Math.max(0, now - (oldestPostAt ?? now));
  return {
    waiting,
    parked,
    oldestPostSeconds: Math.round(age / SECOND),
    // Among many workspaces, one with a revoked token or a rate limit is no fault of this process.
    isStuck: team !== undefined && age > STUCK_AFTER,
  };
}

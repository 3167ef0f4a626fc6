// An uninstall may be an accident. It stops the workspace's jobs and timers at once, but its data is
// erased only after some days, and only if the app has not come back.

import { MINUTE } from "../core/time.ts";
import { lockName } from "../db/connection.ts";
import { type Database, deleteFrom, insertIfNew, selectFrom, type Tx } from "../db/database.ts";
import { type ApiOptions, SlackApi } from "../slack/api.ts";
import type { Services, Timer, Workspace } from "./feature.ts";
import { reportGap } from "./gaps.ts";
import { eraseWorkspace } from "./people.ts";
import { RETENTION_DAYS, retentionCutoff } from "./retention.ts";

/** Installing, uninstalling and erasing one workspace must not overlap. */
function lockInstallation(tx: Tx): Promise<void> {
  return lockName(tx, `installation:${tx.team}`);
}

/** `at` is Slack's time. A repeat of the event keeps the first. */
export async function recordUninstall({ api, db, log }: Workspace, at: number): Promise<void> {
  api.tokenProblem = "app_uninstalled";
  await db.database.transaction(db.team, async (tx) => {
    await lockInstallation(tx);
    await deleteFrom(tx, "installations").execute();
    await insertIfNew(tx, "uninstalls", { uninstalled_at: at });
  });
  await db.database.scrub();
  log.warn(
    { team: db.team, days: RETENTION_DAYS.uninstalled },
    "the app was uninstalled, and the workspace's data will be erased unless it comes back",
  );
}

export async function cancelUninstall(tx: Tx): Promise<void> {
  await lockInstallation(tx);
  await deleteFrom(tx, "uninstalls").execute();
}

export async function eraseUninstalled(database: Database, options: ApiOptions): Promise<void> {
  const { clock, log } = options;
  const overdue = ({ kysely }: Database | Tx) =>
    kysely
      .selectFrom("uninstalls")
      .select("team")
      .where("uninstalled_at", "<", retentionCutoff("uninstalled", clock()));
  for (const { team } of await overdue(database).execute()) {
    // Slack's answer corrects our clock, so a host that has jumped ahead erases nothing early.
    await new SlackApi(undefined, options).api.test();
    await database.transaction(team, async (tx) => {
      await lockInstallation(tx);
      if (!(await overdue(tx).where("team", "=", team).executeTakeFirst())) return;
      await eraseWorkspace(tx);
      log.warn({ team }, "the app did not come back, so the workspace's data is erased");
    });
    await database.scrub();
  }
}

export function uninstallTimer(options: ApiOptions): Timer {
  return {
    name: "uninstalls",
    everyMs: MINUTE,
    async run(services) {
      await noticeReturn(services);
      await eraseUninstalled(services.database, options);
    },
  };
}

/** A single token may work again without a restart. */
async function noticeReturn(services: Services): Promise<void> {
  const { database, clock } = services;
  const { only } = services.workspaces;
  if (!only) return;
  const db = database.forTeam(only.identity.team);
  const row = await selectFrom(db, "uninstalls").selectAll().executeTakeFirst();
  // The token may outlive the event by a moment, so the first minute proves nothing.
  if (!row || clock() < row.uninstalled_at + MINUTE) return;
  if (!(await only.api.auth.test().catch(() => false))) return;
  await reportGap(services, { team: db.team, from: row.uninstalled_at, to: clock() });
  await database.transaction(db.team, cancelUninstall);
}

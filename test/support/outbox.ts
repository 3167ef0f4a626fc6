import { isDeepStrictEqual } from "node:util";
import { CompiledQuery } from "kysely";
import { Budgets } from "../../src/jobs/budgets.ts";

/** For each kind, when its first job is due and its last lease ends. A job behind another is left out. */
const WAITING_JOBS = CompiledQuery.raw(`
  select team, kind, min(due_at) as due_at, max(leased_until) as leased_until from outbox
  where parked_for is null and waits_for is null and team not in (select team from uninstalls)
  group by team, kind order by team, kind`);

/** What the worker has left to do. For at least `idleFor` milliseconds, it can start none of that. */
export async function lookAtOutbox({ database, features, clock }) {
  const load = async () => (await database.kysely.executeQuery(WAITING_JOBS)).rows;
  const now = clock();
  const rows = await load();
  if (rows.length === 0) return { isEmpty: true };
  if (rows.some(({ leased_until }) => leased_until > now)) return { isRunning: true };

  const due = rows.filter(({ due_at }) => due_at <= now);
  if (due.length === 0) return { idleFor: Math.min(...rows.map(({ due_at }) => due_at)) - now };
  const types = features.flatMap(({ jobs = [] }) => jobs);
  for (const { team, kind } of due) {
    const budgets = await Budgets.lock(database.forTeam(team));
    const type = types.find(({ name }) => name === kind);
    if (budgets.allows(type, now)) return { idleFor: 0 };
  }
  // Slack's limits hold every due job back, unless one was claimed meanwhile and spent the budget.
  return { idleFor: isDeepStrictEqual(rows, await load()) ? 1 : 0 };
}

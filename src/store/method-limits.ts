import type { Session, Transaction } from "./store.ts";

/** What all replicas together know of Slack's rate limit for one method. */
export interface MethodLimit {
  readonly heldUntil: number;
  readonly recentSends: readonly number[];
}

export async function methodLimits({ db, team }: Session): Promise<Map<string, MethodLimit>> {
  const rows = await db.selectFrom("method_limits").selectAll().where("team", "=", team).execute();
  return new Map(
    rows.map((row) => [
      row.method,
      { heldUntil: row.held_until, recentSends: JSON.parse(row.recent_sends) },
    ]),
  );
}

export async function saveMethodLimit(
  { db, team }: Transaction,
  method: string,
  limit: MethodLimit,
): Promise<void> {
  const columns = { held_until: limit.heldUntil, recent_sends: JSON.stringify(limit.recentSends) };
  await db
    .insertInto("method_limits")
    .values({ team, method, ...columns })
    .onConflict((conflict) => conflict.columns(["team", "method"]).doUpdateSet(columns))
    .execute();
}

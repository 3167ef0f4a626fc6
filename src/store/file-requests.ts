import type { IntentKind } from "../core/intent.ts";
import type { Session, Transaction } from "./store.ts";

/** Returns false if a request with this id was recorded before. */
export async function recordFileRequest(
  { db, team }: Transaction,
  request: { id: string; person: string; at: number },
): Promise<boolean> {
  const inserted = await db
    .insertInto("file_requests")
    .values({ team, id: request.id, person: request.person, asked_at: request.at })
    .onConflict((conflict) => conflict.doNothing())
    .returning("id")
    .execute();
  return inserted.length > 0;
}

export async function countFileRequests(
  { db, team }: Session,
  person: string,
  since: number,
): Promise<number> {
  const { count } = await db
    .selectFrom("file_requests")
    .select((eb) => eb.fn.countAll<number>().as("count"))
    .where("team", "=", team)
    .where("person", "=", person)
    .where("asked_at", ">", since)
    .executeTakeFirstOrThrow();
  return count;
}

/** Whose outbox entries of these kinds are waiting or under way: a name for each entry. */
export async function waitingFor(
  { db, team }: Session,
  kinds: readonly IntentKind[],
): Promise<(string | null)[]> {
  const rows = await db
    .selectFrom("outbox")
    .select("person")
    .where("team", "=", team)
    .where("kind", "in", kinds)
    .where("parked_for", "is", null)
    .execute();
  return rows.map(({ person }) => person);
}

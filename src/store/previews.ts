import type { Phrase } from "../core/buzz/lexicons.ts";
import type { BuzzRequest } from "../core/buzz/request.ts";
import type { Session } from "./store.ts";

/** Phrases that were shown to one person, kept so that Send posts exactly these, once. */
export interface Preview {
  readonly id: string;
  readonly request: Pick<BuzzRequest, "lexicon" | "count">;
  readonly phrases: readonly Phrase[];
}

export async function insertPreview(
  { db, team }: Session,
  person: string,
  { id, request, phrases }: Preview,
  now: number,
): Promise<void> {
  const json = { request: JSON.stringify(request), phrases: JSON.stringify(phrases) };
  await db
    .insertInto("previews")
    .values({ team, id, person, created_at: now, ...json })
    .execute();
}

export async function findPreview({ db, team }: Session, id: string): Promise<Preview | undefined> {
  const query = db.selectFrom("previews").selectAll().where("team", "=", team);
  const row = await query.where("id", "=", id).executeTakeFirst();
  return row && { id, request: JSON.parse(row.request), phrases: JSON.parse(row.phrases) };
}

/** Returns whether this call changed it, which only one of several at once can. */
export async function markSent(
  { db, team }: Session,
  id: string,
  isSent: boolean,
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable("previews")
    .set({ sent: Number(isSent) })
    .where("team", "=", team)
    .where("id", "=", id)
    .where("sent", "=", Number(!isSent))
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

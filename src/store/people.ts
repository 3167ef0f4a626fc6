import { anyOf } from "./json-rows.ts";
import type { Session, Transaction } from "./store.ts";

type Flag = "ignored" | "opened_home";

export async function setFlag(
  { db, team }: Session,
  person: string,
  flag: Flag,
  isOn: boolean,
): Promise<void> {
  const value = { [flag]: Number(isOn) };
  await db
    .insertInto("people")
    .values({ team, person, ...value })
    .onConflict((conflict) => conflict.columns(["team", "person"]).doUpdateSet(value))
    .execute();
}

/** Those of these people for whom the flag is on. */
export async function flagged(
  session: Session,
  flag: Flag,
  people: readonly string[],
): Promise<Set<string>> {
  if (people.length === 0) return new Set();
  const rows = await session.db
    .selectFrom("people")
    .select("person")
    .where("team", "=", session.team)
    .where("person", "in", anyOf(session, people))
    .where(flag, "=", 1)
    .execute();
  return new Set(rows.map((row) => row.person));
}

export async function isIgnored(session: Session, person: string): Promise<boolean> {
  return (await flagged(session, "ignored", [person])).size > 0;
}

export async function regularsOf({ db }: Session, channelId: number): Promise<string[]> {
  const query = db.selectFrom("regulars").select("player").where("channel_id", "=", channelId);
  return (await query.orderBy("player").execute()).map((row) => row.player);
}

export async function addRegular(
  { db, team }: Transaction,
  channelId: number,
  player: string,
): Promise<void> {
  await db
    .insertInto("regulars")
    .values({ team, channel_id: channelId, player })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Returns whether they were one. */
export async function removeRegular(
  { db }: Transaction,
  channelId: number,
  player: string,
): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom("regulars")
    .where("channel_id", "=", channelId)
    .where("player", "=", player)
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0;
}

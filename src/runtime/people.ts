import { type Db, deleteFrom, selectFrom, type Tx } from "../db/database.ts";

/** What is stored about a person for the whole workspace, for any feature to read. */
type Flag = "ignored" | "opened_home";

export async function setFlag(
  { kysely, team }: Db,
  person: string,
  flag: Flag,
  isOn: boolean,
): Promise<void> {
  const value = { [flag]: Number(isOn) };
  await kysely
    .insertInto("people")
    .values({ team, person, ...value })
    .onConflict((conflict) => conflict.columns(["team", "person"]).doUpdateSet(value))
    .execute();
}

/** Those of these people for whom the flag is on. */
export async function findFlagged(
  db: Db,
  flag: Flag,
  people: readonly string[],
): Promise<Set<string>> {
  if (people.length === 0) return new Set();
  const rows = await selectFrom(db, "people")
    .select("person")
    .where("person", "in", people)
    .where(flag, "=", 1)
    .execute();
  return new Set(rows.map((row) => row.person));
}

export async function isIgnored(db: Db, person: string): Promise<boolean> {
  return (await findFlagged(db, "ignored", [person])).size > 0;
}

/** Remembers when, so that what they wrote before is not heard from history. */
export async function endOptOut({ kysely, team, now }: Tx, person: string): Promise<void> {
  await kysely
    .updateTable("people")
    .set({ ignored: 0, opted_in_at: now })
    .where("team", "=", team)
    .where("person", "=", person)
    .where("ignored", "=", 1)
    .execute();
}

/**
 * For each person who has ever opted out, the time from which they are heard: infinity if they are
 * still out. It covers the whole workspace, unless `people` are given.
 */
export async function loadOptOuts(
  db: Db,
  people?: readonly string[],
): Promise<Map<string, number>> {
  if (people?.length === 0) return new Map();
  const all = selectFrom(db, "people")
    .select(["person", "ignored", "opted_in_at"])
    .where((eb) => eb("ignored", "=", 1).or("opted_in_at", "is not", null));
  const rows = await (people ? all.where("person", "in", people) : all).execute();
  return new Map(
    rows.map((row) => [
      row.person,
      row.ignored ? Number.POSITIVE_INFINITY : (row.opted_in_at ?? 0),
    ]),
  );
}

/** Keeps an opt-out, because forgetting that would start the listening again. */
export async function eraseFlags(tx: Tx, person: string): Promise<void> {
  const keepsOptOut = await isIgnored(tx, person);
  await deleteFrom(tx, "people").where("person", "=", person).execute();
  if (keepsOptOut) await setFlag(tx, person, "ignored", true);
}

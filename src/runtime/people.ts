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

/** Keeps an opt-out, because forgetting that would start the listening again. */
export async function eraseFlags(tx: Tx, person: string): Promise<void> {
  const keepsOptOut = await isIgnored(tx, person);
  await deleteFrom(tx, "people").where("person", "=", person).execute();
  if (keepsOptOut) await setFlag(tx, person, "ignored", true);
}

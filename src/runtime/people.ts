import { createHash } from "node:crypto";
import { type Db, deleteFrom, selectFrom, slices, type Tx } from "../db/database.ts";
import { type Columns, ROOT_TABLES } from "../db/schema.ts";

/** What is stored about a person for the whole workspace, for any feature to read. */
type Flag = "ignored" | "opened_home" | "quiet";

/** Sets these columns of a person's row, and adds the row if there is none. */
export async function savePerson(
  { kysely, team }: Db,
  person: string,
  columns: Columns<"people">,
): Promise<void> {
  await kysely
    .insertInto("people")
    .values({ ...columns, team, person })
    .onConflict((conflict) => conflict.columns(["team", "person"]).doUpdateSet(columns))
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

/** Everyone in the workspace who has ever opted out, and has not been forgotten since. */
export async function loadOptedOutIds(db: Db): Promise<string[]> {
  const rows = await selectFrom(db, "people")
    .select("person")
    .where((eb) => eb("ignored", "=", 1).or("opted_in_at", "is not", null))
    .where("person", "not like", `${DIGEST}%`)
    .execute();
  return rows.map(({ person }) => person);
}

/** The time from which each of these people's words may be heard. It is infinity during an opt-out. */
export async function loadHeardFrom(
  db: Db,
  people: readonly string[],
): Promise<Map<string, number>> {
  const heardFrom = new Map<string, number>();
  for (const slice of slices(people)) {
    const owners = new Map(slice.flatMap((id) => [[id, id] as const, [digestOf(db, id), id]]));
    const rows = await selectFrom(db, "people")
      .select(["person", "ignored", "opted_in_at"])
      .where("person", "in", [...owners.keys()])
      .execute();
    for (const { person, ignored, opted_in_at } of rows) {
      const id = owners.get(person) ?? person;
      const from = ignored ? Number.POSITIVE_INFINITY : (opted_in_at ?? 0);
      heardFrom.set(id, Math.max(from, heardFrom.get(id) ?? 0));
    }
  }
  return heardFrom;
}

/**
 * Keeps the time under a digest of the id, so that neither history, a file nor a backup brings their
 * earlier words back. It also keeps an opt-out, because forgetting that would start the listening again.
 */
export async function eraseFlags(tx: Tx, person: string): Promise<void> {
  const keepsOptOut = await isIgnored(tx, person);
  await deleteFrom(tx, "people").where("person", "=", person).execute();
  if (keepsOptOut) await savePerson(tx, person, { ignored: 1 });
  await savePerson(tx, digestOf(tx, person), { opted_in_at: tx.now });
}

/** It leaves only a digest, by which a restore can tell that the workspace was erased. */
export async function eraseWorkspace(tx: Tx): Promise<void> {
  for (const table of ROOT_TABLES) await deleteFrom(tx, table).execute();
  await savePerson({ ...tx, team: "" }, digestOf(tx, ""), { opted_in_at: tx.now });
}

/** Stands for every speaker, known or not. Nothing from before a restore is heard. */
export const EVERYONE = "*";

const DIGEST = "sha256:";

export function digestOf({ team }: Db, person: string): string {
  return DIGEST + createHash("sha256").update(`${team}:${person}`).digest("hex");
}

import type { Schema } from "./schema.ts";
import type { Transaction } from "./store.ts";

/** Rows that belong to one person, and the column that names them. */
const PERSONAL_ROWS = [
  ["cards", "player"],
  ["wins", "player"],
  ["regulars", "player"],
  ["lexicons", "author"],
  ["previews", "person"],
  ["file_requests", "person"],
  ["outbox", "person"],
] as const;

/** Rows that other people's games rest on. They stay, and lose the name. */
const PERSONAL_COLUMNS = [
  ["sightings", "speaker"],
  ["rounds", "opened_by"],
  ["rounds", "ended_by"],
  ["rounds", "list_changed_by"],
  ["channels", "list_changed_by"],
  ["channels", "scheduled_by"],
] as const;

/** Every other table hangs from `channels`, and goes with it. */
const ROOT_TABLES: readonly (keyof Schema)[] = [
  "channels",
  "people",
  "lexicons",
  "previews",
  "file_requests",
  "outbox",
  "method_limits",
  "probes",
];

/** A wish not to be heard is kept: forgetting that would start the listening again. */
export async function erasePerson({ db, team }: Transaction, person: string): Promise<void> {
  for (const [table, column] of PERSONAL_ROWS) {
    await db.deleteFrom(table).where("team", "=", team).where(column, "=", person).execute();
  }
  for (const [table, column] of PERSONAL_COLUMNS) {
    await db
      .updateTable(table)
      .set({ [column]: null })
      .where("team", "=", team)
      .where(column, "=", person)
      .execute();
  }
  await db
    .deleteFrom("people")
    .where("team", "=", team)
    .where("person", "=", person)
    .where("ignored", "=", 0)
    .execute();
  await db
    .updateTable("people")
    .set({ opened_home: 0 })
    .where("team", "=", team)
    .where("person", "=", person)
    .execute();
}

export async function eraseWorkspace({ db, team }: Transaction): Promise<void> {
  for (const table of ROOT_TABLES) await db.deleteFrom(table).where("team", "=", team).execute();
}

export interface Cutoffs {
  readonly rounds: number;
  readonly lists: number;
  readonly requests: number;
  readonly parked: number;
}

/** Deletes what ended before its cut-off. A round takes its cards and sightings with it. */
export async function prune({ db, team }: Transaction, before: Cutoffs): Promise<void> {
  const aged = [
    ["rounds", "ended_at", before.rounds],
    ["previews", "created_at", before.requests],
    ["file_requests", "asked_at", before.requests],
  ] as const;
  for (const [table, column, cutoff] of aged) {
    await db.deleteFrom(table).where("team", "=", team).where(column, "<", cutoff).execute();
  }
  await db
    .deleteFrom("word_lists")
    .where("team", "=", team)
    .where("retired_at", "<", before.lists)
    .where("id", "not in", db.selectFrom("rounds").select("list_id"))
    .execute();
  await db
    .deleteFrom("outbox")
    .where("team", "=", team)
    .where("parked_for", "is not", null)
    .where("created_at", "<", before.parked)
    .execute();
}

import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { DEFAULT_PACK, PACKS } from "../../../core/bingo/packs.ts";
import { type Shortfall, shortfallOf } from "../../../core/bingo/rules.ts";
import type { Term } from "../../../core/bingo/term.ts";
import { type Db, parseJson, perDatabase, type Tx, updateWhere } from "../../../db/database.ts";
import { type Channel, settingsOf } from "./channels.ts";
import { TERMS } from "./stored-json.ts";

/** A version of a channel's list. It never changes, so a round can point at it. */
interface WordList {
  readonly terms: readonly Term[];
  /** The pack that it is an unchanged copy of. */
  readonly pack: string | null;
  readonly previousId: number | null;
  /** Set if the button of a sheet or column made it: the question that the button answered. */
  readonly choice?: string | null;
}

export const DEFAULT_LIST: WordList = {
  terms: PACKS[DEFAULT_PACK],
  pack: DEFAULT_PACK,
  previousId: null,
};

/**
 * Lists with the same content share one array, and so one matcher. The size is that of their JSON,
 * and a matcher takes some tens of times as much.
 */
const termsByHash = perDatabase(
  () => new LRUCache<string, readonly Term[]>({ maxSize: 8_000_000 }),
);

export async function loadList(
  { kysely, database }: Db,
  id: number,
): Promise<WordList | undefined> {
  const row = await kysely
    .selectFrom("word_lists")
    .selectAll()
    .where("id", "=", id)
    .executeTakeFirst();
  if (!row) return undefined;
  const hash = createHash("sha256").update(row.terms).digest("base64");
  const terms = termsByHash(database).get(hash) ?? parseJson(TERMS, row.terms);
  termsByHash(database).set(hash, terms, { size: row.terms.length });
  return { terms, pack: row.pack, previousId: row.previous_id, choice: row.choice };
}

export async function loadCurrentList(db: Db, channel: Channel | undefined): Promise<WordList> {
  return (channel?.listId && (await loadList(db, channel.listId))) || DEFAULT_LIST;
}

export async function loadShortfall(db: Db, channel: Channel): Promise<Shortfall | undefined> {
  return shortfallOf((await loadCurrentList(db, channel)).terms, settingsOf(channel));
}

export async function insertList(
  { kysely, team }: Tx,
  channelId: number,
  list: WordList,
): Promise<number> {
  const { id } = await kysely
    .insertInto("word_lists")
    .values({
      team,
      channel_id: channelId,
      terms: JSON.stringify(list.terms),
      pack: list.pack,
      previous_id: list.previousId,
    })
    .returning("id")
    .executeTakeFirstOrThrow();
  return id;
}

/** Notes when a list stopped being its channel's, or with null that it is again. */
export async function retireList({ kysely }: Tx, id: number, at: number | null): Promise<void> {
  await kysely.updateTable("word_lists").set({ retired_at: at }).where("id", "=", id).execute();
}

export async function markChosen({ kysely }: Tx, id: number, choice: string): Promise<void> {
  await kysely.updateTable("word_lists").set({ choice }).where("id", "=", id).execute();
}

/** Returns false if somebody had been warned about this list already. */
export function markWarned(tx: Tx, id: number): Promise<boolean> {
  return updateWhere(tx, "word_lists", { id, warned: 0 }, { warned: 1 });
}

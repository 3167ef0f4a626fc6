import { type Kysely, type RawBuilder, sql } from "kysely";
import type { Connection, Engine } from "./connection.ts";

export type Row = Record<string, unknown>;

/** The tables come from the database's own catalogue, so that a new one cannot be forgotten. */
interface AnyDatabase {
  readonly kysely: Kysely<Record<string, Row>>;
  readonly engine: Engine;
}

/** These are written by a bot that has merely started, and none holds a game. */
const NOT_DATA = ["migrations", "probes", "listening"];
const ROWS_AT_A_TIME = 200;

const TABLES: Record<Engine, RawBuilder<{ name: string; parent: string | null }>> = {
  sqlite: sql`
    select t.name, k."table" as parent
    from sqlite_master t left join pragma_foreign_key_list(t.name) k
    where t.type = 'table' and t.name not like 'sqlite%'`,
  postgres: sql`
    select t.relname as name, p.relname as parent
    from pg_class t
    left join pg_constraint k on k.conrelid = t.oid and k.contype = 'f'
    left join pg_class p on p.oid = k.confrelid
    where t.relkind = 'r' and t.relnamespace = to_regnamespace(quote_ident(current_schema()))`,
};

/** The last id that each table gave out. Its row may be gone, but the id must not come back. */
const LAST_IDS: Record<Engine, RawBuilder<{ name: string; last: number | null }>> = {
  sqlite: sql`select name, seq as last from sqlite_sequence`,
  postgres: sql`
    select table_name as name,
      pg_sequence_last_value(pg_get_serial_sequence(quote_ident(table_name), 'id')) as last
    from information_schema.columns
    where table_schema = current_schema() and column_name = 'id'`,
};

/** Whether any of the tables that the two share has a row in `target`. */
export async function holdsData(target: Connection, source: Connection): Promise<boolean> {
  const ours = await listTables(loosen(source));
  for (const table of await listTables(loosen(target))) {
    if (!ours.includes(table)) continue;
    const query = loosen(target).kysely.selectFrom(table).selectAll().limit(1);
    if (await query.executeTakeFirst()) return true;
  }
  return false;
}

/**
 * Replaces the rows of `target` with those of one moment of `source`: all of them or none.
 * Returns the number of rows of each table.
 */
export function copyRows(source: Connection, target: Connection): Promise<Map<string, number>> {
  const snapshot = source.kysely.transaction().setIsolationLevel("repeatable read");
  return snapshot.execute((reading) =>
    target.kysely
      .transaction()
      .execute((writing) =>
        copyTables(loosen({ ...source, kysely: reading }), loosen({ ...target, kysely: writing })),
      ),
  );
}

async function copyTables(from: AnyDatabase, to: AnyDatabase): Promise<Map<string, number>> {
  const copied = new Map<string, number>();
  const targets = await listTables(to);
  // PostgreSQL's schema may be shared with another program.
  const tables = (await listTables(from)).filter((table) => targets.includes(table));
  for (const table of tables.toReversed()) await to.kysely.deleteFrom(table).execute();
  for (const table of tables) {
    let count = 0;
    for await (const rows of readRows(from, table)) {
      await to.kysely.insertInto(table).values(rows).execute();
      count += rows.length;
    }
    copied.set(table, count);
  }
  for (const { name, last } of (await LAST_IDS[from.engine].execute(from.kysely)).rows) {
    if (last && copied.has(name)) await setLastId(to, name, last);
  }
  return copied;
}

/** A table comes after those that it refers to. */
export async function listTables({ kysely, engine }: AnyDatabase): Promise<string[]> {
  const { rows } = await TABLES[engine].execute(kysely);
  const seen = new Set(NOT_DATA);
  const withParents = (table: string | null): string[] => {
    if (table === null || seen.has(table)) return [];
    seen.add(table);
    const parents = rows.filter(({ name }) => name === table).map(({ parent }) => parent);
    return [...parents.flatMap(withParents), table];
  };
  return rows.flatMap(({ name }) => withParents(name));
}

async function* readRows({ kysely, engine }: AnyDatabase, table: string): AsyncGenerator<Row[]> {
  if (engine === "sqlite") {
    const rows: Row[] = [];
    for await (const row of kysely.selectFrom(table).selectAll().stream()) {
      if (rows.push(row) === ROWS_AT_A_TIME) yield rows.splice(0);
    }
    if (rows.length > 0) yield rows;
    return;
  }
  await sql`declare copying cursor for select * from ${sql.table(table)}`.execute(kysely);
  for (;;) {
    const { rows } = await sql<Row>`fetch ${sql.lit(ROWS_AT_A_TIME)} from copying`.execute(kysely);
    if (rows.length === 0) break;
    yield rows;
  }
  await sql`close copying`.execute(kysely);
}

/** Everything in a SQLite database that matches, whichever column it is in. */
export async function findWords(connection: Connection, pattern: RegExp): Promise<Set<string>> {
  const found = new Set<string>();
  for (const table of await listTables(loosen(connection))) {
    for await (const rows of readRows(loosen(connection), table))
      for (const [word] of JSON.stringify(rows).matchAll(pattern)) found.add(word);
  }
  return found;
}

/** Makes every table of a SQLite database go on counting from this id. */
export async function setLastIds(connection: Connection, id: number): Promise<void> {
  const counting = sql<{ name: string }>`
    select name from sqlite_master where type = 'table' and sql like '%autoincrement%'`;
  for (const { name } of (await counting.execute(connection.kysely)).rows)
    await setLastId(loosen(connection), name, id);
}

async function setLastId(
  { kysely, engine }: AnyDatabase,
  table: string,
  id: number,
): Promise<void> {
  if (engine === "postgres") {
    await sql`select setval(pg_get_serial_sequence(${table}, 'id'), ${id})`.execute(kysely);
  } else {
    await sql`delete from sqlite_sequence where name = ${table}`.execute(kysely);
    await sql`insert into sqlite_sequence values (${table}, ${BigInt(id)})`.execute(kysely);
  }
}

export function loosen(connection: Connection): AnyDatabase {
  return connection as unknown as AnyDatabase;
}

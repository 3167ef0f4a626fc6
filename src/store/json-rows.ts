import { type AliasedRawBuilder, type RawBuilder, sql } from "kysely";
import type { Session } from "./store.ts";

// For the statements that every batch of messages runs. The whole batch travels as one JSON
// parameter, so the SQL is built and prepared at the same small cost however many rows there are.

type Cell = string | number | null;

/** A table with one row for each of `rows`. Read its cells with `textAt` and `numberAt`. */
export function jsonRows(
  { engine }: Session,
  rows: readonly (readonly Cell[])[],
): AliasedRawBuilder<{ value: unknown }, "batch"> {
  const unpack = sql.raw(engine === "postgres" ? "jsonb_array_elements" : "json_each");
  return sql<{ value: unknown }>`${unpack}(${JSON.stringify(rows)})`.as("batch");
}

export function textAt(cell: number): RawBuilder<string> {
  return sql`batch.value ->> ${sql.lit(cell)}`;
}

export function numberAt(cell: number): RawBuilder<number> {
  return sql`cast(${textAt(cell)} as bigint)`;
}

/** The right-hand side of an `in`. */
export function anyOf(session: Session, values: readonly string[]): RawBuilder<string> {
  const rows = jsonRows(
    session,
    values.map((value) => [value]),
  );
  return sql`(select ${textAt(0)} from ${rows})`;
}

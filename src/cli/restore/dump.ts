// Reads a file of pg_dump's into a SQLite database. None of the dump's SQL is run.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { sql } from "kysely";
import type { Connection } from "../../db/connection.ts";
import { listTables, loosen, type Row } from "../../db/copy.ts";
import { LATEST_VERSION, migrate, NewerDatabaseError } from "../../db/migrations/migrate.ts";

const ESCAPES: Record<string, string> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** `target` gets the dump's format. It stays empty if the dump holds none of our tables. */
export async function loadDump(file: string, target: Connection): Promise<void> {
  const versions = new Map<string, number>();
  for await (const { schema, row } of readDump(file, "--table=migrations")) {
    if (Number(row.version) > (versions.get(schema) ?? 0))
      versions.set(schema, Number(row.version));
  }
  if (versions.size > 1)
    throw new Error("it has several schemas, so make a dump with pg_dump --schema");
  for (const [ours, version] of versions) {
    if (version > LATEST_VERSION) throw new NewerDatabaseError(version);
    await migrate(target, version);
    const tables = await listTables(loosen(target));
    await target.kysely.transaction().execute(async (kysely) => {
      // A dump has its tables in the order of their names.
      await sql`pragma defer_foreign_keys = on`.execute(kysely);
      const into = loosen({ ...target, kysely }).kysely;
      for await (const { schema, table, row } of readDump(file)) {
        if (schema === ours && tables.includes(table))
          await into.insertInto(table).values(row).execute();
      }
    });
  }
}

/** pg_restore prints each table in the text format of COPY. */
async function* readDump(
  file: string,
  ...options: string[]
): AsyncGenerator<{ schema: string; table: string; row: Row }> {
  const child = spawn("pg_restore", ["--data-only", "--file=-", ...options, file]);
  await once(child, "spawn").catch(() => {
    throw new Error("pg_restore was not found, so install PostgreSQL's client programs");
  });
  const ended = Promise.all([once(child, "close"), text(child.stderr)]);
  let header: string[] | undefined;
  try {
    for await (const line of createInterface(child.stdout)) {
      if (!header) header = /^COPY (.+)\.(\S+) \((.+)\)/.exec(line.replaceAll('"', ""))?.slice(1);
      else if (line === "\\.") header = undefined;
      else {
        const [schema = "", table = "", columns = ""] = header;
        const values = line.split("\t").map(readValue);
        const cells = columns.split(", ").map((column, at) => [column, values[at]]);
        yield { schema, table, row: Object.fromEntries(cells) };
      }
    }
    const [[status], problem] = await ended;
    if (status !== 0) throw new Error(problem.trim());
  } finally {
    child.kill();
  }
}

function readValue(field: string): string | null {
  return field === "\\N" ? null : field.replace(/\\(.)/g, (_, next) => ESCAPES[next] ?? next);
}

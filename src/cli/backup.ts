import { existsSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { sql } from "kysely";
import { loadEnvironment, readSetting } from "../app/config.ts";
import { withDatabase } from "../app/database.ts";
import type { Connection } from "../db/connection.ts";
import { describeError } from "../slack/log.ts";
import { CliError, UsageError } from "./command.ts";
import { timestamp, withScratchFile } from "./scratch.ts";

export const usage = `Usage: buzzbingo backup [FILE or FOLDER]

Copies the SQLite database of DATABASE_URL into one file. The bot may go on running.
In a folder, the file is named after the time. The default is the database's own folder.
It never overwrites a file. For PostgreSQL, use pg_dump.`;

export async function run(args: string[]): Promise<number> {
  const [typed, ...rest] = parseArgs({ args, allowPositionals: true }).positionals;
  if (rest.length > 0) throw new UsageError("backup takes one file. See buzzbingo backup --help.");
  const address = readSetting(loadEnvironment(), "DATABASE_URL");
  if (address.engine !== "sqlite") {
    throw new CliError("DATABASE_URL names a PostgreSQL database: back it up with pg_dump");
  }
  const file = resolve(chooseFile(typed ?? dirname(address.path)));
  await withDatabase(address, (connection) => writeBackup(connection, file));
  console.log(file);
  return 0;
}

async function writeBackup({ kysely }: Connection, file: string): Promise<void> {
  const exists = new CliError(`${file} exists already: name another file`);
  if (existsSync(file)) throw exists;

  await withScratchFile(dirname(file), async (partial) => {
    writeFileSync(partial, "", { mode: 0o600 });
    await sql`vacuum into ${partial}`.execute(kysely);
    // Taking the name first means that a backup beside this one is never overwritten.
    writeFileSync(file, "", { flag: "wx" });
    renameSync(partial, file);
  }).catch((error: unknown) => {
    const { code = "" } = describeError(error);
    if (code === "EEXIST") throw exists;
    if (/^SQLITE_(NOTADB|CORRUPT|BUSY)/.test(code)) throw error;
    throw new CliError(
      `could not write ${file} (${code}): check that the folder exists and has free space`,
    );
  });
}

function chooseFile(path: string): string {
  const isFolder = path.endsWith("/") || (existsSync(path) && statSync(path).isDirectory());
  return isFolder ? join(path, `buzzbingo-${timestamp()}.db`) : path;
}

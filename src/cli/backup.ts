import { existsSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { sql } from "kysely";
import { loadEnvironment, readSetting } from "../config.ts";
import { type Connection, connect } from "../db/connection.ts";
import { describeError } from "../slack/log.ts";
import { databaseError } from "../startup-errors.ts";
import { CliError, UsageError } from "./command.ts";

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
  if (!existsSync(address.path)) {
    throw new CliError(`there is no database at ${resolve(address.path)}: check DATABASE_URL`);
  }
  const file = resolve(chooseFile(typed ?? dirname(address.path)));
  if (existsSync(file)) throw new CliError(`${file} exists already: name another file`);

  // A backup that was cut short must not look like a whole one.
  const partial = `${file}.partial`;
  let connection: Connection | undefined;
  try {
    writeFileSync(partial, "", { mode: 0o600 });
    connection = await connect(address);
    await sql`vacuum into ${partial}`.execute(connection.kysely);
    renameSync(partial, file);
  } catch (error) {
    if (existsSync(partial)) rmSync(partial);
    const { code = "" } = describeError(error);
    if (/^SQLITE_(NOTADB|CORRUPT|BUSY)/.test(code)) throw databaseError(error);
    throw new CliError(
      `could not write ${file} (${code}): check that the folder exists and has free space`,
    );
  } finally {
    await connection?.kysely.destroy();
  }
  console.log(file);
  return 0;
}

function chooseFile(path: string): string {
  const isFolder = path.endsWith("/") || (existsSync(path) && statSync(path).isDirectory());
  if (!isFolder) return path;
  const time = new Date().toISOString().replace(/:|\.\d+/g, "");
  return join(path, `buzzbingo-${time}.db`);
}

import { parseArgs } from "node:util";
import { withDatabase } from "../app/database.ts";
import { type Connection, type DatabaseAddress, parseAddress } from "../db/connection.ts";
import { copyRows, holdsData } from "../db/copy.ts";
import { checkVersion, migrate } from "../db/migrations/migrate.ts";
import { describeError } from "../slack/log.ts";
import { CliError, UsageError } from "./command.ts";

export const usage = `Usage: buzzbingo copy-db FROM TO

Copies everything that the bot has stored into an empty database. FROM is not changed.
Each is sqlite:<path> or postgres://…, as in DATABASE_URL. Stop the bot first.

  buzzbingo copy-db sqlite:data/buzzbingo.db postgres://bingo@db.example.com/bingo

To keep PostgreSQL's password out of the command line, set PGPASSWORD.`;

export async function run(args: string[]): Promise<number> {
  const [from, to, ...rest] = parseArgs({ args, allowPositionals: true }).positionals;
  if (!from || !to || rest.length > 0) {
    throw new UsageError("copy-db takes FROM and TO. See buzzbingo copy-db --help.");
  }
  const [sourceAddress, targetAddress] = [readAddress("FROM", from), readAddress("TO", to)];
  const copied = await withDatabase(
    sourceAddress,
    (source, version) => {
      if (version === 0)
        throw new CliError("FROM holds no Buzzbingo data. Are FROM and TO swapped?");
      const options = { variable: "TO", mayCreate: true };
      return withDatabase(targetAddress, (target) => copy(source, version, target), options);
    },
    { variable: "FROM" },
  );
  for (const [table, count] of copied) console.log(`${`${count}`.padStart(9)}  ${table}`);
  console.log("\nThese rows were copied. Set DATABASE_URL to the new database, and start the bot.");
  return 0;
}

async function copy(
  source: Connection,
  version: number,
  target: Connection,
): Promise<Map<string, number>> {
  if (await holdsData(target, source))
    throw new CliError("TO already holds data, so nothing was copied. Name an empty database.");
  if ((await checkVersion(target)) > version)
    throw new CliError(
      "FROM has an older format than TO. First start the bot on FROM once, to migrate it.",
    );
  // The copy is made in the format of FROM and then upgraded, so that FROM stays as it is.
  await migrate(target, version);
  const rows = await copyRows(source, target).catch((error: unknown) => {
    const { code, message } = describeError(error);
    throw new CliError(`the copy failed, and TO was left empty (${code}, ${message})`);
  });
  await migrate(target);
  return rows;
}

/**
 * A path that ends like a SQLite file needs no prefix. Any other word may be meant for PostgreSQL.
 * What is refused is not repeated, since it may hold a password.
 */
function readAddress(name: string, typed: string): DatabaseAddress {
  const address = parseAddress(/^[^:@=]+\.(db|sqlite3?)$/.test(typed) ? `sqlite:${typed}` : typed);
  if (!address) throw new UsageError(`${name} must be sqlite:<path> or postgres://…`);
  return address;
}

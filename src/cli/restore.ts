import { existsSync, renameSync, rmSync, statSync } from "node:fs";
import { chmod, chown, copyFile, mkdir, open, realpath } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, resolve } from "node:path";
import { parseArgs } from "node:util";
import { prepareApi } from "../app/access.ts";
import { loadEnvironment, readApiSettings, readSetting } from "../app/config.ts";
import { withDatabase } from "../app/database.ts";
import { type Connection, connect, type DatabaseAddress } from "../db/connection.ts";
import { copyRows } from "../db/copy.ts";
import { checkPages, Database, loadTeams } from "../db/database.ts";
import { checkVersion, migrate } from "../db/migrations/migrate.ts";
import { type ApiOptions, SlackApi } from "../slack/api.ts";
import { createLog, describeError } from "../slack/log.ts";
import { CliError, UsageError } from "./command.ts";
import { loadDump } from "./restore/dump.ts";
import { isInUse } from "./restore/in-use.ts";
import { bringUpToDate, type Kept, loadKept, NOTHING_KEPT } from "./restore/keeping.ts";
import { timestamp, withScratchFile } from "./scratch.ts";

export const usage = `Usage: buzzbingo restore FILE

Replaces the database of DATABASE_URL with a backup. Stop the bot first.
FILE comes from buzzbingo backup, or from pg_dump --format=custom.

Opt-outs and erasures from after the backup are kept. Nothing that was said
before the restore is heard afterwards, and no post is sent again.`;

const PAGE_SIZE = 4_096;

const KEPT = `The opt-outs and erasures of the database that it replaced are kept.
If that one was begun after the backup, those in between are lost, so ask people to repeat them.`;
const LOST = `The database that it replaced was missing, empty or unreadable, so the opt-outs and erasures from after the backup are lost.
Nothing said before now is heard. Ask people to type /bingo ignore-me or /bingo forget-me again, before you start a round.`;

export async function run(args: string[]): Promise<number> {
  const [file, ...rest] = parseArgs({ args, allowPositionals: true }).positionals;
  if (!file || rest.length > 0)
    throw new UsageError("restore takes one file. See buzzbingo restore --help.");
  if (!existsSync(file)) throw new CliError(`there is no file ${resolve(file)}`);
  const environment = loadEnvironment();
  const address = readSetting(environment, "DATABASE_URL");
  const api = prepareApi(readApiSettings(environment), createLog("silent"));
  // Any answer tells us Slack's time, which is what messages are compared with.
  await new SlackApi(undefined, api).api.test().catch(() => {});

  const path =
    address.engine === "sqlite"
      ? await realpath(address.path).catch(() => address.path)
      : undefined;
  const parent = path ? dirname(path) : tmpdir();
  await mkdir(parent, { recursive: true, mode: 0o700 });
  // The backup is changed in a copy, so that a restore that is cut short changes nothing.
  return withScratchFile(parent, async (copy) => {
    const isKept = await restore(resolve(file), copy, address, api);
    const replaced = path && (await replaceFile(path, copy));
    console.log(`Restored ${file}. Games, lists and settings are as they were then.`);
    if (replaced) console.log(`The old database is now ${replaced}. Delete it once all is well.`);
    console.log(isKept ? KEPT : LOST);
    return 0;
  });
}

/** Fills the file `copy`, and from that a PostgreSQL database. Returns whether anything was kept. */
async function restore(
  file: string,
  copy: string,
  address: DatabaseAddress,
  api: ApiOptions,
): Promise<boolean> {
  const backup = await openBackup(file, copy).catch((error: unknown) => {
    throw new CliError(`${file} cannot be restored: ${describeError(error).message}`);
  });
  try {
    const kept = await readReplaced(address);
    await bringUpToDate(new Database(backup, api.clock), kept ?? NOTHING_KEPT, api);
    if (address.engine === "postgres") {
      await withDatabase(address, async (target) => {
        await migrate(target);
        await copyRows(backup, target);
      });
    }
    return kept !== undefined;
  } finally {
    await backup.kysely.destroy();
  }
}

async function openBackup(file: string, copy: string): Promise<Connection> {
  const handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(5)).finally(() => handle.close());
  const isDump = buffer.toString() === "PGDMP";
  // A file that was copied by hand, or put aside by a restore, may have its last commits in its log.
  for (const ending of isDump ? [] : ["", "-wal"])
    if (existsSync(file + ending)) await copyFile(file + ending, copy + ending);
  if (!isDump) await chmod(copy, 0o600);
  const backup = await connect({ engine: "sqlite", path: copy });
  try {
    await (isDump ? loadDump(file, backup) : checkPages(backup));
    // SQLite's own check takes the missing end of a page for zeros.
    if (statSync(copy).size % PAGE_SIZE > 0) throw new Error("it is cut short");
    if ((await checkVersion(backup)) === 0) throw new Error("it holds no Buzzbingo data");
    await migrate(backup);
    return backup;
  } catch (error) {
    await backup.kysely.destroy();
    throw error;
  }
}

/** Undefined if it is missing, empty or damaged. Any other failure can be fixed, and so stops us. */
async function readReplaced(address: DatabaseAddress): Promise<Kept | undefined> {
  if (address.engine === "sqlite" && !existsSync(address.path)) return undefined;
  return withDatabase(address, async (old, version) => {
    if (version === 0) return undefined;
    // A running bot would go on storing opt-outs in what is about to be replaced.
    if (await isInUse(old))
      throw new CliError(
        "the database is in use, so nothing was restored: stop the bot, and let any backup finish",
      );
    await migrate(old);
    const kept = await loadKept(old);
    return kept.people.length > 0 || (await loadTeams(old)).length > 0 ? kept : undefined;
  }).catch((error: unknown) => {
    if (!/\((SQLITE_(CORRUPT|NOTADB)|XX00[12])/.test(String(error))) throw error;
    return undefined;
  });
}

/** Returns where the old file is now, if there was one. */
async function replaceFile(path: string, by: string): Promise<string | undefined> {
  const aside = `${path}.replaced-${timestamp()}`;
  const wasThere = existsSync(path);
  if (wasThere) await copyFile(path, aside);
  // Under sudo, the bot's user could otherwise not open the new file. Only root may do this.
  const { uid, gid } = statSync(wasThere ? path : dirname(path));
  await chown(by, uid, gid).catch(() => {});
  // Without a pause between these, no signal can part the old file from its log.
  if (existsSync(`${path}-wal`)) renameSync(`${path}-wal`, `${aside}-wal`);
  rmSync(`${path}-shm`, { force: true });
  renameSync(by, path);
  return wasThere ? aside : undefined;
}

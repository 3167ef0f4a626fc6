import { type Kysely, sql } from "kysely";
import { type Connection, type Engine, lockName } from "../connection.ts";
import { up as initial } from "./001-initial.ts";
import { up as sightingSources } from "./002-sighting-sources.ts";
import { up as phrasesAndNudges } from "./003-phrases-and-nudges.ts";
import { up as installations } from "./004-installations.ts";
import { up as moreSpeech } from "./005-more-speech.ts";
import { up as fairQueue } from "./006-fair-queue.ts";
import { up as lock } from "./007-lock.ts";
import { up as gatesAndGaps } from "./008-gates-and-gaps.ts";
import { up as closestWins } from "./009-closest-wins.ts";
import { up as roundNumbers } from "./010-round-numbers.ts";
import { up as buzzMemory } from "./011-buzz-memory.ts";
import { up as liveRounds } from "./012-live-rounds.ts";
import { up as uninstalls } from "./013-uninstalls.ts";
import { up as fileAnswers } from "./014-file-answers.ts";
import { up as oneShape } from "./015-one-shape.ts";

type Migration = <Tables>(
  kysely: Kysely<Tables>,
  engine: Engine,
  upgrade: { from: number; now: number },
) => Promise<void>;

/** Append only: a released migration is never edited. */
const MIGRATIONS: readonly Migration[] = [
  initial,
  sightingSources,
  phrasesAndNudges,
  installations,
  moreSpeech,
  fairQueue,
  lock,
  gatesAndGaps,
  closestWins,
  roundNumbers,
  buzzMemory,
  liveRounds,
  uninstalls,
  fileAnswers,
  oneShape,
];

export const LATEST_VERSION = MIGRATIONS.length;

export class NewerDatabaseError extends Error {
  constructor(version: number) {
    super(
      `it was written by a newer Buzzbingo (format ${version}; this one knows ${LATEST_VERSION}) ` +
        "and was left untouched; upgrade Buzzbingo",
    );
  }
}

/** Reads without writing. An empty database is version 0. */
export async function checkVersion({ kysely, engine }: Connection): Promise<number> {
  const table =
    engine === "postgres"
      ? sql`select 1 from pg_tables where schemaname = current_schema() and tablename = 'migrations'`
      : sql`select 1 from sqlite_master where name = 'migrations'`;
  if ((await table.execute(kysely)).rows.length === 0) return 0;
  const latest = sql<{ version: number | null }>`select max(version) as version from migrations`;
  const version = (await latest.execute(kysely)).rows[0]?.version ?? 0;
  if (version > LATEST_VERSION) throw new NewerDatabaseError(version);
  return version;
}

/**
 * Safe to race and to kill: all steps share one locked transaction. Kysely's own migrator takes
 * neither a lock nor a transaction on SQLite.
 */
export async function migrate(
  connection: Connection,
  version = LATEST_VERSION,
  now = Date.now(),
): Promise<void> {
  const { engine } = connection;
  await checkVersion(connection);
  if (engine === "sqlite") await sql`pragma journal_mode = wal`.execute(connection.kysely);

  await connection.kysely.transaction().execute(async (kysely) => {
    await lockName({ kysely, engine }, "migrations");
    const current = await checkVersion({ kysely, engine });
    if (current === 0) {
      await sql`create table if not exists migrations (version integer primary key)`.execute(
        kysely,
      );
    }
    for (const [step, up] of MIGRATIONS.slice(current, version).entries()) {
      await up(kysely, engine, { from: current, now });
      await sql`insert into migrations (version) values (${current + step + 1})`.execute(kysely);
    }
  });
}

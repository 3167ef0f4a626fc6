// A backup takes the bot back in time, but not Slack, and not what people have asked for since.

import type { Selectable } from "kysely";
import { createServices } from "../../app/access.ts";
import { FEATURES } from "../../app/app.ts";
import type { Connection } from "../../db/connection.ts";
import { findWords, setLastIds } from "../../db/copy.ts";
import {
  type Database,
  deleteFrom,
  insertIfNew,
  loadTeams,
  type Tx,
  transaction,
} from "../../db/database.ts";
import type { Schema } from "../../db/schema.ts";
import { erasePerson, setIgnored } from "../../features/privacy/index.ts";
import { reportGap } from "../../runtime/gaps.ts";
import { digestOf, EVERYONE, eraseWorkspace, isIgnored, savePerson } from "../../runtime/people.ts";
import { type ApiOptions, SlackApi } from "../../slack/api.ts";
import type { Identity } from "../../slack/identity.ts";

/** An old row of these would hear someone again, use a spent token, or leave a file's answer up. */
const KEPT_TABLES = ["people", "installations", "uninstalls", "file_answers"] as const;

/** What a restore keeps of the database that it replaces. */
export type Kept = { [Table in (typeof KEPT_TABLES)[number]]: Selectable<Schema[Table]>[] };

export const NOTHING_KEPT: Kept = {
  people: [],
  installations: [],
  uninstalls: [],
  file_answers: [],
};

export async function loadKept({ kysely }: Connection): Promise<Kept> {
  const kept = { ...NOTHING_KEPT };
  for (const table of KEPT_TABLES)
    kept[table] = (await kysely.selectFrom(table).selectAll().execute()) as never;
  return kept;
}

/** Changes a copy of a backup, so that it can take the place of the database. It calls no Slack. */
export async function bringUpToDate(backup: Database, kept: Kept, api: ApiOptions): Promise<void> {
  const now = api.clock();
  // Buttons in Slack still hold ids that were given out after the backup. None of those is this high.
  await setLastIds(backup, Math.floor(now));
  await backup.kysely.updateTable("outbox").set({ in_doubt: 1 }).execute();

  const before = await backup.kysely.selectFrom("people").selectAll().execute();
  const times = new Map(before.map((row) => [row.team + row.person, row.opted_in_at ?? 0]));
  // These people have opted back in, or been erased, since the backup.
  const newer = kept.people.filter(
    (row) => (row.opted_in_at ?? 0) > (times.get(row.team + row.person) ?? 0),
  );
  const erased = new Set(newer.map(({ person }) => person));
  // Whoever is forgotten has left only a digest, so every id in the backup is tried against those.
  const ids = await findWords(backup, /\b[UW][A-Z\d]{2,}\b/g);
  const keptTeams = KEPT_TABLES.flatMap((table) => kept[table].map(({ team }) => team));
  for (const team of new Set([...(await loadTeams(backup)), ...keptTeams])) {
    const db = backup.forTeam(team);
    if (erased.has(digestOf(db, ""))) await transaction(db, eraseWorkspace);
    const slack = {
      identity: { team } as Identity,
      api: new SlackApi(undefined, api),
      log: api.log,
    };
    const parts = { ...api, database: backup, features: FEATURES, disabled: new Set<string>() };
    const services = await createServices(slack, parts);
    // This comes first, so that no round ends before it has looked for its result in the channel.
    await reportGap(services, { team, from: 0, to: now });
    for (const id of ids) if (erased.has(digestOf(db, id))) await erasePerson(db, FEATURES, id);
    const workspace = await services.workspaces.find({ team });
    for (const row of kept.people.filter((one) => one.team === team)) {
      if (workspace && row.ignored && !(await isIgnored(db, row.person)))
        await setIgnored(workspace, row.person, true);
      // The replaced database may have been started afresh, so only a later opt-in ends an opt-out.
      await savePerson(db, row.person, newer.includes(row) ? row : { ...row, ignored: undefined });
    }
    await transaction(db, async (tx) => {
      await saveKept(tx, kept);
      if (team) await savePerson(tx, digestOf(tx, EVERYONE), { opted_in_at: now });
      for (const feature of FEATURES) await feature.onRestore?.(tx);
    });
  }
}

async function saveKept(tx: Tx, kept: Kept): Promise<void> {
  const isOurs = ({ team }: { team: string }): boolean => team === tx.team;
  if (kept.installations.some(isOurs) || kept.uninstalls.some(isOurs)) {
    await deleteFrom(tx, "installations").execute();
    await deleteFrom(tx, "uninstalls").execute();
  }
  for (const table of KEPT_TABLES)
    for (const row of kept[table].filter(isOurs)) await insertIfNew(tx, table, row);
}

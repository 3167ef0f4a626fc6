import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { type Access, createServices, prepareApi, signIn } from "../app/access.ts";
import { FEATURES } from "../app/app.ts";
import { loadEnvironment, readAccess, readApiSettings, readSetting } from "../app/config.ts";
import { withDatabase } from "../app/database.ts";
import { Database, type Db, loadTeams, selectFrom, transaction } from "../db/database.ts";
import { LATEST_VERSION } from "../db/migrations/migrate.ts";
import { erasePerson, tidySlack } from "../features/privacy/index.ts";
import type { Services } from "../runtime/feature.ts";
import { eraseWorkspace, savePerson } from "../runtime/people.ts";
import { classify } from "../slack/api.ts";
import { createLog } from "../slack/log.ts";
import { CliError, UsageError } from "./command.ts";

export const usage = `Usage: buzzbingo forget USER_ID
       buzzbingo forget --workspace ID

Erases data at once, and for good. The bot may go on running.

  USER_ID         does what /bingo forget-me does, for that person, in every workspace.
                  In Slack, open their profile and choose Copy member ID.
  --workspace ID  erases all that is stored for that workspace`;

export async function run(args: string[]): Promise<number> {
  const options = { workspace: { type: "string" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [user] = positionals;
  const { workspace: team } = values;
  if (team === undefined ? !/^[UW][A-Z\d]+$/.test(positionals.join()) : user !== undefined)
    throw new UsageError("forget takes one member id, such as U0123ABCD, or else --workspace ID");

  const environment = loadEnvironment();
  const settings = readApiSettings(environment);
  const api = prepareApi(settings, createLog("silent"));
  await withDatabase(readSetting(environment, "DATABASE_URL"), async (connection, version) => {
    if (version < LATEST_VERSION)
      throw new CliError("the database has an older format: start the bot once, to migrate it");
    const database = new Database(connection, api.clock);
    const teams = await loadTeams(database);
    if (team !== undefined && !teams.includes(team))
      throw new CliError(
        `nothing is stored for ${team}. The database holds: ${teams.join(", ") || "nothing"}`,
      );
    // Erasing must work after an uninstall too, when there is no token.
    const access = await (async () => signIn(readAccess(environment), api))().catch(
      () => undefined,
    );
    if (team !== undefined) await forgetWorkspace(database.forTeam(team), access);
    else if (user) {
      for (const one of teams) await erasePerson(database.forTeam(one), FEATURES, user);
      const parts = { ...api, ...settings, database, features: FEATURES };
      await tidyEverywhere(access && (await createServices(access, parts)), teams, user);
    }
    // A running bot may be reading SQLite's log, which holds the old rows until it is emptied.
    for (let tries = 0; tries < 20 && !(await database.scrub()); tries += 1) await setTimeout(100);
  });
  return 0;
}

async function tidyEverywhere(
  services: Services | undefined,
  teams: string[],
  user: string,
): Promise<void> {
  let isKnown = teams.length === 0;
  for (const team of teams) {
    const workspace = await services?.workspaces.find({ team });
    const problem = workspace
      ? await tidySlack(workspace, user).catch((error: unknown) => classify(error).code)
      : "no token works";
    if (problem === "user_not_found") continue;
    isKnown = true;
    if (problem)
      console.error(`In ${team}, their DM and Home tab may still show cards (${problem}).`);
  }
  if (!isKnown)
    throw new CliError(
      `Slack knows no ${user}, so check the id. Anything stored under it is erased.`,
    );
  console.log(`${user} is forgotten. If they have opted out, that is kept.`);
}

/** A single token that still works would hear everyone again, so then the opt-outs stay. */
async function forgetWorkspace(db: Db, access: Access | undefined): Promise<void> {
  const isHeard = access && "identity" in access && access.identity.team === db.team;
  const kept = await transaction(db, async (tx) => {
    const optOuts = selectFrom(tx, "people")
      .select(["person", "ignored", "opted_in_at"])
      .where((eb) => eb("ignored", "=", 1).or("opted_in_at", "is not", null));
    const rows = isHeard ? await optOuts.execute() : [];
    await eraseWorkspace(tx);
    for (const { person, ...columns } of rows) await savePerson(tx, person, columns);
    return rows.length;
  });
  console.log(
    kept === 0
      ? `${db.team} is erased.`
      : `${db.team} is erased, except for its opt-outs, because the app is still installed there. To erase those too, remove the app and run this again.`,
  );
}

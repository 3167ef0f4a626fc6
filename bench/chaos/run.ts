import { setMaxListeners } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { readManifest } from "../../src/app/manifest.ts";
import { FakeSlack } from "../../src/fake-slack/fake-slack.ts";
import { postgresDatabase, sqliteDatabase } from "./database.ts";
import { differences, modelledFacts, shownFacts, storedFacts } from "./facts.ts";
import { FaultInjector, type Setup } from "./faults.ts";
import { BotProcesses } from "./processes.ts";
import { at, Random } from "./random.ts";
import { type Game, playChannel, STYLES, setUp } from "./rounds.ts";
import { MARKER, PEOPLE } from "./script.ts";
import { Users } from "./users.ts";
import { waitUntil } from "./wait.ts";
import { accessSettings, addWorkspaces, install, ORGANISATION } from "./workspaces.ts";

export interface Plan {
  readonly bin: string;
  readonly seed: string;
  /** Two replicas share the PostgreSQL at `TEST_POSTGRES_URL`. SQLite has a single process. */
  readonly engine: "sqlite" | "postgres";
  readonly transport: "socket" | "http";
  readonly workspaces: number;
  readonly channels: number;
  readonly messages: number;
  readonly kills: number;
  /** Over how long the slowest channel spreads its talk. */
  readonly talkSeconds: number;
}

export interface Report {
  readonly figures: ReadonlyMap<string, number>;
  readonly problems: readonly string[];
  /** What the bot's processes printed. */
  readonly log: readonly string[];
}

/** Slack's three retries: at once, after a minute and after five more. Here a minute takes a second. */
const RETRY_DELAYS_MS = [0, 1_000, 5_000];

/** A command that finds no process running times out, and is typed again. */
const EXPECTED_REFUSALS = ["ratelimited", "operation_timeout"];

export async function runFaults(plan: Plan): Promise<Report> {
  const folder = mkdtempSync(join(tmpdir(), "buzzbingo-chaos-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  const database =
    plan.engine === "postgres"
      ? await postgresDatabase(process.env.TEST_POSTGRES_URL ?? "")
      : sqliteDatabase(folder);
  let skippedMs = 0;
  const now = (): number => Date.now() + skippedMs;
  const slack = await FakeSlack.start({ manifest: readManifest(), now, ...ORGANISATION });
  slack.events.retryDelaysMs = RETRY_DELAYS_MS;
  const bots = new BotProcesses(plan.bin, folder, {
    SLACK_API_URL: slack.apiUrl,
    ...accessSettings(slack, plan.workspaces),
    DATABASE_URL: database.url,
    HOST: "127.0.0.1",
    PORT: "0",
    LOG_LEVEL: "trace",
    ...(plan.transport === "socket"
      ? { SLACK_APP_TOKEN: slack.appToken }
      : { SLACK_SIGNING_SECRET: slack.signingSecret }),
  });
  if (plan.transport === "http") balanceLoad(slack, bots);
  const abort = new AbortController();
  setMaxListeners(0, abort.signal);
  const setup: Setup = {
    ...plan,
    slack,
    bots,
    database,
    random: new Random(`${plan.seed} trouble`),
    signal: abort.signal,
  };

  // At 45 edits a minute the last would take long, so both sides' budgets are refilled.
  const skipMinute = async (): Promise<void> => {
    skippedMs += 60_000;
    await database.query("delete from method_limits");
  };
  try {
    return await playAndCheck(plan, setup, skipMinute);
  } finally {
    abort.abort();
    await bots.stop();
    await slack.stop();
    await database.close();
  }
}

/** Each request goes to the next replica. With none running, it fails at once. */
function balanceLoad({ transport }: FakeSlack, { running }: BotProcesses): void {
  const send = transport.send.bind(transport);
  let turn = 0;
  transport.send = (...request) => {
    turn += 1;
    const port = running[turn % running.length]?.port;
    if (port === undefined) return Promise.resolve({ acked: false, reason: "connection_failed" });
    transport.requestUrl = `http://127.0.0.1:${port}/slack/events`;
    return send(...request);
  };
}

async function playAndCheck(
  plan: Plan,
  setup: Setup,
  skipMinute: () => Promise<void>,
): Promise<Report> {
  const { slack, bots, database, random, signal } = setup;
  const startedAt = Date.now();
  const workspaces = addWorkspaces(slack, plan.workspaces).map((team) => ({
    team,
    people: Array.from({ length: PEOPLE }, (_, index) => team.addUser(`person${index}`)),
  }));
  const perChannel = plan.messages / plan.channels;
  const games = Array.from({ length: plan.channels }, (_, index): Game => {
    const { team, people } = at(workspaces, index % workspaces.length);
    return {
      team: team.teamId,
      people,
      channel: team.addChannel(`team-${index}`),
      style: at(STYLES, index % STYLES.length),
      random: new Random(`${plan.seed} ${index}`),
      rounds: [],
      messages: new Map(),
    };
  });

  const replicas = plan.engine === "postgres" ? 2 : 1;
  for (let count = 0; count < replicas; count += 1) bots.add();
  if (!(await waitUntil(60_000, () => bots.running.length === replicas, signal))) {
    throw new Error(`the bot did not start: ${bots.output.at(-1)}`);
  }
  if (workspaces.length > 1)
    for (const { team } of workspaces) await install(team, at(bots.running, 0).port);
  const faults = new FaultInjector(setup);
  const users = new Users(setup, faults);
  await Promise.all(games.map((game) => setUp(users, game)));
  for (const person of workspaces.flatMap(({ people }) => people.slice(0, PEOPLE / 3)))
    await person.openHome();

  const problems: string[] = [];
  const msPerAction = (plan.talkSeconds * 1_000) / perChannel / 1.2;
  const note = (error: Error): void => void problems.push(error.message);
  const killing = faults.start().catch(note);
  await Promise.all(
    games.map((game) =>
      playChannel(users, game, perChannel, (msPerAction * random.between(40, 100)) / 100).catch(
        note,
      ),
    ),
  );
  // If a channel failed, the script may never reach the last kill.
  if (problems.length === 0) await killing;
  await faults.end();
  await slack.events.settled();

  const unsent = (): Promise<{ kind: string; parked_for: string | null }[]> =>
    database.query("select kind, parked_for from outbox");
  const isDrained = async (): Promise<boolean> => {
    await skipMinute();
    await setTimeout(250);
    return bots.running.length === replicas && (await unsent()).every((row) => row.parked_for);
  };
  await waitUntil(120_000, isDrained, signal);
  await bots.stop();

  const shown = games.flatMap(shownFacts);
  const seen = { shown: new Set(shown), readEarly: faults.readEarly };
  const modelled = games.flatMap((game) => modelledFacts(game, seen));
  const tokens = workspaces.map(({ team }) => team.botToken);
  const secrets = [...tokens, slack.clientSecret, slack.appToken, slack.signingSecret, MARKER];
  problems.push(
    ...differences(modelled, [...(await storedFacts(database)), ...shown]),
    ...(await unsent()).map(({ kind, parked_for }) => `unsent ${kind}: ${parked_for ?? "waiting"}`),
    ...(faults.countOf("events lost for good") === 0 ? ["no outage outlasted the retries"] : []),
    ...bots.crashes.map((ending) => `a process ended by itself: ${ending}`),
    ...slack.log.refusals
      .filter(({ error }) => !EXPECTED_REFUSALS.includes(error))
      .map(({ method, error }) => `Slack refused ${method}: ${error}`),
    ...bots.output
      .filter((line) => secrets.some((secret) => line.includes(secret)))
      .map((line) => `a token or a message's text in the log: ${line}`),
  );
  for (const fact of modelled) faults.count(`checked: ${fact.split(":")[0]}`);
  const limited = slack.log.refusals.filter(({ error }) => error === "ratelimited");
  const figures = new Map([
    ...faults.counts,
    ["events that Slack had to send again", slack.events.counts.retries],
    ["429s from Slack's own limits", limited.length],
    ["workspaces", workspaces.length],
    ["seconds", Math.round((Date.now() - startedAt) / 1_000)],
    ["problems", problems.length],
  ]);
  return { figures, problems, log: bots.output };
}

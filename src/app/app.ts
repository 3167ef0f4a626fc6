import { setTimeout } from "node:timers/promises";
import { type Clock, SECOND } from "../core/time.ts";
import { connect } from "../db/connection.ts";
import { Database } from "../db/database.ts";
import { LATEST_VERSION, migrate } from "../db/migrations/migrate.ts";
import { bingo, meetings } from "../features/bingo/index.ts";
import { blooper } from "../features/blooper/index.ts";
import { buzz } from "../features/buzz/index.ts";
import { privacy } from "../features/privacy/index.ts";
import { CommittingApp } from "../runtime/bolt-app.ts";
import type { Feature, Services, Timer } from "../runtime/feature.ts";
import { fileJobs } from "../runtime/files/file-jobs.ts";
import { gapTimers, reportOutage, saveListening, watchGaps } from "../runtime/gaps.ts";
import { checkHealth, damageCheck, type Health } from "../runtime/health.ts";
import { installRoutes } from "../runtime/install/routes.ts";
import { listen } from "../runtime/listeners.ts";
import { Loop } from "../runtime/loop.ts";
import { pruning, scrubbing } from "../runtime/retention.ts";
import { isOff, switchOff } from "../runtime/switches.ts";
import { cancelUninstall, eraseUninstalled, uninstallTimer } from "../runtime/uninstalls.ts";
import { JobWorker, queueRepair } from "../runtime/worker.ts";
import { withQuickRetries } from "../slack/api.ts";
import type { Log } from "../slack/log.ts";
import { httpTransport } from "../slack/transport/http.ts";
import { socketTransport } from "../slack/transport/socket.ts";
import { type Access, checkSameApp, createServices, prepareApi, signIn } from "./access.ts";
import type { Config } from "./config.ts";
import { withDatabase } from "./database.ts";
import { openPorts, type Ports } from "./ports.ts";
import { databaseError, tokenError } from "./startup-errors.ts";

/** The one list of features. Help shows their commands in this order. */
export const FEATURES: readonly Feature[] = [bingo, meetings, buzz, blooper, privacy, fileJobs];

const WELCOME = {
  about:
    "Buzzword bingo that plays itself during your stand-up. It hears only the channels that you invite it to, and never stores a message.",
  firstStep:
    "In a channel, type <code>/invite @buzzbingo</code>, and then <code>/bingo</code> to get a card.",
};

export interface RunningBot {
  readonly services: Services;
  /** What runs at intervals. A test that moves the clock runs these at once. */
  readonly timers: readonly Timer[];
  readonly port: number | undefined;
  readonly healthPort: number | undefined;
  /** Stops taking requests, finishes what it can in `drainMs`, hands back the rest, and closes. */
  stop(drainMs?: number): Promise<void>;
}

/** Container runtimes allow ten seconds between SIGTERM and SIGKILL. */
const DRAIN_TIME = 7 * SECOND;

/** Wires the bot together and starts it. Rejects with a `SettingError` if a setting is the cause. */
export async function startBot(
  config: Config,
  log: Log,
  hostClock: Clock = Date.now,
): Promise<RunningBot> {
  const options = prepareApi(config, log, hostClock);
  const { clock } = options;
  const { disabled, intake } = config;
  const access = await signIn(config.access, options).catch(async (error: unknown) => {
    // After an uninstall the token is dead, so no start gets as far as the timer that erases.
    await withDatabase(config.database, (connection) =>
      eraseUninstalled(new Database(connection, clock), options),
    ).catch(() => {});
    throw error;
  });
  if ("appToken" in intake) checkSameApp(access, intake.appToken);
  const transport =
    "appToken" in intake
      ? socketTransport(intake.appToken, options)
      : httpTransport(intake.signingSecret, log);
  const features = FEATURES.map((one) => (isOff(one, disabled) ? switchOff(one) : one));
  const database = await openDatabase(config, access, clock);
  const abort = new AbortController();
  const services: Services = await createServices(access, {
    database,
    clock,
    log,
    features,
    disabled,
    stopping: abort.signal,
    isListening: watchGaps(transport, () => reportOutage(services)),
  }).catch(async (error: unknown) => {
    await database.kysely.destroy();
    throw error;
  });
  const routes = "cipher" in access ? installRoutes(access, services, WELCOME) : {};
  const app = new CommittingApp(transport.receiver, options);
  listen(app, services);
  const worker = new JobWorker(services);
  database.onQueued = (team) => worker.wake(team);
  const timers = [
    pruning,
    scrubbing,
    queueRepair,
    damageCheck,
    uninstallTimer(options),
    ...gapTimers,
    ...features.flatMap((feature) => feature.timers ?? []),
  ];
  const loops = timers.map(
    ({ name, everyMs, run }) =>
      new Loop(name, everyMs, log, () =>
        run(services).catch((error: unknown) => database.rethrow(error)),
      ),
  );

  let ports: Ports | undefined;
  let stopping: Promise<void> | undefined;
  const shutDown = async (drainMs: number): Promise<void> => {
    const deadline = setTimeout(drainMs, undefined, { ref: false });
    const finalDeadline = setTimeout(drainMs + SECOND, undefined, { ref: false });
    const attempt = (step: Promise<unknown>, until = deadline): Promise<unknown> =>
      Promise.race([step, until]).catch((err: unknown) =>
        log.warn({ err }, "a step of stopping failed"),
      );
    const drainedFrom = clock();
    await attempt(app.drain());
    await attempt(saveListening(services, drainedFrom));
    await attempt(transport.stop());
    await attempt(Promise.all([app.drain(), ...loops.map((loop) => loop.stop())]));
    await attempt(worker.stop(deadline), finalDeadline);
    abort.abort();
    ports?.close();
    await attempt(database.kysely.destroy(), finalDeadline);
  };
  const stop = (drainMs = DRAIN_TIME): Promise<void> => {
    stopping ??= shutDown(drainMs);
    return stopping;
  };

  try {
    const check = (): Promise<Health> =>
      checkHealth(services, transport, options.slackClock.skew, stopping !== undefined);
    ports = await openPorts(config, { ...transport.routes, ...routes }, check, log);
    await withQuickRetries(() => transport.start()).catch((error: unknown) => {
      throw tokenError("SLACK_APP_TOKEN", error);
    });
    // If this fails, the timer tries again and logs why.
    await services.isListening().catch(() => {});
    return { services, timers, port: ports.port, healthPort: ports.healthPort, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function openDatabase(config: Config, access: Access, clock: Clock): Promise<Database> {
  let database: Database | undefined;
  try {
    database = new Database(await connect(config.database), clock);
    await migrate(database, LATEST_VERSION, clock());
    // Slack has accepted the single token, so the app is back if it was ever uninstalled.
    if ("identity" in access) await database.transaction(access.identity.team, cancelUninstall);
    return database;
  } catch (error) {
    await database?.kysely.destroy();
    throw databaseError(error);
  }
}

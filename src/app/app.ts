import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { type Clock, SECOND } from "../core/time.ts";
import { type Connection, connect } from "../db/connection.ts";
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
import { checkHealth, type Health } from "../runtime/health.ts";
import { listen } from "../runtime/listeners.ts";
import { Loop } from "../runtime/loop.ts";
import { pruning, scrubbing } from "../runtime/retention.ts";
import { isOff, scopesOf, switchOff } from "../runtime/switches.ts";
import { JobWorker, queueRepair } from "../runtime/worker.ts";
import { type ApiOptions, withQuickRetries } from "../slack/api.ts";
import type { Log } from "../slack/log.ts";
import { useProxies } from "../slack/proxy.ts";
import { SlackClock } from "../slack/slack-clock.ts";
import { httpTransport } from "../slack/transport/http.ts";
import { socketTransport } from "../slack/transport/socket.ts";
import type { Transport } from "../slack/transport/transport.ts";
import { accessByInstalling, accessByToken } from "./access.ts";
import type { Config } from "./config.ts";
import { openPorts, type Ports } from "./ports.ts";
import { databaseError, tokenError } from "./startup-errors.ts";

/** The one list of features. Help shows their commands in this order. */
export const FEATURES: readonly Feature[] = [bingo, meetings, buzz, blooper, privacy, fileJobs];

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
  useProxies(config.proxies);
  const { apiUrl, disabled } = config;
  const slackClock = new SlackClock(hostClock, log);
  const { now: clock, fetch } = slackClock;
  const avoidsPrivateChannels = disabled.has("private-channels");
  const options = { apiUrl, log, clock, fetch, avoidsPrivateChannels };
  const features = FEATURES.map((one) => (isOff(one, disabled) ? switchOff(one) : one));
  const access =
    "botToken" in config.access
      ? await accessByToken(config.access.botToken, options)
      : await accessByInstalling(config.access, scopesOf(FEATURES, disabled), options);
  const database = new Database(await openDatabase(config, clock), clock);
  const abort = new AbortController();
  const transport = chooseTransport(config, options);
  const services: Services = {
    database,
    clock,
    log,
    features,
    disabled,
    workspaces: access.workspaces(() => services),
    stopping: abort.signal,
    newSeed: randomUUID,
    isListening: watchGaps(transport, () => reportOutage(services)),
  };
  const routes = await access.routes(services).catch(async (error: unknown) => {
    await database.kysely.destroy();
    throw error;
  });
  const app = new CommittingApp(transport.receiver, options);
  listen(app, services);
  const worker = new JobWorker(services);
  database.onQueued = (team) => worker.wake(team);
  const timers = [
    pruning,
    scrubbing,
    queueRepair,
    ...gapTimers,
    ...features.flatMap((feature) => feature.timers ?? []),
  ];
  const loops = timers.map(
    ({ name, everyMs, run }) => new Loop(name, everyMs, log, () => run(services)),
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
      checkHealth(services, transport, slackClock.skew, stopping !== undefined);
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

async function openDatabase({ database }: Config, clock: Clock): Promise<Connection> {
  let connection: Connection | undefined;
  try {
    connection = await connect(database);
    await migrate(connection, LATEST_VERSION, clock());
    return connection;
  } catch (error) {
    await connection?.kysely.destroy();
    throw databaseError(error);
  }
}

function chooseTransport({ intake }: Config, options: ApiOptions): Transport {
  return "appToken" in intake
    ? socketTransport(intake.appToken, options)
    : httpTransport(intake.signingSecret, options.log);
}

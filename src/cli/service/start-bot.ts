import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout } from "node:timers/promises";
import { saveQuietMessages } from "../../app/bingo/hearing.ts";
import { createGame } from "../../app/game.ts";
import { pruneOldData, runDueChannels } from "../../app/upkeep.ts";
import type { Config } from "../../config.ts";
import { type Clock, HOUR, SECOND } from "../../core/time.ts";
import { type ApiOptions, classify, SlackApi } from "../../slack/api.ts";
import type { Bot } from "../../slack/bot.ts";
import { listenToCommands } from "../../slack/commands/listeners.ts";
import { listenToEvents } from "../../slack/events/listeners.ts";
import { listenForBloopers } from "../../slack/files/listeners.ts";
import { FileReaders } from "../../slack/files/readers.ts";
import { identify } from "../../slack/identity.ts";
import type { Log } from "../../slack/log.ts";
import { Loop } from "../../slack/loop.ts";
import { OutboxSender } from "../../slack/outbox/sender.ts";
import { CommittingApp } from "../../slack/transport/committing-app.ts";
import { httpTransport } from "../../slack/transport/http.ts";
import { socketTransport } from "../../slack/transport/socket.ts";
import type { Transport } from "../../slack/transport/transport.ts";
import { type Connection, connect } from "../../store/connection.ts";
import { migrate } from "../../store/migrate.ts";
import { Store } from "../../store/store.ts";
import { checkHealth, serveHealth } from "./health.ts";
import { databaseError, listenError, notABotError, tokenError } from "./startup-errors.ts";

export interface RunningBot {
  readonly bot: Bot;
  readonly port: number | undefined;
  readonly healthPort: number | undefined;
  /** Ends intake, finishes what it can in `DRAIN_TIME`, hands back the rest, and closes. */
  stop(): Promise<void>;
}

/** Inside the ten seconds that container runtimes allow between SIGTERM and SIGKILL. */
const DRAIN_TIME = 7 * SECOND;

/** Wires the bot together and starts it. Rejects with a `SettingError` where a setting is to blame. */
export async function startBot(
  config: Config,
  log: Log,
  clock: Clock = Date.now,
): Promise<RunningBot> {
  const options = { apiUrl: config.apiUrl, log, clock };
  const api = new SlackApi(config.botToken, options);
  const identity = await persistently(() => identify(api)).catch((error: unknown) => {
    throw tokenError("SLACK_BOT_TOKEN", error);
  });
  if (!identity) throw notABotError();

  const store = new Store(await openDatabase(config), identity.team, clock);
  const game = createGame(store, clock);
  const bot: Bot = { game, api, identity, readers: new FileReaders(), log };
  const transport = chooseTransport(config, options);
  const app = new CommittingApp(bot, transport.receiver);
  listenToCommands(app, bot);
  listenToEvents(app, bot);
  listenForBloopers(app, bot);

  const sender = new OutboxSender(bot);
  store.onQueued = () => sender.wake();
  const loops = [
    new Loop({ name: "clock", everyMs: SECOND, log }, () => runDueChannels(game)),
    new Loop({ name: "counts", everyMs: 5 * SECOND, log }, () => saveQuietMessages(game)),
    new Loop({ name: "pruning", everyMs: HOUR, log }, () => pruneOldData(game)),
  ];

  let health: Server | undefined;
  let stopping: Promise<void> | undefined;
  const shutDown = async (): Promise<void> => {
    const deadline = setTimeout(DRAIN_TIME, undefined, { ref: false });
    const lastCall = setTimeout(DRAIN_TIME + SECOND, undefined, { ref: false });
    const attempt = (step: Promise<unknown>, until = deadline): Promise<unknown> =>
      Promise.race([step, until]).catch((err: unknown) =>
        log.warn({ err }, "a step of stopping failed"),
      );
    await attempt(app.drain());
    await attempt(transport.stop());
    await attempt(Promise.all([app.drain(), ...loops.map((loop) => loop.stop())]));
    await attempt(saveQuietMessages(game));
    await attempt(sender.stop(deadline), lastCall);
    await attempt(bot.readers.stop(), lastCall);
    health?.close().closeAllConnections();
    await attempt(store.db.destroy(), lastCall);
  };
  const stop = (): Promise<void> => {
    stopping ??= shutDown();
    return stopping;
  };

  try {
    const { host, healthPort } = config;
    if (healthPort !== undefined) {
      const check = (): ReturnType<typeof checkHealth> =>
        checkHealth(bot, transport, stopping !== undefined);
      health = await serveHealth({ host, port: healthPort }, check).catch((error: unknown) => {
        throw listenError("HEALTH_PORT", healthPort, error);
      });
    }
    const port = await startTransport(transport, config);
    return { bot, port, healthPort: (health?.address() as AddressInfo | undefined)?.port, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function openDatabase({ database }: Config): Promise<Connection> {
  let connection: Connection | undefined;
  try {
    connection = await connect(database);
    await migrate(connection);
    return connection;
  } catch (error) {
    await connection?.db.destroy();
    throw databaseError(error);
  }
}

function chooseTransport({ intake, host, port }: Config, options: ApiOptions): Transport {
  return "appToken" in intake
    ? socketTransport(intake.appToken, options)
    : httpTransport({ ...intake, host, port, log: options.log });
}

function startTransport(transport: Transport, { port }: Config): Promise<number | undefined> {
  return transport.name === "socket"
    ? persistently(() => transport.start()).catch((error: unknown) => {
        throw tokenError("SLACK_APP_TOKEN", error);
      })
    : transport.start().catch((error: unknown) => {
        throw listenError("PORT", port, error);
      });
}

/** A hiccup at Slack should not fail a start, but a wrong setting should fail it soon. */
async function persistently<T>(call: () => Promise<T>, waits = [250, 1_000, 2_000]): Promise<T> {
  try {
    return await call();
  } catch (error) {
    const [wait, ...later] = waits;
    if (wait === undefined || ["refused", "unauthorised"].includes(classify(error).kind))
      throw error;
    await setTimeout(wait);
    return persistently(call, later);
  }
}

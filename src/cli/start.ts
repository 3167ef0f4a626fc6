import { parseArgs } from "node:util";
import { hasSlackSettings, loadEnvironment, readConfig } from "../app/config.ts";
import { endThreads } from "../files/run-task.ts";
import { scopesOf } from "../runtime/switches.ts";
import { createLog } from "../slack/log.ts";
import { stopRequested } from "./signals.ts";

export const usage = `Usage: buzzbingo start [--or-playground]

Runs the bot until SIGTERM or Ctrl-C. It logs JSON, or plain lines in a terminal.
Settings come from the environment and from .env, which buzzbingo setup writes:

  SLACK_BOT_TOKEN       for one workspace
  SLACK_CLIENT_ID, SLACK_CLIENT_SECRET, PUBLIC_URL, ENCRYPTION_KEY
                        instead of a bot token: Add to Slack at /slack/install, on PORT
  SLACK_APP_TOKEN       for Socket Mode
  SLACK_SIGNING_SECRET  without an app token: HTTP at /slack/events, on HOST and PORT (3000)
  DATABASE_URL          sqlite:<path> (sqlite:data/buzzbingo.db) or postgres://…
  SLACK_API_URL         another API base, such as GovSlack's
  HEALTH_PORT           if set, /healthz and /metrics answer there; it may equal PORT
  BUZZBINGO_DISABLE     any of buzz, blooper, shakespeare, meetings, private-channels
  HTTPS_PROXY, HTTP_PROXY, NO_PROXY
                        the proxy for all traffic to Slack
  LOG_LEVEL             info

  --or-playground       start the playground instead if no SLACK_ variable is set`;

export async function run(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: { "or-playground": { type: "boolean" } } });
  const environment = loadEnvironment();
  if (values["or-playground"] && !hasSlackSettings(environment)) {
    return (await import("./playground.ts")).run([]);
  }

  const config = readConfig(environment);
  const { isTTY } = process.stdout;
  const log = createLog(config.logLevel, isTTY ? { write: printLogLine } : undefined);
  const { startBot } = await import("../app/app.ts");
  const { services, port, healthPort, stop } = await startBot(config, log);
  const signal = stopRequested();

  const { team, teamName, scopes } = services.workspaces.only?.identity ?? {};
  const needed = scopesOf(services.features, config.disabled);
  const missing = needed.filter((scope) => scopes?.includes(scope) === false);
  if (missing.length > 0) log.warn({ missing }, "the token lacks scopes: run buzzbingo doctor");
  const transport = "appToken" in config.intake ? "socket" : "http";
  const installAt =
    "publicUrl" in config.access ? `${config.access.publicUrl}/slack/install` : undefined;
  const facts = { team, installAt, transport, port, healthPort, database: config.database.engine };
  if (isTTY) {
    const state = transport === "socket" ? "connected to" : `listening on port ${port} for`;
    const install = installAt ? ` Install it at ${installAt}` : "";
    console.log(`Buzzbingo is ${state} ${teamName ?? "Slack"}.${install}
In a channel, type /invite @buzzbingo and then /bingo to get a card.
It plays only while this runs and the computer is awake. Ctrl-C stops it.`);
  } else log.info(facts, "Buzzbingo is running");

  log.info({ signal: await signal }, "stopping");
  await stop();
  log.info("stopped");
  if (!(await endThreads())) process.kill(process.pid, "SIGKILL");
  // Work that was handed back may still hold a connection open.
  process.exit(0);
}

function printLogLine(json: string): void {
  const { time, level, msg, pid: _, ...fields } = JSON.parse(json);
  const details = Object.keys(fields).length > 0 ? [fields] : [];
  console.log("%s %s: %s", new Date(time).toLocaleTimeString(), level, msg, ...details);
}

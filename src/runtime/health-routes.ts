import type { ServerResponse } from "node:http";
import type { Routes } from "../slack/transport/routes.ts";
import type { Health } from "./health.ts";

const PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";

/** It asks nothing of Slack or the database, because a restart would fix neither. */
export const LIVE_ROUTE: Routes = {
  "GET /livez": (_, response) => sendStatus(response, { ok: true }),
};

/** For a port that the public can reach. It says only up or down. */
export function sharedHealthRoutes(check: () => Promise<Health>): Routes {
  return {
    "GET /healthz": async (_, response) => sendStatus(response, { ok: (await check()).ok }),
  };
}

export function privateHealthRoutes(check: () => Promise<Health>): Routes {
  return {
    ...LIVE_ROUTE,
    "GET /healthz": async (_, response) => sendStatus(response, await check()),
    "GET /metrics": async (_, response) => {
      const text = formatMetrics(await check());
      response.writeHead(200, { "content-type": PROMETHEUS_TEXT }).end(text);
    },
  };
}

function sendStatus(response: ServerResponse, status: { ok: boolean }): void {
  response
    .writeHead(status.ok ? 200 : 503, {
      "content-type": "application/json",
      "cache-control": "no-store",
    })
    .end(JSON.stringify(status));
}

/** The queue's gauges are left out while the database is down, since zero would be a lie. */
function formatMetrics(health: Health): string {
  const { outbox } = health;
  const gauges: [name: string, value: number | boolean | undefined, help: string][] = [
    ["healthy", health.ok, "1 if /healthz answers 200."],
    ["slack_up", (health.socket ?? health.http) === "up", "1 if Slack can reach the bot."],
    ["database_up", health.database === "up", "1 if the database takes writes."],
    ["token_ok", health.token === "ok", "0 if Slack rejects the bot token."],
    ["file_threads_ok", health.fileThreads === "ok", "0 if a thread that reads a file is stuck."],
    ["clock_skew_seconds", health.clockSkewSeconds, "How far the host is ahead of Slack."],
    ["jobs_waiting", outbox?.waiting, "Jobs in the queue."],
    ["jobs_parked", outbox?.parked, "Jobs that failed for good."],
    ["oldest_post_seconds", outbox?.oldestPostSeconds, "The wait of the oldest channel post."],
    ["resident_memory_bytes", process.memoryUsage.rss(), "The memory that the process holds."],
    ["uptime_seconds", Math.round(process.uptime()), "The time since the process started."],
  ];
  return gauges
    .filter(([, value]) => value !== undefined)
    .flatMap(([name, value, help]) => [
      `# HELP buzzbingo_${name} ${help}\n`,
      `# TYPE buzzbingo_${name} gauge\n`,
      `buzzbingo_${name} ${Number(value)}\n`,
    ])
    .join("");
}

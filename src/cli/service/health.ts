import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { setTimeout } from "node:timers/promises";
import { checkStorage, isStorageFull, type OutboxHealth } from "../../app/health.ts";
import type { Bot } from "../../slack/bot.ts";
import type { Transport } from "../../slack/transport/transport.ts";

export interface Health {
  readonly ok: boolean;
  readonly socket?: "up" | "down";
  readonly http?: "up" | "down";
  readonly database: "up" | "down" | "full";
  readonly token: string;
  readonly outbox: OutboxHealth | null;
  readonly draining: boolean;
}

const DATABASE_PATIENCE_MS = 2_000;

export async function checkHealth(
  bot: Bot,
  transport: Transport,
  draining: boolean,
): Promise<Health> {
  const outbox = await Promise.race([
    checkStorage(bot.game).catch(() => null),
    setTimeout(DATABASE_PATIENCE_MS, null, { ref: false }),
  ]);
  const { tokenProblem } = bot.api;
  const database = isStorageFull(bot.game) ? "full" : outbox ? "up" : "down";
  return {
    ok: transport.isUp() && database === "up" && !outbox?.isStuck && !tokenProblem && !draining,
    [transport.name]: transport.isUp() ? "up" : "down",
    database,
    token: tokenProblem ?? "ok",
    outbox,
    draining,
  };
}

export async function serveHealth(
  address: { host: string | undefined; port: number },
  check: () => Promise<Health>,
): Promise<Server> {
  const server = createServer(async (request, response) => {
    if (request.url?.split("?")[0] !== "/healthz") return void response.writeHead(404).end();
    const health = await check();
    response
      .writeHead(health.ok ? 200 : 503, {
        "content-type": "application/json",
        "cache-control": "no-store",
      })
      .end(JSON.stringify(health));
  });
  await once(server.listen(address), "listening");
  return server;
}

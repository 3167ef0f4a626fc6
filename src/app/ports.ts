import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { Health } from "../runtime/health.ts";
import { LIVE_ROUTE, privateHealthRoutes, sharedHealthRoutes } from "../runtime/health-routes.ts";
import type { Log } from "../slack/log.ts";
import { type Routes, serve } from "../slack/transport/routes.ts";
import type { Config } from "./config.ts";
import { listenError } from "./startup-errors.ts";

export interface Ports {
  readonly port: number | undefined;
  readonly healthPort: number | undefined;
  close(): void;
}

/** Listens on `PORT` if there are routes to serve there, and on `HEALTH_PORT` if that is set. */
export async function openPorts(
  { host, port, healthPort }: Config,
  routes: Routes,
  check: () => Promise<Health>,
  log: Log,
): Promise<Ports> {
  const servers: Server[] = [];
  const close = (): void => {
    for (const server of servers) server.close().closeAllConnections();
  };
  const open = async (
    variable: "PORT" | "HEALTH_PORT",
    at: number,
    served: Routes,
  ): Promise<number> => {
    const server = await serve(served, { host, port: at }, log).catch((error: unknown) => {
      close();
      throw listenError(variable, at, error);
    });
    servers.push(server);
    return (server.address() as AddressInfo).port;
  };

  const needsPort = Object.keys(routes).length > 0;
  // Port 0 means any free port, so two zeros are two ports.
  if (needsPort && healthPort === port && port !== 0) {
    await open("PORT", port, { ...routes, ...LIVE_ROUTE, ...sharedHealthRoutes(check) });
    return { port, healthPort, close };
  }
  return {
    port: needsPort ? await open("PORT", port, { ...routes, ...LIVE_ROUTE }) : undefined,
    healthPort:
      healthPort === undefined
        ? undefined
        : await open("HEALTH_PORT", healthPort, privateHealthRoutes(check)),
    close,
  };
}

import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { Log } from "../log.ts";

/** What answers each method and path, such as `GET /livez`. */
export type Routes = Readonly<
  Record<string, (request: IncomingMessage, response: ServerResponse) => unknown>
>;

/** Resolves once the server listens. A route that fails is logged, and answers 500. */
export async function serve(
  routes: Routes,
  address: { host: string | undefined; port: number },
  log: Log,
): Promise<Server> {
  const server = createServer(async (request, response) => {
    // Some hosts probe with HEAD. Node leaves the body out for them.
    const method = request.method === "HEAD" ? "GET" : request.method;
    const route = routes[`${method} ${request.url?.split("?")[0]}`];
    if (!route) return void response.writeHead(404).end();
    try {
      await route(request, response);
    } catch (err) {
      log.error({ err }, "a route failed");
      if (!response.headersSent) response.writeHead(500);
      response.end();
    }
  });
  await once(server.listen(address), "listening");
  return server;
}

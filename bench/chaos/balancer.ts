import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import type { AddressInfo } from "node:net";
import type { Replica } from "./fleet.ts";

export interface Balancer {
  readonly url: string;
  /** Cuts every connection, whether or not a request is under way on it. */
  drop(): void;
  close(): void;
}

/** One request URL for all replicas, which take turns. */
export async function startBalancer(replicas: readonly Replica[]): Promise<Balancer> {
  let turn = 0;
  const server = createServer((request, response) => {
    turn += 1;
    const port = replicas[turn % replicas.length]?.port;
    if (port === undefined) return void response.writeHead(502).end();
    const { method, url: path, headers } = request;
    const onward = forward({ host: "127.0.0.1", port, method, path, headers }, (answer) => {
      answer.on("error", () => response.destroy());
      answer.pipe(response.writeHead(answer.statusCode ?? 502));
    });
    request.pipe(onward.on("error", () => response.destroy()));
    response.on("close", () => response.writableFinished || onward.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/slack/events`,
    drop: () => server.closeAllConnections(),
    close: () => server.close().closeAllConnections(),
  };
}

import type { Server, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { HTTPReceiver } from "@slack/bolt";
import { type Log, sdkLogger } from "../log.ts";
import type { Transport } from "./transport.ts";

interface HttpOptions {
  readonly signingSecret: string;
  readonly host: string | undefined;
  readonly port: number;
  readonly log: Log;
}

/** Signed requests at `/slack/events`. */
export function httpTransport({ signingSecret, host, port, log }: HttpOptions): Transport {
  const receiver = new HTTPReceiver({
    signingSecret,
    logger: sdkLogger(log),
    unhandledRequestHandler: ({ response }) => askAgain(response),
    processEventErrorHandler: async ({ response }) => {
      askAgain(response);
      return true;
    },
  });
  let server: Server | undefined;
  return {
    name: "http",
    receiver,
    isUp: () => server?.listening === true,
    async start() {
      server = await receiver.start({ host, port });
      return (server.address() as AddressInfo).port;
    },
    async stop() {
      if (!server?.listening) return;
      const closed = receiver.stop();
      server.closeAllConnections();
      await closed;
    },
  };
}

function askAgain(response: ServerResponse): void {
  if (!response.headersSent) response.writeHead(503).end();
}

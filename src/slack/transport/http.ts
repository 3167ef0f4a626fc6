import type { ServerResponse } from "node:http";
import { HTTPReceiver } from "@slack/bolt";
import { type Log, sdkLogger } from "../log.ts";
import type { Transport } from "./transport.ts";

/** Signed requests at `/slack/events`. */
export function httpTransport(signingSecret: string, log: Log): Transport {
  const receiver = new HTTPReceiver({
    signingSecret,
    logger: sdkLogger(log),
    unhandledRequestHandler: ({ response }) => askAgain(response),
    processEventErrorHandler: async ({ response }) => {
      askAgain(response);
      return true;
    },
  });
  let isUp = false;
  return {
    name: "http",
    receiver,
    routes: {
      "POST /slack/events": (request, response) =>
        isUp ? receiver.requestListener(request, response) : askAgain(response),
    },
    isUp: () => isUp,
    drops: () => 0,
    async start() {
      isUp = true;
    },
    async stop() {
      isUp = false;
    },
  };
}

function askAgain(response: ServerResponse): void {
  if (!response.headersSent) response.writeHead(503).end();
}

import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { FakeSlack } from "../fake-slack/fake-slack.ts";
import type { Hint } from "./protocol.ts";
import { Scene } from "./scene.ts";
import { serve } from "./server.ts";

interface PlaygroundOptions {
  /** The app's manifest, as YAML. */
  manifest: string;
  host: string;
  /** 0 takes any free port. */
  port: number;
  /** Shown while typing a command, after those from the manifest. */
  hints?: readonly Hint[];
}

interface Playground {
  readonly url: string;
  readonly slack: FakeSlack;
  stop(): Promise<void>;
}

/** Starts a fake Slack and a chat page on it. The caller starts an app against `slack`. */
export async function startPlayground(options: PlaygroundOptions): Promise<Playground> {
  const { manifest, host, port, hints = [] } = options;
  const slack = await FakeSlack.start({ manifest });
  const scene = new Scene(slack, hints);
  const server = createServer((request, response) => serve(scene, host, request, response));
  const stop = async (): Promise<void> => {
    scene.standUp.stop();
    server.close();
    server.closeAllConnections();
    await slack.stop();
  };
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    await stop();
    throw error;
  }
  return {
    url: `http://${nameInUrl(host)}:${(server.address() as AddressInfo).port}/`,
    slack,
    stop,
  };
}

function nameInUrl(host: string): string {
  if (host === "0.0.0.0" || host === "::") return "localhost";
  return isIPv6(host) ? `[${host}]` : host;
}

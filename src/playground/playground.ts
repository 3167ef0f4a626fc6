import { once } from "node:events";
import { type AddressInfo, isIPv6 } from "node:net";
import { FakeSlack } from "../fake-slack/fake-slack.ts";
import { Scene, type SceneOptions } from "./scene.ts";
import { createPageServer } from "./server.ts";

interface PlaygroundOptions extends SceneOptions {
  /** The app's manifest, as YAML. */
  manifest: string;
  host: string;
  /** 0 takes any free port. */
  port: number;
}

interface Playground {
  readonly url: string;
  readonly slack: FakeSlack;
  stop(): Promise<void>;
}

/** Starts a fake Slack, the app, and a chat page on them. */
export async function startPlayground(options: PlaygroundOptions): Promise<Playground> {
  const { manifest, host, port } = options;
  const clock = { skippedMs: 0 };
  const slack = await FakeSlack.start({ manifest, now: () => Date.now() + clock.skippedMs });
  const scene = new Scene(slack, clock, options);
  const { server, close } = createPageServer(scene, host);
  const stop = async (): Promise<void> => {
    close();
    await scene.setOnline(false);
    await slack.stop();
  };
  try {
    await once(server.listen(port, host), "listening");
    await scene.setOnline(true);
  } catch (error) {
    await stop();
    throw error;
  }
  const url = `http://${nameInUrl(host)}:${(server.address() as AddressInfo).port}/`;
  return { url, slack, stop };
}

function nameInUrl(host: string): string {
  if (host === "0.0.0.0" || host === "::") return "localhost";
  return isIPv6(host) ? `[${host}]` : host;
}

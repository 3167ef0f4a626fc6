import { once } from "node:events";
import { createServer } from "node:net";
import { onTestFinished } from "vitest";

/** Holds a port on loopback until `free` is called or the test ends. */
export async function takePort() {
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  return { port: `${server.address().port}`, free: () => once(server.close(), "close") };
}

export async function freePort() {
  const { port, free } = await takePort();
  await free();
  return port;
}

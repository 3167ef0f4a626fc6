import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** A proxy between the bot and the tests' PostgreSQL, which fails as a network does. */
export async function startDatabaseProxy(databaseUrl) {
  const url = new URL(databaseUrl);
  const target = { host: url.hostname, port: Number(url.port || 5432) };
  const sockets = new Set();
  let state = "up";
  const track = (socket) => {
    sockets.add(socket);
    return socket.on("error", () => {}).on("close", () => sockets.delete(socket));
  };
  const server = createServer((near) => {
    track(near);
    if (state === "gone") near.destroy();
    if (state === "up") near.pipe(track(connect(target))).pipe(near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    state = "gone";
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => {
    cut();
    server.close();
  });

  url.host = `127.0.0.1:${server.address().port}`;
  return {
    url: url.href,
    cut,
    /** As after a fail-over, the current connections stay open and never answer again. */
    silence() {
      state = "silent";
      for (const socket of sockets) socket.unpipe();
    },
    restore() {
      state = "up";
    },
  };
}

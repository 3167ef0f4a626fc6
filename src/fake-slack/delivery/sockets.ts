import { randomUUID } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import { APP_ID, type Json } from "../state/model.ts";

const PING_INTERVAL_MS = 10_000;
const WARNING_MS = 10_000;

type Reason = "warning" | "refresh_requested" | "link_disabled" | "too_many_websockets";

/** Socket Mode's connections. Each envelope goes to the next of them. */
export class Sockets {
  everConnected = false;
  /** A test lowers this to stand for connections that other programs hold. */
  maxConnections = 10;
  readonly #server = new WebSocketServer({ noServer: true });
  readonly #tickets = new Set<string>();
  readonly #awaitingAck = new Map<string, (isAcked: boolean) => void>();
  readonly #pings = setInterval(() => {
    for (const socket of this.#server.clients) socket.ping();
  }, PING_INTERVAL_MS).unref();
  #active: WebSocket[] = [];
  #sent = 0;

  get count(): number {
    return this.#active.length;
  }

  /** A path that is good for one connection. */
  issuePath(): string {
    const path = `/link/?ticket=${randomUUID()}`;
    this.#tickets.add(path);
    return path;
  }

  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    if (!this.#tickets.delete(request.url ?? "")) {
      stream.on("error", () => stream.destroy()).end("HTTP/1.1 401 Unauthorized\r\n\r\n");
      return;
    }
    this.#server.handleUpgrade(request, stream, head, (socket) => {
      socket.on("error", () => socket.terminate());
      if (this.count < this.maxConnections) this.#welcome(socket);
      else dismiss(socket, "too_many_websockets");
    });
  }

  /** Whether it was acknowledged in time. */
  send(envelope: Json, timeoutMs: number): Promise<boolean> {
    const id = `envelope-${++this.#sent}`;
    return new Promise((resolve) => {
      const settle = (isAcked: boolean): void => {
        clearTimeout(timer);
        this.#awaitingAck.delete(id);
        resolve(isAcked);
      };
      const timer = setTimeout(settle, timeoutMs, false);
      this.#awaitingAck.set(id, settle);
      this.#active[this.#sent % this.count]?.send(JSON.stringify({ envelope_id: id, ...envelope }));
    });
  }

  /** Asks every connection to reconnect, as Slack does every few hours, and closes it a little later. */
  disconnect(reason: Reason): void {
    for (const socket of this.#active.splice(0)) dismiss(socket, reason);
  }

  /** Cuts every connection without a warning. */
  drop(): void {
    this.#active = [];
    for (const socket of this.#server.clients) socket.terminate();
  }

  stop(): void {
    clearInterval(this.#pings);
    this.drop();
    for (const settle of this.#awaitingAck.values()) settle(false);
  }

  #welcome(socket: WebSocket): void {
    this.everConnected = true;
    this.#active.push(socket);
    socket.on("close", () => {
      this.#active = this.#active.filter((other) => other !== socket);
    });
    socket.on("message", (data) => {
      try {
        this.#awaitingAck.get(JSON.parse(String(data)).envelope_id)?.(true);
      } catch {
        socket.close(1007, "An acknowledgement must be a JSON object.");
      }
    });
    const hello = { num_connections: this.count, connection_info: { app_id: APP_ID } };
    socket.send(JSON.stringify({ type: "hello", ...hello }));
  }
}

function dismiss(socket: WebSocket, reason: Reason): void {
  socket.send(JSON.stringify({ type: "disconnect", reason }));
  const isRefresh = reason === "warning" || reason === "refresh_requested";
  setTimeout(() => socket.close(), isRefresh ? WARNING_MS : 0).unref();
}

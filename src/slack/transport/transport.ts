import type { Receiver } from "@slack/bolt";
import type { Routes } from "./routes.ts";

/** How Slack reaches the bot. */
export interface Transport {
  readonly name: "socket" | "http";
  readonly receiver: Receiver;
  /** What it needs served on `PORT`. */
  readonly routes: Routes;
  isUp(): boolean;
  /** How often the connection has been lost. */
  drops(): number;
  start(): Promise<void>;
  stop(): Promise<void>;
}

import type { Receiver } from "@slack/bolt";

/** How Slack reaches the bot. */
export interface Transport {
  readonly name: "socket" | "http";
  readonly receiver: Receiver;
  isUp(): boolean;
  /** Resolves to the port, where it listens on one. */
  start(): Promise<number | undefined>;
  stop(): Promise<void>;
}

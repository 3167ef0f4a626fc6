// What passes between the playground's server and its page.
import { z } from "zod";
import type { Message, View } from "../fake-slack/state/model.ts";

export interface Hint {
  readonly command: string;
  /** The command with its arguments, such as `/bingo cancel <term>`. */
  readonly usage: string;
  readonly summary: string;
}

export interface Named {
  readonly id: string;
  readonly name: string;
}

export interface Conversation extends Named {
  readonly hasBot: boolean;
  /** Oldest first, with thread replies and the viewer's private replies. */
  readonly messages: readonly Message[];
}

/** All that one user sees. The server sends a new one after each change. */
export interface Snapshot {
  readonly viewer: Named;
  readonly users: readonly Named[];
  readonly bot: Named;
  /** Where the fake Slack's permalinks begin. */
  readonly origin: string;
  readonly channels: readonly [standUp: Conversation, ...others: Conversation[]];
  readonly dm: Conversation;
  readonly home?: View;
  readonly modal?: View;
  readonly hints: readonly Hint[];
  readonly shortcuts: readonly string[];
  readonly isPlaying: boolean;
}

const message = z.object({ channel: z.string(), ts: z.string() });
const text = z.string().max(40_000);

export const action = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("send"),
    channel: z.string(),
    thread: z.string().optional(),
    text,
    file: z.object({ name: z.string().min(1), base64: z.string() }).optional(),
  }),
  z.object({ type: z.literal("edit"), message, text }),
  z.object({ type: z.literal("delete"), message }),
  z.object({ type: z.literal("shortcut"), message, name: z.string() }),
  z.object({
    type: z.literal("click"),
    surface: z.union([message, z.enum(["home", "modal"])]),
    block: z.string().optional(),
    button: z.string(),
  }),
  z.object({ type: z.literal("submit"), values: z.record(z.string(), z.string()) }),
  z.object({ type: z.enum(["close-modal", "open-home", "play", "stop"]) }),
]);

export type Action = z.infer<typeof action>;
export type Surface = Extract<Action, { type: "click" }>["surface"];

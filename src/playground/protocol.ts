// What passes between the playground's server and its page.
import { z } from "zod";
import type { Message, View } from "../fake-slack/state/model.ts";

export interface Hint {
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
  /** The viewer's card for this channel, from their DM. */
  readonly card?: Message;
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
  /** What the speaker of the sample talk is saying. */
  readonly caption?: string;
  readonly isOnline: boolean;
}

const message = z.object({ channel: z.string(), ts: z.string() });
const surface = z.union([message, z.enum(["home", "modal"])]);
const text = z.string().max(40_000);
/** Other ways to say something: as an audio clip, or through a stand-up app. */
const voice = z.enum(["clip", "app"]);

export const actionSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("send"),
    channel: z.string(),
    thread: z.string().optional(),
    text,
    /** The id that an upload returned. */
    file: z.string().optional(),
    voice: voice.optional(),
  }),
  z.object({ type: z.literal("edit"), message, text }),
  z.object({ type: z.literal("delete"), message }),
  z.object({ type: z.literal("shortcut"), message, name: z.string() }),
  z.object({ type: z.literal("click"), surface, button: z.string(), value: z.string().optional() }),
  z.object({ type: z.literal("submit"), values: z.record(z.string(), z.string()) }),
  z.object({ type: z.literal("skip"), channel: z.string() }),
  z.object({
    type: z.enum(["close-modal", "open-home", "play", "watch", "stop", "go-offline", "go-online"]),
  }),
]);

export type Where = z.infer<typeof message>;
export type Surface = z.infer<typeof surface>;
export type Voice = z.infer<typeof voice>;
export type Action = z.infer<typeof actionSchema>;

// What passes between the playground's server and its page.
import type { Message, View } from "../fake-slack/state/model.ts";

// Above the bot's own limit, so that its refusal can be tried.
export const MAX_FILE_BYTES = 64 * 2 ** 20;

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
  /** The `ts`, in the DM, of the viewer's card for this channel's latest round. */
  readonly card?: string;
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

export type Where = Pick<Message, "channel" | "ts">;
export type Surface = Where | "home" | "modal";
/** Other ways to say something: as an audio clip, or through a stand-up app. */
export type Voice = "clip" | "app";

export type Action =
  /** `file` is the id that an upload returned. */
  | { type: "send"; channel: string; thread?: string; text: string; file?: string; voice?: Voice }
  | { type: "edit"; message: Where; text: string }
  | { type: "delete"; message: Where }
  | { type: "shortcut"; message: Where; name: string }
  | { type: "click"; surface: Surface; block?: string; button: string }
  | { type: "submit"; values: Record<string, string> }
  | { type: "skip"; channel: string }
  | { type: "close-modal" | "open-home" | "play" | "watch" | "stop" | "go-offline" | "go-online" };

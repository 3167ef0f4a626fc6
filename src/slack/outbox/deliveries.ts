import type { LeasedEntry } from "../../app/outbox/claim.ts";
import type { IntentKind, IntentOf } from "../../core/intent.ts";
import type { Bot } from "../bot.ts";
import { queueFiles, readFile } from "../files/jobs.ts";
import { sendMentionReply } from "../files/mention-reply.ts";
import { blankCard } from "./blank-card.ts";
import { redrawCard, redrawHome, sendCard } from "./card-posts.ts";
import {
  redrawOpening,
  sendGreeting,
  sendOpening,
  sendPause,
  sendResult,
} from "./channel-posts.ts";
import { sendNudge, sendOwnWordsNote, sendReaction, sendScheduleSkipped } from "./small-signs.ts";

export type EntryOf<Kind extends IntentKind> = LeasedEntry<IntentOf<Kind>>;

export interface Delivery<Kind extends IntentKind> {
  readonly method: string;
  /** Kept under Slack's limit for the method. At most one kind for each method has a budget. */
  readonly perMinute?: number;
  /** How many one process sends at once. */
  readonly slots: number;
  /** Words the intent from what the database says now. One whose subject is gone sends nothing. */
  send(bot: Bot, entry: EntryOf<Kind>): Promise<void>;
}

const POST = { method: "chat.postMessage", slots: 50 };
const WHISPER = { method: "chat.postEphemeral", slots: 5 };

export const DELIVERIES: { readonly [Kind in IntentKind]: Delivery<Kind> } = {
  greeting: { ...POST, send: sendGreeting },
  opening: { ...POST, send: sendOpening },
  paused: { ...POST, send: sendPause },
  resumed: { ...POST, send: sendPause },
  result: { ...POST, send: sendResult },
  // Slack allows "several hundred" posts a minute. Cards leave most of those to the results.
  "post-card": { ...POST, slots: 4, perMinute: 100, send: sendCard },
  "redraw-card": { method: "chat.update", slots: 4, perMinute: 45, send: redrawCard },
  "redraw-opening": { method: "chat.update", slots: 1, send: redrawOpening },
  "blank-card": { method: "chat.update", slots: 1, send: blankCard },
  "redraw-home": { method: "views.publish", slots: 4, perMinute: 90, send: redrawHome },
  reaction: { method: "reactions.add", slots: 4, perMinute: 45, send: sendReaction },
  nudge: { ...WHISPER, perMinute: 80, send: sendNudge },
  "own-words-note": { ...WHISPER, send: sendOwnWordsNote },
  "schedule-skipped": { ...WHISPER, send: sendScheduleSkipped },
  "mention-reply": { ...WHISPER, send: sendMentionReply },
  "find-files": { method: "files.info", slots: 4, send: queueFiles },
  // A slot holds a file and its result, so these two bound the memory that files take.
  "read-small-file": { method: "files.info", slots: 4, send: readFile },
  "read-large-file": { method: "files.info", slots: 1, send: readFile },
};

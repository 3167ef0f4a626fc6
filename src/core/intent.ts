import type { Skip } from "./bingo/schedule.ts";
import type { Asker, FileJob, FileRequest, MentionReply } from "./blooper/job.ts";

/** Something that must reach Slack. It holds ids and options only, and is worded when it is sent. */
export type Intent =
  | { kind: "greeting"; channelId: number }
  | { kind: "opening" | "redraw-opening" | "result"; channelId: number; roundId: number }
  | { kind: "paused" | "resumed"; channelId: number; roundId: number; user: string }
  | { kind: "schedule-skipped"; channelId: number; user: string; skip: Skip }
  | {
      kind: "own-words-note";
      roundId: number;
      user: string;
      thread: string | null;
      terms: number[];
    }
  | { kind: "nudge"; roundId: number; user: string }
  | { kind: "post-card" | "redraw-card"; roundId: number; user: string }
  | { kind: "blank-card"; channel: string; ts: string }
  | { kind: "redraw-home"; user: string }
  | { kind: "reaction"; channelId: number; message: string }
  | ({ kind: "find-files" } & FileRequest)
  | ({ kind: "read-small-file" | "read-large-file" } & FileJob)
  | ({ kind: "mention-reply"; reply: MentionReply } & Asker);

export type IntentKind = Intent["kind"];

export type IntentOf<Kind extends IntentKind> = Intent & { kind: Kind };

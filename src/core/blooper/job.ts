import type { Refusal, Success } from "../result.ts";
import type { BlooperOptions, OptionName } from "./blooper-options.ts";

/** What to do with a file. */
export type FileTask =
  | { readonly kind: "blooper"; readonly options: BlooperOptions }
  | { readonly kind: "import"; readonly edit: "set" | "add"; readonly column?: string | number };

/** Where to look for it, always within the channel that asks. */
export type FileSource =
  | { readonly kind: "latest" }
  | { readonly kind: "message"; readonly message: string; readonly thread?: string }
  | { readonly kind: "thread"; readonly thread: string }
  /** `thread` is known where the ids were read off a message. */
  | { readonly kind: "files"; readonly files: readonly string[]; readonly thread?: string };

/** Who is waiting, and how to reach them in private. */
export interface Asker {
  readonly user: string;
  readonly channel: string;
  /** Where a command or a shortcut is answered. A mention has none. */
  readonly responseUrl?: string;
  /** The thread that they asked in. */
  readonly askedIn?: string;
}

export interface FileRequest extends Asker {
  readonly task: FileTask;
  readonly source: FileSource;
}

/** One of the files that a request turned out to mean. */
export interface FileJob extends Asker {
  readonly task: FileTask;
  readonly file: string;
  /** That of the message which shared it. */
  readonly thread: string;
}

export type LinkRefusal = Refusal<"not-a-link" | "several-links" | "other-channel">;
export type QueueRefusal = Refusal<"too-many-jobs" | "queue-full">;

/** A mention's answer where it starts no job. It is stored, so it repeats nothing that was typed. */
export type MentionReply =
  | { readonly reason: "help" }
  | { readonly reason: "bad-option"; readonly option: OptionName | undefined }
  | LinkRefusal
  | QueueRefusal;

const FILE_PATH = /^\/(?:files\/\w+\/|files-pri\/\w+-)(F[A-Z0-9]{1,30})(?:\/|$)/;
const MESSAGE_PATH = /^\/archives\/(\w+)\/p(\d{1,12})(\d{6})\/?$/;

/** Groups of one bury the bloopers, so chat asks for two unless told otherwise. */
export function blooperTask(options: BlooperOptions = {}): FileTask {
  return { kind: "blooper", options: { occurrences: 2, ...options } };
}

/** What the words left over from the options point at. Only a link's ids are used: it is never opened. */
export function parseSource(
  words: readonly string[],
  channel: string,
): Success<{ source: FileSource }> | LinkRefusal {
  const paths = words.map(pathOf);
  const [path] = paths;
  if (paths.includes(undefined)) return { ok: false, reason: "not-a-link" };
  if (path === undefined) return { ok: true, source: { kind: "latest" } };
  if (paths.length > 1) return { ok: false, reason: "several-links" };

  const [, file] = FILE_PATH.exec(path) ?? [];
  if (file) return { ok: true, source: { kind: "files", files: [file] } };
  const [, linkedChannel, seconds, fraction] = MESSAGE_PATH.exec(path) ?? [];
  if (!linkedChannel) return { ok: false, reason: "not-a-link" };
  if (linkedChannel !== channel) return { ok: false, reason: "other-channel" };
  const [, thread] = /[?&]thread_ts=(\d{1,12}\.\d{6})/.exec(words.join()) ?? [];
  return { ok: true, source: { kind: "message", message: `${seconds}.${fraction}`, thread } };
}

export function isLink(word: string): boolean {
  return pathOf(word) !== undefined;
}

/** Of `https://…`, `<https://…>` or `<https://…|label>`. */
function pathOf(word: string): string | undefined {
  return /^<?https?:\/\/[^/?#|>]+([^?#|>]*)/i.exec(word)?.[1];
}

import { z } from "zod";
import type { Refusal, Success } from "../../core/result.ts";

/** Where to look for a file, always within the channel that asks. */
export const FILE_SOURCE = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("latest") }),
  z.object({ kind: z.literal("message"), message: z.string(), thread: z.string().optional() }),
  z.object({ kind: z.literal("thread"), thread: z.string() }),
  // `thread` is known if the ids were read from a message.
  z.object({ kind: z.literal("files"), files: z.array(z.string()), thread: z.string().optional() }),
]);

export type FileSource = z.output<typeof FILE_SOURCE>;
export type LinkRefusal = Refusal<"not-a-link" | "several-links" | "other-channel">;

const FILE_PATH = /^\/(?:files\/\w+\/|files-pri\/\w+-)(F[A-Z0-9]{1,30})(?:\/|$)/;
const MESSAGE_PATH = /^\/archives\/(\w+)\/p(\d{1,12})(\d{6})\/?$/;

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

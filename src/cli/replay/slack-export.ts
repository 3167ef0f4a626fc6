import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { z } from "zod";
import type { ChatMessage } from "../../core/replay/talk.ts";
import type { Refusal, Success } from "../../core/result.ts";
import { SECOND } from "../../core/time.ts";
import { decodeText } from "../../files/decode.ts";
import { openZip, TooLargeError, type Zip } from "../../files/zip.ts";
import { PERSONAL_SUBTYPES } from "../../slack/incoming-message.ts";
import { proseOf } from "../../slack/markup.ts";

export interface ExportedChannel {
  readonly name: string;
  readonly files: readonly string[];
  /** The archive that holds the files, if they are not on the disk. */
  readonly zip?: Zip | undefined;
}

export type ExportRefusal = Refusal<
  "not-zip" | "too-large" | "not-json" | "not-messages",
  { file: string }
>;

export const MAX_UNZIPPED_MB = 1_000;

const DAY_FILE = /(?:^|[/\\])\d{4}-\d{2}-\d{2}\.json$/;
/** Deep enough for a folder that holds an export, which an unzipper has wrapped in one more. */
const MAX_FOLDERS_DOWN = 3;

const Entry = z.looseObject({ ts: z.union([z.string(), z.number()]) });

/** Slack's own `replies` hold only a user and a time. Other exporters nest whole messages there. */
const NestedReply = z.looseObject({ ...Entry.shape, text: z.string() });

const Spoken = z.object({
  type: z.literal("message").optional(),
  subtype: z.enum(PERSONAL_SUBTYPES).nullish(),
  bot_id: z.null().optional(),
  user: z.string().refine((user) => user !== "USLACKBOT"),
  // Some exporters write a date in place of Slack's seconds.
  ts: z.coerce.number().or(z.coerce.date().transform((date) => date.getTime() / SECOND)),
  text: z.string().default(""),
});

/** The channels in a zip, in or below a folder, or in one JSON file. */
export function findChannels(
  path: string,
): Success<{ channels: ExportedChannel[] }> | ExportRefusal {
  if (statSync(path).isDirectory()) {
    return { ok: true, channels: byFolder(filesBelow(path, MAX_FOLDERS_DOWN)) };
  }
  if (!/\.zip$/i.test(path)) {
    return { ok: true, channels: [{ name: basename(path, ".json"), files: [path] }] };
  }
  const bytes = readFileSync(path);
  try {
    const zip = openZip(bytes, MAX_UNZIPPED_MB * 2 ** 20);
    return { ok: true, channels: byFolder(zip.paths, zip) };
  } catch {
    return { ok: false, reason: "not-zip", file: path };
  }
}

function filesBelow(folder: string, depth: number): string[] {
  return readdirSync(folder).flatMap((name) => {
    const path = join(folder, name);
    if (DAY_FILE.test(name)) return path;
    const goesDown = depth > 0 && !name.startsWith(".");
    const isFolder = goesDown && statSync(path, { throwIfNoEntry: false })?.isDirectory();
    return isFolder ? filesBelow(path, depth - 1) : [];
  });
}

function byFolder(files: readonly string[], zip?: Zip): ExportedChannel[] {
  const folders = new Map<string, string[]>();
  for (const file of files.filter((name) => DAY_FILE.test(name)).sort()) {
    const days = folders.get(dirname(file)) ?? [];
    days.push(file);
    folders.set(dirname(file), days);
  }
  return [...folders].map(([folder, files]) => ({ name: basename(resolve(folder)), files, zip }));
}

/** What the bot would have heard in a channel, oldest first. */
export function readChannel({
  files,
  zip,
}: ExportedChannel): Success<{ messages: ChatMessage[] }> | ExportRefusal {
  // Keyed, so that exports whose dates overlap can be merged into one file.
  const spoken = new Map<string, z.infer<typeof Spoken>>();
  for (const file of files) {
    const read = readEntries(file, zip);
    if (!read.ok) return read;
    for (const entry of read.entries) {
      const { data } = Spoken.safeParse(entry);
      if (data) spoken.set(`${entry.ts} ${data.user}`, data);
    }
  }
  const messages = [...spoken.values()]
    .sort((a, b) => a.ts - b.ts)
    .map(({ user, text }) => ({ speaker: user, text: proseOf(text) }));
  return { ok: true, messages };
}

function readEntries(
  file: string,
  zip: Zip | undefined,
): Success<{ entries: z.infer<typeof Entry>[] }> | ExportRefusal {
  const onDisk = zip ? undefined : decodeText(readFileSync(file));
  if (onDisk && !onDisk.ok) return { ok: false, reason: "not-json", file };
  let json: unknown;
  try {
    json = JSON.parse(onDisk?.text ?? zip?.read(file) ?? "");
  } catch (error) {
    if (error instanceof SyntaxError) return { ok: false, reason: "not-json", file };
    return { ok: false, reason: error instanceof TooLargeError ? "too-large" : "not-zip", file };
  }
  if (!Array.isArray(json)) return { ok: false, reason: "not-messages", file };
  const entries = json.flatMap((item) => {
    const nested = [item?.replies, item?.replies?.messages, item?.slackdump_thread_replies];
    const replies: unknown[] = nested.filter(Array.isArray).flat();
    return [
      Entry.safeParse(item).data ?? [],
      replies.flatMap((reply) => NestedReply.safeParse(reply).data ?? []),
    ].flat();
  });
  // A day's file may hold nothing but entries without a time, such as comments on files.
  const isOtherList = json.length > 0 && entries.length === 0 && !DAY_FILE.test(file);
  return isOtherList ? { ok: false, reason: "not-messages", file } : { ok: true, entries };
}

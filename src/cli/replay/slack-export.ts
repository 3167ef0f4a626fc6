import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { z } from "zod";
import type { ChatMessage } from "../../core/replay/talk.ts";
import type { Refusal, Success } from "../../core/result.ts";
import { PERSONAL_SUBTYPES } from "../../slack/incoming-message.ts";
import { proseOf } from "../../slack/markup.ts";

export interface ExportedChannel {
  readonly name: string;
  readonly files: readonly string[];
}

export type ExportRefusal = Refusal<"zipped" | "not-json" | "not-messages", { file: string }>;

const DAY_FILE = /^\d{4}-\d{2}-\d{2}\.json$/;

const Entries = z.array(z.looseObject({ ts: z.union([z.string(), z.number()]) }));

const Spoken = z.object({
  type: z.literal("message").optional(),
  subtype: z.enum(PERSONAL_SUBTYPES).nullish(),
  bot_id: z.null().optional(),
  user: z.string().refine((user) => user !== "USLACKBOT"),
  ts: z.coerce.number(),
  text: z.string().default(""),
});

/** The channels at a path: a whole export, one channel's folder of day files, or one JSON file. */
export function findChannels(path: string): ExportedChannel[] {
  if (!statSync(path).isDirectory()) return [{ name: basename(path, ".json"), files: [path] }];
  const subfolders = readdirSync(path)
    .sort()
    .map((name) => join(path, name))
    .filter((entry) => statSync(entry, { throwIfNoEntry: false })?.isDirectory());
  return [path, ...subfolders]
    .map((folder) => ({
      name: basename(resolve(folder)),
      files: readdirSync(folder)
        .filter((name) => DAY_FILE.test(name))
        .map((name) => join(folder, name)),
    }))
    .filter(({ files }) => files.length > 0);
}

/** What the bot would have heard in a channel, oldest first. */
export function readChannel({
  files,
}: ExportedChannel): Success<{ messages: ChatMessage[] }> | ExportRefusal {
  // Keyed, so that exports whose dates overlap can be merged into one file.
  const spoken = new Map<string, z.infer<typeof Spoken>>();
  for (const file of files) {
    const read = readEntries(file);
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

function readEntries(file: string): Success<{ entries: z.infer<typeof Entries> }> | ExportRefusal {
  if (/\.zip$/i.test(file)) return { ok: false, reason: "zipped", file };
  // Unlike readFileSync's own decoding, TextDecoder drops a byte order mark.
  const text = new TextDecoder().decode(readFileSync(file));
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return { ok: false, reason: "not-json", file };
  }
  const { data } = Entries.safeParse(json);
  return data ? { ok: true, entries: data } : { ok: false, reason: "not-messages", file };
}

import type { FileSource } from "../../core/blooper/job.ts";
import type { Refusal, Success } from "../../core/result.ts";
import type { Bot } from "../bot.ts";
import { isOwn } from "../identity.ts";
import { latestTextFile } from "./latest-file.ts";
import { readThread } from "./read-messages.ts";
import {
  type AccessRefusal,
  type FileMessage,
  isText,
  lookUpFile,
  type SharedFile,
} from "./slack-file.ts";

export type SearchRefusal = Refusal<"no-file" | "no-file-there" | "no-message">;

export type Finding = Success<{ file: SharedFile }> | AccessRefusal | SearchRefusal;

/** As many as Slack lets one message hold. */
const MOST_FILES = 10;

/** A message means its own files, or else those of its thread. */
export function sourceOf({ ts = "", thread_ts, files = [] }: FileMessage): FileSource {
  const thread = thread_ts ?? ts;
  const ids = files.flatMap(({ id }) => id ?? []).slice(0, MOST_FILES);
  return ids.length > 0 ? { kind: "files", files: ids, thread } : { kind: "thread", thread };
}

/** One finding for each file that the source means, or one that says why there is none. */
export async function findFiles(bot: Bot, channel: string, source: FileSource): Promise<Finding[]> {
  switch (source.kind) {
    case "latest": {
      const file = await latestTextFile(bot, channel);
      return [file ? { ok: true, file } : { ok: false, reason: "no-file" }];
    }
    case "message": {
      const messages = await readThread(
        bot,
        channel,
        source.thread ?? source.message,
        source.message,
      );
      const message = messages.find(({ ts }) => ts === source.message);
      if (!message) return [{ ok: false, reason: "no-message" }];
      return findFiles(bot, channel, sourceOf(message));
    }
    case "thread": {
      const sharing = (await readThread(bot, channel, source.thread)).filter(
        (message) => message.files?.length && !isOwn(bot.identity, message),
      );
      const message = sharing.findLast(({ files }) => files?.some(isText)) ?? sharing.at(-1);
      if (!message) return [{ ok: false, reason: "no-file-there" }];
      return findFiles(bot, channel, sourceOf(message));
    }
    case "files": {
      const place = { channel, thread: source.thread };
      return Promise.all(source.files.map((id) => lookUpFile(bot, id, place)));
    }
  }
}

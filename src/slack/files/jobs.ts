import { type SizedJob, splitRequest } from "../../app/file-jobs.ts";
import { runFileTask } from "../../files/run-task.ts";
import type { Bot } from "../bot.ts";
import { isMember } from "../membership.ts";
import type { EntryOf } from "../outbox/deliveries.ts";
import { tell } from "../telling.ts";
import type { Message } from "../views/blocks.ts";
import { type NamedRefusal, problemsNote, workingNote } from "../views/blooper-notes.ts";
import { inviteNote } from "../views/refusals.ts";
import { attend, tellIfPossible } from "./attending.ts";
import { download } from "./download.ts";
import { findFiles } from "./find-files.ts";
import { importWords } from "./import-words.ts";
import { postAnswer } from "./post-answer.ts";
import { SMALL_FILE_BYTES } from "./readers.ts";
import { lookUpFile, refusalByLabel, type SharedFile } from "./slack-file.ts";

type ReadEntry = EntryOf<SizedJob["kind"]>;

/** The first step: finds the files that a request means, and queues a job for each by its size. */
export function queueFiles(bot: Bot, entry: EntryOf<"find-files">): Promise<void> {
  const { source, ...request } = entry.intent;
  return attend(bot, entry, async () => {
    // A mention can only have come from a channel that we are in.
    if (request.responseUrl && !(await isMember(bot, request.channel))) {
      return inviteNote();
    }
    const files: SharedFile[] = [];
    const problems: NamedRefusal[] = [];
    for (const found of await findFiles(bot, request.channel, source)) {
      const refusal = found.ok && refusalByLabel(found.file);
      if (!found.ok) problems.push(found);
      else if (refusal) problems.push({ ...refusal, name: found.file.name });
      else files.push(found.file);
    }
    if (request.task.kind === "import" && files.length > 1) {
      return problemsNote([{ ok: false, reason: "several-files" }]);
    }
    if (files.length === 0) return problemsNote(problems);
    if (problems.length > 0) await tell(bot, request, problemsNote(problems));

    const large = files.filter(({ size }) => size === undefined || size > SMALL_FILE_BYTES);
    if (large.length > 0) {
      await tellIfPossible(bot, request, workingNote(large.map(({ name }) => name)));
    }
    const jobs = files.map(
      (file, index): SizedJob => ({
        ...request,
        kind: large.includes(file) ? "read-large-file" : "read-small-file",
        file: file.id,
        thread: file.thread,
        // It can be used only five times, which is enough for one file.
        responseUrl: index === 0 ? request.responseUrl : undefined,
      }),
    );
    await splitRequest(bot.game, entry, jobs);
    return undefined;
  });
}

/** The second step. It starts only in a free slot, so a job that waits holds no bytes. */
export function readFile(bot: Bot, entry: ReadEntry): Promise<void> {
  return attend(bot, entry, async () => {
    // The file may have been taken out of the channel while the job waited.
    const { file, channel, thread } = entry.intent;
    const found = await lookUpFile(bot, file, { channel, thread });
    return found.ok ? carryOut(bot, entry, found.file) : problemsNote([found]);
  });
}

async function carryOut(
  bot: Bot,
  entry: ReadEntry,
  { name, size, thread, url_private_download, url_private }: SharedFile,
): Promise<Message> {
  const { api, readers } = bot;
  const { task } = entry.intent;
  const refuse = (refusal: NamedRefusal): Message => {
    // A job that the bot's stopping cut short is for the next process to finish.
    readers.signal.throwIfAborted();
    return problemsNote([{ ...refusal, name }]);
  };
  const downloaded = await download(
    { url: url_private_download || url_private, size },
    { token: api.token, apiUrl: api.slackApiUrl, signal: readers.signal },
  );
  if (!downloaded.ok) return refuse(downloaded);

  const { bytes } = downloaded;
  if (task.kind === "import") {
    const words = await runFileTask("readWordFile", { bytes, name, column: task.column }, readers);
    return words.ok ? importWords(bot, entry.intent, task.edit, name, words) : refuse(words);
  }
  const { options } = task;
  const analysis = await runFileTask("analyseFile", { bytes, name, options }, readers);
  if (!analysis.ok) return refuse(analysis);
  return postAnswer(bot, entry, thread, { ...analysis, name, options });
}

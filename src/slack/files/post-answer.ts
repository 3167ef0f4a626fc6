import type { SizedJob } from "../../app/file-jobs.ts";
import { classify } from "../api.ts";
import type { Bot } from "../bot.ts";
import { permalink } from "../links.ts";
import type { EntryOf } from "../outbox/deliveries.ts";
import { confirmLease, findPost, postOnce } from "../outbox/post-once.ts";
import type { Message } from "../views/blocks.ts";
import { answerPost, csvCaption, csvName, needsCsv, type Report } from "../views/blooper.ts";
import { answeredNote } from "../views/blooper-notes.ts";
import { willRetry } from "./attending.ts";
import { shareUpload, stageUpload } from "./upload.ts";

/**
 * Posts the answer and then its CSV, each once. The CSV is handed over first and shared last, so
 * that the answer can lead the thread and still say truly whether there is one. Returns the
 * private link to it.
 */
export async function postAnswer(
  bot: Bot,
  entry: EntryOf<SizedJob["kind"]>,
  thread: string,
  report: Report,
): Promise<Message> {
  const { channel } = entry.intent;
  const to = { channel, thread };
  const marker = `${entry.marker}-csv`;
  const doWithout = (error: unknown): undefined => {
    if (willRetry(entry, error)) throw error;
    bot.log.warn({ code: classify(error).code }, "an answer may lack its CSV");
  };

  const isNeeded = needsCsv(report);
  const isShared = isNeeded && entry.isInDoubt && (await findPost(bot, { ...entry, marker }, to));
  const upload =
    isNeeded && !isShared
      ? await stageUpload(bot, csvName(report), report.csv).catch(doWithout)
      : undefined;
  let hasCsv = Boolean(isShared || upload);
  const post = await postOnce(bot, entry, to, answerPost(report, hasCsv));

  const promised = hasCsv;
  if (upload) {
    await confirmLease(bot, entry);
    const sharing = shareUpload(bot, upload, { ...to, marker }, csvCaption(report));
    hasCsv = (await sharing.then(() => true, doWithout)) ?? false;
  }
  // An earlier try may have posted the answer with the other ending.
  if (hasCsv !== promised || (isNeeded && entry.isInDoubt)) {
    const { payload } = answerPost(report, hasCsv);
    await bot.api.chat.update({ ...post, ...payload, parse: "none" }).catch(doWithout);
  }
  const url = permalink(bot.identity.workspaceUrl, channel, { message: post.ts, thread });
  return answeredNote(report, url);
}

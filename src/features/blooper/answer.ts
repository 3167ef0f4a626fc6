import { z } from "zod";
import type { BlooperOptions } from "../../core/blooper/blooper-options.ts";
import { IGNORABLE } from "../../core/blooper/ignore.ts";
import { SORTS } from "../../core/blooper/pattern-index.ts";
import { transaction, updateWhere } from "../../db/database.ts";
import { runFileTask } from "../../files/run-task.ts";
import { enqueue, finishJob, type Job } from "../../jobs/job.ts";
import { willRetry } from "../../jobs/settle.ts";
import { defineJob, type FileTask, PRIVATE_NOTE, type Workspace } from "../../runtime/feature.ts";
import { recordAnswer, uploadMarker } from "../../runtime/files/file-answers.ts";
import { FILE_JOB_TRIES, fetchFileName } from "../../runtime/files/file-jobs.ts";
import {
  choiceNote,
  fileButton,
  fileName,
  problemsNote,
  sourceOfFile,
} from "../../runtime/files/file-notes.ts";
import { classify } from "../../slack/api.ts";
import { type Blocks, note } from "../../slack/blocks.ts";
import { shareUpload, stageUpload } from "../../slack/files/transfer.ts";
import { permalink } from "../../slack/links.ts";
import { findPost, type Posted, postOnce, updatePost } from "../../slack/posts.ts";
import { ASKER, sendReply } from "../../slack/replies.ts";
import { link, t } from "../../slack/text.ts";
import { count } from "../../slack/wording.ts";
import { answerPost, csvCaption, csvName, needsCsv, type Report } from "./answer-view.ts";
import { fetchMention, MENTION_ADDRESS } from "./parse-request.ts";

const BLOOPER_TASK = z.object({
  kind: z.literal("blooper"),
  options: z.object({
    length: z.number().optional(),
    occurrences: z.number().optional(),
    ignore: z.array(z.enum(IGNORABLE)).readonly().optional(),
    sort: z.enum(SORTS).optional(),
    like: z.string().optional(),
    column: z.union([z.string(), z.number()]).optional(),
    sheet: z.union([z.string(), z.number()]).optional(),
    encoding: z.string().optional(),
  }),
  /** The mention that holds the values that `options` leaves out. */
  mention: MENTION_ADDRESS.optional(),
});

type BlooperTask = z.output<typeof BLOOPER_TASK>;

/** Groups of one would bury the bloopers, so chat asks for two. With `like`, one line is an answer. */
export function withChatDefaults(options: BlooperOptions): BlooperOptions {
  return { occurrences: options.like ? 1 : 2, ...options };
}

/** A sentence or several words in a `mention` are message text, so the task only points at them. */
export function blooperTask(
  typed: BlooperOptions = {},
  mention?: BlooperTask["mention"],
): BlooperTask {
  const all = Object.entries(withChatDefaults(typed));
  const isText = (name: string, value: unknown): boolean =>
    name === "like" || /\s/.test(`${value}`);
  const kept = all.filter(([name, value]) => !mention || !isText(name, value));
  const options = Object.fromEntries(kept);
  return { kind: "blooper", options, mention: kept.length < all.length ? mention : undefined };
}

export const analyseFileTask: FileTask<BlooperTask> = {
  kind: "blooper",
  options: BLOOPER_TASK,
  async run(workspace, job, shared) {
    const { id: file, name, filetype, bytes, thread } = shared;
    const { task, channel } = job.payload;
    const asked = task.mention && (await fetchMention(workspace, channel, task.mention));
    if (task.mention && (!asked || asked.misplaced))
      return note("Your message has changed or is gone. Ask again.");
    const options = { ...asked?.options, ...task.options };
    const taskWith = (more: BlooperOptions): BlooperTask => ({
      ...task,
      options: { ...task.options, ...more },
    });
    const analysis = await runFileTask(
      "analyseFile",
      { bytes, name, filetype, options },
      { signal: workspace.services.stopping },
    );
    if (!analysis.ok) return choiceNote(shared, analysis, taskWith);
    // Anyone can press a button in the thread, so only the first press adds an answer to it.
    const offer = fileButton("Ignore case and punctuation", {
      task: taskWith({ ignore: analysis.looser?.ignore }),
      source: sourceOfFile(shared),
      once: `looser:${job.marker}`,
    });
    if (!(await recordAnswer(workspace, job, channel, shared)))
      return problemsNote([{ ok: false, reason: "deleted" }]);
    const report = { ...analysis, name, options };
    const { ts } = await postAnswer(workspace, job, { channel, thread }, report, offer);
    await transaction(workspace.db, async (tx) => {
      await finishJob(tx, job);
      await enqueue(tx, answerLink, [
        { ...job.payload, file, thread, message: ts, groupCount: analysis.groupCount },
      ]);
    });
    return undefined;
  },
};

/** Tells the asker where the answer is. */
export const answerLink = defineJob({
  ...PRIVATE_NOTE,
  name: "blooper-reply",
  payload: ASKER.extend({
    file: z.string(),
    message: z.string(),
    thread: z.string(),
    groupCount: z.number(),
  }),
  async run(workspace, { payload }) {
    const name = fileName(await fetchFileName(workspace, payload.file));
    const found = payload.groupCount === 0 ? "no groups" : count(payload.groupCount, "group");
    const url = permalink(workspace.identity.workspaceUrl, payload.channel, payload);
    await sendReply(
      workspace,
      payload,
      note(t`${name} has ${found}. ${link(url, "See the answer in its thread")}.`),
    );
  },
});

/**
 * Posts the answer and then its CSV, each once. The CSV is uploaded first and shared last, so that
 * the answer can come first in the thread and still say correctly whether there is one.
 */
async function postAnswer(
  workspace: Workspace,
  job: Job,
  to: { channel: string; thread: string },
  report: Report,
  offer: Blocks,
): Promise<Posted> {
  const marker = uploadMarker(job.marker);
  const doWithout = (error: unknown): undefined => {
    const failure = classify(error);
    if (willRetry({ tries: FILE_JOB_TRIES }, job, failure, workspace.clock())) throw error;
    workspace.log.warn({ code: failure.code }, "an answer may lack its CSV");
  };

  const isNeeded = needsCsv(report);
  const isShared =
    isNeeded && job.mayHaveBeenSent && (await findPost(workspace, { ...job, marker }, to));
  const upload =
    isNeeded && !isShared
      ? await stageUpload(
          workspace,
          workspace.services.stopping,
          csvName(report),
          report.csv,
        ).catch(doWithout)
      : undefined;
  const promisedCsv = Boolean(isShared || upload);
  const post = await postOnce(workspace, job, to, answerPost(report, promisedCsv, offer));
  await updateWhere(
    workspace.db,
    "file_answers",
    { marker: job.marker },
    { post: post.ts, upload },
  );

  let hasCsv = promisedCsv;
  if (upload) {
    await job.renewLease();
    const sharing = shareUpload(workspace, upload, { ...to, marker }, csvCaption(report));
    hasCsv = (await sharing.then(() => true, doWithout)) ?? false;
  }
  // An earlier try may have posted the answer with the other ending.
  if (hasCsv !== promisedCsv || (isNeeded && job.mayHaveBeenSent)) {
    await updatePost(workspace, post, answerPost(report, hasCsv, offer)).catch(doWithout);
  }
  return post;
}

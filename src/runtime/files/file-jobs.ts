// A request for a file is one job, which finds the files and queues a job to read each of them.

import pLimit from "p-limit";
import { z } from "zod";
import { LIMITS } from "../../core/limits.ts";
import type { Success } from "../../core/result.ts";
import { MINUTE, SECOND } from "../../core/time.ts";
import { lockName } from "../../db/connection.ts";
import {
  type Db,
  deleteFrom,
  insertIfNew,
  parseJson,
  perDatabase,
  selectFrom,
  type Tx,
  transaction,
} from "../../db/database.ts";
import { enqueue, finishJob, type Job, type JobType, PRIORITY } from "../../jobs/job.ts";
import { loadWaitingUsers } from "../../jobs/queue.ts";
import { classify } from "../../slack/api.ts";
import type { Message } from "../../slack/blocks.ts";
import type { FileSource } from "../../slack/files/file-source.ts";
import { findFiles, findOlderFile } from "../../slack/files/find-files.ts";
import { lookUpFile, refusalByLabel, type SharedFile } from "../../slack/files/slack-file.ts";
import { downloadFile } from "../../slack/files/transfer.ts";
import { keepingPages } from "../../slack/kept-pages.ts";
import { isMember, notMemberNote } from "../../slack/membership.ts";
import { ASKER, type Asker, sendReply, tryReply } from "../../slack/replies.ts";
import {
  defineJob,
  type Feature,
  type FileTask,
  type UserRequest,
  type Workspace,
} from "../feature.ts";
import { retentionCutoff } from "../retention.ts";
import { fileAnswers } from "./file-answers.ts";
import {
  delayNote,
  FILE_OFFER,
  type FileProblem,
  givenUpNote,
  olderFileBlocks,
  pressedBeforeNote,
  problemsNote,
  type QueueRefusal,
  READ_FILE,
  workingNote,
} from "./file-notes.ts";

/** Up to this size, a file is read in a moment. Larger ones are read one at a time. */
export const SMALL_FILE_BYTES = 2 * 2 ** 20;
export const FILE_JOB_TRIES = 5;

/** If Slack asks for a longer wait than this, the asker is told. */
const LONG_WAIT = 2 * SECOND;

const NO_TEXT_FILE: readonly FileProblem["reason"][] = [
  "no-file",
  "no-file-there",
  "external",
  "not-text",
];

const FILE_REQUEST = ASKER.extend(FILE_OFFER.omit({ once: true }).shape);
const FILE_JOB = FILE_REQUEST.omit({ source: true }).extend({
  file: z.string(),
  thread: z.string(),
});

export type FileRequest = z.output<typeof FILE_REQUEST>;
type FileJob = z.output<typeof FILE_JOB>;

const FILE_JOB_OPTIONS = {
  priority: PRIORITY.note,
  method: "files.info",
  tries: FILE_JOB_TRIES,
  onGiveUp: (workspace, { payload }, failure) => tryReply(workspace, payload, givenUpNote(failure)),
} satisfies Partial<JobType<Asker, Workspace>>;

// Each person has one lane for each kind of file job, so that nobody can fill the slots.
const findFilesJob = defineJob({
  ...FILE_JOB_OPTIONS,
  name: "find-files",
  payload: FILE_REQUEST,
  lane: ({ user }) => `find-files:${user}`,
  run: (workspace, job) => runFileJob(workspace, job, queueFiles),
});

const readSmallFile = defineReadJob("read-small-file", 4);
const readLargeFile = defineReadJob("read-large-file", 1);

/** A file and its result take much memory, so all workspaces together read only `atOnce` files. */
function defineReadJob(name: string, atOnce: number): JobType<FileJob, Workspace> {
  const limitIn = perDatabase(() => pLimit(atOnce));
  return {
    ...FILE_JOB_OPTIONS,
    name,
    payload: FILE_JOB,
    lane: ({ user }) => `${name}:${user}`,
    // A workspace may wait with no more files than can run, so it cannot hold up the others.
    slots: atOnce,
    run: (workspace, job) =>
      limitIn(workspace.db.database)(runFileJob<FileJob>, workspace, job, readFile),
  };
}

const JOBS = [findFilesJob, readSmallFile, readLargeFile];
const JOB_NAMES = JOBS.map(({ name }) => name);

/** The jobs that run the features' `fileTasks`. */
export const fileJobs: Feature = {
  ...fileAnswers,
  jobs: [...JOBS, ...fileAnswers.jobs],
  buttons: {
    async [READ_FILE](request) {
      const { task, source, once } = parseJson(FILE_OFFER, request.text);
      if (once && (await wasRecorded(request.workspace.db, once))) return pressedBeforeNote();
      return askForFiles({ ...request, triggerId: once ?? request.triggerId }, task, source);
    },
  },
  async prune({ kysely }, now) {
    await kysely
      .deleteFrom("file_requests")
      .where("asked_at", "<", retentionCutoff("requests", now))
      .execute();
  },
  async erasePerson(tx, user) {
    await deleteFrom(tx, "file_requests").where("person", "=", user).execute();
  },
};

/** Returns a refusal, or undefined once the job is queued: the job answers for itself. */
export async function askForFiles(
  request: UserRequest,
  task: FileRequest["task"],
  source: FileSource,
): Promise<Message | undefined> {
  const queued = await transaction(request.workspace.db, (tx) =>
    queueFileRequest(tx, request.triggerId, { ...request, task, source }),
  );
  return queued.ok ? undefined : problemsNote([queued]);
}

/** Queues a request, unless one with this `id` came before. */
export async function queueFileRequest(
  tx: Tx,
  id: string,
  request: FileRequest,
): Promise<Success | QueueRefusal> {
  await lockName(tx, `file-jobs:${tx.team}`);
  const { recent } = await selectFrom(tx, "file_requests")
    .select((eb) => eb.fn.countAll<number>().as("recent"))
    .where("person", "=", request.user)
    .where("asked_at", ">", tx.now - MINUTE)
    .executeTakeFirstOrThrow();
  if (recent >= LIMITS.fileJobsPerMinute) return { ok: false, reason: "too-many-jobs" };
  const waiting = await loadWaitingUsers(tx, JOB_NAMES);
  if (waiting.length >= LIMITS.waitingFileJobs) return { ok: false, reason: "queue-full" };
  if (await recordRequest(tx, id, request.user)) await enqueue(tx, findFilesJob, [request]);
  return { ok: true };
}

/** Returns false for a repeat. Without a `person`, the request counts against nobody's limit. */
export function recordRequest(tx: Tx, id: string, person = ""): Promise<boolean> {
  return insertIfNew(tx, "file_requests", { id, person, asked_at: tx.now });
}

async function wasRecorded(db: Db, id: string): Promise<boolean> {
  const rows = await selectFrom(db, "file_requests").select("id").where("id", "=", id).execute();
  return rows.length > 0;
}

/** The name of a file, for a reply that was queued without it. File names are never stored. */
export async function fetchFileName({ api }: Workspace, file: string): Promise<string> {
  const info = await api.files.info({ file }).catch(() => undefined);
  return info?.file?.name || "the file";
}

/** Sends the refusal if the work ends in one, and tells the asker if Slack holds the work up. */
async function runFileJob<Payload extends Asker>(
  workspace: Workspace,
  job: Job<Payload>,
  run: (workspace: Workspace, job: Job<Payload>) => Promise<Message | undefined>,
): Promise<void> {
  const { stopping } = workspace.services;
  // Once the bot has stopped, the job is for the next process to finish.
  stopping.throwIfAborted();
  try {
    const name = `${job.marker}:${job.attempts}`;
    const refusal = await keepingPages(workspace, name, (reader) => run(reader, job));
    stopping.throwIfAborted();
    if (refusal) await sendReply(workspace, job.payload, refusal);
  } catch (error) {
    const failure = classify(error);
    const isLongWait =
      failure.kind === "rate-limited"
        ? failure.until > workspace.clock() + LONG_WAIT
        : failure.kind === "unavailable" && job.attempts === 1;
    if (isLongWait) await tryReply(workspace, job.payload, delayNote());
    throw error;
  }
}

async function queueFiles(
  workspace: Workspace,
  job: Job<FileRequest>,
): Promise<Message | undefined> {
  const { source, ...request } = job.payload;
  // A mention has no `response_url`, and can only come from a channel that we are in.
  if (request.responseUrl && !(await isMember(workspace, request.channel)))
    return notMemberNote(workspace);

  const files: SharedFile[] = [];
  const problems: FileProblem[] = [];
  for (const found of await findFiles(workspace, request.channel, source)) {
    const refusal = found.ok && refusalByLabel(found.file);
    if (!found.ok) problems.push(found);
    else if (refusal) problems.push({ ...refusal, name: found.file.name });
    else files.push(found.file);
  }
  const { onlyOneFile, noTextFile } = findTask(workspace, request.task.kind);
  if (onlyOneFile && files.length > 1) return onlyOneFile;
  if (files.length === 0) {
    if (noTextFile && problems.every(({ reason }) => NO_TEXT_FILE.includes(reason)))
      return noTextFile;
    const isUnreadable = problems.some(({ name }) => name);
    const older = isUnreadable
      ? await findOlderFile(workspace, request.channel, source)
      : undefined;
    return problemsNote(problems, older && olderFileBlocks(older, request.task));
  }
  if (problems.length > 0) await sendReply(workspace, request, problemsNote(problems));

  const large = files.filter(({ size }) => size === undefined || size > SMALL_FILE_BYTES);
  if (large.length > 0)
    await tryReply(workspace, request, workingNote(large.map(({ name }) => name)));
  await transaction(workspace.db, async (tx) => {
    await finishJob(tx, job);
    for (const [index, file] of files.entries()) {
      const type = large.includes(file) ? readLargeFile : readSmallFile;
      // A `response_url` can be used five times, which is enough for one file.
      const responseUrl = index === 0 ? request.responseUrl : undefined;
      // Everybody's first file goes before anybody's second.
      const rank = Number((await loadWaitingUsers(tx, [type.name])).includes(request.user));
      const payload = { ...request, responseUrl, file: file.id, thread: file.thread };
      await enqueue(tx, type, [payload], { rank });
    }
  });
  return undefined;
}

async function readFile(workspace: Workspace, job: Job<FileJob>): Promise<Message | undefined> {
  // The file may have been taken out of the channel while the job waited.
  const found = await lookUpFile(workspace, job.payload.file, job.payload);
  if (!found.ok) return problemsNote([found]);
  const downloaded = await downloadFile(workspace, workspace.services.stopping, found.file);
  if (!downloaded.ok) return problemsNote([{ ...downloaded, name: found.file.name }]);
  const task = findTask(workspace, job.payload.task.kind);
  const payload = { ...job.payload, task: task.options.parse(job.payload.task) };
  return task.run(workspace, { ...job, payload }, { ...found.file, bytes: downloaded.bytes });
}

function findTask({ services }: Workspace, kind: string): FileTask {
  const task = services.features
    .flatMap(({ fileTasks = [] }) => fileTasks)
    .find((one) => one.kind === kind);
  if (!task) throw new Error(`no feature has the file task ${kind}`);
  return task;
}

// A public answer quotes its file, so it is deleted with that file or its message. Only ids are kept.

import type { Selectable } from "kysely";
import { z } from "zod";
import { DAY } from "../../core/time.ts";
import {
  type Db,
  deleteFrom,
  insertIfNew,
  selectFrom,
  transaction,
  updateWhere,
} from "../../db/database.ts";
import type { Schema } from "../../db/schema.ts";
import { enqueue, type Job, NOT_YET, PRIORITY } from "../../jobs/job.ts";
import { unlessRefused } from "../../slack/api.ts";
import { note } from "../../slack/blocks.ts";
import { lookUpFile, type SharedFile } from "../../slack/files/slack-file.ts";
import { keepingPages } from "../../slack/kept-pages.ts";
import { isMember } from "../../slack/membership.ts";
import { deletePost, findPost, type Posted } from "../../slack/posts.ts";
import { defineJob, type Feature, type Services, type Workspace } from "../feature.ts";

type Answer = Selectable<Schema["file_answers"]>;

/** Daily and after a gap, Slack is asked about the file of each answer that is newer than this. */
const CHECKED_FOR = 30 * DAY;

const DELETED = note("This answer was deleted with its file.");

/** The marker of the post that shares an answer's upload. */
export function uploadMarker(marker: string): string {
  return `${marker}-csv`;
}

/**
 * Call this before `job` posts an answer. Returns false if the file has gone meanwhile. Slack is
 * asked after the row is stored, so any later deletion finds the row.
 */
export async function recordAnswer(
  workspace: Workspace,
  { marker, createdAt }: Job,
  channel: string,
  { id: file, thread, message }: SharedFile,
): Promise<boolean> {
  const row = { marker, channel, file, thread, message, created_at: createdAt };
  await insertIfNew(workspace.db, "file_answers", row);
  const answer = await findAnswer(workspace.db, marker);
  const found = await lookUpFile(workspace, file, { channel, thread });
  if (found.ok && found.file.message === answer?.message) return true;
  // An earlier try may have posted it.
  await withdrawWhere(workspace, { marker });
  return false;
}

function findAnswer(db: Db, marker: string): Promise<Answer | undefined> {
  return selectFrom(db, "file_answers").selectAll().where("marker", "=", marker).executeTakeFirst();
}

async function withdrawWhere({ db }: Workspace, ids: Partial<Answer>): Promise<void> {
  const query = selectFrom(db, "file_answers").select("marker");
  const answers = await query.where((eb) => eb.and(ids)).execute();
  if (answers.length > 0) await transaction(db, (tx) => enqueue(tx, withdrawAnswer, answers));
}

const withdrawAnswer = defineJob({
  name: "withdraw-answer",
  payload: z.object({ marker: z.string() }),
  lane: ({ marker }) => `withdraw-answer:${marker}`,
  priority: PRIORITY.note,
  method: "chat.delete",
  async run(workspace, { payload: { marker } }) {
    const { db } = workspace;
    // The job that answers may be about to post. Its next try would see that the file is gone.
    const answering = selectFrom(db, "outbox").select("id").where("marker", "=", marker);
    if (await answering.where("parked_for", "is", null).executeTakeFirst()) return NOT_YET;
    const answer = await findAnswer(db, marker);
    if (answer) await keepingPages(workspace, marker, (reader) => deletePosts(reader, answer));
    await deleteFrom(db, "file_answers").where("marker", "=", marker).execute();
    return undefined;
  },
});

async function deletePosts(workspace: Workspace, answer: Answer): Promise<void> {
  const { marker, channel, post: ts, upload, created_at: createdAt } = answer;
  const find = (one: string): Promise<Posted | undefined> =>
    findPost(workspace, { marker: one, createdAt }, answer);
  if (upload) await unlessRefused(workspace.api.files.delete({ file: upload }));
  const remove = async (post: Posted | undefined): Promise<void> =>
    post && deletePost(workspace, post, DELETED);
  await remove(ts ? { channel, ts } : await find(marker));
  if (upload) await remove(await find(uploadMarker(marker)));
}

const checkAnswer = defineJob({
  name: "check-answer",
  payload: z.object({ marker: z.string() }),
  lane: ({ marker }) => `check-answer:${marker}`,
  priority: PRIORITY.whenFree,
  mergeKey: ({ marker }) => `check-answer:${marker}`,
  method: "files.info",
  perMinute: 50,
  slots: 1,
  async run(workspace, { payload }) {
    const answer = await findAnswer(workspace.db, payload.marker);
    if (!answer) return;
    const found = await lookUpFile(workspace, answer.file, answer);
    const isGone = found.ok ? found.file.thread !== answer.thread : found.reason !== "hidden";
    // Slack also hides the files of a private channel that the bot has left.
    if (isGone && (await isMember(workspace, answer.channel)))
      await withdrawWhere(workspace, payload);
  },
  // The next check asks again.
  onGiveUp: async () => {},
});

async function checkAnswers({ database, clock }: Services, team?: string): Promise<void> {
  const answers = await database.kysely
    .selectFrom("file_answers")
    .select(["team", "marker"])
    .where("created_at", ">", clock() - CHECKED_FOR)
    .where((eb) => eb.and({ team }))
    .execute();
  for (const one of new Set(answers.map((answer) => answer.team))) {
    const own = answers.filter((answer) => answer.team === one);
    await database.transaction(one, (tx) => enqueue(tx, checkAnswer, own));
  }
}

/** No switch turns this off, so an answer is deleted even after its feature was turned off. */
export const fileAnswers = {
  events: {
    file_deleted: (workspace, { file_id: file }) => withdrawWhere(workspace, { file }),
    channel_id_changed: ({ db }, { old_channel_id: old, new_channel_id: channel }) =>
      updateWhere(db, "file_answers", { channel: old }, { channel }),
  },
  async onMessage(workspace, { channel, deleted_ts, message: changed }) {
    // A deleted message that has replies is changed into a tombstone.
    const message = changed?.subtype === "tombstone" ? changed.ts : deleted_ts;
    if (message) await withdrawWhere(workspace, { channel, message });
  },
  onGap: (services, { team }) => checkAnswers(services, team),
  // An event can also be lost without a gap, if the database refuses it every time that it comes.
  timers: [{ name: "answers", everyMs: DAY, run: checkAnswers }],
  jobs: [withdrawAnswer, checkAnswer],
} satisfies Feature;

import type { Term } from "../core/bingo/term.ts";
import type {
  Asker,
  FileJob,
  FileRequest,
  MentionReply,
  QueueRefusal,
} from "../core/blooper/job.ts";
import type { IntentKind } from "../core/intent.ts";
import { LIMITS } from "../core/limits.ts";
import type { Success } from "../core/result.ts";
import { MINUTE } from "../core/time.ts";
import { findChannel } from "../store/channels.ts";
import { lockName } from "../store/connection.ts";
import { countFileRequests, recordFileRequest, waitingFor } from "../store/file-requests.ts";
import { deleteEntry } from "../store/outbox.ts";
import type { Transaction } from "../store/store.ts";
import { listOf } from "./bingo/channel-setup.ts";
import type { Game } from "./game.ts";
import type { LeasedEntry } from "./outbox/claim.ts";
import { enqueue } from "./outbox/enqueue.ts";

/** Requests and files that may wait at once, in the whole workspace. */
export const MOST_WAITING = 200;

const JOB_KINDS: readonly IntentKind[] = ["find-files", "read-small-file", "read-large-file"];

/** A request that starts no job is recorded under no name, so that it uses up nobody's allowance. */
const NOBODY = "";

export type SizedJob = FileJob & { readonly kind: "read-small-file" | "read-large-file" };

/** Queues a request, unless one with this `id` came before. */
export function requestFiles(
  { store, clock }: Game,
  id: string,
  request: FileRequest,
): Promise<Success | QueueRefusal> {
  return store.transaction((tx) => admit({ tx, now: clock() }, id, request));
}

/** Queues what a mention asks for or else its reply, once however often it is delivered. */
export function answerMention(
  { store, clock }: Game,
  id: string,
  asker: Asker,
  wish: Pick<FileRequest, "task" | "source"> | MentionReply,
): Promise<void> {
  return store.transaction(async (tx) => {
    const turn = { tx, now: clock() };
    const reply = "reason" in wish ? wish : await admit(turn, id, { ...asker, ...wish });
    if ("reason" in reply && (await recordFileRequest(tx, { id, person: NOBODY, at: turn.now }))) {
      await enqueue(turn, [{ kind: "mention-reply", ...asker, reply }]);
    }
  });
}

/** Swaps a request for its jobs in one commit, so that no retry can queue a file twice. */
export function splitRequest(
  { store, clock }: Game,
  request: LeasedEntry,
  jobs: readonly SizedJob[],
): Promise<void> {
  return store.transaction(async (tx) => {
    if (!(await deleteEntry(tx, request))) return;
    for (const job of jobs) {
      // Everybody's first file goes before anybody's second.
      const canWait = (await waitingFor(tx, [job.kind])).includes(job.user);
      await enqueue({ tx, now: clock() }, [job], { canWait });
    }
  });
}

export async function isListAlready(
  { store }: Game,
  slackId: string,
  terms: readonly Term[],
): Promise<boolean> {
  const list = await listOf(store, await findChannel(store, slackId));
  return JSON.stringify(list.terms) === JSON.stringify(terms);
}

async function admit(
  { tx, now }: { tx: Transaction; now: number },
  id: string,
  request: FileRequest,
): Promise<Success | QueueRefusal> {
  await lockName(tx, `file-jobs:${tx.team}`);
  if ((await countFileRequests(tx, request.user, now - MINUTE)) >= LIMITS.fileJobsPerMinute) {
    return { ok: false, reason: "too-many-jobs" };
  }
  if ((await waitingFor(tx, JOB_KINDS)).length >= MOST_WAITING) {
    return { ok: false, reason: "queue-full" };
  }
  if (await recordFileRequest(tx, { id, person: request.user, at: now })) {
    await enqueue({ tx, now }, [{ kind: "find-files", ...request }]);
  }
  return { ok: true };
}

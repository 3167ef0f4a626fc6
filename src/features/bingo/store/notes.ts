// What the jobs that tell one player something have in common.

import { z } from "zod";
import type { Db } from "../../../db/database.ts";
import { type Job, NOT_YET, NOTHING_SENT, PRIORITY } from "../../../jobs/job.ts";
import type { Workspace } from "../../../runtime/feature.ts";
import { findFlagged } from "../../../runtime/people.ts";
import type { Message } from "../../../slack/blocks.ts";
import { postOnce } from "../../../slack/posts.ts";
import { type CardState, findCardState, UNCHECKED } from "./reports.ts";

type Sent = typeof NOTHING_SENT | undefined;

export const CARD_IDS = z.object({ roundId: z.number(), user: z.string() });

/** Runs a job's work if its card is still in play. */
export async function onOpenCard(
  { db }: Workspace,
  { roundId, user }: z.output<typeof CARD_IDS>,
  work: (state: CardState) => Promise<Sent>,
): Promise<Sent | typeof NOT_YET> {
  const state = await findCardState(db, roundId, user);
  if (state === UNCHECKED) return NOT_YET;
  return state?.round.outcome === null && !state.standing.card.hasLeft ? work(state) : NOTHING_SENT;
}

export const DIRECT_MESSAGE = {
  lane: ({ user }: { user: string }): string => `dm:${user}`,
  priority: PRIORITY.card,
  method: "chat.postMessage",
  perMinute: 100,
};

export async function isQuiet(db: Db, user: string): Promise<boolean> {
  return (await findFlagged(db, "quiet", [user])).size > 0;
}

/** Sends nothing to someone who has asked for quiet. */
export async function sendDm(
  workspace: Workspace,
  job: Job<{ user: string }>,
  message: Message,
): Promise<Sent> {
  if (await isQuiet(workspace.db, job.payload.user)) return NOTHING_SENT;
  return void (await postOnce(workspace, job, { channel: job.payload.user }, message));
}

// The posts that show a live round's claims. Claims that come close together share one.

import { z } from "zod";
import { hasFallenClaim, MAX_CLAIM_POSTS } from "../../../core/bingo/claims.ts";
import type { DealtCard, Round } from "../../../core/bingo/round.ts";
import type { Tx } from "../../../db/database.ts";
import { enqueue, finishJob, NOTHING_SENT, PRIORITY } from "../../../jobs/job.ts";
import { defineJob } from "../../../runtime/feature.ts";
import { unlessRefused } from "../../../slack/api.ts";
import { findPost, postOnce, updatePost } from "../../../slack/posts.ts";
import { CARD_UPDATES_PER_MINUTE } from "../cards/delivery.ts";
import { inSameChannel } from "../store/channel-tx.ts";
import { loadRoundReport } from "../store/reports.ts";
import { loadBoard, loadStanding, storeCard } from "../store/round-cache.ts";
import { findRound, updateRound } from "../store/rounds.ts";
import { CHANNEL_POST, idsOf, REDRAW, ROUND_IDS } from "./announcements.ts";
import { claimsMessage } from "./live-views.ts";

export const postClaims = defineJob({
  ...CHANNEL_POST,
  name: "claims",
  payload: ROUND_IDS.extend({ post: z.number() }),
  async run(workspace, job) {
    const { roundId, post } = job.payload;
    const report = await loadRoundReport(workspace.db, roundId);
    if (!report) return NOTHING_SENT;
    if (!job.mayHaveBeenSent && !hasClaimIn(post, report.claims)) {
      await inSameChannel(workspace, report.channel, async (tx) => {
        await finishJob(tx, job);
        await dropEmptyPost(tx, roundId, post);
      });
      return NOTHING_SENT;
    }
    const to = { channel: report.channel.slackId };
    // The result has all that is left to say, but a post that was sent must lose its buttons.
    const sent =
      report.round.outcome === null
        ? await postOnce(workspace, job, to, claimsMessage(report, post))
        : job.mayHaveBeenSent && (await findPost(workspace, job, to));
    if (!sent) return undefined;
    await inSameChannel(workspace, report.channel, async (tx) => {
      await finishJob(tx, job);
      const round = (await findRound(tx, roundId)) ?? report.round;
      const claimPosts = round.claimPosts.map((one, at) =>
        at === post ? { ...one, ts: sent.ts } : one,
      );
      await updateRound(tx, round, { claimPosts });
      // Claims may have come or gone while the post was on its way.
      await redrawClaims(tx, roundId, post);
    });
    return undefined;
  },
});

function hasClaimIn(post: number, cards: readonly DealtCard[]): boolean {
  return cards.some(({ claim }) => claim?.post === post);
}

/** The channel need not be told of a claim that was withdrawn before anyone saw it. */
async function dropEmptyPost(tx: Tx, roundId: number, post: number): Promise<void> {
  const round = await findRound(tx, roundId);
  if (!round) return;
  // A claim may have joined it while we waited for the lock.
  if (hasClaimIn(post, (await loadBoard(tx, round)).cards()))
    return enqueue(tx, postClaims, [{ ...idsOf(round), post }]);
  // A new claim joins the last post, so that must not be one that will never be sent.
  if (post === round.claimPosts.length - 1)
    await updateRound(tx, round, { claimPosts: round.claimPosts.slice(0, post) });
}

const redrawClaimPost = defineJob({
  ...REDRAW,
  name: "redraw-claims",
  payload: z.object({ roundId: z.number(), post: z.number() }),
  lane: ({ roundId, post }) => `claims:${roundId}:${post}`,
  priority: PRIORITY.note,
  merges: true,
  perMinute: CARD_UPDATES_PER_MINUTE,
  async run(workspace, { payload: { roundId, post } }) {
    const report = await loadRoundReport(workspace.db, roundId);
    const ts = report?.round.claimPosts[post]?.ts;
    if (!report || !ts) return NOTHING_SENT;
    const posted = { channel: report.channel.slackId, ts };
    await unlessRefused(
      updatePost(workspace, posted, claimsMessage(report, post)),
      "message_not_found",
    );
    return undefined;
  },
});

export const claimPostJobs = [postClaims, redrawClaimPost];

/** Without a `post`, it redraws all of the round's. */
export function redrawClaims(tx: Tx, roundId: number, post?: number): Promise<void> {
  const posts = post === undefined ? [...Array(MAX_CLAIM_POSTS).keys()] : [post];
  return enqueue(
    tx,
    redrawClaimPost,
    posts.map((one) => ({ roundId, post: one })),
  );
}

/** Must follow whatever may open a square of these cards, or take them out of play. */
export async function withdrawFallenClaims(
  tx: Tx,
  open: Round,
  cards: readonly DealtCard[],
): Promise<Round> {
  let round = open;
  for (const card of cards) {
    const standing = card.claim && (await loadStanding(tx, round, card.player));
    if (!standing || !hasFallenClaim(standing)) continue;
    round = await storeCard(tx, round, { ...standing.card, claim: undefined });
    await redrawClaims(tx, round.id, card.claim.post);
  }
  return round;
}

import {
  hasFallenClaim,
  needsNoWitness,
  nextPlace,
  placesIn,
  startsNewPost,
} from "../../../core/bingo/claims.ts";
import { type Claim, type Round, whyUncounted } from "../../../core/bingo/round.ts";
import { enqueue } from "../../../jobs/job.ts";
import type { UserRequest } from "../../../runtime/feature.ts";
import { type Message, note } from "../../../slack/blocks.ts";
import type { Reply } from "../../../slack/replies.ts";
import { t, user } from "../../../slack/text.ts";
import { redrawCards } from "../cards/delivery.ts";
import { placeName } from "../cards/live-card-view.ts";
import { whyStopped } from "../play/playing.ts";
import { idsOf } from "../round/announcements.ts";
import { postClaims, redrawClaims, withdrawFallenClaims } from "../round/claim-posts.ts";
import { closeRound, currentRound } from "../round/ending.ts";
import { claimsMessage } from "../round/live-views.ts";
import { refusalNote } from "../round/refusal-view.ts";
import { type ChannelTx, inChannel } from "../store/channel-tx.ts";
import { findChannel } from "../store/channels.ts";
import { checkMembers } from "../store/members.ts";
import { loadRoundReport, type PlayerStanding } from "../store/reports.ts";
import { loadBoard, storeCard } from "../store/round-cache.ts";
import { updateRound } from "../store/rounds.ts";
import { insertWins } from "../store/wins.ts";
import { onOwnCard } from "./taps.ts";

export function claimLine(request: UserRequest): Promise<Reply | undefined> {
  return onOwnCard(request, async (tx, open, standing) => {
    const { card, line } = standing;
    if (!line) return { ok: false, reason: "no-line" };
    const isHeard = needsNoWitness(standing);
    if (card.claim && !isHeard) return open;
    const round = card.claim ? open : await makeRoomForClaim(tx, open);
    const post = card.claim?.post ?? round.claimPosts.length - 1;
    const claim = { squares: line.squares, at: tx.now, post };
    await redrawClaims(tx, round.id, post);
    if (isHeard) return awardPlace(tx, round, standing, claim);
    return storeCard(tx, round, { ...card, claim });
  });
}

/** Returns the round with the post that is to show a new claim as its last. */
async function makeRoomForClaim(tx: ChannelTx, round: Round): Promise<Round> {
  if (!startsNewPost(round, tx.now)) return round;
  await enqueue(tx, postClaims, [{ ...idsOf(round), post: round.claimPosts.length }]);
  return updateRound(tx, round, { claimPosts: [...round.claimPosts, { at: tx.now }] });
}

/** Anyone who sees the claim may confirm it, even after opting out, because no witness is stored. */
export async function vouch(request: UserRequest): Promise<Message> {
  const [roundId, cardId, claimedAt] = request.text.split(" ").map(Number);
  const channel = await findChannel(request.workspace.db, request.channel);
  // Whoever claimed may have left during a gap. If Slack cannot say, the game goes on.
  if (channel) await checkMembers(request.workspace, channel).catch(() => {});
  return inChannel(request, async (tx) => {
    const round = await currentRound(tx);
    if (!round || round.id !== roundId) return refusalNote({ ok: false, reason: "round-over" });
    const stopped = whyStopped(round, tx.now);
    if (stopped) return refusalNote(stopped);
    const board = await loadBoard(tx, round);
    const card = board.cards().find(({ id }) => id === cardId);
    const standing = card && board.standingOf(card.player);
    if (card?.claim?.place) return note("Someone has confirmed that line already.");
    if (!standing || !card.claim || card.claim.at !== claimedAt || hasFallenClaim(standing)) {
      await withdrawFallenClaims(tx, round, card ? [card] : []);
      return refusalNote({ ok: false, reason: "claim-gone" });
    }
    // Someone who plays alone may try the whole game, since their win is not scored.
    if (card.player === request.user && round.playersDealt > 1)
      return refusalNote({ ok: false, reason: "own-claim" });
    const place = nextPlace(round);
    await awardPlace(tx, round, standing, card.claim);
    await redrawClaims(tx, round.id, card.claim.post);
    return note(
      t`${user(card.player)} takes ${placeName(place)}. Nobody is told who confirmed it.`,
    );
  });
}

/** The last place ends the round. Returns the round as it then is. */
async function awardPlace(
  tx: ChannelTx,
  open: Round,
  standing: PlayerStanding,
  claim: Claim,
): Promise<Round> {
  const place = nextPlace(open);
  const card = { ...standing.card, claim: { ...claim, place } };
  const claimPosts = open.claimPosts.map((one, at) =>
    at === claim.post ? { ...one, place } : one,
  );
  const round = await updateRound(tx, await storeCard(tx, open, card), { claimPosts });
  const win = { player: card.player, uncounted: whyUncounted(standing, round) };
  await insertWins(tx, round, [win], false);
  if (place >= placesIn(round)) return closeRound(tx, round, "won");
  await redrawCards(tx, round, [card]);
  return round;
}

export async function showMoreClaims({ workspace, text }: UserRequest): Promise<Message> {
  const [roundId = 0, post = 0, skipped] = text.split(" ").map(Number);
  const report = await loadRoundReport(workspace.db, roundId);
  if (report?.round.outcome !== null) return refusalNote({ ok: false, reason: "round-over" });
  return claimsMessage(report, post, skipped);
}

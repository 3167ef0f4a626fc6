// A player claims a line, a witness confirms it, and the host may reject it.

import { needsNoWitness } from "../../../../core/bingo/board.ts";
import { startsNewPost } from "../../../../core/bingo/claims.ts";
import {
  type Claim,
  type DealtCard,
  isOutOfTime,
  type LiveRound,
} from "../../../../core/bingo/round.ts";
import { enqueue } from "../../../../jobs/job.ts";
import type { UserRequest } from "../../../../runtime/feature.ts";
import { type Message, message, note } from "../../../../slack/blocks.ts";
import type { Reply } from "../../../../slack/replies.ts";
import { t, user } from "../../../../slack/text.ts";
import { placeName } from "../../live/card-view.ts";
import { savePlaces } from "../../live/playing.ts";
import { claimNote } from "../../posts/notes.ts";
import { endIfDecided } from "../../round/ending.ts";
import { gameOf, roundGuard } from "../../round/game.ts";
import { refusalNote } from "../../round/refusal-view.ts";
import { changeRound } from "../../store/changing.ts";
import { type ChannelTx, inChannel } from "../../store/channel-tx.ts";
import { findChannel } from "../../store/channels.ts";
import { unlessLocked } from "../../store/lock.ts";
import { checkMembers } from "../../store/members.ts";
import { addPosts, checkClaimPosts } from "../../store/posts.ts";
import { loadRoundReport } from "../../store/reports.ts";
import { loadBoard } from "../../store/round-cache.ts";
import { whyStopped } from "../own-card.ts";
import { onOwnCard } from "./taps.ts";

type ClaimedCard = DealtCard & { readonly claim: Claim };

export function claimLine(request: UserRequest): Promise<Reply | undefined> {
  return onOwnCard(request, async (tx, round, standing) => {
    const { card, line } = standing;
    if (!line) return { ok: false, reason: "no-line" };
    const claimPosts = startsNewPost(round, card, tx.now)
      ? [...round.claimPosts, tx.now]
      : round.claimPosts;
    const post = card.claim?.post ?? claimPosts.length - 1;
    await addPosts(tx, round.channelId, [{ kind: "claims", roundId: round.id, part: post }]);
    const claimed = {
      ...card,
      hasClaimed: true,
      claim: { squares: line.squares, at: tx.now, post },
    };
    if (needsNoWitness(standing)) await confirm(tx, round, claimed, claimPosts);
    // They may press it again because they cannot see their claim.
    else if (card.claim) await checkClaimPosts(tx, round);
    else await changeRound(tx, round, { set: { claimPosts }, cards: [claimed], isTap: true });
    return undefined;
  });
}

/** Anyone who sees the claim may confirm it, even after opting out, because no witness is stored. */
export async function vouch(request: UserRequest): Promise<Message> {
  const channel = await findChannel(request.workspace.db, request.channel);
  // Whoever claimed may have left during a gap. If Slack cannot say, the game goes on.
  if (channel) await checkMembers(request.workspace, channel).catch(() => {});
  const work = onClaim(request, async (tx, round, card) => {
    const stopped = whyStopped(round, tx.now);
    if (stopped) return refusalNote(stopped);
    if (card.claim.isConfirmed) return note("Someone has confirmed that line already.");
    // Someone who plays alone may try the whole game, since their win is not scored.
    if (card.player === request.user && round.playersDealt > 1)
      return refusalNote({ ok: false, reason: "own-claim" });
    await confirm(tx, round, card);
    const place = placeName(round.lines.length + 1);
    return note(
      t`${user(card.player)} ${place ? `takes ${place}` : "has a line too"}. Nobody is told who confirmed it.`,
    );
  });
  return inChannel(request, work);
}

/** The line's ticks are taken back, and the lines that were confirmed after it move up. */
export function reject(request: UserRequest): Promise<Message> {
  const work = onClaim(request, async (tx, round, card) => {
    if (isOutOfTime(round, tx.now)) return refusalNote({ ok: false, reason: "round-ending" });
    const byHand = card.byHand.filter(
      ({ term }) => !card.claim.squares.includes(card.terms.indexOf(term)),
    );
    const lines = round.lines.filter(({ cardId }) => cardId !== card.id);
    const moved = (await loadBoard(tx, round))
      .cards()
      .filter(({ id }) => lines.some(({ cardId }) => cardId === id));
    const cards = [{ ...card, byHand, claim: undefined }, ...moved];
    await saveLines(tx, round, { lines }, cards);
    await enqueue(tx, claimNote, [
      { channel: request.channel, user: card.player, isRejected: true },
    ]);
    return note(t`You rejected the claim of ${user(card.player)}, and its ticks are taken back.`);
  });
  return unlessLocked(request, work, roundGuard);
}

/** The button's value names a round, a card and the time of its claim. */
function onClaim(
  { text }: UserRequest,
  work: (tx: ChannelTx, round: LiveRound, card: ClaimedCard) => Promise<Message>,
): (tx: ChannelTx) => Promise<Message> {
  const [roundId, cardId, claimedAt] = text.split(" ").map(Number);
  return async (tx) => {
    const round = await endIfDecided(tx);
    if (round?.kind !== "live" || round.id !== roundId)
      return refusalNote({ ok: false, reason: "round-over" });
    const card = (await loadBoard(tx, round)).cards().find(({ id }) => id === cardId);
    if (!card?.claim || card.claim.at !== claimedAt)
      return refusalNote({ ok: false, reason: "claim-gone" });
    return work(tx, round, { ...card, claim: card.claim });
  };
}

function confirm(
  tx: ChannelTx,
  round: LiveRound,
  card: ClaimedCard,
  claimPosts = round.claimPosts,
): Promise<void> {
  const lines = [...round.lines, { cardId: card.id, post: card.claim.post }];
  const confirmed = { ...card, claim: { ...card.claim, isConfirmed: true } };
  return saveLines(tx, round, { lines, claimPosts }, [confirmed]);
}

async function saveLines(
  tx: ChannelTx,
  round: LiveRound,
  set: Partial<LiveRound>,
  cards: readonly DealtCard[],
): Promise<void> {
  const { version } = (await changeRound(tx, round, { set, cards })).round;
  await savePlaces(tx, { ...round, ...set, version });
}

export async function showMoreClaims({ workspace, text }: UserRequest): Promise<Message> {
  const [roundId = 0, part, skipped] = text.split(" ").map(Number);
  const report = await loadRoundReport(workspace.db, roundId);
  if (report?.round.outcome !== null) return refusalNote({ ok: false, reason: "round-over" });
  const claims = gameOf(report.round).claims(
    report,
    Number.isNaN(part) ? undefined : part,
    skipped,
  );
  return message(claims);
}

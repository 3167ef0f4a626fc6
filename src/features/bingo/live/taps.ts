// The buttons of a live card. They are pressed in the channel, in a DM or on the Home tab.

import type { Round } from "../../../core/bingo/round.ts";
import type { UserRequest } from "../../../runtime/feature.ts";
import { type Reply, replacing } from "../../../slack/replies.ts";
import { showHome } from "../cards/delivery.ts";
import { type CardResult, cardReply, showCard, whyStopped } from "../play/playing.ts";
import { withdrawFallenClaims } from "../round/claim-posts.ts";
import { type BingoRefusal, refusalNote } from "../round/refusal-view.ts";
import type { ChannelTx } from "../store/channel-tx.ts";
import { findChannelOfRound } from "../store/channels.ts";
import { checkMembers } from "../store/members.ts";
import { findCardState, type PlayerStanding } from "../store/reports.ts";
import { loadStanding, storeCard } from "../store/round-cache.ts";
import { inNextBatch } from "./tap-batches.ts";

const ROUND_OVER = { ok: false, reason: "round-over" } as const;

/**
 * Commits a change to a card that is in play, and answers with the card as it then is. For any other
 * card it only answers, since the card says why it is out of play. The value starts with the round's id.
 * `change` returns the round as it then is.
 */
export async function onOwnCard(
  request: UserRequest,
  change: (tx: ChannelTx, round: Round, standing: PlayerStanding) => Promise<Round | BingoRefusal>,
): Promise<Reply | undefined> {
  const { workspace, user, text, responseUrl } = request;
  const roundId = Number.parseInt(text, 10) || 0;
  const channel = await findChannelOfRound(workspace.db, roundId);
  if (!channel) return refusalNote(ROUND_OVER);
  if (channel.hasBot && !channel.isPublic) await checkMembers(workspace, channel);
  const result = await inNextBatch(
    workspace,
    channel,
    roundId,
    async (tx, round): Promise<CardResult> => {
      const standing = await loadStanding(tx, round, user);
      if (!standing) return { ok: false, reason: "no-card" };
      const isInPlay = !standing.card.hasLeft && !standing.card.claim?.place;
      const changed = isInPlay
        ? (whyStopped(round, tx.now) ?? (await change(tx, round, standing)))
        : round;
      return "reason" in changed ? changed : showCard(tx, changed, user);
    },
  );
  // A button on the Home tab has no `response_url`.
  if (!responseUrl) await showHome(workspace, { tab: "home", user });
  if (result && !result.ok) return refusalNote(result);
  if (!responseUrl) return result ? undefined : refusalNote(ROUND_OVER);
  const card = result?.card ?? (await findCardState(workspace, roundId, user));
  if (!card) return refusalNote(ROUND_OVER);
  return replacing(cardReply(request, { ok: true, card }));
}

/** It queues nothing for the card's other copy, where a button that is out of date does no harm. */
export function tick(request: UserRequest): Promise<Reply | undefined> {
  const [, dealtAt, square, state] = request.text.split(" ");
  return onOwnCard(request, async (tx, round, { card }) => {
    const term = card.terms[Number(square)];
    const others = card.byHand.filter((one) => one.term !== term);
    const isTicked = others.length < card.byHand.length;
    if (term === undefined || card.dealtAt !== Number(dealtAt) || isTicked === (state === "on"))
      return round;
    const byHand = isTicked ? others : [...others, { term, at: tx.now }];
    const changed = { ...card, byHand, hasTicked: true };
    return withdrawFallenClaims(tx, await storeCard(tx, round, changed), [changed]);
  });
}

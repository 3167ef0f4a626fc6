// The buttons of a live card. They are pressed in the channel, in a DM or on the Home tab.

import type { LiveRound } from "../../../../core/bingo/round.ts";
import type { UserRequest } from "../../../../runtime/feature.ts";
import { paragraph } from "../../../../slack/blocks.ts";
import { type Reply, replacing } from "../../../../slack/replies.ts";
import { bold } from "../../../../slack/text.ts";
import { showHome } from "../../posts/home.ts";
import { type BingoRefusal, explain, refusalNote } from "../../round/refusal-view.ts";
import { changeRound } from "../../store/changing.ts";
import { type ChannelTx, inKnownChannel } from "../../store/channel-tx.ts";
import { findChannelOfRound } from "../../store/channels.ts";
import { mayShowCard } from "../../store/gaps.ts";
import { type CardState, loadCardState, UNCHECKED } from "../../store/reports.ts";
import { loadStanding, type PlayerStanding } from "../../store/round-cache.ts";
import { findRound } from "../../store/rounds.ts";
import { cardReply } from "../joining.ts";
import { whyStopped } from "../own-card.ts";

type Change = (
  tx: ChannelTx,
  round: LiveRound,
  standing: PlayerStanding,
) => Promise<BingoRefusal | undefined>;

interface Tap {
  readonly roundId: number;
  readonly user: string;
  readonly change: Change;
}

interface Answer {
  readonly card: CardState | undefined;
  readonly refusal: BingoRefusal | undefined;
}

/**
 * Commits a change to a card that is in play, and answers with the card as it then is. For any other
 * card it only answers, since the card says why it is out of play. The value starts with the round's id.
 */
export async function onOwnCard(request: UserRequest, change: Change): Promise<Reply | undefined> {
  const { workspace, user, text, responseUrl } = request;
  const tap = { roundId: Number.parseInt(text, 10) || 0, user, change };
  const channel = await findChannelOfRound(workspace.db, tap.roundId);
  if (!channel) return refusalNote({ ok: false, reason: "round-over" });
  // Whoever taps in the channel itself is still in it.
  const mayShow = request.channel === channel.slackId || (await mayShowCard(workspace.db, channel));
  const answers = await inKnownChannel({ workspace, channel: channel.slackId }, applyTaps, tap);
  const { card, refusal } = answers?.get(tap) ?? {};
  // A button on the Home tab has no `response_url`.
  if (!responseUrl) await showHome(workspace, user);
  if (!mayShow) return refusalNote({ ok: false, reason: UNCHECKED });
  if (!card) return refusalNote({ ok: false, reason: "no-card" });
  if (!responseUrl) {
    const why = card.round.outcome ? ({ ok: false, reason: "round-over" } as const) : refusal;
    return why && refusalNote(why);
  }
  // A reply of its own would come at the end of the channel, out of sight.
  const notice = refusal && paragraph(bold(explain(refusal)));
  return replacing(cardReply(request, { ok: true, card }, notice));
}

/** Answers may overtake each other, so all those for one card show its last state. */
async function applyTaps(tx: ChannelTx, taps: Tap[]): Promise<Map<Tap, Answer>> {
  const refusals = new Map<Tap, BingoRefusal | undefined>();
  for (const tap of taps) {
    const { round } = tx;
    if (round?.id !== tap.roundId || round.kind !== "live") continue;
    const standing = await loadStanding(tx, round, tap.user);
    if (standing && !standing.card.hasLeft && !standing.card.claim?.isConfirmed)
      refusals.set(tap, whyStopped(round, tx.now) ?? (await tap.change(tx, round, standing)));
  }
  const answers = new Map<Tap, Answer>();
  for (const tap of taps) {
    const round = tx.round?.id === tap.roundId ? tx.round : await findRound(tx, tap.roundId);
    const card = round && (await loadCardState(tx, tx.channel, round, tap.user));
    answers.set(tap, { card, refusal: refusals.get(tap) });
  }
  return answers;
}

/** It queues nothing for the card's other copy, where a button that is out of date does no harm. */
export function tick(request: UserRequest): Promise<Reply | undefined> {
  const [, dealtAt, square, state] = request.text.split(" ");
  return onOwnCard(request, async (tx, round, { card, marks }) => {
    const term = card.terms[Number(square)];
    if (term === undefined || card.dealtAt !== Number(dealtAt)) return undefined;
    if (state === "off" && marks[Number(square)]?.sighting)
      return { ok: false, reason: "heard-in-chat" };
    const others = card.byHand.filter((one) => one.term !== term);
    const isTicked = others.length < card.byHand.length;
    if (isTicked === (state === "on")) return undefined;
    const byHand = isTicked ? others : [...others, { term, at: tx.now }];
    await changeRound(tx, round, { cards: [{ ...card, byHand, hasTicked: true }], isTap: true });
    return undefined;
  });
}

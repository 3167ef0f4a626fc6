import type { ViewOutput } from "@slack/bolt";
import { z } from "zod";
import { splitEntries } from "../../../../core/bingo/list-text.ts";
import { predictCard } from "../../../../core/bingo/predictions.ts";
import { excerpt } from "../../../../core/excerpt.ts";
import { parseJson } from "../../../../db/database.ts";
import type { Subcommand, UserRequest } from "../../../../runtime/feature.ts";
import { type Message, modal, quote, textBox } from "../../../../slack/blocks.ts";
import { type Reply, replacing } from "../../../../slack/replies.ts";
import { endIfDecided } from "../../round/ending.ts";
import { refusalNote } from "../../round/refusal-view.ts";
import { ACTIONS } from "../../store/actions.ts";
import { changeRound } from "../../store/changing.ts";
import { type ChannelTx, inChannel } from "../../store/channel-tx.ts";
import { findCardState, UNCHECKED } from "../../store/reports.ts";
import { loadDealer } from "../../store/round-cache.ts";
import { findOpenRoundIn } from "../../store/rounds.ts";
import { type CardResult, cardReply, deal, joinRound, showCard } from "../joining.ts";

const FIELD = "predictions";
/** Slack's limit for a text box. */
const MAX_TYPED = 3_000;

export const cardCommand: Subcommand = {
  name: "card",
  aliases: ["show"],
  args: "a, b, c, …",
  summary: "Joins with a card that you pick from the list, row by row. In a live round, any words.",
  async run(request) {
    if (/^(card)?$/i.test(request.text)) return deal(request, { mayOpen: false });
    const entries = splitEntries(request.text);
    const round = await findOpenRoundIn(request.workspace.db, request.channel);
    if (round?.kind !== "live") return deal(request, { pick: entries });
    return cardReply(
      request,
      await inChannel(request, (tx) => predict(tx, round.id, request.user, entries)),
    );
  },
};

export async function openPredictionsForm(request: UserRequest): Promise<Message | undefined> {
  const { workspace, user, text, responseUrl, triggerId } = request;
  const state = await findCardState(workspace.db, Number(text) || 0, user);
  if (state === UNCHECKED) return refusalNote({ ok: false, reason: UNCHECKED });
  if (state?.round.outcome !== null) return refusalNote({ ok: false, reason: "round-over" });
  const { round, standing } = state;
  if (standing.card.hasTicked) return refusalNote({ ok: false, reason: "has-ticked" });
  const form = JSON.stringify({ channel: request.channel, responseUrl, roundId: round.id });
  const view = modal(
    {
      title: "Your predictions",
      form: { callback: ACTIONS.predictions, submit: "Save", state: form },
    },
    textBox({
      name: FIELD,
      label: "What will the speaker say?",
      hint: `Up to ${round.rules.size ** 2} words or phrases, with commas between them. They fill your card row by row, and I deal the rest. The channel sees the words of a line that you claim.`,
      text: standing.card.predictions?.map(asTyped).join(", ") ?? "",
    }),
  );
  await workspace.api.views.open({ trigger_id: triggerId, view });
  return undefined;
}

/** Quotes keep a prediction with a comma whole. */
function asTyped(prediction: string): string {
  return splitEntries(prediction).length > 1 ? `"${prediction}"` : prediction;
}

/** It takes the place of the card whose button opened the form. */
export async function savePredictionsForm(
  request: UserRequest,
  view: ViewOutput,
): Promise<Reply | undefined> {
  const { roundId } = parseJson(z.object({ roundId: z.number() }), view.private_metadata);
  const entries = splitEntries(view.state.values[FIELD]?.[FIELD]?.value ?? "");
  // A form can stay open while its player leaves the channel, and saving it must not bring them back.
  const { workspace, user } = request;
  const card = await findCardState(workspace.db, roundId, user);
  const result: CardResult =
    card === UNCHECKED || !card || card.standing.card.hasLeft
      ? { ok: false, reason: card === UNCHECKED ? card : "no-card" }
      : await inChannel({ workspace, channel: card.channel.slackId }, (tx) =>
          predict(tx, roundId, user, entries),
        );
  // The Home tab has no `response_url`, and follows the card by itself.
  if (result.ok) return request.responseUrl ? replacing(cardReply(request, result)) : undefined;
  // The form has closed, so this is the only copy of what was typed.
  return refusalNote(result, entries.length > 0 && quote(excerpt(entries.join(", "), MAX_TYPED)));
}

/** Joins the round too, if the player has no card yet. */
async function predict(
  tx: ChannelTx,
  roundId: number,
  user: string,
  entries: readonly string[],
): Promise<CardResult> {
  if ((await endIfDecided(tx))?.id !== roundId) return { ok: false, reason: "round-over" };
  const joined = await joinRound(tx, user);
  if (!joined.ok || entries.length === 0) return joined;
  const { round, terms, standing } = joined.card;
  if (standing.card.hasTicked || standing.card.claim) return { ok: false, reason: "has-ticked" };
  const dealt = (await loadDealer(tx, round)).deal(standing.card.seat);
  const predicted = predictCard(terms, dealt, entries);
  if (!predicted.ok) return predicted;
  // It counts as a new deal, so neither earlier chat nor an old button can cancel a square of it.
  const dealtAt = Math.max(tx.now, standing.card.dealtAt + 1);
  const card = {
    ...standing.card,
    terms: predicted.terms,
    predictions: predicted.predictions,
    dealtAt,
  };
  return showCard(tx, (await changeRound(tx, round, { cards: [card] })).round, user);
}

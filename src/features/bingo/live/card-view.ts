// A live round's card: one button for each square.

import { randomUUID } from "node:crypto";
import { needsNoWitness } from "../../../core/bingo/board.ts";
import { PLACES, placeOf } from "../../../core/bingo/claims.ts";
import { rowsOf } from "../../../core/bingo/lines.ts";
import { squaresOf } from "../../../core/bingo/predictions.ts";
import type { LiveRound } from "../../../core/bingo/round.ts";
import { excerpt } from "../../../core/excerpt.ts";
import {
  type Blocks,
  type ButtonSpec,
  buttons,
  DIVIDER,
  footnote,
  withId,
} from "../../../slack/blocks.ts";
import { code, type Text, t, user } from "../../../slack/text.ts";
import { listed } from "../../../slack/wording.ts";
import { ACTIONS } from "../store/actions.ts";
import type { CardState } from "../store/reports.ts";
import { cardTitle, gridBlock, howToWin } from "../views/card-view.ts";

/** Slack allows 75 characters, and a tick takes two. */
const MAX_LABEL = 73;

/** Undefined for a line that came after the last place. */
export function placeName(place: number): string | undefined {
  return place > PLACES ? undefined : `${["first", "second", "third"][place - 1]} place`;
}

export function cardBlocks(state: CardState<LiveRound>): Blocks {
  const { round, standing } = state;
  const title = cardTitle(state, { result: resultOf(state), line: fullLineText(state) });
  if (round.outcome !== null || standing.card.hasLeft || standing.card.claim?.isConfirmed)
    return [title, gridBlock(state)];
  return [
    title,
    buttonBlocks(state),
    footnote(
      `Tap a square when you hear anything of its kind, and again to take it back. A column is the same position in each row. ${howToWin(round.rules)}`,
    ),
  ];
}

function resultOf({ round, standing: { card }, winners }: CardState<LiveRound>): Text {
  const place = placeOf(round, card);
  if (place > 0)
    return placeName(place) ? `You took ${placeName(place)}.` : "Your line is confirmed.";
  if (round.outcome === null) return undefined;
  const names = winners.includes(card.player) ? "You" : listed(winners.map(user), 10);
  const isClosest = round.outcome === "closest" && winners.length > 0;
  return t`This round is over.${isClosest && t` ${names} came closest.`}`;
}

function fullLineText({ standing }: CardState): Text {
  if (needsNoWitness(standing))
    return "You have a full line that needs no witness: press the button below to claim it.";
  return standing.card.claim
    ? t`You have claimed a line, and it needs a witness. A colleague can confirm it in the channel, or under ${code("/bingo status")}. To withdraw it, take back one of its ticks.`
    : "You have a full line: press the button below to claim it.";
}

/** A phone may wrap a row of buttons, so dividers keep the rows apart. */
function buttonBlocks({ round, terms, standing }: CardState): Blocks {
  const { card, marks } = standing;
  // The time of the deal tells this card from the one that it was before its predictions changed.
  const squares = squaresOf(card, terms).map(
    ({ text }, square): ButtonSpec => ({
      label: `${marks[square] ? "✓ " : ""}${excerpt(text, MAX_LABEL)}`,
      action: `${ACTIONS.tick}:${square}`,
      value: `${round.id} ${card.dealtAt} ${square} ${marks[square] ? "off" : "on"}`,
      style: marks[square] && "primary",
    }),
  );
  const value = `${round.id}`;
  const style = standing.line && "primary";
  const actions: ButtonSpec[] = [{ label: "Bingo!", action: ACTIONS.claim, value, style }];
  if (!card.hasTicked) actions.push({ label: "Pick my own words", action: ACTIONS.predict, value });
  return [
    rowsOf(squares, round.rules.size).map((row) => [
      withId(randomUUID(), buttons(...row)),
      DIVIDER,
    ]),
    withId(randomUUID(), buttons(...actions)),
  ];
}

// A live round's card: one button for each square.

import { randomUUID } from "node:crypto";
import { needsNoWitness } from "../../../core/bingo/claims.ts";
import { rowsOf } from "../../../core/bingo/lines.ts";
import { squaresOf } from "../../../core/bingo/predictions.ts";
import { excerpt } from "../../../core/excerpt.ts";
import { type Blocks, type ButtonSpec, buttons, DIVIDER, withId } from "../../../slack/blocks.ts";
import { ACTIONS } from "../store/actions.ts";
import type { CardState } from "../store/reports.ts";

/** Slack allows 75 characters, and a tick takes two. */
const MAX_LABEL = 73;

export function placeName(place: number): string {
  return `${["first", "second", "third"][place - 1]} place`;
}

/** A phone may wrap a row of buttons, so dividers keep the rows apart. */
export function liveCardBlocks({ round, terms, standing }: CardState): Blocks {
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
  const actions: ButtonSpec[] = [];
  if (!card.claim || needsNoWitness(standing))
    actions.push({ label: "Bingo!", action: ACTIONS.claim, value, style });
  if (!card.hasTicked) actions.push({ label: "Pick my own words", action: ACTIONS.predict, value });
  return [
    rowsOf(squares, round.rules.size).map((row) => [
      withId(randomUUID(), buttons(...row)),
      DIVIDER,
    ]),
    actions.length > 0 && withId(randomUUID(), buttons(...actions)),
  ];
}

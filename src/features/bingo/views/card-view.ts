// What the cards of chat rounds and live rounds have in common.

import { examplesOf } from "../../../core/bingo/examples.ts";
import { type Line, rowsOf } from "../../../core/bingo/lines.ts";
import { squaresOf } from "../../../core/bingo/predictions.ts";
import { isPaused } from "../../../core/bingo/round.ts";
import type { Rules } from "../../../core/bingo/rules.ts";
import type { Term } from "../../../core/bingo/term.ts";
import { excerpt } from "../../../core/excerpt.ts";
import { displayPhrase, phrasesOf } from "../../../core/hearing/phrases.ts";
import { type Block, paragraph, table } from "../../../slack/blocks.ts";
import {
  bold,
  channel,
  code,
  date,
  emoji,
  italic,
  strike,
  type Text,
  t,
} from "../../../slack/text.ts";
import { count, joined } from "../../../slack/wording.ts";
import type { CardState, Grid } from "../store/reports.ts";

const MAX_PHRASE_IN_A_SQUARE = 40;

/** `news` has what only this kind of round can say of a card. Where it is silent, the distance shows. */
export function cardTitle(state: CardState, news: { result: Text; line: Text }): Block {
  const where = channel(state.channel.slackId);
  return paragraph(t`${bold("Your card")} in ${where}\n${progress(state, news)}`);
}

function progress(
  { round, standing, isIgnored }: CardState,
  { result, line }: { result: Text; line: Text },
): Text {
  if (standing.card.frozenAt !== undefined)
    return t`You have left the channel, so this card is frozen. If you are back, type ${code("/bingo")} there.`;
  if (result) return result;
  if (isIgnored)
    return t`You have opted out. To come back, type ${code("/bingo ignore-me off")} and then ${code("/bingo")} in the channel.`;
  if (standing.card.hasLeft)
    return t`You have left this round. Type ${code("/bingo")} in the channel to come back.`;
  const distance = standing.toGo === 0 ? line : `${count(standing.toGo, "square")} from a line.`;
  if (round.heldUntil !== null) return distance;
  return isPaused(round)
    ? t`${distance} The round is paused until someone types ${code("/bingo resume")}.`
    : t`${distance} Ends ${date(round.endsAt)}.`;
}

/**
 * With a `line`, that line stands out. With a `roundNumber`, each family shows one of its phrases.
 * Where there is no table, each square has a line of its own, which fits a phone at any size.
 */
export function gridBlock(grid: Grid, how: { line?: Line; roundNumber?: number } = {}): Block {
  const { size } = grid.round.rules;
  const cellsWith = (separator: string): Text[] =>
    grid.standing.marks.map((mark, square) => {
      const term = termAt(grid, square);
      const { text } = term;
      if (mark && how.line?.squares.includes(square)) return [emoji("star"), " ", bold(text)];
      const name = mark ? [emoji("white_check_mark"), " ", strike(text)] : text;
      if (!term.phrases || how.roundNumber === undefined) return name;
      const phrase = mark?.sighting
        ? phraseOf(term, mark.sighting.phrase)
        : examplesOf(term, how.roundNumber)[0];
      return [name, italic(`${separator}“${excerpt(phrase ?? "", MAX_PHRASE_IN_A_SQUARE)}”`)];
    });
  // Slack styles a table's first row as its header, so that row holds no terms.
  const header = Array.from({ length: size }, (_, column) => column + 1);
  const listed = rowsOf(cellsWith(" "), size).map((cells, row) => [
    bold(`Row ${row + 1}`),
    cells.map((cell, column) => t`\n${column + 1}. ${cell}`),
  ]);
  return table([header, ...rowsOf(cellsWith("\n"), size)], paragraph(joined(listed, "\n\n")));
}

export function termAt({ terms, standing }: Grid, square: number): Term {
  return squaresOf(standing.card, terms)[square] ?? { text: "?" };
}

export function phraseOf(term: Term, phrase: number): string {
  return displayPhrase(phrasesOf(term)[phrase] ?? term.text);
}

export function howToWin({ diagonals, win }: Pick<Rules, "diagonals" | "win">): string {
  const line = diagonals === "on" ? "row, column or diagonal" : "row or column";
  return {
    auto: `A full ${line} wins.`,
    call: `Fill a ${line}, then use the word “bingo” in a message to win.`,
    claim: `Fill a ${line} and claim it. It counts when someone else confirms it.`,
  }[win];
}

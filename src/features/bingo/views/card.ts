import type { View } from "@slack/types";
import { rowsOf } from "../../../core/bingo/lines.ts";
import { isPaused, type Round } from "../../../core/bingo/round.ts";
import { ownWordsCount } from "../../../core/bingo/rules.ts";
import {
  type Block,
  type Blocks,
  DIVIDER,
  footnote,
  heading,
  homeTab,
  type Message,
  measure,
  message,
  orElse,
  paragraph,
  table,
} from "../../../slack/blocks.ts";
import { permalink } from "../../../slack/links.ts";
import {
  bold,
  channel,
  code,
  date,
  emoji,
  link,
  strike,
  type Text,
  t,
} from "../../../slack/text.ts";
import { count, joined, listed } from "../../../slack/wording.ts";
import type { CardState } from "../queries/reports.ts";

/** Slack styles a table's first row as its header, so that row holds no terms. */
const HEADERS = ["BEE", "BUZZ", "BINGO", "JARGON", "SYNERGY"];

/** Slack does not publish its cap on a message's size, and a large card's links may pass it. */
const PROOFS_IF_REFUSED = 25;

export function cardMessage(state: CardState, workspaceUrl: string): Message {
  return message(cardBlocks(state, workspaceUrl));
}

function cardBlocks(state: CardState, workspaceUrl: string): Blocks {
  const { round, standing } = state;
  const { size } = round.rules;
  const squares = [...standing.marks.keys()];
  const cells = squares.map((square) =>
    standing.marks[square]
      ? [emoji("white_check_mark"), " ", strike(termAt(state, square))]
      : termAt(state, square),
  );
  const rows = rowsOf(cells, size);
  const header = [...(HEADERS.find((word) => word.length === size) ?? "")];
  const numbered = rows.map((row, index) => t`${bold(`${index + 1}.`)} ${joined(row, "  |  ")}`);
  const cancelled = squares.filter((square) => standing.marks[square]);
  return [
    paragraph(t`${bold("Your card")} in ${channel(state.channel)}\n${progress(state)}`),
    table([header, ...rows], paragraph(joined(numbered, "\n"))),
    cancelled.length > 0 && proofsBlock(state, cancelled, workspaceUrl),
    round.outcome === null && footnote(`${howToWin(round)} ${ownWordsRule(round)}`),
  ];
}

function proofsBlock(state: CardState, squares: readonly number[], workspaceUrl: string): Block {
  const proofs = squares.map((square) => proofOf(state, square, workspaceUrl));
  const upTo = (most: number): Block => paragraph(t`Cancelled: ${listed(proofs, most)}`);
  return proofs.length > PROOFS_IF_REFUSED
    ? orElse(upTo(proofs.length), upTo(PROOFS_IF_REFUSED))
    : upTo(proofs.length);
}

/** A cancelled term, linked to the message that cancelled it. */
export function proofOf(state: CardState, square: number, workspaceUrl: string): Text {
  const sighting = state.standing.marks[square]?.sighting;
  const term = termAt(state, square);
  return sighting
    ? link(permalink(workspaceUrl, state.channel, sighting), term)
    : `${term} (by hand)`;
}

export function howToWin({ rules }: Round): string {
  const line = rules.diagonals === "on" ? "row, column or diagonal" : "row or column";
  return rules.win === "call"
    ? `Fill a ${line}, then use the word “bingo” in a message to win.`
    : `A full ${line} wins.`;
}

function termAt({ terms, standing }: CardState, square: number): string {
  return terms[standing.card.terms[square] ?? -1]?.text ?? "?";
}

function progress({ round, standing }: CardState): Text {
  const again = t`Type ${code("/bingo")} in the channel`;
  if (round.outcome === "won" && standing.hasWon)
    return t`You won this round. ${again} for another.`;
  if (round.outcome !== null) return t`This round is over. ${again} for a card in the next.`;
  if (standing.card.hasLeft) return t`You have left this round. ${again} to come back.`;
  const distance =
    standing.toGo === 0
      ? "You have a full line: use the word “bingo” in a message to win."
      : `${count(standing.toGo, "square")} from a line.`;
  return t`${distance} ${isPaused(round) ? t`The round is paused until someone types ${code("/bingo resume")}.` : t`Ends ${date(round.endsAt)}.`}`;
}

function ownWordsRule({ rules, playersDealt }: Round): string {
  if (!ownWordsCount(rules, playersDealt)) return "Your own words do not count.";
  return rules["own-words"] === "solo"
    ? "Your own words count until a second player joins."
    : "Your own words count.";
}

/** Slack allows 100 blocks and 250 kB. The rest is for the frame. */
const HOME_ROOM = { blocks: 95, bytes: 200_000 };

export function homeView(cards: readonly CardState[], workspaceUrl: string): View {
  const drawn = cards.map((card) => [cardBlocks(card, workspaceUrl), DIVIDER]);
  let shown = drawn.length;
  for (; shown > 0; shown -= 1) {
    const { blocks, bytes } = measure(drawn.slice(0, shown));
    if (blocks <= HOME_ROOM.blocks && bytes <= HOME_ROOM.bytes) break;
  }
  const others = cards.slice(shown).map((card) => channel(card.channel));
  return homeTab(
    heading("Your bingo cards"),
    cards.length === 0 &&
      paragraph(
        t`You hold no open card. Type ${code("/bingo")} in a channel that I am in to get one.`,
      ),
    drawn.slice(0, shown),
    others.length > 0 && paragraph(t`You also hold cards in ${listed(others, 100)}.`),
    footnote("For all that I can do: /bingo help, /buzz help and /blooper help."),
  );
}

import type { View } from "@slack/types";
import { examplesOf } from "../../../core/bingo/examples.ts";
import type { ChatRound } from "../../../core/bingo/round.ts";
import { ownWordsCount } from "../../../core/bingo/rules.ts";
import {
  type Block,
  type Blocks,
  buttons,
  footnote,
  type Message,
  message,
  modal,
  orElse,
  paragraph,
} from "../../../slack/blocks.ts";
import { permalink } from "../../../slack/links.ts";
import { bold, channel, code, date, emoji, link, type Text, t, user } from "../../../slack/text.ts";
import { joined, listed } from "../../../slack/wording.ts";
import { ACTIONS } from "../store/actions.ts";
import type { CardState, Grid } from "../store/reports.ts";
import { cardTitle, gridBlock, howToWin, phraseOf, termAt } from "../views/card-view.ts";

/** Slack does not publish its cap on a message's size, and a large card's links may pass it. */
const PROOFS_IF_REFUSED = 25;

const PHRASES_IN_A_NUDGE = 4;
const PHRASES_IN_THE_MODAL = 5;

export function cardBlocks(state: CardState<ChatRound>, workspaceUrl: string): Blocks {
  const { round, standing } = state;
  const isOpen = round.outcome === null;
  const cancelled = [...standing.marks.keys()].filter((square) => standing.marks[square]);
  return [
    cardTitle(state, { result: !isOpen && resultOf(state), line: fullLineText(state) }),
    isOpen &&
      paragraph(
        `When a colleague writes something like a square in that channel, I cancel it for you. ${howToWin(round.rules)}`,
      ),
    gridBlock(state, { roundNumber: round.number }),
    cancelled.length > 0 && proofsBlock(state, cancelled, workspaceUrl),
    isOpen && [
      buttons({
        label: "What cancels my squares?",
        action: ACTIONS.showSquares,
        value: `${round.id}`,
      }),
      footnote(ownWordsRule(round)),
    ],
  ];
}

/** A finished card may never be drawn again, so it says nothing of what comes next. */
function resultOf({ round, standing, winners }: CardState): Text {
  const asClosest = round.outcome === "closest" && " with the closest card";
  if (winners.includes(standing.card.player)) return t`You won this round${asClosest}.`;
  const who = winners.length > 0 && t`: ${listed(winners.map(user), 10)} won${asClosest}`;
  const late = who && standing.wonAt && " You had a full line too, but they were ahead.";
  return t`This round is over${who}.${late}`;
}

function fullLineText({ round, standing }: CardState): Text {
  if (standing.wonAt && round.heldUntil !== null)
    return t`You have a full line. I may have missed some messages, and am checking that nobody was first. The result comes by ${date(round.heldUntil)}.`;
  return `You have a full line${round.rules.win === "call" ? ": use the word “bingo” in a message to win" : ""}.`;
}

function ownWordsRule({ rules, playersDealt }: ChatRound): string {
  if (!ownWordsCount(rules, playersDealt)) return "Your own words do not count.";
  return rules["own-words"] === "solo"
    ? "Your own words count until a second player joins."
    : "Your own words count.";
}

function proofsBlock(state: CardState, squares: readonly number[], workspaceUrl: string): Block {
  const proofs = squares.map((square) => proofOf(state, square, workspaceUrl));
  const upTo = (max: number): Block => paragraph(t`Cancelled: ${listed(proofs, max)}`);
  return proofs.length > PROOFS_IF_REFUSED
    ? orElse(upTo(proofs.length), upTo(PROOFS_IF_REFUSED))
    : upTo(proofs.length);
}

/** A cancelled square: its name, and the phrase that was heard as a link to its message. */
export function proofOf(grid: Grid, square: number, workspaceUrl: string): Text {
  const sighting = grid.standing.marks[square]?.sighting;
  const term = termAt(grid, square);
  if (!sighting) return `${term.text} (by hand)`;
  const phrase = phraseOf(term, sighting.phrase);
  const heard = link(permalink(workspaceUrl, grid.channel.slackId, sighting), phrase);
  return phrase === term.text ? heard : t`${term.text} (“${heard}”)`;
}

/** Names the square that would win, and what a colleague could be lured into saying. */
export function oneAwayMessage(state: Grid<ChatRound>): Message {
  const { round, standing } = state;
  const ways = standing.missing.slice(0, 3).map((square) => {
    const term = termAt(state, square);
    const examples = examplesOf(term, round.number)
      .slice(0, PHRASES_IN_A_NUDGE)
      .map((phrase) => `“${phrase}”`);
    return term.phrases
      ? t`${bold(term.text)}, such as ${listed(examples, PHRASES_IN_A_NUDGE, "or")}`
      : bold(term.text);
  });
  const who = ownWordsCount(round.rules, round.playersDealt)
    ? "Anyone can say it, you too."
    : "Get a colleague to say it. Your own words do not count.";
  return message(
    paragraph(
      t`${emoji("dart")} You are one square away in ${channel(state.channel.slackId)}. You need ${joined(ways, "; or else ")}. ${who}`,
    ),
    footnote("You get this once a week at most. To get no DMs from me, type /bingo quiet on."),
  );
}

/** Some of what cancels each square of a card. */
export function squaresModal(state: Grid<ChatRound>): View {
  const { round, standing } = state;
  const entries = standing.marks.map((mark, square) => {
    const term = termAt(state, square);
    return paragraph([
      mark && [emoji("white_check_mark"), " "],
      bold(term.text),
      "\n",
      listed(examplesOf(term, round.number), PHRASES_IN_THE_MODAL, "or"),
    ]);
  });
  return modal(
    { title: "What cancels a square" },
    round.outcome !== null &&
      paragraph(t`This round is over. Type ${code("/bingo")} in the channel for a new card.`),
    entries,
    footnote(
      "Most phrases count in other forms too, such as plurals. /bingo words show <term> lists one square in full.",
    ),
  );
}

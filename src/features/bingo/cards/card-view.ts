import type { View } from "@slack/types";
import { needsNoWitness } from "../../../core/bingo/claims.ts";
import { examplesOf } from "../../../core/bingo/examples.ts";
import { type Line, rowsOf } from "../../../core/bingo/lines.ts";
import { squaresOf } from "../../../core/bingo/predictions.ts";
import { isPaused, type Round } from "../../../core/bingo/round.ts";
import { ownWordsCount, type Rules, type Settings } from "../../../core/bingo/rules.ts";
import type { Term } from "../../../core/bingo/term.ts";
import { excerpt } from "../../../core/excerpt.ts";
import { displayPhrase, phrasesOf } from "../../../core/hearing/phrases.ts";
import {
  type Block,
  type Blocks,
  buttons,
  DIVIDER,
  footnote,
  heading,
  homeTab,
  type Message,
  measure,
  message,
  modal,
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
  italic,
  link,
  strike,
  type Text,
  t,
  user,
} from "../../../slack/text.ts";
import { count, joined, listed } from "../../../slack/wording.ts";
import { ACTIONS } from "../store/actions.ts";
import type { CardState } from "../store/reports.ts";
import { liveCardBlocks, placeName } from "./live-card-view.ts";

/** Slack styles a table's first row as its header, so that row holds no terms. */
const HEADERS = ["BEE", "BUZZ", "BINGO", "JARGON", "SYNERGY"];

/** Slack does not publish its cap on a message's size, and a large card's links may pass it. */
const PROOFS_IF_REFUSED = 25;

const PHRASES_IN_A_NUDGE = 4;
const PHRASES_IN_THE_MODAL = 5;
const MAX_PHRASE_IN_A_SQUARE = 40;

export function cardMessage(state: CardState, workspaceUrl: string): Message {
  return message(cardBlocks(state, workspaceUrl));
}

function cardBlocks(state: CardState, workspaceUrl: string): Blocks {
  const { round, standing } = state;
  const title = paragraph(t`${bold("Your card")} in ${channel(state.channel)}\n${progress(state)}`);
  if (round.rules.isLive) {
    const isInPlay =
      round.outcome === null && !standing.card.hasLeft && !standing.card.claim?.place;
    if (!isInPlay) return [title, gridBlock(state)];
    return [
      title,
      liveCardBlocks(state),
      footnote(
        `Tap a word when you hear it, and again to take it back. A column is the same position in each row. ${howToWin(round.rules)}`,
      ),
    ];
  }
  const cancelled = [...standing.marks.keys()].filter((square) => standing.marks[square]);
  return [
    title,
    gridBlock(state),
    cancelled.length > 0 && proofsBlock(state, cancelled, workspaceUrl),
    round.outcome === null &&
      buttons({
        label: "What cancels my squares?",
        action: ACTIONS.showSquares,
        value: `${round.id}`,
      }),
    round.outcome === null && footnote(`${howToWin(round.rules)} ${ownWordsRule(round)}`),
  ];
}

/** A card's squares and the round that they belong to. */
export type Grid = Pick<CardState, "channel" | "round" | "terms" | "standing">;

/** With a `line`, that line stands out. Without one, each family shows one of its phrases. */
export function gridBlock(grid: Grid, line?: Line): Block {
  const { size } = grid.round.rules;
  const cellsWith = (separator: string): Text[] =>
    grid.standing.marks.map((mark, square) => {
      const term = termAt(grid, square);
      const { text } = term;
      if (mark && line?.squares.includes(square)) return [emoji("star"), " ", bold(text)];
      const name = mark ? [emoji("white_check_mark"), " ", strike(text)] : text;
      if (line || !term.phrases || grid.round.rules.isLive) return name;
      const phrase = mark?.sighting
        ? phraseOf(term, mark.sighting.phrase)
        : examplesOf(term, grid.round.number)[0];
      return [name, italic(`${separator}“${excerpt(phrase ?? "", MAX_PHRASE_IN_A_SQUARE)}”`)];
    });
  const header = [...(HEADERS.find((word) => word.length === size) ?? "")];
  const numbered = rowsOf(cellsWith(" "), size).map(
    (row, index) => t`${bold(`${index + 1}.`)} ${joined(row, "  |  ")}`,
  );
  return table([header, ...rowsOf(cellsWith("\n"), size)], paragraph(joined(numbered, "\n")));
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
  const heard = link(permalink(workspaceUrl, grid.channel, sighting), phrase);
  return phrase === term.text ? heard : t`${term.text} (“${heard}”)`;
}

export function phraseOf(term: Term, phrase: number): string {
  return displayPhrase(phrasesOf(term)[phrase] ?? term.text);
}

/** Names the square that would win, and what a colleague could be lured into saying. */
export function oneAwayMessage(state: CardState): Message {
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
      t`${emoji("dart")} You are one square away in ${channel(state.channel)}. You need ${joined(ways, "; or else ")}. ${who}`,
    ),
    footnote(
      "You get this once a round. To stop it for everyone, type /bingo set nudges off in the channel.",
    ),
  );
}

/** Some of what cancels each square of a card. */
export function squaresModal(state: CardState): View {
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

export function howToWin(rules: Settings & Pick<Rules, "isLive">): string {
  const line = rules.diagonals === "on" ? "row, column or diagonal" : "row or column";
  if (rules.isLive) return `Fill a ${line} and claim it. It wins when someone else confirms it.`;
  return rules.win === "call"
    ? `Fill a ${line}, then use the word “bingo” in a message to win.`
    : `A full ${line} wins.`;
}

function termAt({ terms, standing }: Grid, square: number): Term {
  return squaresOf(standing.card, terms)[square] ?? { text: "?" };
}

function progress({ round, standing, winners, isIgnored }: CardState): Text {
  if (standing.card.frozenAt !== undefined)
    return t`You have left the channel, so this card is frozen. If you are back, type ${code("/bingo")} there.`;
  const { claim } = standing.card;
  if (claim?.place) return `You took ${placeName(claim.place)}.`;
  // A finished card is never drawn again, so it says nothing of what comes next.
  if (round.rules.isLive && round.outcome === "closest") {
    const names = winners.includes(standing.card.player) ? "You" : listed(winners.map(user), 10);
    return t`This round is over.${winners.length > 0 && t` ${names} came closest.`}`;
  }
  const asClosest = round.outcome === "closest" && " with the closest card";
  if (winners.includes(standing.card.player)) return t`You won this round${asClosest}.`;
  if (round.outcome !== null) {
    const who = winners.length > 0 && t`: ${listed(winners.map(user), 10)} won${asClosest}`;
    const late = who && standing.wonAt && " Your line was completed just after theirs.";
    return t`This round is over${who}.${late}`;
  }
  if (isIgnored)
    return t`You have opted out. To come back, type ${code("/bingo ignore-me off")} and then ${code("/bingo")} in the channel.`;
  if (standing.card.hasLeft)
    return t`You have left this round. Type ${code("/bingo")} in the channel to come back.`;
  const pause =
    isPaused(round) && t`The round is paused until someone types ${code("/bingo resume")}.`;
  if (claim && !needsNoWitness(standing))
    return t`You have claimed a line, and it needs a witness. ${pause || "To withdraw it, take back one of its ticks."}`;
  if (standing.wonAt && round.heldUntil !== null)
    return t`You have a full line. I may have missed some messages, and am checking that nobody was first. The result comes by ${date(round.heldUntil)}.`;
  const distance =
    standing.toGo === 0
      ? `You have a full line${whatToDoWithALine(round.rules, standing)}.`
      : `${count(standing.toGo, "square")} from a line.`;
  return t`${distance} ${pause || t`Ends ${date(round.endsAt)}.`}`;
}

function whatToDoWithALine({ isLive, win }: Rules, standing: CardState["standing"]): string {
  if (isLive && needsNoWitness(standing))
    return " that needs no witness: press the button below to claim it";
  if (isLive) return ": press the button below to claim it";
  return win === "call" ? ": use the word “bingo” in a message to win" : "";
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
        t`You have no card in an open round. Type ${code("/bingo")} in a channel that I am in to get one.`,
      ),
    drawn.slice(0, shown),
    others.length > 0 && paragraph(t`You also have cards in ${listed(others, 100)}.`),
    footnote("For all the commands: /bingo help"),
  );
}

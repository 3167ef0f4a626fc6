// What the channel sees of a live round. None of it names a witness or a speaker.

import { mostTicked, PLACES } from "../../../core/bingo/claims.ts";
import { lengthInWords } from "../../../core/bingo/length.ts";
import { squaresOf } from "../../../core/bingo/predictions.ts";
import { type DealtCard, isPaused, type LiveRound } from "../../../core/bingo/round.ts";
import type { Rules } from "../../../core/bingo/rules.ts";
import { type Blocks, bullets, buttons, footnote, paragraph } from "../../../slack/blocks.ts";
import { BINGO, bold, italic, type Text, t, user } from "../../../slack/text.ts";
import { count, joined, listed, number } from "../../../slack/wording.ts";
import { ACTIONS } from "../store/actions.ts";
import type { RoundReport } from "../store/reports.ts";
import { howToWin } from "../views/card-view.ts";
import { joinButtons, noWinBlocks, OPT_OUT_BUTTON, whoOpened } from "../views/post-view.ts";
import { placeName } from "./card-view.ts";

type Report = RoundReport<LiveRound>;

const CLAIMS_SHOWN = 8;
const WORDS_SHOWN = 5;

/** An audience is new to the game, whatever the channel has played, so every opening explains it. */
export function openingBlocks({ round }: Report, privacyNotice: string): Blocks {
  const { size, length } = round.rules;
  const state = round.outcome !== null ? "This round is over." : isPaused(round) && "Paused.";
  return [
    paragraph(
      t`${bold("Live buzzword bingo.")} ${whoOpened(round)} for one talk, of up to ${lengthInWords(length)}. Take a private ${size}×${size} card, and tap each square when you hear it. ${howToWin(round.rules)} The first ${PLACES} confirmed lines win.`,
    ),
    state && paragraph(italic(state)),
    buttons(...joinButtons(round), OPT_OUT_BUTTON),
    footnote(privacyNotice),
  ];
}

export function rulesOfTalk(rules: Rules): Text[] {
  return [
    "This is a live round: tap each square of your card when you hear it in the talk. What others write in this channel cancels squares too.",
    `${howToWin(rules)} The first ${PLACES} confirmed lines win, and later ones are counted.`,
    `It runs for up to ${lengthInWords(rules.length)}. If no line is confirmed by then, the closest card is announced, but not scored.`,
    "Whoever opened it is the host. Only the host and admins can pause or end it, or reject a claim.",
  ];
}

interface Row {
  /** Undefined if its player has been forgotten. */
  readonly card: DealtCard | undefined;
  readonly post: number | undefined;
  /** 0 while it waits for a witness. */
  readonly place: number;
}

/**
 * The claims of one post, or else all of them. The places come first, then the claims that wait,
 * oldest first, and then the lines that came after the places.
 */
export function claimsIn({ round, board }: Report, part?: number): Row[] {
  const cards = new Map(board.cards().map((card) => [card.id, card]));
  const lines = round.lines.map(({ cardId, post }, at) => ({
    card: cards.get(cardId),
    post,
    place: at + 1,
  }));
  const waiting = [...cards.values()]
    .filter(({ claim }) => claim && !claim.isConfirmed)
    .sort((a, b) => (a.claim?.at ?? 0) - (b.claim?.at ?? 0))
    .map((card) => ({ card, post: card.claim?.post, place: 0 }));
  const rows = [...lines.slice(0, PLACES), ...waiting, ...lines.slice(PLACES)];
  return rows.filter(({ post }) => post === (part ?? post));
}

/** Its button shows the claims after the first `skipped`, in private. */
export function claimBlocks(report: Report, part?: number, skipped = 0): Blocks {
  const { round } = report;
  const rows = claimsIn(report, part);
  const end = skipped + CLAIMS_SHOWN;
  const isOpen = round.outcome === null;
  const shown = rows.slice(skipped, end).map((row): Blocks => {
    const { card, place } = row;
    const value = `${round.id} ${card?.id} ${card?.claim?.at}`;
    const confirm = place > 0 ? [] : [{ label: "I heard it too", action: ACTIONS.vouch, value }];
    return [
      paragraph(place > 0 ? t`${BINGO} ${rowText(report, row)}` : rowText(report, row)),
      isOpen && card && buttons(...confirm, { label: "Reject", action: ACTIONS.reject, value }),
    ];
  });
  const label = `Show ${count(rows.length - end, "more claim")}`;
  const hint =
    "A claim counts when someone else confirms it. Only the host and admins can reject one.";
  return [
    shown,
    shown.length === 0 &&
      (part !== undefined || skipped > 0) &&
      paragraph("A line was claimed, and the claim was withdrawn or rejected."),
    isOpen &&
      rows.length > end &&
      buttons({ label, action: ACTIONS.moreClaims, value: `${round.id} ${part ?? "all"} ${end}` }),
    rows.some(({ place }) => place === 0) && footnote(isOpen ? hint : "This round is over."),
  ];
}

function rowText({ round, terms }: Report, { card, place }: Row): Text {
  const claims = round.outcome === null ? "claims a line" : "claimed a line";
  const what = place === 0 ? claims : placeName(place) ? `takes ${placeName(place)}` : "has a line";
  if (!card?.claim) return `A player ${what}.`;
  const squares = squaresOf(card, terms);
  const words = card.claim.squares.map((square) => bold(squares[square]?.text));
  return t`${user(card.player)} ${what}: ${joined(words, " · ")}`;
}

export function resultBlocks(report: Report): Blocks {
  const { round, terms, standings, wins } = report;
  const places = claimsIn(report).filter(({ place }) => place > 0 && place <= PLACES);
  const later = round.lines.length - places.length;
  const closest = wins.length > 0 ? listed(wins.map(({ player }) => user(player))) : "A player";
  const words = mostTicked(standings).map(
    ({ term, ticked, held }) => t`${terms[term]?.text}: ${number(ticked)} of ${number(held)}`,
  );
  return [
    noWinBlocks(round),
    round.outcome === "closest" && [
      paragraph(t`${bold("Time is up.")} ${closest} came closest.`),
      footnote("Not counted in the scores: nobody confirmed a line."),
    ],
    round.outcome === "won" && [
      paragraph(t`${BINGO} The live round is over.`),
      bullets(places.map((row) => rowText(report, row))),
      later > 0 &&
        paragraph(`After them, ${count(later, "more line was", "more lines were")} confirmed.`),
      wins.some(({ uncounted }) => uncounted) &&
        footnote("Not counted in the scores: it was played alone."),
    ],
    words.length > 0 && [
      paragraph(bold("Most ticked, of those who had it on their card:")),
      bullets(words.slice(0, WORDS_SHOWN)),
    ],
  ];
}

// What the channel sees of a live round's claims and places. None of it names a witness or a speaker.

import { type ClaimedCard, mostTicked } from "../../../core/bingo/claims.ts";
import { squaresOf } from "../../../core/bingo/predictions.ts";
import {
  type Blocks,
  bullets,
  buttons,
  footnote,
  type Message,
  message,
  paragraph,
} from "../../../slack/blocks.ts";
import { BINGO, bold, type Text, t, user } from "../../../slack/text.ts";
import { count, joined, listed, number } from "../../../slack/wording.ts";
import { placeName } from "../cards/live-card-view.ts";
import { ACTIONS } from "../store/actions.ts";
import type { RoundReport } from "../store/reports.ts";

const CLAIMS_SHOWN = 8;
const WORDS_SHOWN = 5;

/** The claims of one post. Its button shows those after the first `skipped`, in private. */
export function claimsMessage(report: RoundReport, post: number, skipped = 0): Message {
  const { round } = report;
  const claims = report.claims.filter(({ claim }) => claim.post === post);
  const end = skipped + CLAIMS_SHOWN;
  const isOpen = round.outcome === null;
  const shown = claims.slice(skipped, end).map((card): Blocks => {
    if (card.claim.place) return paragraph(t`${BINGO} ${placeOf(report, card)}`);
    const value = `${round.id} ${card.id} ${card.claim.at}`;
    return [
      paragraph(
        t`${user(card.player)} ${isOpen ? "claims" : "claimed"} a line: ${wordsOf(report, card)}`,
      ),
      isOpen && buttons({ label: "I heard it too", action: ACTIONS.vouch, value }),
    ];
  });
  const label = `Show ${count(claims.length - end, "more claim")}`;
  return message(
    shown.length > 0 ? shown : paragraph("A line was claimed, and the claim was withdrawn."),
    isOpen &&
      claims.length > end &&
      buttons({ label, action: ACTIONS.moreClaims, value: `${round.id} ${post} ${end}` }),
    claims.some(({ claim }) => !claim.place) &&
      footnote(isOpen ? "A claim wins when someone else confirms it." : "This round is over."),
  );
}

/** The start of a live round's result, if somebody took a place or had the closest card. */
export function placesBlocks(report: RoundReport): Blocks {
  const { round, claims, wins } = report;
  if (round.outcome === "closest") {
    const names = wins.length > 0 ? listed(wins.map(({ player }) => user(player))) : "A player";
    return [
      paragraph(t`${bold("Time is up.")} ${names} came closest.`),
      footnote("Not counted in the scores: nobody confirmed a line."),
    ];
  }
  const places = claims.flatMap((card) => (card.claim.place ? [placeOf(report, card)] : []));
  return [
    paragraph(t`${BINGO} The live round is over.`),
    places.length > 0 && bullets(places),
    wins.some(({ uncounted }) => uncounted) &&
      footnote("Not counted in the scores: it was played alone."),
  ];
}

/** Predictions that are not on the list are left out, because only a claim makes them public. */
export function mostTickedBlocks({ standings, terms }: RoundReport): Blocks {
  const words = mostTicked(standings).flatMap(({ term, ticked, held }) =>
    terms[term] ? `${number(ticked)} of ${number(held)} heard “${terms[term].text}”` : [],
  );
  return (
    words.length > 0 && [
      paragraph(bold("Most ticked, of those who had it on their card:")),
      bullets(words.slice(0, WORDS_SHOWN)),
    ]
  );
}

function placeOf(report: RoundReport, card: ClaimedCard): Text {
  return t`${user(card.player)} takes ${placeName(card.claim.place ?? 1)}: ${wordsOf(report, card)}`;
}

function wordsOf({ terms }: RoundReport, card: ClaimedCard): Text {
  const squares = squaresOf(card, terms);
  return joined(
    card.claim.squares.map((square) => bold(squares[square]?.text)),
    " · ",
  );
}

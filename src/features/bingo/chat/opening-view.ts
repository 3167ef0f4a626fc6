import { lengthInWords } from "../../../core/bingo/length.ts";
import { type ChatRound, isPaused } from "../../../core/bingo/round.ts";
import type { Rules, Settings } from "../../../core/bingo/rules.ts";
import { type Blocks, buttons, footnote, paragraph } from "../../../slack/blocks.ts";
import { bold, code, italic, type Text, t, user } from "../../../slack/text.ts";
import { count } from "../../../slack/wording.ts";
import { ACTIONS } from "../store/actions.ts";
import type { RoundReport } from "../store/reports.ts";
import { howToWin } from "../views/card-view.ts";
import { joinButtons, OPT_OUT_BUTTON, whoOpened } from "../views/post-view.ts";

/** A channel's first opening explains the game. Later ones are short, and a button has the rest. */
export function openingBlocks(report: RoundReport<ChatRound>, privacyNotice: string): Blocks {
  const { round, terms, board } = report;
  const { size } = round.rules;
  const isFirst = round.number === 1;
  const atOnce = board.cards().filter(({ dealtAt }) => dealtAt === round.openedAt).length;
  const dealtIn = round.isScheduled
    ? ", and the regulars are dealt in"
    : atOnce > 1 && ", and the last round's players are dealt in";
  // Below a result, a round that is over too has nothing left to say.
  if (round.follows !== null && round.outcome !== null)
    return [paragraph(italic("The next round is over too.")), buttons(OPT_OUT_BUTTON)];
  const start =
    round.follows === null
      ? t`${bold("Buzzword bingo.")} ${whoOpened(round)}${dealtIn}.`
      : t`${bold("Next round.")} The players have new cards, and anyone can join.`;
  const editor = round.outcome === null && round.listChangedBy;
  const length = lengthInWords(round.rules.length);
  const rules = isFirst
    ? t`What is said here cancels squares on private ${size}×${size} cards. ${howToWin(round.rules)}${round.rules["own-words"] === "always" && " Your own words count too."} The round runs for up to ${length}, on a list of ${count(terms.length, "term")}${!!editor && t`, last changed by ${user(editor)}`}. If time runs out, the closest card wins.`
    : `What you say here counts for up to ${length}.`;
  const progress = progressOf(report);
  return [
    paragraph(t`${start} ${rules}`),
    progress !== "" && paragraph(italic(progress)),
    buttons(
      ...joinButtons(round, round.follows === null ? undefined : "My card"),
      OPT_OUT_BUTTON,
      ...(isFirst ? [] : [{ label: "What is heard?", action: ACTIONS.whatIsHeard }]),
    ),
    isFirst && footnote(privacyNotice),
  ];
}

/** How the round stands, without any name. Empty until there is something to say. */
function progressOf({ round, standings }: RoundReport): string {
  if (round.outcome !== null) return "This round is over.";
  const toGo = standings[0]?.toGo ?? round.rules.size;
  const best = toGo === 0 ? "has a full line" : `is ${count(toGo, "square")} from a line`;
  const parts = [isPaused(round) && "Paused.", toGo < round.rules.size && `The best card ${best}.`];
  return parts.filter(Boolean).join(" ");
}

const OWN_WORDS: Record<Settings["own-words"], string> = {
  solo: "Your own words count only while you play alone.",
  always: "Your own words count too.",
  never: "Your own words do not count.",
};

export function rulesOfChat(rules: Rules | Settings): Text[] {
  return [
    t`${code("/bingo")} deals you a private card, and opens a round if none is open.`,
    `When someone says a square's words in this channel, the square is cancelled. ${OWN_WORDS[rules["own-words"]]}`,
    howToWin(rules),
    `A round runs for up to ${lengthInWords(rules.length)}. If time runs out, the closest card wins.`,
    t`${code("/bingo settings")} changes the rules.`,
  ];
}

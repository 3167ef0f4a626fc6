import { lengthInWords } from "../../../core/bingo/length.ts";
import { isPaused, timeLeft } from "../../../core/bingo/round.ts";
import type { Rules, Settings } from "../../../core/bingo/rules.ts";
import type { Score } from "../../../core/bingo/scores.ts";
import { bullets, footnote, type Message, message, paragraph } from "../../../slack/blocks.ts";
import { bold, code, emoji, type Text, t, user } from "../../../slack/text.ts";
import { count, duration } from "../../../slack/wording.ts";
import { howToWin } from "../cards/card-view.ts";
import { appsHeard } from "../round/opening-view.ts";
import type { RoundReport } from "../store/reports.ts";

const PLAYERS_SHOWN = 25;

export function statusMessage({ channel, round, standings }: RoundReport, now: number): Message {
  const rows = standings.map(({ card, toGo }) =>
    toGo === 0
      ? t`${user(card.player)}: a full line`
      : t`${user(card.player)}: ${count(toGo, "square")} from a line`,
  );
  return message(
    paragraph(
      t`${bold(isPaused(round) ? "The round is paused." : "A round is open.")} ${count(rows.length, "player")}, ${duration(timeLeft(round, now))} left.`,
    ),
    round.gap !== null &&
      paragraph(
        "I may have missed some messages, and am reading the channel's history. Any win is announced after that.",
      ),
    rows.length > 0 && bullets(rows.slice(0, PLAYERS_SHOWN)),
    rows.length > PLAYERS_SHOWN &&
      footnote(`The closest ${PLAYERS_SHOWN} of ${count(rows.length, "player")}.`),
    footnote(appsHeard(channel)),
  );
}

const OWN_WORDS: Record<Settings["own-words"], string> = {
  solo: "Your own words count only while you play alone.",
  always: "Your own words count too.",
  never: "Your own words do not count.",
};

export function rulesMessage(rules: Settings & Pick<Rules, "isLive">): Message {
  return message(
    bullets(
      [
        t`${code("/bingo")} deals you a private card, and opens a round if none is open.`,
        `When someone says a square's words in this channel, the square is cancelled. ${OWN_WORDS[rules["own-words"]]}`,
        rules.isLive &&
          "This is a live round, so you also tap each word that you hear in the talk.",
        howToWin(rules),
        `A round runs for up to ${lengthInWords(rules.length)}. If time runs out, the closest card ${rules.isLive ? "is announced, but not scored" : "wins"}.`,
      ].filter(Boolean),
    ),
    footnote("/bingo settings changes the rules."),
  );
}

export function scoresMessage(scores: readonly Score[], period: string): Message {
  const rows = scores.map((score) => t`${user(score.player)}: ${winsOf(score)}${streakOf(score)}`);
  return message(
    paragraph(rows.length > 0 ? bold(`Wins here ${period}`) : `No wins here ${period}.`),
    rows.length > 0 && bullets(rows.slice(0, PLAYERS_SHOWN)),
    rows.length > PLAYERS_SHOWN &&
      footnote(`The top ${PLAYERS_SHOWN} of ${count(rows.length, "player")}.`),
    footnote(
      "Full lines come first. “Closest” is a round won when time was up. A win alone is not counted. Nor is one on a picked card or with a square cancelled by hand, unless it was confirmed in a live round.",
    ),
  );
}

function winsOf({ wins, closest }: Score): string {
  const parts = [
    wins > 0 && count(wins, "win"),
    closest > 0 && `closest ${count(closest, "time")}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

function streakOf({ streak, longestStreak }: Score): Text {
  const current = streak > 1 && t` · ${emoji("fire")} on a streak of ${streak}`;
  return [current, longestStreak > Math.max(1, streak) && ` · longest streak ${longestStreak}`];
}

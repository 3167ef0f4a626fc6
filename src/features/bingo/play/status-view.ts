import { isPaused, timeLeft } from "../../../core/bingo/round.ts";
import type { Score } from "../../../core/bingo/scores.ts";
import { bullets, footnote, type Message, message, paragraph } from "../../../slack/blocks.ts";
import { bold, emoji, type Text, t, user } from "../../../slack/text.ts";
import { count, duration } from "../../../slack/wording.ts";
import { gameOf } from "../round/game.ts";
import type { RoundReport } from "../store/reports.ts";
import { appsHeard } from "../views/post-view.ts";

const PLAYERS_SHOWN = 25;

export function statusMessage(report: RoundReport, now: number, isCatchingUp: boolean): Message {
  const { channel, round, standings } = report;
  const rows = standings.map(({ card, toGo }) =>
    toGo === 0
      ? t`${user(card.player)}: a full line`
      : t`${user(card.player)}: ${count(toGo, "square")} from a line`,
  );
  return message(
    paragraph(
      t`${bold(isPaused(round) ? "The round is paused." : "A round is open.")} ${count(rows.length, "player")}, ${duration(timeLeft(round, now))} left.`,
    ),
    isCatchingUp &&
      paragraph(
        "I may have missed some messages, and am reading the channel's history. Any win is announced after that.",
      ),
    rows.length > 0 && bullets(rows.slice(0, PLAYERS_SHOWN)),
    rows.length > PLAYERS_SHOWN &&
      footnote(`The closest ${PLAYERS_SHOWN} of ${count(rows.length, "player")}.`),
    gameOf(round).claims(report),
    footnote(appsHeard(channel)),
  );
}

/** Each table is the scores of one period, such as "so far". */
export function scoresMessage(tables: readonly { period: string; scores: Score[] }[]): Message {
  return message(
    tables.map(({ period, scores }) => {
      const rows = scores.map((one) => t`${user(one.player)}: ${winsOf(one)}${streakOf(one)}`);
      return [
        paragraph(rows.length > 0 ? bold(`Wins here ${period}`) : `No wins here ${period}.`),
        rows.length > 0 && bullets(rows.slice(0, PLAYERS_SHOWN)),
        rows.length > PLAYERS_SHOWN &&
          footnote(`The top ${PLAYERS_SHOWN} of ${count(rows.length, "player")}.`),
      ];
    }),
    footnote(
      "Full lines come first. “Closest” is a round won when time was up. A win alone is not counted. Nor is one on a picked card, with a square cancelled by hand or with a file of your own, unless it was confirmed in a live round.",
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

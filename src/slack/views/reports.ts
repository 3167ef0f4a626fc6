import type { RoundReport, Score, ScorePeriod } from "../../app/bingo/reports.ts";
import { isPaused } from "../../core/bingo/round.ts";
import { bullets, footnote, type Message, message, paragraph } from "./blocks.ts";
import { bold, t, user } from "./text.ts";
import { count, duration } from "./wording.ts";

const PLAYERS_SHOWN = 25;

const PERIODS: Record<ScorePeriod, string> = {
  week: "in the last 7 days",
  month: "in the last 30 days",
  all: "so far",
};

export function statusMessage({ round, standings, timeLeft }: RoundReport): Message {
  const rows = standings.map(({ card, toGo }) =>
    toGo === 0
      ? t`${user(card.player)}: a full line`
      : t`${user(card.player)}: ${count(toGo, "square")} from a line`,
  );
  return message(
    paragraph(
      t`${bold(isPaused(round) ? "The round is paused." : "A round is open.")} ${count(rows.length, "player")}, ${duration(timeLeft)} left.`,
    ),
    rows.length > 0 && bullets(rows.slice(0, PLAYERS_SHOWN)),
    rows.length > PLAYERS_SHOWN &&
      footnote(`The closest ${PLAYERS_SHOWN} of ${count(rows.length, "player")}.`),
  );
}

export function scoresMessage(scores: readonly Score[], period: ScorePeriod): Message {
  const rows = scores.map(({ player, wins }) => t`${user(player)}: ${count(wins, "win")}`);
  return message(
    paragraph(
      rows.length > 0 ? bold(`Wins here ${PERIODS[period]}`) : `No wins here ${PERIODS[period]}.`,
    ),
    rows.length > 0 && bullets(rows.slice(0, PLAYERS_SHOWN)),
    rows.length > PLAYERS_SHOWN &&
      footnote(`The top ${PLAYERS_SHOWN} of ${count(rows.length, "player")}.`),
    footnote("A win alone, on a picked card or with a square cancelled by hand is not counted."),
  );
}

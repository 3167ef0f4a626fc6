import { drawGrid, type Line } from "../../../core/bingo/lines.ts";
import type { Uncounted } from "../../../core/bingo/round.ts";
import { SILENT_ROUNDS_TO_STOP } from "../../../core/bingo/schedule.ts";
import {
  type Blocks,
  buttons,
  footnote,
  type Message,
  measure,
  message,
  note,
  paragraph,
  preformatted,
} from "../../../slack/blocks.ts";
import { BINGO, bold, code, type Text, t, user } from "../../../slack/text.ts";
import { count, joined, listed } from "../../../slack/wording.ts";
import { settingsOf } from "../queries/channels.ts";
import type { PlayerStanding, RoundReport } from "../queries/reports.ts";
import { ACTIONS } from "./actions.ts";
import { howToWin, proofOf } from "./card.ts";

/** Slack caps a message at 50 blocks, and its size at a figure that it does not publish. */
const ROOM = { blocks: 40, bytes: 11_000 };
const MENTIONS_SHOWN = 100;

const UNCOUNTED: Record<Uncounted, string> = {
  alone: "it was played alone",
  picked: "the card was picked",
  "by-hand": "a square was cancelled by hand",
};

export function greetingPost(): Message {
  return note(
    t`Hello! Type ${code("/bingo")} for a private card of buzzwords. What people then say here cancels its squares, and a full line wins. To deal cards that can be won I count terms in recent history, and I never store what you write. ${code("/bingo help")} has the rest.`,
  );
}

export function openingPost({ channel, round, terms }: RoundReport): Message {
  const { size, days } = round.rules;
  const opener = round.openedBy ? t`${user(round.openedBy)} opened a round` : "A round is open";
  const editor = round.listChangedBy && t`, last changed by ${user(round.listChangedBy)}`;
  return message(
    paragraph(
      t`${bold("Buzzword bingo.")} ${opener}${round.isScheduled && round.playersDealt > 0 && ", and the regulars are dealt in"}. What is said here cancels squares on private ${size}×${size} cards. ${howToWin(round)}${round.rules["own-words"] === "always" && " Your own words count too."} The round runs for up to ${count(days, "day")}, on a list of ${count(terms.length, "term")}${editor ?? false}.`,
    ),
    buttons({ label: "Deal me in", action: ACTIONS.deal, style: "primary" }),
    footnote(
      "Heard: messages and thread replies in this channel while the round is open, and recent history to see which terms are common. " +
        `Apps and workflows are ${settingsOf(channel).bots === "on" ? "heard too" : "not heard"}. ` +
        "Stored: terms, message ids, speaker ids and counts, never message text. " +
        "To opt out: /bingo ignore-me on",
    ),
  );
}

export function pausePost(kind: "paused" | "resumed", by: string): Message {
  return note(
    kind === "paused"
      ? t`${user(by)} paused the round. Nothing is heard, and its clock stands still, until ${code("/bingo resume")}.`
      : t`${user(by)} resumed the round.`,
  );
}

export function resultPost(report: RoundReport, workspaceUrl: string): Message {
  const { outcome, endedBy, stoppedSchedule } = report.round;
  const who = endedBy ? user(endedBy) : "Someone";
  if (outcome === "restarted") return note(t`${who} restarted the round, to apply a change.`);
  return message(
    outcome === "won" && winBlocks(report, workspaceUrl),
    outcome === "ended" && paragraph(t`${who} ended the round. Nobody had won.`),
    outcome === "expired" && paragraph(t`Time is up, and nobody won this round.${closest(report)}`),
    footnote(
      stoppedSchedule
        ? `Nobody spoke in ${SILENT_ROUNDS_TO_STOP} rounds in a row, so the schedule has stopped. /bingo schedule starts it again.`
        : "Type /bingo to open the next round.",
    ),
  );
}

function winBlocks(report: RoundReport, workspaceUrl: string): Blocks {
  const winners = report.wins.map(({ player }) => user(player));
  const verb = winners.length > 1 ? "share the win" : "wins";
  const names = winners.length > 0 ? listed(winners, MENTIONS_SHOWN) : "A player";
  const lines: Blocks[] = [paragraph(t`${BINGO} ${names} ${verb}.`)];
  for (const { player, uncounted } of report.wins) {
    const standing = report.standings.find(({ card }) => card.player === player);
    const drawn = standing && lineBlocks(report, standing, uncounted, workspaceUrl);
    const { blocks, bytes } = measure([lines, drawn]);
    if (blocks > ROOM.blocks || bytes > ROOM.bytes) break;
    lines.push(drawn);
  }
  return lines;
}

function lineBlocks(
  { channel, round, terms, wins }: RoundReport,
  standing: PlayerStanding,
  uncounted: Uncounted | null,
  workspaceUrl: string,
): Blocks {
  const { line, marks, card } = standing;
  if (!line) return undefined;
  const state = { channel: channel.slackId, round, terms, standing };
  const proofs = line.squares.map((square) => proofOf(state, square, workspaceUrl));
  const alsoByHand = [...marks.keys()]
    .filter((square) => marks[square] && !marks[square].sighting && !line.squares.includes(square))
    .map((square) => proofOf(state, square, workspaceUrl));
  return [
    paragraph(
      t`${wins.length > 1 && t`${user(card.player)} · `}${nameOf(line)}: ${joined(proofs, ", ")}`,
    ),
    preformatted(drawGrid(marks.map(Boolean), round.rules.size)),
    alsoByHand.length > 0 && paragraph(t`Off the line: ${joined(alsoByHand, ", ")}`),
    uncounted !== null && footnote(`Not counted in the scores: ${UNCOUNTED[uncounted]}.`),
  ];
}

function nameOf({ kind, index }: Line): string {
  if (kind === "diagonal") return `Diagonal from the top ${index === 0 ? "left" : "right"}`;
  return `${kind === "row" ? "Row" : "Column"} ${index + 1}`;
}

/** Nobody is named, and so nobody pinged, for a card on which nothing was cancelled. */
function closest({ standings, round }: RoundReport): Text {
  const toGo = standings[0]?.toGo ?? round.rules.size;
  if (toGo === round.rules.size) return false;
  const players = standings.filter((one) => one.toGo === toGo).map(({ card }) => user(card.player));
  const distance =
    toGo === 0 ? "with a full line that was never called" : `${count(toGo, "square")} from a line`;
  return t` Closest: ${listed(players, 10)}, ${distance}.`;
}

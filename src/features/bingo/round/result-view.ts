import { compareMoments } from "../../../core/bingo/board.ts";
import { type Line, linesOf, nearestLine } from "../../../core/bingo/lines.ts";
import type { Uncounted } from "../../../core/bingo/round.ts";
import { SILENT_ROUNDS_TO_STOP } from "../../../core/bingo/schedule.ts";
import { fileName } from "../../../runtime/files/file-notes.ts";
import {
  type Blocks,
  bullets,
  buttons,
  footnote,
  type Message,
  measure,
  message,
  note,
  paragraph,
  plainOf,
} from "../../../slack/blocks.ts";
import { permalink } from "../../../slack/links.ts";
import { BINGO, bold, date, link, type Text, t, user } from "../../../slack/text.ts";
import { count, joined, listed, number } from "../../../slack/wording.ts";
import { type Grid, gridBlock, phraseOf, proofOf } from "../cards/card-view.ts";
import { ACTIONS } from "../store/actions.ts";
import type { RoundReport } from "../store/reports.ts";
import type { StoredSighting } from "../store/sightings.ts";
import { mostTickedBlocks, placesBlocks } from "./live-views.ts";

/** Slack caps a message at 50 blocks, and its size at a figure that it does not publish. */
const ROOM = { blocks: 40, bytes: 11_000 };
const MENTIONS_SHOWN = 100;

const UNCOUNTED: Record<Uncounted, string> = {
  alone: "it was played alone",
  picked: "the card was picked",
  "by-hand": "a square was cancelled by hand",
};

/** What completed the winning line, if that was said in a meeting. */
export function findMeetingWin({
  round,
  standings,
  wins,
}: RoundReport): StoredSighting | undefined {
  if (round.outcome !== "won") return undefined;
  const { line, marks } = standings.find(({ card }) => card.player === wins[0]?.player) ?? {};
  const completing = line?.squares.flatMap((square) => marks?.[square] ?? []).sort(compareMoments);
  const sighting = completing?.at(-1)?.sighting;
  return typeof sighting?.seconds === "number" ? sighting : undefined;
}

/** Of the players it names only winners, and it never says who spoke. */
export function resultPost(report: RoundReport, workspaceUrl: string, meetingName = ""): Message {
  const { outcome, endedBy } = report.round;
  const who = endedBy ? user(endedBy) : "Someone";
  if (outcome === "restarted") return note(t`${who} restarted the round, to apply a change.`);
  const { isLive } = report.round.rules;
  const ending = [isLive ? mostTickedBlocks(report) : recap(report), whatNext(report)];
  return message(
    (outcome === "won" || outcome === "closest") &&
      (isLive ? placesBlocks(report) : winBlocks(report, workspaceUrl, meetingName, ending)),
    outcome === "ended" && paragraph(t`${who} ended the round. Nobody had won.`),
    outcome === "expired" && paragraph("Time is up, and nobody won this round."),
    ending,
  );
}

/** The winning lines come first, because their links are the joke. Cards follow as far as they fit. */
function winBlocks(
  report: RoundReport,
  workspaceUrl: string,
  meetingName: string,
  ending: Blocks,
): Blocks {
  const { channel, round, terms, standings, wins } = report;
  const names =
    wins.length > 0
      ? listed(
          wins.map(({ player }) => user(player)),
          MENTIONS_SHOWN,
        )
      : "A player";
  const meeting = findMeetingWin(report);
  // A transcript without times gives every word the time zero.
  const when =
    meeting &&
    t`${meeting.seconds ? t` at ${link(permalink(workspaceUrl, channel.slackId, meeting), timeInto(meeting.seconds))}` : ""} in ${fileName(meetingName)}:`;
  const win = t`${names} ${wins.length > 1 ? "share the win" : "wins"}`;
  const blocks: Blocks[] = [
    paragraph(
      round.outcome === "won"
        ? t`${BINGO}${when} ${win}.`
        : t`${bold("Time is up.")} ${win} with the closest ${wins.length > 1 ? "cards" : "card"}.`,
    ),
  ];
  const addIfRoom = (more: Blocks): boolean => {
    const used = measure([blocks, more, ending]);
    return used.blocks <= ROOM.blocks && used.bytes <= ROOM.bytes && blocks.push(more) > 0;
  };

  const lines = linesOf(round.rules.size, round.rules.diagonals === "on");
  const winners = wins.flatMap(({ player, uncounted }) => {
    const standing = standings.find(({ card }) => card.player === player);
    const label = wins.length > 1 && user(player);
    if (!standing) return [];
    const line = standing.line ?? nearestLine(lines, standing.marks.map(Boolean));
    const grid = { channel: channel.slackId, round, terms, standing };
    return line ? { grid, line, label, uncounted } : [];
  });
  for (const { grid, line, label, uncounted } of winners) {
    const cancelled = line.squares.filter((square) => grid.standing.marks[square]);
    const isAdded = addIfRoom([
      paragraph([label && [label, " · "], `${nameOf(line)}:`]),
      bullets(cancelled.map((square) => proofOf(grid, square, workspaceUrl))),
      round.outcome === "closest" && paragraph(whatWasMissing(grid, line, report.unsaid)),
      manualCancels(grid, line, workspaceUrl),
      uncounted !== null && footnote(`Not counted in the scores: ${UNCOUNTED[uncounted]}.`),
    ]);
    if (!isAdded) return blocks;
  }
  for (const [index, { grid, line, label }] of winners.entries()) {
    const caption = label !== false && paragraph(t`The card of ${label}:`);
    const card = gridBlock(grid, line);
    if (!(index === 0 && addIfRoom([caption, card])) && !addIfRoom([caption, plainOf(card)])) break;
  }
  return blocks;
}

function whatWasMissing({ standing, terms }: Grid, line: Line, unsaid: readonly number[]): Text {
  const open = line.squares.flatMap((square) =>
    standing.marks[square] ? [] : (standing.card.terms[square] ?? []),
  );
  if (open.length === 0) return "The line was full, but was not called.";
  const names = open
    .flatMap((term) => terms[term] ?? [])
    .map((term) => [bold(term.text), term.phrases && ` (such as “${phraseOf(term, 0)}”)`]);
  return open.every((term) => unsaid.includes(term))
    ? t`Nobody said ${listed(names, names.length, "or")}.`
    : t`It still needed ${listed(names)}.`;
}

function manualCancels(grid: Grid, line: Line, workspaceUrl: string): Blocks {
  const proofs = grid.standing.marks.flatMap((mark, square) =>
    mark && !mark.sighting && !line.squares.includes(square)
      ? [proofOf(grid, square, workspaceUrl)]
      : [],
  );
  return proofs.length > 0 && paragraph(t`Not on the line: ${joined(proofs, ", ")}`);
}

/** "14:32", or "1:02:05" past the hour. */
function timeInto(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3_600), Math.floor(seconds / 60) % 60];
  const parts = hours > 0 ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, at) => String(part).padStart(at === 0 ? 1 : 2, "0")).join(":");
}

function nameOf({ kind, index }: Line): string {
  if (kind === "diagonal") return `Diagonal from the top ${index === 0 ? "left" : "right"}`;
  return `${kind === "row" ? "Row" : "Column"} ${index + 1}`;
}

function recap({ round, standings, wins, terms, topPhrases }: RoundReport): Blocks {
  const others = standings.filter(({ card }) => !wins.some(({ player }) => player === card.player));
  const playersAt = (toGo: number): number => others.filter((one) => one.toGo === toGo).length;
  const noun = wins.length > 0 ? "other player" : "player";
  const [full, close] = [playersAt(0), playersAt(1)];
  const why = round.rules.win === "call" ? "but did not call it" : "just too late";
  const distances = [
    full > 0 && `${count(full, noun)} had a full line, ${why}.`,
    close > 0 && `${count(close, noun)} ${close === 1 ? "was" : "were"} one square away.`,
    full + close === 0 && others.length > 0 && `No ${noun} was one square away.`,
  ].filter(Boolean);
  const repeated = topPhrases.filter(({ times }) => times > 1);
  const phrases = (repeated.length > 0 ? repeated : topPhrases).flatMap(
    ({ term, phrase, times }) =>
      terms[term]
        ? `“${phraseOf(terms[term], phrase)}”${times > 1 ? ` ×${number(times)}` : ""}`
        : [],
  );
  return [
    distances.length > 0 && paragraph(joined(distances, " ")),
    phrases.length > 0 &&
      paragraph(
        t`${bold(repeated.length > 0 ? "Most heard:" : "First heard:")} ${phrases.join(", ")}`,
      ),
  ];
}

function whatNext({ round, channel, hasNextRound }: RoundReport): Blocks {
  if (hasNextRound) return undefined;
  if (channel.nextRunAt !== null) return paragraph(nextRoundText(channel.nextRunAt));
  if (round.rules.isLive) return footnote("For the next talk, type /bingo live.");
  if (round.stoppedSchedule) {
    return footnote(
      `Nobody spoke in ${SILENT_ROUNDS_TO_STOP} rounds in a row, so the schedule has stopped. /bingo schedule starts it again.`,
    );
  }
  return buttons({ label: "Play again", action: ACTIONS.playAgain, style: "primary" });
}

export function nextRoundText(nextRunAt: number): Text {
  return t`The next round opens ${date(nextRunAt)}.`;
}

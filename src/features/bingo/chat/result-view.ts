import { compareMoments } from "../../../core/bingo/board.ts";
import { type Line, linesOf, nearestLine } from "../../../core/bingo/lines.ts";
import type { ChatRound } from "../../../core/bingo/round.ts";
import { IDLE_ROUNDS } from "../../../core/bingo/rules.ts";
import type { Uncounted } from "../../../core/bingo/scores.ts";
import type { Workspace } from "../../../runtime/feature.ts";
import { fetchFileName } from "../../../runtime/files/file-jobs.ts";
import { fileName } from "../../../runtime/files/file-notes.ts";
import {
  type Blocks,
  bullets,
  buttons,
  footnote,
  measure,
  paragraph,
  plainOf,
} from "../../../slack/blocks.ts";
import { permalink } from "../../../slack/links.ts";
import { BINGO, bold, link, type Text, t, user } from "../../../slack/text.ts";
import { count, joined, listed, number } from "../../../slack/wording.ts";
import { ACTIONS } from "../store/actions.ts";
import type { Grid, RoundReport } from "../store/reports.ts";
import { countPhrases, type PhraseCount, type StoredSighting } from "../store/sightings.ts";
import { gridBlock, phraseOf } from "../views/card-view.ts";
import { noWinBlocks } from "../views/post-view.ts";
import { proofOf } from "./card-view.ts";
import { lastMonthBlocks } from "./month-view.ts";

type Report = RoundReport<ChatRound>;

/** Slack caps a message at 50 blocks, and its size at a figure that it does not publish. The next opening needs room too. */
const ROOM = { blocks: 40, bytes: 10_000 };
const TOP_PHRASES = 5;
const MENTIONS_SHOWN = 100;

const UNCOUNTED: Record<Uncounted, string> = {
  alone: "it was played alone",
  picked: "the card was picked",
  "by-hand": "a square was cancelled by hand",
  "own-file": "the winner shared the meeting, or asked for it to be heard",
};

/** What completed the winning line, if that was said in a meeting. */
function findMeetingWin({ round, board, wins }: Report): StoredSighting | undefined {
  if (round.outcome !== "won") return undefined;
  const { line, marks } = board.standingOf(wins[0]?.player ?? "") ?? {};
  const completing = line?.squares.flatMap((square) => marks?.[square] ?? []).sort(compareMoments);
  const sighting = completing?.at(-1)?.sighting;
  return typeof sighting?.seconds === "number" ? sighting : undefined;
}

/** Of the players it names only winners, and it never says who spoke. */
export async function resultBlocks(report: Report, workspace: Workspace): Promise<Blocks> {
  const { round } = report;
  const phrases = await countPhrases(workspace.db, round.id);
  const ending = [
    recap(report, phrases.slice(0, TOP_PHRASES)),
    round.looksBack && (await lastMonthBlocks(workspace.db, round.channelId, round.endedAt ?? 0)),
  ];
  if (round.outcome !== "won" && round.outcome !== "closest") return [noWinBlocks(round), ending];
  const meeting = findMeetingWin(report);
  const meetingName = meeting ? await fetchFileName(workspace, meeting.source) : "";
  return [winBlocks(report, workspace.identity.workspaceUrl, meetingName, phrases, ending), ending];
}

/** The winning lines come first, because their links are the joke. Cards follow as far as they fit. */
export function winBlocks(
  report: Report,
  workspaceUrl: string,
  meetingName: string,
  phrases: readonly PhraseCount[],
  ending: Blocks,
): Blocks {
  const { channel, round, terms, board, wins } = report;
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
    const held = board.standingOf(player);
    const label = wins.length > 1 && user(player);
    if (!held) return [];
    // Only the squares that were heard made a card the closest.
    const standing =
      round.outcome === "closest" && uncounted !== "by-hand" ? board.heardOnly(held) : held;
    const line = standing.line ?? nearestLine(lines, standing.marks.map(Boolean));
    const grid = { channel, round, terms, standing };
    return line ? { grid, line, label, uncounted } : [];
  });
  for (const { grid, line, label, uncounted } of winners) {
    const cancelled = line.squares.filter((square) => grid.standing.marks[square]);
    const isAdded = addIfRoom([
      paragraph([label && [label, " · "], `${nameOf(line)}:`]),
      bullets(cancelled.map((square) => proofOf(grid, square, workspaceUrl))),
      round.outcome === "closest" && paragraph(whatWasMissing(grid, line, phrases)),
      manualCancels(grid, line, workspaceUrl),
      uncounted !== null && footnote(`Not counted in the scores: ${UNCOUNTED[uncounted]}.`),
    ]);
    if (!isAdded) return blocks;
  }
  for (const [index, { grid, line, label }] of winners.entries()) {
    const caption = label !== false && paragraph(t`The card of ${label}:`);
    const card = gridBlock(grid, { line });
    if (!(index === 0 && addIfRoom([caption, card])) && !addIfRoom([caption, plainOf(card)])) break;
  }
  return blocks;
}

function whatWasMissing({ standing, terms }: Grid, line: Line, said: readonly PhraseCount[]): Text {
  const open = line.squares.flatMap((square) =>
    standing.marks[square] ? [] : (standing.card.terms[square] ?? []),
  );
  if (open.length === 0) return "The line was full, but was not called.";
  const names = open
    .flatMap((term) => terms[term] ?? [])
    .map((term) => [bold(term.text), term.phrases && ` (such as “${phraseOf(term, 0)}”)`]);
  // A square also stays open if only its own player said it, or it was said before they joined.
  return said.some(({ term }) => open.includes(term))
    ? t`It still needed ${listed(names)}.`
    : t`Nobody said ${listed(names, names.length, "or")}.`;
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

function recap(
  { round, standings, wins, terms }: Report,
  topPhrases: readonly PhraseCount[],
): Blocks {
  const others = standings.filter(({ card }) => !wins.some(({ player }) => player === card.player));
  const playersAt = (toGo: number): number => others.filter((one) => one.toGo === toGo).length;
  const noun = wins.length > 0 ? "other player" : "player";
  const [full, close] = [playersAt(0), playersAt(1)];
  const why = round.rules.win === "call" ? "but did not call it" : "but just lost";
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

export function whatNext({ round, channel }: Report): Blocks {
  const again = { action: ACTIONS.playAgain, style: "primary" } as const;
  if (!round.rests) return buttons({ ...again, label: "Play again" });
  const rounds = IDLE_ROUNDS[channel.schedule ? "schedule" : "run"];
  return [
    paragraph(`No player has looked at the game for ${rounds} rounds, so it is resting.`),
    buttons({ ...again, label: "Play on" }),
  ];
}

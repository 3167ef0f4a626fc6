// Commands about the round as a whole.

import { setTimeout } from "node:timers/promises";
import { isOutOfTime, isPaused, type Round } from "../../../core/bingo/round.ts";
import type { Success } from "../../../core/result.ts";
import { DAY, SECOND } from "../../../core/time.ts";
import { unknownWordNote } from "../../../runtime/commands.ts";
import type { Subcommand, UserRequest } from "../../../runtime/feature.ts";
import { type Message, note } from "../../../slack/blocks.ts";
import { type Reply, replacing } from "../../../slack/replies.ts";
import { code, t } from "../../../slack/text.ts";
import { currentRound, endRound, replaceRound } from "../round/ending.ts";
import { type BingoRefusal, refusalNote } from "../round/refusal-view.ts";
import { openRoundWith, prepareRound, setPaused } from "../round/round-life.ts";
import type { History } from "../round/term-stats.ts";
import { isOutdated } from "../settings/settings.ts";
import { type ChannelTx, inChannel } from "../store/channel-tx.ts";
import { findChannel, settingsOf } from "../store/channels.ts";
import { loadShortfall } from "../store/lists.ts";
import { unlessLocked } from "../store/lock.ts";
import { loadRoundReport } from "../store/reports.ts";
import { loadBoard } from "../store/round-cache.ts";
import { findOpenRoundIn, findRound } from "../store/rounds.ts";
import { loadScores } from "../store/wins.ts";
import { rulesMessage, scoresMessage, statusMessage } from "./status-view.ts";

export const roundCommands: readonly Subcommand[] = [
  {
    name: "status",
    isBasic: true,
    summary: "Shows who is playing, how close they are, and the time left.",
    async run({ workspace: { db, clock }, channel }) {
      const round = await findOpenRoundIn(db, channel);
      const report = round && (await loadRoundReport(db, round.id));
      return report
        ? statusMessage(report, clock())
        : refusalNote({ ok: false, reason: "no-round" });
    },
  },
  {
    name: "scores",
    aliases: ["leaderboard", "score"],
    isBasic: true,
    args: "[week|month|all]",
    summary: "Shows each player's wins.",
    async run({ workspace: { db, clock }, channel, text }) {
      const period = SCORE_PERIODS.find(({ name }) => name === (text.toLowerCase() || "all"));
      if (!period)
        return unknownWordNote(
          "/bingo scores",
          text,
          SCORE_PERIODS.map(({ name }) => name),
        );
      const stored = await findChannel(db, channel);
      const since = Math.max(0, clock() - period.length);
      return scoresMessage(stored ? await loadScores(db, stored.id, since) : [], period.label);
    },
  },
  {
    name: "rules",
    summary: "Explains how this channel's game is won.",
    async run({ workspace: { db }, channel }) {
      const round = await findOpenRoundIn(db, channel);
      return rulesMessage(round?.rules ?? settingsOf(await findChannel(db, channel)));
    },
  },
  {
    name: "pause",
    summary: "Pauses the round. Nothing is heard, and its clock stops.",
    run: withOpenRound(async (tx, round, user) => {
      if (isPaused(round)) return refusalNote({ ok: false, reason: "round-paused" });
      await setPaused(tx, round, user, true);
      return note("You paused the round.");
    }),
  },
  {
    name: "resume",
    aliases: ["unpause"],
    summary: "Resumes a paused round.",
    run: withOpenRound(async (tx, round, user) => {
      if (!isPaused(round)) return refusalNote({ ok: false, reason: "not-paused" });
      await setPaused(tx, round, user, false);
      return note("You resumed the round.");
    }),
  },
  {
    name: "end",
    summary: "Ends the round for everyone.",
    run: withOpenRound(async (tx, round, user) => {
      await endRound(tx, round, user);
      const { outcome } = (await findRound(tx, round.id)) ?? round;
      if (outcome === null) return refusalNote({ ok: false, reason: "round-ending" });
      return note(`You ended the round.${outcome === "won" ? " Someone had already won it." : ""}`);
    }, unlessLocked),
  },
];

const SCORE_PERIODS = [
  { name: "week", length: 7 * DAY, label: "in the last 7 days" },
  { name: "month", length: 30 * DAY, label: "in the last 30 days" },
  { name: "all", length: Number.POSITIVE_INFINITY, label: "so far" },
];

function withOpenRound(
  work: (tx: ChannelTx, round: Round, user: string) => Promise<Message>,
  enter: typeof unlessLocked = inChannel,
): Subcommand["run"] {
  return (request) =>
    enter(request, async (tx) => {
      const round = await currentRound(tx);
      if (round && !isOutOfTime(round, tx.now)) return work(tx, round, request.user);
      return refusalNote({ ok: false, reason: round ? "round-ending" : "no-round" });
    });
}

/** A catch-up usually takes a moment, which is not worth a refusal. */
const RESTART_TRIES = 5;

export async function restartByButton(request: UserRequest, tries = 1): Promise<Reply> {
  const history = await prepareRound(request);
  const reply = await unlessLocked(request, async (tx) => {
    const restarted = await restartRound(tx, Number(request.text), request.user, history);
    if (!restarted.ok)
      return (
        (restarted.reason !== "catching-up" || tries === RESTART_TRIES) && refusalNote(restarted)
      );
    const pause = restarted.wasPaused && " The old round was paused, but the new one is not.";
    return replacing(
      note(
        t`You restarted the round. Everyone has a new card, and ${code("/bingo")} shows yours.${pause}`,
      ),
    );
  });
  return reply || restartByButton(await setTimeout(SECOND, request), tries + 1);
}

/** Replaces a round by a new one with the same players. Naming the round makes a second click harmless. */
async function restartRound(
  tx: ChannelTx,
  roundId: number,
  user: string,
  history: History,
): Promise<Success<{ wasPaused: boolean }> | BingoRefusal> {
  const round = await currentRound(tx);
  if (round?.id !== roundId) return { ok: false, reason: "round-over" };
  if (!(await isOutdated(tx, round))) return { ok: false, reason: "nothing-to-apply" };
  const shortfall = await loadShortfall(tx, tx.channel);
  if (shortfall) return { ok: false, reason: "list-too-short", ...shortfall };

  const players = (await loadBoard(tx, round)).standings().map(({ card }) => card.player);
  if (!(await replaceRound(tx, round, user))) return { ok: false, reason: "catching-up" };
  await openRoundWith(tx, { user, history }, players);
  return { ok: true, wasPaused: isPaused(round) };
}

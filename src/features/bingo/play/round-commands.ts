// Commands about the round as a whole.

import { setTimeout } from "node:timers/promises";
import { isOutOfTime, isPaused, paused, type Round, resumed } from "../../../core/bingo/round.ts";
import type { Success } from "../../../core/result.ts";
import { DAY, monthOf, SECOND } from "../../../core/time.ts";
import { enqueue } from "../../../jobs/job.ts";
import { unknownWordNote } from "../../../runtime/commands.ts";
import type { Subcommand, UserRequest } from "../../../runtime/feature.ts";
import { bullets, type Message, message, note } from "../../../slack/blocks.ts";
import { type Reply, replacing } from "../../../slack/replies.ts";
import { code, t } from "../../../slack/text.ts";
import { monthName } from "../chat/month-view.ts";
import { rulesOfChat } from "../chat/opening-view.ts";
import type { History } from "../chat/term-stats.ts";
import { pauseNote } from "../posts/notes.ts";
import { endIfDecided, endIfWon, endRound, loadSeats, replaceRound } from "../round/ending.ts";
import { gameOf, roundGuard } from "../round/game.ts";
import { openRound, prepareRound } from "../round/opening.ts";
import { type BingoRefusal, refusalNote } from "../round/refusal-view.ts";
import { isOutdated } from "../settings/settings.ts";
import { changeRound } from "../store/changing.ts";
import type { ChannelTx } from "../store/channel-tx.ts";
import { findChannel, settingsOf } from "../store/channels.ts";
import { isCatchingUp } from "../store/gaps.ts";
import { loadShortfall } from "../store/lists.ts";
import { unlessLocked } from "../store/lock.ts";
import { loadRoundReport } from "../store/reports.ts";
import { findOpenRoundIn, findRound } from "../store/rounds.ts";
import { loadScores } from "../store/wins.ts";
import { privacyNotice } from "../views/post-view.ts";
import { scoresMessage, statusMessage } from "./status-view.ts";

export const roundCommands: readonly Subcommand[] = [
  {
    name: "status",
    isBasic: true,
    summary: "Shows who is playing, how close they are, and the time left.",
    async run({ workspace: { db, clock }, channel }) {
      const round = await findOpenRoundIn(db, channel);
      const report = round && (await loadRoundReport(db, round.id));
      return report
        ? statusMessage(report, clock(), await isCatchingUp(db, report.channel.id))
        : refusalNote({ ok: false, reason: "no-round" });
    },
  },
  {
    name: "scores",
    aliases: ["leaderboard", "score"],
    isBasic: true,
    args: "[week|month|all]",
    summary: "Shows each player's wins: this month's, and all.",
    async run({ workspace: { db, clock }, channel, text }) {
      const now = clock();
      const all = { period: "so far", since: 0 };
      const periods = new Map([
        ["week", [{ period: "in the last 7 days", since: now - 7 * DAY }]],
        ["month", [{ period: "in the last 30 days", since: now - 30 * DAY }]],
        ["all", [all]],
      ]);
      const thisMonth = { period: `in ${monthName(now)}`, since: monthOf(now) };
      const chosen = text ? periods.get(text.toLowerCase()) : [thisMonth, all];
      if (!chosen) return unknownWordNote("/bingo scores", text, [...periods.keys()]);
      const stored = await findChannel(db, channel);
      const tables = [];
      for (const { period, since } of chosen)
        tables.push({ period, scores: stored ? await loadScores(db, stored.id, since) : [] });
      return scoresMessage(tables.at(-1)?.scores.length ? tables : tables.slice(-1));
    },
  },
  {
    name: "rules",
    summary: "Explains how this channel's game is won.",
    async run({ workspace: { db }, channel }) {
      const round = await findOpenRoundIn(db, channel);
      const settings = settingsOf(await findChannel(db, channel));
      return message(bullets(round ? gameOf(round).rules(round.rules) : rulesOfChat(settings)));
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
      const wasWon = outcome === "won" && round.rules.win !== "claim";
      return note(`You ended the round.${wasWon ? " Someone had already won it." : ""}`);
    }),
  },
];

/** For a change that only some may make: under the lock, or during a talk. */
function withOpenRound(
  work: (tx: ChannelTx, round: Round, user: string) => Promise<Message>,
): Subcommand["run"] {
  return (request) => {
    const change = async (tx: ChannelTx): Promise<Message> => {
      const id = tx.round?.id;
      const round = await endIfDecided(tx);
      if (!round) return refusalNote({ ok: false, reason: "no-round" });
      if (round.id !== id) return refusalNote({ ok: false, reason: "round-over" });
      if (isOutOfTime(round, tx.now)) return refusalNote({ ok: false, reason: "round-ending" });
      return work(tx, round, request.user);
    };
    return unlessLocked(request, change, roundGuard);
  };
}

async function setPaused(
  tx: ChannelTx,
  open: Round,
  user: string,
  isPaused: boolean,
): Promise<void> {
  const set = (isPaused ? paused : resumed)(open, tx.now);
  const { round, board } = await changeRound(tx, open, { set });
  await enqueue(tx, pauseNote, [{ channelId: round.channelId, roundId: round.id, user, isPaused }]);
  await endIfWon(tx, round, board.cards());
}

/** The button on a later opening. */
export async function showWhatIsHeard({ workspace, channel }: UserRequest): Promise<Message> {
  return note(privacyNotice(await findChannel(workspace.db, channel), workspace.services.disabled));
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
  const round = await endIfDecided(tx);
  if (round?.id !== roundId) return { ok: false, reason: "round-over" };
  if (!(await isOutdated(tx, round))) return { ok: false, reason: "nothing-to-apply" };
  const shortfall = await loadShortfall(tx, tx.channel);
  if (shortfall) return { ok: false, reason: "list-too-short", ...shortfall };

  if (!(await replaceRound(tx, round, user, "restarted")))
    return { ok: false, reason: "catching-up" };
  await openRound(tx, { user, history }, await loadSeats(tx, round.id));
  return { ok: true, wasPaused: isPaused(round) };
}

// The timer that ends the rounds which are out of time, and opens those that are due.

import pLimit from "p-limit";
import { z } from "zod";
import { isUnderADay } from "../../../core/bingo/length.ts";
import { isPaused, MAX_PAUSE, type Round } from "../../../core/bingo/round.ts";
import { nextRun } from "../../../core/bingo/schedule.ts";
import { DAY, HOUR, SECOND } from "../../../core/time.ts";
import type { Connection } from "../../../db/connection.ts";
import { selectFrom, type Tx, UNINSTALLED } from "../../../db/database.ts";
import { enqueue } from "../../../jobs/job.ts";
import { defineJob, PRIVATE_NOTE, type Timer, type Workspaces } from "../../../runtime/feature.ts";
import { note } from "../../../slack/blocks.ts";
import { sendReply } from "../../../slack/replies.ts";
import { code, t } from "../../../slack/text.ts";
import { count } from "../../../slack/wording.ts";
import type { History } from "../chat/term-stats.ts";
import { endIfDecided } from "../round/ending.ts";
import { markLastResult, openRound, prepareRound } from "../round/opening.ts";
import { changeRound } from "../store/changing.ts";
import { type ChannelTx, changeChannel, inKnownChannel } from "../store/channel-tx.ts";
import { findChannel, findChannelById, settingsOf, updateChannel } from "../store/channels.ts";
import { channelsCatchingUp } from "../store/gaps.ts";
import { loadShortfall } from "../store/lists.ts";
import { loadRegulars } from "../store/regulars.ts";
import { loadBoard } from "../store/round-cache.ts";
import { findOpenRoundIn } from "../store/rounds.ts";

/** A round that was missed while the bot was down still opens, unless its talk is likely to be over. */
const MAX_LATENESS = { long: 12 * HOUR, short: 4 * HOUR };
/** No schedule or round can be this far ahead, unless the clock was wrong when it was stored. */
const MAX_AHEAD = { schedule: 8 * DAY, round: HOUR };
const CHANNELS_AT_ONCE = 4;

export const roundClock: Timer = {
  name: "clock",
  everyMs: SECOND,
  async run({ database, workspaces, clock, isListening }) {
    // No round may run out of time while its messages cannot reach us.
    if (!(await isListening())) return;
    // Several at a time, and each on its own, so that a slow or failing channel holds up no other.
    const limit = pLimit(CHANNELS_AT_ONCE);
    const due = await findDueChannels(database, clock());
    const visits = await Promise.allSettled(due.map((where) => limit(visit, workspaces, where)));
    for (const result of visits) if (result.status === "rejected") throw result.reason;
  },
};

/** In every workspace. A channel that is catching up waits for that, unless its result has waited long enough. */
function findDueChannels(
  { kysely }: Connection,
  now: number,
): Promise<{ team: string; channel: string }[]> {
  const open = kysely.selectFrom("rounds").select("channel_id").where("ended_at", "is", null);
  const outOfTime = open.where((eb) =>
    eb.or([
      eb("paused_at", "is", null).and("held_until", "is", null).and("ends_at", "<=", now),
      eb("paused_at", "<=", now - MAX_PAUSE),
      eb("opened_at", ">", now + MAX_AHEAD.round),
    ]),
  );
  return kysely
    .selectFrom("channels")
    .select(["team", "slack_id as channel"])
    .where("team", "not in", UNINSTALLED)
    .where("has_bot", "=", 1)
    .where((eb) =>
      eb.or([
        eb.and([
          eb.or([
            eb("next_run_at", "<=", now),
            eb("next_run_at", ">", now + MAX_AHEAD.schedule),
            eb("id", "in", outOfTime),
          ]),
          eb("id", "not in", channelsCatchingUp(kysely)),
        ]),
        eb("id", "in", open.where("held_until", "<=", now)),
      ]),
    )
    .execute();
}

/** History is read first, because no transaction may wait for Slack. */
async function visit(
  workspaces: Workspaces,
  due: { team: string; channel: string },
): Promise<void> {
  const workspace = await workspaces.find(due);
  if (!workspace) return;
  const where = { workspace, channel: due.channel };
  const { db, clock } = workspace;
  const nextRunAt = (await findChannel(db, where.channel))?.nextRunAt;
  const open = await findOpenRoundIn(db, where.channel);
  const willOpen = nextRunAt && nextRunAt <= clock() && (!open || open.endsAt <= clock());
  const history = willOpen ? await prepareRound(where) : undefined;
  await inKnownChannel(where, (tx) => endOrOpenRound(tx, history));
}

async function endOrOpenRound(tx: ChannelTx, history: History): Promise<void> {
  const { now } = tx;
  if (tx.round && tx.round.openedAt > now + MAX_AHEAD.round) await moveToNow(tx, tx.round);
  const open = await endIfDecided(tx);
  const { schedule, nextRunAt } = tx.channel;
  if (!schedule || nextRunAt === null) return;
  if (nextRunAt > now + MAX_AHEAD.schedule)
    return changeChannel(tx, { nextRunAt: nextRun(schedule, now) });
  if (nextRunAt > now || (open && waitsFor(open, nextRunAt, now))) return;

  await changeChannel(tx, { nextRunAt: nextRun(schedule, now) });
  await markLastResult(tx);
  const lateness = MAX_LATENESS[isUnderADay(settingsOf(tx.channel).length) ? "short" : "long"];
  const scheduledFor = now - nextRunAt <= lateness ? nextRunAt : nextRun(schedule, now - lateness);
  if (scheduledFor > now) return;
  if (!open) await openScheduledRound(tx, scheduledFor, history);
  else if (isPaused(open)) await reportSkip(tx, { reason: "paused" });
}

/** Whether a scheduled round that is due at this time opens after the open one. Otherwise it is skipped. */
export function waitsFor(open: Round, dueAt: number, now: number): boolean {
  // When clocks go forward, yesterday's one-day round still has an hour to run, so we wait for it.
  if (!isPaused(open) && open.endsAt - dueAt <= HOUR) return true;
  // A talk is no reason to lose the day's round. Nor is a break in it, until that outlasts the talk.
  return open.kind === "live" && (!isPaused(open) || now < open.endsAt);
}

/** A round that a wrong clock opened in the future could hear nothing until then. */
async function moveToNow(tx: ChannelTx, round: Round): Promise<void> {
  const ahead = round.openedAt - tx.now;
  const pauses = isPaused(round) ? [{ from: tx.now }] : [];
  const cards = (await loadBoard(tx, round)).cards().map((card) => ({ ...card, dealtAt: tx.now }));
  const set = { openedAt: tx.now, endsAt: round.endsAt - ahead, pauses };
  await changeRound(tx, round, { set, cards });
}

async function openScheduledRound(
  tx: ChannelTx,
  scheduledFor: number,
  history: History,
): Promise<void> {
  const seats = [...(await loadRegulars(tx, tx.channel.id)).keys()].map((player) => ({ player }));
  // With nobody to deal in, the schedule rests until someone plays.
  if (seats.length === 0) return changeChannel(tx, { nextRunAt: null });
  const shortfall = await loadShortfall(tx, tx.channel);
  if (shortfall) return reportSkip(tx, { reason: "short-list", needed: shortfall.needed });
  await openRound(tx, { scheduledFor, history }, seats);
}

/** A round that was due between a backup and its restore has most likely been played. */
export async function skipDueRounds(tx: Tx): Promise<void> {
  const due = selectFrom(tx, "channels").select("id").where("next_run_at", "<=", tx.now);
  for (const { id } of await due.execute()) {
    const channel = await findChannelById(tx, id);
    if (channel?.schedule)
      await updateChannel(tx, channel, { nextRunAt: nextRun(channel.schedule, tx.now) });
  }
}

/** Why a scheduled round did not open. Neither cause goes away by itself, so someone must be told. */
const SKIP = z.union([
  z.object({ reason: z.literal("paused") }),
  z.object({ reason: z.literal("short-list"), needed: z.number() }),
]);

async function reportSkip(tx: ChannelTx, skip: z.output<typeof SKIP>): Promise<void> {
  const { id: channelId, scheduledBy: user } = tx.channel;
  if (user) await enqueue(tx, scheduleSkipped, [{ channelId, user, skip }]);
}

export const scheduleSkipped = defineJob({
  ...PRIVATE_NOTE,
  name: "schedule-skipped",
  payload: z.object({ channelId: z.number(), user: z.string(), skip: SKIP }),
  async run(workspace, { payload: { channelId, user, skip } }) {
    const channel = (await findChannelById(workspace.db, channelId))?.slackId;
    const why =
      skip.reason === "paused"
        ? t`the last one is still paused. Type ${code("/bingo resume")} or ${code("/bingo end")}.`
        : t`the list needs ${count(skip.needed, "more term")}. Add some with ${code("/bingo words add")}.`;
    if (channel)
      await sendReply(
        workspace,
        { channel, user },
        note(t`The scheduled round did not open: ${why}`),
      );
  },
});

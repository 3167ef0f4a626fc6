import pLimit from "p-limit";
import { z } from "zod";
import { isUnderADay } from "../../../core/bingo/length.ts";
import { isPaused } from "../../../core/bingo/round.ts";
import { nextRun, parseSchedule, type Schedule, zoneNamed } from "../../../core/bingo/schedule.ts";
import { HOUR, SECOND } from "../../../core/time.ts";
import { enqueue } from "../../../jobs/job.ts";
import {
  defineJob,
  PRIVATE_NOTE,
  type Subcommand,
  type Timer,
  type UserRequest,
  type Workspaces,
} from "../../../runtime/feature.ts";
import { isIgnored } from "../../../runtime/people.ts";
import { classify } from "../../../slack/api.ts";
import { note } from "../../../slack/blocks.ts";
import { isKnownMember, notMemberNote } from "../../../slack/membership.ts";
import { sendReply } from "../../../slack/replies.ts";
import { code, t } from "../../../slack/text.ts";
import { count } from "../../../slack/wording.ts";
import { updateLastResult } from "../round/announcements.ts";
import { currentRound } from "../round/ending.ts";
import { refusalNote } from "../round/refusal-view.ts";
import { openRoundWith, prepareRound } from "../round/round-life.ts";
import { fetchHistory, type History, learnFromHistory } from "../round/term-stats.ts";
import { addRegular, loadRegulars } from "../store/cards.ts";
import { type ChannelTx, changeChannel, inKnownChannel } from "../store/channel-tx.ts";
import {
  findChannel,
  findChannelById,
  findDueChannels,
  MAX_AHEAD,
  NO_SCHEDULE,
  settingsOf,
} from "../store/channels.ts";
import { loadShortfall } from "../store/lists.ts";
import { unlessLocked } from "../store/lock.ts";
import { findOpenRound } from "../store/rounds.ts";
import { scheduleMessage } from "./settings-view.ts";

/** A round that was missed while the bot was down still opens, unless its talk is likely to be over. */
const MAX_LATENESS = { long: 12 * HOUR, short: 4 * HOUR };
const CHANNELS_AT_ONCE = 4;

export const scheduleCommands: readonly Subcommand[] = [
  {
    name: "schedule",
    args: "weekdays 09:30 [zone]",
    summary: "Opens a round at that time. You can also write daily, or day names.",
    async run(request) {
      const { workspace, channel, user, text } = request;
      if (!text) return scheduleMessage(await findChannel(workspace.db, channel));
      const parsed = parseSchedule(text);
      if (!parsed.ok) return refusalNote(parsed);
      if (!(await isKnownMember(workspace, channel))) return notMemberNote(workspace);
      const { days, hour, minute, zone = await fetchZone(request) } = parsed;
      if (!zone) {
        return note(
          t`Slack did not tell me your time zone. Add one, as in ${code("/bingo schedule weekdays 09:30 Europe/Paris")}.`,
        );
      }
      // Reading history now spares most channels a call in the minute when all of them open.
      const history = await fetchHistory(request);
      return unlessLocked(request, async (tx) => {
        await learnFromHistory(tx, history);
        await setSchedule(tx, user, { days, hour, minute, zone });
        return scheduleMessage(tx.channel, await loadShortfall(tx, tx.channel), parsed);
      });
    },
  },
  {
    name: "schedule off",
    summary: "Stops the schedule.",
    run: (request) =>
      unlessLocked(request, async (tx) => {
        if (!tx.channel.schedule) return scheduleMessage(undefined);
        await changeChannel(tx, NO_SCHEDULE);
        await updateLastResult(tx);
        return note("The schedule is off. A round that is open goes on.");
      }),
  },
];

/** Whoever sets a schedule wants to play, so they become a regular. */
export async function setSchedule(tx: ChannelTx, user: string, schedule: Schedule): Promise<void> {
  if (!(await isIgnored(tx, user))) await addRegular(tx, tx.channel.id, user);
  await changeChannel(tx, {
    hasBot: true,
    schedule,
    nextRunAt: nextRun(schedule, tx.now),
    scheduledBy: user,
    silentRounds: 0,
  });
  await updateLastResult(tx);
}

async function fetchZone({
  workspace: { api, log },
  user,
}: UserRequest): Promise<string | undefined> {
  const info = await api.users.info({ user }).catch((error: unknown) => {
    log.warn({ code: classify(error).code }, "could not read a time zone");
  });
  return zoneNamed(info?.user?.tz ?? "");
}

/** Ends the rounds that are out of time, and opens those that are due. */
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

/** History is read first, because no transaction may wait for Slack. */
async function visit(
  workspaces: Workspaces,
  due: { team: string; channel: string },
): Promise<void> {
  const workspace = await workspaces.find(due);
  if (!workspace) return;
  const where = { workspace, channel: due.channel };
  const { db, clock } = workspace;
  const channel = await findChannel(db, where.channel);
  const open = channel && (await findOpenRound(db, channel.id));
  const willOpen =
    channel?.nextRunAt && channel.nextRunAt <= clock() && (!open || open.endsAt <= clock());
  const history = willOpen ? await prepareRound(where) : undefined;
  await inKnownChannel(where, (tx) => endOrOpenRound(tx, history));
}

async function endOrOpenRound(tx: ChannelTx, history: History): Promise<void> {
  const { now } = tx;
  const open = await currentRound(tx);
  const { schedule, nextRunAt } = tx.channel;
  if (!schedule || nextRunAt === null) return;
  if (nextRunAt > now + MAX_AHEAD.schedule)
    return changeChannel(tx, { nextRunAt: nextRun(schedule, now) });
  if (nextRunAt > now) return;
  // When clocks go forward, yesterday's one-day round still has an hour to run, so we wait for it.
  if (open && !isPaused(open) && open.endsAt - nextRunAt <= HOUR) return;
  // A talk is no reason to lose the day's round. Nor is a break in it, until that outlasts the talk.
  if (open?.rules.isLive && (!isPaused(open) || now < open.endsAt)) return;

  await changeChannel(tx, { nextRunAt: nextRun(schedule, now) });
  const lateness = MAX_LATENESS[isUnderADay(settingsOf(tx.channel).length) ? "short" : "long"];
  const scheduledFor = now - nextRunAt <= lateness ? nextRunAt : nextRun(schedule, now - lateness);
  if (scheduledFor > now) return;
  if (!open) await openScheduledRound(tx, scheduledFor, history);
  else if (isPaused(open)) await reportSkip(tx, { reason: "paused" });
}

async function openScheduledRound(
  tx: ChannelTx,
  scheduledFor: number,
  history: History,
): Promise<void> {
  const shortfall = await loadShortfall(tx, tx.channel);
  if (shortfall) return reportSkip(tx, { reason: "short-list", needed: shortfall.needed });
  await openRoundWith(tx, { scheduledFor, history }, await loadRegulars(tx, tx.channel.id));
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

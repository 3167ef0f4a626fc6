import { isPaused, type Round } from "../../../core/bingo/round.ts";
import { nextRun, parseSchedule, type Schedule, zoneNamed } from "../../../core/bingo/schedule.ts";
import type { Subcommand, UserRequest } from "../../../runtime/feature.ts";
import { isIgnored } from "../../../runtime/people.ts";
import { classify } from "../../../slack/api.ts";
import { note } from "../../../slack/blocks.ts";
import { isKnownMember, notMemberNote } from "../../../slack/membership.ts";
import { code, t } from "../../../slack/text.ts";
import { fetchHistory, learnFromHistory } from "../chat/term-stats.ts";
import { markLastResult } from "../round/opening.ts";
import { refusalNote } from "../round/refusal-view.ts";
import { type ChannelTx, changeChannel } from "../store/channel-tx.ts";
import { type Channel, findChannel } from "../store/channels.ts";
import { loadShortfall } from "../store/lists.ts";
import { unlessLocked } from "../store/lock.ts";
import { addRegular } from "../store/regulars.ts";
import { findOpenRoundIn } from "../store/rounds.ts";
import { waitsFor } from "./clock.ts";
import { type ScheduleReport, scheduleMessage } from "./settings-view.ts";

export const scheduleCommands: readonly Subcommand[] = [
  {
    name: "schedule",
    args: "weekdays 09:30 [zone]",
    summary: "Opens a round at that time. You can also write daily, or day names.",
    async run(request) {
      const { workspace, channel, user, text } = request;
      if (!text) {
        const [stored, open] = [
          await findChannel(workspace.db, channel),
          await findOpenRoundIn(workspace.db, channel),
        ];
        return scheduleMessage(reportOn(stored, open, workspace.clock()));
      }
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
        const replaced = tx.channel.schedule;
        await setSchedule(tx, user, { days, hour, minute, zone });
        return scheduleMessage(reportOn(tx.channel, tx.round, tx.now), {
          typed: parsed,
          replaced,
          shortfall: await loadShortfall(tx, tx.channel),
        });
      });
    },
  },
  {
    name: "schedule off",
    aliases: ["schedule stop"],
    summary: "Stops the schedule.",
    run: (request) =>
      unlessLocked(request, async (tx) => {
        if (!tx.channel.schedule) return scheduleMessage(reportOn(tx.channel, tx.round, tx.now));
        await changeChannel(tx, { schedule: null, scheduledBy: null, nextRunAt: null });
        await markLastResult(tx);
        return note("The schedule is off. A round that is open goes on.");
      }),
  },
];

/** The open round may outlast some of the schedule's times. */
function reportOn(
  channel: Channel | undefined,
  open: Round | undefined,
  now: number,
): ScheduleReport {
  const { schedule = null, nextRunAt = null } = channel ?? {};
  if (!schedule || nextRunAt === null) return { schedule, next: null, maySkip: false };
  if (open && isPaused(open)) return { schedule, next: "paused", maySkip: false };
  let dueAt = nextRunAt;
  while (open && !waitsFor(open, dueAt, now)) dueAt = nextRun(schedule, dueAt);
  const next = Math.max(dueAt, open?.endsAt ?? 0, now);
  return { schedule, next, maySkip: next > Math.max(nextRunAt, now) };
}

/** Whoever sets a schedule wants to play, so they become a regular. */
export async function setSchedule(tx: ChannelTx, user: string, schedule: Schedule): Promise<void> {
  if (!(await isIgnored(tx, user))) await addRegular(tx, tx.channel.id, user);
  await changeChannel(tx, {
    hasBot: true,
    schedule,
    nextRunAt: nextRun(schedule, tx.now),
    scheduledBy: user,
  });
  await markLastResult(tx);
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

import { isPaused } from "../../core/bingo/round.ts";
import { nextRun, type Schedule, type Skip } from "../../core/bingo/schedule.ts";
import { LIMITS } from "../../core/limits.ts";
import { HOUR } from "../../core/time.ts";
import { findChannel, updateChannel } from "../../store/channels.ts";
import { regularsOf } from "../../store/people.ts";
import { type Actor, type Game, inChannel, type Turn } from "../game.ts";
import { enqueue } from "../outbox/enqueue.ts";
import { listOf, type Shortfall, settingsOf, shortfallOf } from "./channel-setup.ts";
import { currentRound } from "./closing.ts";
import { beginRound, dealCards } from "./opening.ts";
import { type History, primeCounts } from "./priming.ts";
import { NO_SCHEDULE } from "./silence.ts";

export interface Upcoming {
  readonly schedule: Schedule;
  readonly nextRunAt: number;
}

/** A run missed while the bot was down is made up, unless its working day is over. */
const LATEST_MAKE_UP = 12 * HOUR;

/** History is read now, because nothing may wait for Slack when the round opens. */
export function setSchedule(
  game: Game,
  { channel, user }: Actor,
  schedule: Schedule,
  history: History,
): Promise<Upcoming & { shortfall: Shortfall | undefined }> {
  return inChannel(game, channel, async (turn) => {
    const { terms } = await listOf(turn.tx, turn.channel);
    await primeCounts(turn, terms, history);
    const upcoming = { schedule, nextRunAt: nextRun(schedule, turn.now) };
    await updateChannel(turn.tx, turn.channel, { ...upcoming, scheduledBy: user, silentRounds: 0 });
    return { ...upcoming, shortfall: shortfallOf(terms, settingsOf(turn.channel)) };
  });
}

/** Returns whether there was one. */
export function stopSchedule(game: Game, slackId: string): Promise<boolean> {
  return inChannel(game, slackId, async ({ tx, channel }) => {
    await updateChannel(tx, channel, NO_SCHEDULE);
    return channel.schedule !== null;
  });
}

export async function upcomingIn({ store }: Game, slackId: string): Promise<Upcoming | undefined> {
  const { schedule, nextRunAt } = (await findChannel(store, slackId)) ?? {};
  return schedule && nextRunAt ? { schedule, nextRunAt } : undefined;
}

/** Ends a round that is out of time, and opens one that is due. Under the lock, only once. */
export async function keepTime(turn: Turn): Promise<void> {
  const { tx, now } = turn;
  const open = await currentRound(turn);
  const { schedule, nextRunAt } = turn.channel;
  if (!schedule || nextRunAt === null || nextRunAt > now) return;

  // When clocks go forward, yesterday's one-day round still has an hour to run. Wait for it.
  if (open && !isPaused(open) && open.endsAt - nextRunAt <= HOUR) return;
  turn.channel = await updateChannel(tx, turn.channel, { nextRunAt: nextRun(schedule, now) });

  const isTimely = now - nextRunAt <= LATEST_MAKE_UP;
  const scheduledFor = isTimely ? nextRunAt : nextRun(schedule, now - LATEST_MAKE_UP);
  if (scheduledFor > now) return;
  if (!open) await openScheduledRound(turn, scheduledFor);
  else if (isPaused(open)) await reportSkip(turn, { reason: "paused" });
}

async function openScheduledRound(turn: Turn, scheduledFor: number): Promise<void> {
  const { tx, channel } = turn;
  const shortfall = shortfallOf((await listOf(tx, channel)).terms, settingsOf(channel));
  if (shortfall) return reportSkip(turn, { reason: "short-list", needed: shortfall.needed });
  const regulars = (await regularsOf(tx, channel.id)).slice(0, LIMITS.playersPerRound);
  const round = await beginRound(turn, { scheduledFor });
  await dealCards(
    turn,
    round,
    regulars.map((player) => ({ player })),
  );
}

/** These two do not pass by themselves, so whoever set the schedule is told. */
async function reportSkip(turn: Turn, skip: Skip): Promise<void> {
  const { id: channelId, scheduledBy: user } = turn.channel;
  if (user) await enqueue(turn, [{ kind: "schedule-skipped", channelId, user, skip }]);
}

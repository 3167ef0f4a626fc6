import type { Round } from "../../core/bingo/round.ts";
import { SILENT_ROUNDS_TO_STOP } from "../../core/bingo/schedule.ts";
import { updateChannel } from "../../store/channels.ts";
import type { Turn } from "../game.ts";

export const NO_SCHEDULE = {
  schedule: null,
  scheduledBy: null,
  nextRunAt: null,
  silentRounds: 0,
} as const;

/** Returns whether this round's silence was the one that stopped the schedule. */
export async function countSilence(turn: Turn, round: Round, wasSilent: boolean): Promise<boolean> {
  const { tx, channel } = turn;
  if (!channel.schedule) return false;
  const silentRounds = wasSilent ? channel.silentRounds + Number(round.isScheduled) : 0;
  const stops = silentRounds >= SILENT_ROUNDS_TO_STOP;
  turn.channel = await updateChannel(tx, channel, stops ? NO_SCHEDULE : { silentRounds });
  return stops;
}

import type { Standing } from "../../core/bingo/board.ts";
import { type DealtCard, type Round, timeLeft } from "../../core/bingo/round.ts";
import type { Rules } from "../../core/bingo/rules.ts";
import type { Term } from "../../core/bingo/term.ts";
import { DAY } from "../../core/time.ts";
import { type Channel, channelById, findChannel } from "../../store/channels.ts";
import { openRound, roundById } from "../../store/rounds.ts";
import { type Score, scoresSince, type Win, winsOf } from "../../store/wins.ts";
import type { Game } from "../game.ts";
import { settingsOf } from "./channel-setup.ts";

export type { Score };

export interface RoundReport {
  readonly channel: Channel;
  /** The channel's settings now, which may differ from the round's rules. */
  readonly settings: Rules;
  readonly round: Round;
  readonly terms: readonly Term[];
  /** Closest to a line first. */
  readonly standings: readonly Standing<DealtCard>[];
  readonly wins: readonly Win[];
  readonly timeLeft: number;
}

export const SCORE_PERIODS = { week: 7 * DAY, month: 30 * DAY, all: Number.POSITIVE_INFINITY };

export type ScorePeriod = keyof typeof SCORE_PERIODS;

export async function reportOnRound(game: Game, roundId: number): Promise<RoundReport | undefined> {
  const { store, cache } = game;
  const round = await roundById(store, roundId);
  const channel = round && (await channelById(store, round.channelId));
  if (!round || !channel) return undefined;
  return {
    channel,
    settings: settingsOf(channel),
    round,
    standings: (await cache.board(store, round)).standings().sort((a, b) => a.toGo - b.toGo),
    terms: await cache.terms(store, round),
    wins: await winsOf(store, round),
    timeLeft: timeLeft(round, game.clock()),
  };
}

export async function openRoundIn({ store }: Game, slackId: string): Promise<Round | undefined> {
  const channel = await findChannel(store, slackId);
  return channel && openRound(store, channel.id);
}

export async function scoresIn(game: Game, slackId: string, period: ScorePeriod): Promise<Score[]> {
  const channel = await findChannel(game.store, slackId);
  const since = Math.max(0, game.clock() - SCORE_PERIODS[period]);
  return channel ? scoresSince(game.store, channel.id, since) : [];
}

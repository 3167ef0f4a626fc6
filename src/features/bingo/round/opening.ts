// A round opens, and deals cards.

import type { Counts } from "../../../core/bingo/counts.ts";
import { rulesFor } from "../../../core/bingo/forecast.ts";
import { deadlineOf } from "../../../core/bingo/length.ts";
import type { Round } from "../../../core/bingo/round.ts";
import { nextRun } from "../../../core/bingo/schedule.ts";
import { LIMITS } from "../../../core/limits.ts";
import { fetchHistory, type History, learnFromHistory } from "../chat/term-stats.ts";
import type { NewCard } from "../store/cards.ts";
import { type Changed, changeRound } from "../store/changing.ts";
import {
  type ChannelTx,
  changeChannel,
  type InChannel,
  storeCurrentList,
} from "../store/channel-tx.ts";
import { findChannel, settingsOf } from "../store/channels.ts";
import { hurryMembers } from "../store/gaps.ts";
import { loadCurrentList } from "../store/lists.ts";
import { checkMembers } from "../store/members.ts";
import { AT_ONCE, addPosts, markStale, resultMarker } from "../store/posts.ts";
import { countIdleRound, loadRegulars } from "../store/regulars.ts";
import { loadBoard, loadDealer, type RoundBoard } from "../store/round-cache.ts";
import { findLatestRound, insertRound, type NewRound } from "../store/rounds.ts";
import { warnIfHopeless } from "./hopeless.ts";

/** A player to deal in, with the terms that they picked, if they did. */
export interface Seat {
  readonly player: string;
  readonly pick?: readonly number[] | undefined;
}

interface Opener {
  readonly user?: string;
  readonly scheduledFor?: number;
  /** The round whose end opens this one. */
  readonly follows?: Round;
  readonly history?: History;
}

/** Asks Slack what opening a round needs, because no transaction may wait for that. */
export async function prepareRound(where: InChannel): Promise<History> {
  const channel = await findChannel(where.workspace.db, where.channel);
  // If this fails, a job finds whoever has left, before they see or win anything.
  const checking = channel && checkMembers(where.workspace, channel).catch(() => {});
  const [history] = await Promise.all([fetchHistory(where), checking]);
  return history;
}

/** Opens a chat round. The caller has checked that none is open, and that the list is long enough. */
export async function openRound(
  tx: ChannelTx,
  { user, scheduledFor, follows, history }: Opener,
  seats: readonly Seat[],
): Promise<Round> {
  const { id: channelId, schedule, roundsOpened, listChangedBy } = tx.channel;
  // Opening a round by hand wakes a schedule that is resting.
  const nextRunAt = schedule && (tx.channel.nextRunAt ?? nextRun(schedule, tx.now));
  await changeChannel(tx, { hasBot: true, roundsOpened: roundsOpened + 1, nextRunAt });
  await countIdleRound(tx, channelId, user ?? null);
  const listId = await storeCurrentList(tx);
  const counts = await learnFromHistory(tx, history);
  const { terms } = await loadCurrentList(tx, tx.channel);
  const last = await findLatestRound(tx, channelId);
  // The audience of a talk does not stay for the ordinary game.
  const lastPlayers = last?.kind === "chat" ? last.playersDealt : 0;
  const headcounts = [seats.length, lastPlayers, (await loadRegulars(tx, channelId)).size];
  const players = headcounts.find((count) => count > 1) ?? 0;
  const planned = rulesFor(settingsOf(tx.channel), terms, counts, players);
  // A picked card that opens a round decides its size.
  const rules = { ...planned, size: Math.sqrt(seats[0]?.pick?.length ?? planned.size ** 2) };
  await warnIfHopeless(tx, user ?? tx.channel.scheduledBy ?? seats[0]?.player, terms, counts);
  const round: NewRound = {
    kind: "chat",
    number: roundsOpened + 1,
    listId,
    listChangedBy,
    rules,
    openedBy: user ?? null,
    isScheduled: scheduledFor !== undefined,
    follows: follows?.id ?? null,
    endsAt: deadlineOf(rules.length, tx.now, scheduledFor),
  };
  return startRound(tx, round, counts, seats, follows && resultMarker(follows));
}

/** Stores a round that opens now, with its opening and its first cards. */
export async function startRound(
  tx: ChannelTx,
  plan: NewRound,
  counts: Counts,
  seats: readonly Seat[],
  marker?: string,
): Promise<Round> {
  const channelId = tx.channel.id;
  await markLastResult(tx);
  await hurryMembers(tx, channelId);
  const seed = tx.workspace.services.newSeed();
  const round = await insertRound(tx, channelId, plan, { seed, counts });
  const opening = [{ kind: "opening", roundId: round.id } as const];
  await addPosts(tx, channelId, opening, marker);
  await markStale(tx, channelId, opening, AT_ONCE);
  return (await dealCards(tx, round, seats)).round;
}

/** The channel's last result says what comes next, so it changes with the schedule and the next round. */
export async function markLastResult(tx: ChannelTx): Promise<void> {
  const last = await findLatestRound(tx, tx.channel.id);
  if (last) await markStale(tx, tx.channel.id, [{ kind: "result", roundId: last.id }], {});
}

/** Gives each new player a card: their own pick, or else one that differs from all the others. */
export async function dealCards(
  tx: ChannelTx,
  round: Round,
  seats: readonly Seat[],
): Promise<Changed> {
  const dealer = await loadDealer(tx, round);
  const board = await loadBoard(tx, round);
  const free = freeSeats(board, round);
  const taken = new Set<string>();
  const dealt = seats.slice(0, LIMITS.playersPerRound).map(({ player, pick }): NewCard => {
    const seat = free.next().value;
    const terms =
      pick ?? dealer.deal(seat, (card) => board.hasLayout(card) || taken.has(card.join()));
    taken.add(terms.join());
    return { player, seat, terms, dealtAt: tx.now, isPicked: pick !== undefined };
  });
  return changeRound(tx, round, { dealt });
}

/** A forgotten player's seat is used again, so forget-me gives neither a new card nor a second player. */
function* freeSeats(board: RoundBoard, { playersDealt }: Round): Generator<number, never> {
  const hasFreeSeats = board.cardCount < playersDealt;
  const used = new Set(hasFreeSeats ? board.cards().map(({ seat }) => seat) : []);
  for (let seat = hasFreeSeats ? 0 : playersDealt; ; seat += 1) if (!used.has(seat)) yield seat;
}

// A round opens, deals cards, may pause, and ends. Each step queues what Slack must be told.

import { autoSize } from "../../../core/bingo/dealer.ts";
import {
  type DealtCard,
  isPaused,
  type Outcome,
  paused,
  type Round,
  resumed,
  whyUncounted,
} from "../../../core/bingo/round.ts";
import { ownWordsCount } from "../../../core/bingo/rules.ts";
import { SILENT_ROUNDS_TO_STOP } from "../../../core/bingo/schedule.ts";
import { LIMITS } from "../../../core/limits.ts";
import { DAY } from "../../../core/time.ts";
import { enqueue } from "../../../jobs/job.ts";
import { defineJob } from "../../../runtime/feature.ts";
import { isRefusal } from "../../../slack/api.ts";
import { postOnce } from "../../../slack/posts.ts";
import { redrawCards, redrawRound, sendCards } from "../cards/delivery.ts";
import { endSoloPlay, nudgePlayers } from "../cards/notices.ts";
import { insertCards, loadCards, type NewCard } from "../store/cards.ts";
import { hurryCatchUp } from "../store/catch-ups.ts";
import {
  type ChannelTx,
  changeChannel,
  inKnownChannel,
  storeCurrentList,
} from "../store/channel-tx.ts";
import { MAX_AHEAD, NO_SCHEDULE, settingsOf } from "../store/channels.ts";
import { loadCurrentList } from "../store/lists.ts";
import { loadRoundReport, type PlayerStanding } from "../store/reports.ts";
import { changeBoard, loadBoard, loadDealer, type RoundBoard } from "../store/round-cache.ts";
import { hasHeardFiles } from "../store/round-files.ts";
import { findOpenRound, insertRound, outdateBoard, updateRound } from "../store/rounds.ts";
import { loadSightings } from "../store/sightings.ts";
import { insertWins } from "../store/wins.ts";
import {
  CHANNEL_POST,
  idsOf,
  postPaused,
  postResult,
  postResumed,
  ROUND_IDS,
} from "./announcements.ts";
import { openingPost } from "./opening-view.ts";
import { type History, learnFromHistory, learnFromRound } from "./term-stats.ts";

type Opener = ({ readonly user: string } | { readonly scheduledFor: number }) & {
  readonly history?: History;
  /** The size of a picked card. It decides where the setting is `auto`. */
  readonly size?: number | undefined;
};

/** The channel's open round. One that is out of time is closed first, in case the clock timer is late. */
export async function currentRound(tx: ChannelTx): Promise<Round | undefined> {
  const round = await findOpenRound(tx, tx.channel.id);
  if (!round) return undefined;
  // A round that a wrong clock opened in the future could hear nothing until then.
  const isInFuture = round.openedAt > tx.now + MAX_AHEAD.round;
  if (!isInFuture && (isPaused(round) || tx.now < round.endsAt)) return round;
  if (round.isCatchingUp) {
    await hurryCatchUp(tx, round);
    return round;
  }
  await closeRound(tx, round, "expired");
  return undefined;
}

/** The caller has checked that no round is open, and that the list is long enough. */
export async function openRound(tx: ChannelTx, opener: Opener): Promise<Round> {
  const byPerson = "user" in opener;
  const listId = await storeCurrentList(tx);
  const counts = await learnFromHistory(tx, opener.history);
  const settings = settingsOf(tx.channel);
  const { terms } = await loadCurrentList(tx, tx.channel);
  const rules =
    settings.size === "auto"
      ? { ...settings, size: opener.size ?? autoSize(counts, terms), isAutoSized: true }
      : { ...settings, size: settings.size };
  const round = await insertRound(
    tx,
    {
      channelId: tx.channel.id,
      listId,
      listChangedBy: tx.channel.listChangedBy,
      rules,
      openedBy: byPerson ? opener.user : null,
      isScheduled: !byPerson,
      openedAt: tx.now,
      // Counted from the scheduled minute, a round ends in time for the next one at that minute.
      endsAt: (byPerson ? tx.now : opener.scheduledFor) + rules.days * DAY,
    },
    { seed: tx.workspace.services.newSeed(), counts },
  );
  await enqueue(tx, postOpening, [idsOf(round)]);
  return round;
}

export const postOpening = defineJob({
  ...CHANNEL_POST,
  name: "opening",
  payload: ROUND_IDS,
  async run(workspace, job) {
    const report = await loadRoundReport(workspace.db, job.payload.roundId);
    if (!report || report.round.opening || report.round.outcome === "abandoned") return;
    const channel = report.channel.slackId;
    try {
      const { ts } = await postOnce(
        workspace,
        job,
        { channel },
        openingPost(report, workspace.services.disabled),
      );
      await updateRound(workspace.db, report.round, { opening: ts });
    } catch (error) {
      // We missed the event that removed the bot, and a schedule would go on dealing useless cards.
      if (isRefusal(error, "not_in_channel", "is_archived"))
        await inKnownChannel({ workspace, channel }, stopPlaying);
      throw error;
    }
  },
});

/** Gives each new player a card: their own pick, or else one that differs from all the others. */
export async function dealCards(
  tx: ChannelTx,
  round: Round,
  players: readonly { player: string; pick?: readonly number[] | undefined }[],
): Promise<Round> {
  if (players.length === 0) return round;
  const dealer = await loadDealer(tx, round);
  const before = await loadBoard(tx, round);
  const seats = freeSeats(before, round);
  const taken = new Set<string>();
  const cards = players.slice(0, LIMITS.playersPerRound).map(({ player, pick }): NewCard => {
    const seat = seats.next().value;
    const terms =
      pick ?? dealer.deal(seat, (card) => before.hasLayout(card) || taken.has(card.join()));
    taken.add(terms.join());
    return { player, seat, terms, dealtAt: tx.now, isPicked: pick !== undefined };
  });
  await insertCards(tx, round, cards);
  await sendCards(tx, round, cards);

  const playersDealt = Math.max(round.playersDealt, before.cardCount + cards.length);
  if (ownWordsCount(round.rules, playersDealt) !== ownWordsCount(round.rules, round.playersDealt)) {
    // Own words stop counting, so the board is built again under that rule.
    const changed = await outdateBoard(tx, round, { playersDealt });
    await endSoloPlay(tx, changed, before.standings());
    return changed;
  }
  // Slack's clock may be a little ahead of ours, so some sightings may count for the new cards.
  const heard = await loadSightings(tx, round.id, { since: tx.now });
  const dealt = await changeBoard(tx, round, async (board) => {
    const added = await loadCards(
      tx,
      round,
      players.map(({ player }) => player),
    );
    for (const card of added) board.addCard(card);
    for (const sighting of heard) board.apply(sighting);
    return added;
  });
  const changed = await updateRound(tx, dealt.round, { playersDealt });
  return heard.length > 0 ? checkCards(tx, changed, dealt.cards) : changed;
}

/** A forgotten player's seat is used again, so forget-me gives neither a new card nor a second player. */
function* freeSeats(board: RoundBoard, { playersDealt }: Round): Generator<number, never> {
  const hasGaps = board.cardCount < playersDealt;
  const used = new Set(hasGaps ? board.cards().map(({ seat }) => seat) : []);
  for (let seat = hasGaps ? 0 : playersDealt; ; seat += 1) if (!used.has(seat)) yield seat;
}

/** Opens a round, and deals these players in. */
export async function openRoundWith(
  tx: ChannelTx,
  opener: Opener,
  players: readonly string[],
): Promise<Round> {
  const dealt = players.map((player) => ({ player }));
  return dealCards(tx, await openRound(tx, opener), dealt);
}

export async function setPaused(
  tx: ChannelTx,
  round: Round,
  user: string,
  shouldPause: boolean,
): Promise<void> {
  const changed = await updateRound(tx, round, (shouldPause ? paused : resumed)(round, tx.now));
  await enqueue(tx, shouldPause ? postPaused : postResumed, [{ ...idsOf(round), user }]);
  await checkCards(tx, changed, (await loadBoard(tx, changed)).cards());
}

/**
 * Must follow every change that cancels squares. It ends the round if one of these cards has won,
 * and otherwise redraws them. A paused round cannot be won. Returns the round as it then is.
 */
export async function checkCards(
  tx: ChannelTx,
  round: Round,
  cards: readonly DealtCard[],
): Promise<Round> {
  if (cards.length === 0) return round;
  const board = await loadBoard(tx, round);
  const winners = isPaused(round) ? [] : board.winners(cards);
  if (winners.length === 0) {
    await redrawCards(tx, round, cards);
    await nudgePlayers(tx, round, board, cards);
    return round;
  }
  // A message that was missed may have completed another line first.
  if (round.isCatchingUp) {
    await redrawCards(tx, round, cards);
    await hurryCatchUp(tx, round);
    return round;
  }
  return closeAsWon(tx, round, winners);
}

async function closeAsWon(
  tx: ChannelTx,
  round: Round,
  winners: readonly PlayerStanding[],
): Promise<Round> {
  const wins = winners.map((win) => ({
    player: win.card.player,
    uncounted: whyUncounted(win, round),
  }));
  await insertWins(tx, round, wins);
  return closeRound(tx, round, "won");
}

/** Someone ends the round early. A win that only waited for the catch-up stands. Returns whether one did. */
export async function endRound(
  tx: ChannelTx,
  round: Round,
  outcome: "ended" | "restarted",
  user: string,
): Promise<boolean> {
  const winners =
    round.isCatchingUp && !isPaused(round) ? (await loadBoard(tx, round)).winners() : [];
  await (winners.length > 0
    ? closeAsWon(tx, round, winners)
    : closeRound(tx, round, outcome, user));
  return winners.length > 0;
}

async function closeRound(
  tx: ChannelTx,
  round: Round,
  outcome: Outcome,
  endedBy: string | null = null,
): Promise<Round> {
  const wordsHeard = await learnFromRound(tx, round);
  const cards = (await loadBoard(tx, round)).cards();
  const wasSilent =
    wordsHeard === 0 &&
    cards.every((card) => card.byHand.length === 0) &&
    !(await hasHeardFiles(tx, round.id));
  const stoppedSchedule = await countSilence(tx, round, wasSilent);
  const closed = await updateRound(tx, round, {
    endedAt: tx.now,
    outcome,
    endedBy,
    stoppedSchedule,
  });
  if (outcome !== "abandoned") await enqueue(tx, postResult, [idsOf(round)]);
  await redrawRound(tx, closed);
  return closed;
}

/** For a channel in which the bot can no longer play. The list, settings and scores stay for its return. */
export async function stopPlaying(tx: ChannelTx): Promise<void> {
  await changeChannel(tx, NO_SCHEDULE);
  const round = await findOpenRound(tx, tx.channel.id);
  if (round) await closeRound(tx, round, "abandoned");
}

/** Returns whether this round's silence stopped the schedule. */
async function countSilence(tx: ChannelTx, round: Round, wasSilent: boolean): Promise<boolean> {
  if (!tx.channel.schedule) return false;
  const silentRounds = wasSilent ? tx.channel.silentRounds + Number(round.isScheduled) : 0;
  const stops = silentRounds >= SILENT_ROUNDS_TO_STOP;
  await changeChannel(tx, stops ? NO_SCHEDULE : { silentRounds });
  return stops;
}

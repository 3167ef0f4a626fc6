// A round ends when a card wins, time is up or someone ends it. After a gap, that waits until what
// was missed has been read, because a missed message may have completed another line first.

import { nextPlace } from "../../../core/bingo/claims.ts";
import {
  type DealtCard,
  isOutOfTime,
  isPaused,
  type Outcome,
  type Round,
  resumed,
  whyUncounted,
} from "../../../core/bingo/round.ts";
import { SILENT_ROUNDS_TO_STOP } from "../../../core/bingo/schedule.ts";
import { MINUTE } from "../../../core/time.ts";
import { enqueue, PRIORITY } from "../../../jobs/job.ts";
import { hurryLane } from "../../../jobs/queue.ts";
import { redrawCards, redrawRound } from "../cards/delivery.ts";
import { nudgePlayers } from "../cards/notices.ts";
import { type ChannelTx, changeChannel } from "../store/channel-tx.ts";
import { MAX_AHEAD, NO_SCHEDULE } from "../store/channels.ts";
import { catchUpLane, unstoredIn, unstoredKey } from "../store/gaps.ts";
import type { PlayerStanding } from "../store/reports.ts";
import { loadBoard } from "../store/round-cache.ts";
import { hasHeardFiles } from "../store/round-files.ts";
import { findOpenRound, updateRound } from "../store/rounds.ts";
import { insertWins } from "../store/wins.ts";
import { idsOf, postResult, queueProgress } from "./announcements.ts";
import { redrawClaims, withdrawFallenClaims } from "./claim-posts.ts";
import { learnFromRound } from "./term-stats.ts";

/** After the bot is back, nobody waits longer than this for a win or for `/bingo end`. */
const MAX_HOLD = 2 * MINUTE;

/** The channel's open round. It first ends one that is decided, in case the clock timer is late. */
export async function currentRound(tx: ChannelTx): Promise<Round | undefined> {
  let round = await findOpenRound(tx, tx.channel.id);
  if (round?.heldUntil) {
    const winners = (await loadBoard(tx, round)).winners().map(({ card }) => card);
    round = await (winners.length > 0
      ? checkCards(tx, round, winners)
      : updateRound(tx, round, { heldUntil: null }));
  }
  if (round?.outcome !== null) return undefined;
  // A round that a wrong clock opened in the future could hear nothing until then.
  if (!isOutOfTime(round, tx.now) && round.openedAt <= tx.now + MAX_AHEAD.round) return round;
  const held = await holdResult(tx, round, round.endsAt);
  // Nobody is waiting for a deadline, so that waits for the whole gap.
  if (held || (round.gap && !round.endedBy)) return held ?? round;
  await closeUnlessWon(tx, round, round.endedBy ? "ended" : "expired");
  return undefined;
}

/**
 * Must follow every change that cancels squares. It ends the round if one of these cards has won,
 * and otherwise redraws them. A pause holds back a win, unless only a gap had delayed that.
 * Returns the round as it then is.
 */
export async function checkCards(
  tx: ChannelTx,
  round: Round,
  cards: readonly DealtCard[],
): Promise<Round> {
  if (cards.length === 0) return round;
  const board = await loadBoard(tx, round);
  const isCatchingUp = round.gap !== null || round.heldUntil !== null;
  const winners = isPaused(round) && !isCatchingUp ? [] : board.winners(cards);
  const wonAt = winners[0]?.wonAt?.at;
  const held = wonAt === undefined ? round : await holdResult(tx, round, wonAt);
  // An earlier line may have been waiting for a gap to be read.
  if (!held) return closeAsWon(tx, round, board.winners());
  await redrawCards(tx, held, cards);
  await nudgePlayers(tx, held, board, cards);
  await queueProgress(tx, held);
  return withdrawFallenClaims(tx, held, cards);
}

/** Returns the round, marked as held, if something from before `decidedAt` may still be unread. */
async function holdResult(
  tx: ChannelTx,
  round: Round,
  decidedAt: number,
): Promise<Round | undefined> {
  const unstored = unstoredIn(tx.database).get(unstoredKey(tx, tx.channel.slackId));
  const gap = [unstored, round.gap].find((one) => one && one.from <= decidedAt);
  if (!gap || tx.now >= gap.to + MAX_HOLD) return undefined;
  // The result that has waited longest gets the next page.
  await hurryLane(tx, catchUpLane({ roundId: round.id }), PRIORITY.card, Math.floor(decidedAt));
  return updateRound(tx, round, { heldUntil: gap.to + MAX_HOLD });
}

/** Someone stops the round's clock for good. A line that was completed before that still wins. */
export async function endRound(tx: ChannelTx, round: Round, endedBy: string): Promise<void> {
  await updateRound(tx, round, { ...resumed(round, tx.now), endsAt: tx.now, endedBy });
  await currentRound(tx);
}

/** Closes a round to make room for the next. Returns false if its result has to wait. */
export async function replaceRound(tx: ChannelTx, round: Round, endedBy: string): Promise<boolean> {
  if (await holdResult(tx, round, tx.now)) return false;
  await closeUnlessWon(tx, { ...round, endedBy }, "restarted");
  return true;
}

/** A pause may have kept a full line from winning until now. When time is up, the closest card wins. */
async function closeUnlessWon(tx: ChannelTx, round: Round, outcome: Outcome): Promise<void> {
  const board = await loadBoard(tx, round);
  const winners = board.winners();
  const closest = outcome === "expired" && isOutOfTime(round, tx.now) ? board.closest() : [];
  // The places of a live round were stored as they were taken.
  if (nextPlace(round) > 1) await closeRound(tx, round, "won");
  else if (winners.length > 0) await closeAsWon(tx, round, winners);
  else if (closest.length > 0) await closeAsWon(tx, round, closest, "closest");
  else await closeRound(tx, round, outcome);
}

async function closeAsWon(
  tx: ChannelTx,
  round: Round,
  winners: readonly PlayerStanding[],
  outcome: "won" | "closest" = "won",
): Promise<Round> {
  const isClosest = outcome === "closest";
  const wins = winners.map((win) => ({
    player: win.card.player,
    uncounted: whyUncounted(win, round, isClosest),
  }));
  await insertWins(tx, round, wins, isClosest);
  return closeRound(tx, round, outcome);
}

export async function closeRound(tx: ChannelTx, round: Round, outcome: Outcome): Promise<Round> {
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
    endedBy: round.endedBy,
    stoppedSchedule,
  });
  if (outcome !== "abandoned") await enqueue(tx, postResult, [idsOf(round)]);
  if (outcome !== "abandoned" && round.claimPosts.length > 0) await redrawClaims(tx, round.id);
  await redrawRound(tx, closed);
  return closed;
}

/** For a channel in which the bot can no longer play. The list, settings and scores stay for its return. */
export async function stopPlaying(tx: ChannelTx): Promise<void> {
  // We will not hear who leaves from now on.
  const gap = { from: tx.channel.gap?.from ?? tx.now, to: tx.now };
  await changeChannel(tx, { ...NO_SCHEDULE, hasBot: false, gap });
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

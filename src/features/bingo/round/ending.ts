// A round ends when a card wins, time is up or someone ends it. After a gap, that waits until what
// was missed is known, because a missed message may have completed another line first.

import {
  type DealtCard,
  isOutOfTime,
  isPaused,
  MAX_PAUSE,
  type Outcome,
  pausedAt,
  type Round,
  resumed,
} from "../../../core/bingo/round.ts";
import { loadCards } from "../store/cards.ts";
import { changeRound } from "../store/changing.ts";
import { type ChannelTx, changeChannel } from "../store/channel-tx.ts";
import { closeGap, doubtMembers, holdResult } from "../store/gaps.ts";
import { loadShortfall } from "../store/lists.ts";
import { addPosts, resultMarker } from "../store/posts.ts";
import { loadRegulars } from "../store/regulars.ts";
import { loadBoard } from "../store/round-cache.ts";
import { findLatestRound } from "../store/rounds.ts";
import { deleteVersions } from "../store/sightings.ts";
import { gameOf } from "./game.ts";
import { openRound, type Seat } from "./opening.ts";

/** Ends the open round if it is decided, in case the timer is late. Returns the round that is open then. */
export async function endIfDecided(tx: ChannelTx): Promise<Round | undefined> {
  const { round, now } = tx;
  if (!round) return undefined;
  const isOver = isOutOfTime(round, now);
  const [winner] = isOver || round.heldUntil ? (await loadBoard(tx, round)).winners() : [];
  if (winner?.wonAt) await endUnlessHeld(tx, round, "won", winner.wonAt.at);
  else if (isOver)
    await endUnlessHeld(tx, round, round.endedBy ? "ended" : "expired", round.endsAt);
  else if (now >= (pausedAt(round) ?? now) + MAX_PAUSE) await closeRound(tx, round, "lapsed");
  else if (round.heldUntil) await changeRound(tx, round, { set: { heldUntil: null } });
  return tx.round;
}

/** Ends the round if one of these cards has won. Returns that round as it then is. */
export async function endIfWon(
  tx: ChannelTx,
  round: Round,
  cards: readonly DealtCard[],
): Promise<Round> {
  const [winner] = (await loadBoard(tx, round)).winners(cards);
  return winner?.wonAt ? endUnlessHeld(tx, round, "won", winner.wonAt.at) : round;
}

async function endUnlessHeld(
  tx: ChannelTx,
  round: Round,
  cause: Outcome,
  decidedAt: number,
): Promise<Round> {
  const until = await holdResult(tx, round.id, decidedAt, cause === "expired");
  if (until === undefined) {
    // A line that is filled during a pause wins on resuming. One that was only held wins now.
    return isPaused(round) && !round.heldUntil ? round : closeRound(tx, round, cause);
  }
  const heldUntil = Number.isFinite(until) ? until : null;
  if (heldUntil === round.heldUntil) return round;
  return (await changeRound(tx, round, { set: { heldUntil } })).round;
}

/** Someone stops the round's clock for good. A line that was completed before that still wins. */
export async function endRound(tx: ChannelTx, round: Round, endedBy: string): Promise<void> {
  await changeRound(tx, round, { set: { ...resumed(round, tx.now), endsAt: tx.now, endedBy } });
  await endIfDecided(tx);
}

/** Closes a round to make room for the caller's. Returns false if its result has to wait. */
export async function replaceRound(
  tx: ChannelTx,
  round: Round,
  user: string,
  cause: "ended" | "restarted",
): Promise<boolean> {
  if (await holdResult(tx, round.id, tx.now)) return false;
  await closeRound(tx, { ...round, endedBy: round.endedBy ?? user }, cause, false);
  return true;
}

/** If the round is one of a run, this opens the next, whose opening also has the result. */
export async function closeRound(
  tx: ChannelTx,
  open: Round,
  cause: Outcome,
  mayGoOn = cause !== "abandoned",
): Promise<Round> {
  const set = { ...(await gameOf(open).finish(tx, open, cause)), endedAt: tx.now, heldUntil: null };
  const next = mayGoOn ? await findNextSeats(tx, { ...open, ...set } as Round) : undefined;
  if (cause !== "abandoned" && !next)
    await addPosts(tx, open.channelId, [{ kind: "result", roundId: open.id }], resultMarker(open));
  const { round } = await changeRound(tx, open, { set });
  await deleteVersions(tx, round.id);
  await closeGap(tx, round.channelId, "history");
  if (next) await openRound(tx, { follows: round }, next);
  return round;
}

/** The players of a round who still play in its channel. */
export async function loadSeats(tx: ChannelTx, roundId: number): Promise<Seat[]> {
  const regulars = await loadRegulars(tx, tx.channel.id);
  const cards = await loadCards(tx, { id: roundId });
  return cards.flatMap(({ player, hasLeft }) =>
    regulars.has(player) && !hasLeft ? { player } : [],
  );
}

async function findNextSeats(tx: ChannelTx, ended: Round): Promise<Seat[] | undefined> {
  const run = gameOf(ended).runOf(tx, ended);
  const seats = run === null ? [] : await loadSeats(tx, run);
  return seats.length > 1 && !(await loadShortfall(tx, tx.channel)) ? seats : undefined;
}

/** For a channel in which the bot can no longer play. All but the open round stays for its return. */
export async function stopPlaying(tx: ChannelTx): Promise<void> {
  const { slackId: channel, hasBot, schedule } = tx.channel;
  if (hasBot) {
    const lost = { channel, hasSchedule: schedule !== null, hadRound: tx.round !== undefined };
    tx.workspace.log.warn(lost, "the bot has lost a channel: invite it again to play on there");
  }
  await changeChannel(tx, { hasBot: false });
  await doubtMembers(tx, tx.channel.id);
  if (tx.round) await closeRound(tx, tx.round, "abandoned");
}

/** Opens the next round of a run whose last one was abandoned. */
export async function resumeRun(tx: ChannelTx): Promise<void> {
  const last = tx.round ?? (await findLatestRound(tx, tx.channel.id));
  const seats = last?.outcome === "abandoned" && (await findNextSeats(tx, last));
  if (seats) await openRound(tx, {}, seats);
}

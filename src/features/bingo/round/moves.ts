// A move is a change that may win the round: words that were heard, or something that a player does.

import { z } from "zod";
import { CALL } from "../../../core/bingo/board.ts";
import type { Round } from "../../../core/bingo/round.ts";
import { MINUTE } from "../../../core/time.ts";
import { enqueue, NOTHING_SENT, PRIORITY } from "../../../jobs/job.ts";
import { defineJob } from "../../../runtime/feature.ts";
import { unlessRefused } from "../../../slack/api.ts";
import { type Changed, changeRound } from "../store/changing.ts";
import type { ChannelTx } from "../store/channel-tx.ts";
import { findChannelById, settingsOf } from "../store/channels.ts";
import { loadBoard } from "../store/round-cache.ts";
import type { StoredSighting } from "../store/sightings.ts";
import { endIfWon } from "./ending.ts";
import { gameOf } from "./game.ts";

/** Ends the round if the change has won it, and otherwise tells the players. Returns the round. */
export async function judge(
  tx: ChannelTx,
  changed: Changed,
  said?: StoredSighting,
): Promise<Round> {
  if (changed.cards.length === 0) return changed.round;
  if (said && changed.cancels.size > 0 && settingsOf(tx.channel).reactions === "on") {
    const bee = { channelId: tx.channel.id, message: said.message };
    await enqueue(tx, reaction, [bee], { rank: changed.round.playersDealt });
  }
  const round = await endIfWon(tx, changed.round, changed.cards);
  if (round.outcome === null) await gameOf(round).notify(tx, { ...changed, round }, said);
  return round;
}

/**
 * Goes in the order of speaking, and stops after the message that wins. Most messages cancel nothing,
 * and are written together. Returns the round as it then is.
 */
export async function addSightings(
  tx: ChannelTx,
  open: Round,
  sightings: readonly StoredSighting[],
): Promise<Round> {
  if (sightings.length === 0) return open;
  const sorted = sightings.toSorted((a, b) => a.at - b.at);
  let [round, board, start, isMove] = [open, await loadBoard(tx, open), 0, false];
  for (const [index, said] of sorted.entries()) {
    isMove ||= said.term === CALL || board.wouldCancel(said);
    const next = sorted[index + 1];
    if (next && (!isMove || (next.at === said.at && next.source === said.source))) continue;
    const changed = await changeRound(tx, round, { heard: sorted.slice(start, index + 1) });
    round = await judge(tx, changed, said);
    if (round.outcome !== null) break;
    [board, start, isMove] = [changed.board, index + 1, false];
  }
  return round;
}

export const reaction = defineJob({
  name: "reaction",
  payload: z.object({ channelId: z.number(), message: z.string() }),
  lane: ({ channelId, message }) => `reaction:${channelId}:${message}`,
  priority: PRIORITY.redraw,
  lifetime: 5 * MINUTE,
  method: "reactions.add",
  perMinute: 45,
  async run({ api, db }, { payload }) {
    const slackId = (await findChannelById(db, payload.channelId))?.slackId;
    if (!slackId) return NOTHING_SENT;
    const bee = { channel: slackId, timestamp: payload.message, name: "bee" };
    await unlessRefused(api.reactions.add(bee), "already_reacted", "message_not_found");
    return undefined;
  },
});

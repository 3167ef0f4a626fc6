// What a player is told between the deal and the result. None of it is a post in the channel.

import { z } from "zod";
import { type DealtCard, isPaused, type Round } from "../../../core/bingo/round.ts";
import { MINUTE } from "../../../core/time.ts";
import { enqueue, NOTHING_SENT, PRIORITY } from "../../../jobs/job.ts";
import { defineJob, PRIVATE_NOTE } from "../../../runtime/feature.ts";
import { unlessRefused } from "../../../slack/api.ts";
import { note } from "../../../slack/blocks.ts";
import { postOnce } from "../../../slack/posts.ts";
import { sendReply } from "../../../slack/replies.ts";
import { bold, channel, t } from "../../../slack/text.ts";
import { count, listed } from "../../../slack/wording.ts";
import { setNudged } from "../store/cards.ts";
import type { ChannelTx } from "../store/channel-tx.ts";
import { findChannelById, settingsOf } from "../store/channels.ts";
import { findCardState, type PlayerStanding } from "../store/reports.ts";
import { loadStanding, type RoundBoard } from "../store/round-cache.ts";
import type { StoredSighting } from "../store/sightings.ts";
import { cardMessage, oneAwayMessage } from "./card-view.ts";
import { bySize, CARD_IDS } from "./delivery.ts";

const reaction = defineJob({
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

/**
 * Its stored name is older than the `nudges` setting, which does not stop it.
 * It goes to the channel, since the player may never open the thread that filled the line.
 */
const callReminder = defineJob({
  ...PRIVATE_NOTE,
  name: "nudge",
  payload: CARD_IDS,
  perMinute: 80,
  async run(workspace, { payload: { roundId, user } }) {
    const state = await findCardState(workspace, roundId, user);
    if (state?.round.outcome !== null || state.standing.toGo > 0 || state.standing.card.hasLeft)
      return NOTHING_SENT;
    const reminder = state.round.rules.isLive
      ? cardMessage(state, workspace.identity.workspaceUrl)
      : note("You have a full line. To win, use the word “bingo” in a message here.");
    await sendReply(workspace, { channel: state.channel, user }, reminder);
    return undefined;
  },
});

const ownWordsNote = defineJob({
  ...PRIVATE_NOTE,
  name: "own-words-note",
  payload: CARD_IDS.extend({ thread: z.string().nullable(), terms: z.array(z.number()) }),
  lifetime: MINUTE,
  async run(workspace, { payload: { roundId, user, thread, terms } }) {
    const state = await findCardState(workspace, roundId, user);
    if (state?.round.outcome !== null || state.round.playersDealt > 1) return;
    const names = terms.map((term) => bold(state.terms[term]?.text));
    const text = t`Heard ${listed(names)}: you are ${count(state.standing.toGo, "square")} from a line. Your own words count until a second player joins.`;
    await sendReply(
      workspace,
      { channel: state.channel, user, askedIn: thread ?? undefined },
      note(text),
    );
  },
});

export const DIRECT_MESSAGE = {
  lane: ({ user }: { user: string }): string => `dm:${user}`,
  priority: PRIORITY.card,
  method: "chat.postMessage",
  perMinute: 100,
};

const oneAway = defineJob({
  ...DIRECT_MESSAGE,
  name: "one-away",
  payload: CARD_IDS,
  async run(workspace, job) {
    const state = await findCardState(workspace, job.payload.roundId, job.payload.user);
    if (state?.round.outcome !== null) return NOTHING_SENT;
    if (!isOneAway(state.round, state.standing)) {
      // Things changed while the job waited, so the player's one nudge is not used up.
      if (!job.mayHaveBeenSent) await setNudged(workspace.db, [state.standing.card], false);
      return NOTHING_SENT;
    }
    await postOnce(workspace, job, { channel: job.payload.user }, oneAwayMessage(state));
    return undefined;
  },
});

const soloEnded = defineJob({
  ...DIRECT_MESSAGE,
  name: "solo-ended",
  payload: CARD_IDS.extend({ terms: z.array(z.number()) }),
  async run(workspace, job) {
    const { roundId, user, terms } = job.payload;
    const state = await findCardState(workspace, roundId, user);
    if (state?.round.outcome !== null) return NOTHING_SENT;
    const names = listed(terms.map((term) => bold(state.terms[term]?.text)));
    const text = t`A second player has joined in ${channel(state.channel)}, so your own words no longer count. That takes back ${names}. ${!state.standing.card.isPicked && "From now on, a win goes in the scores."}`;
    await postOnce(workspace, job, { channel: user }, note(text));
    return undefined;
  },
});

export const noticeJobs = [reaction, callReminder, ownWordsNote, oneAway, soloEnded];

function isOneAway(round: Round, standing: PlayerStanding | undefined): boolean {
  return standing?.toGo === 1 && !standing.card.hasLeft && !isPaused(round);
}

/** Tells each of these players when they are first one square away. */
export async function nudgePlayers(
  tx: ChannelTx,
  round: Round,
  board: RoundBoard,
  cards: readonly DealtCard[],
): Promise<void> {
  // The players of a live round are looking at their cards.
  if (settingsOf(tx.channel).nudges === "off" || round.rules.isLive) return;
  const close = cards.filter(({ player }) => isOneAway(round, board.standingOf(player)));
  if (close.length === 0) return;
  await enqueue(
    tx,
    oneAway,
    (await setNudged(tx, close, true)).map((user) => ({ roundId: round.id, user })),
    bySize(round),
  );
}

/** `before` is how the solo player stood while their own words counted. */
export async function endSoloPlay(
  tx: ChannelTx,
  round: Round,
  before: readonly PlayerStanding[],
): Promise<void> {
  for (const { card, marks } of before) {
    const now = await loadStanding(tx, round, card.player);
    const terms = card.terms.filter((_, square) => marks[square] && !now?.marks[square]);
    if (terms.length > 0)
      await enqueue(tx, soloEnded, [{ roundId: round.id, user: card.player, terms }]);
    // A nudge from solo play must not use up the one in the real game.
    await setNudged(tx, [card], false);
  }
}

/** `cancels` has, for each card, the terms that this message cancelled on it. */
export async function queueNotices(
  tx: ChannelTx,
  round: Round,
  board: RoundBoard,
  { source, message, thread, speaker }: StoredSighting,
  cancels: ReadonlyMap<DealtCard, number[]>,
): Promise<void> {
  if (cancels.size > 0 && settingsOf(tx.channel).reactions === "on") {
    await enqueue(tx, reaction, [{ channelId: tx.channel.id, message }], bySize(round));
  }
  for (const [card, terms] of cancels) {
    const standing = board.standingOf(card.player);
    if (!standing || standing.wonAt || card.claim?.place) continue;
    const ids = { roundId: round.id, user: card.player };
    if (
      standing.line?.squares.some((square) => terms.some((term) => card.terms[square] === term))
    ) {
      await enqueue(tx, callReminder, [ids], bySize(round));
    } else if (
      standing.toGo > 0 &&
      round.rules["own-words"] === "solo" &&
      speaker === card.player &&
      source === message
    ) {
      await enqueue(tx, ownWordsNote, [{ ...ids, thread, terms }]);
    }
  }
}

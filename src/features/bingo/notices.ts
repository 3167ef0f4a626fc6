// Small signs that a message cancelled something.

import { z } from "zod";
import type { DealtCard, Round } from "../../core/bingo/round.ts";
import { MINUTE } from "../../core/time.ts";
import { enqueue, PRIORITY } from "../../jobs/job.ts";
import { defineJob, PRIVATE_NOTE } from "../../runtime/feature.ts";
import { isRefusal } from "../../slack/api.ts";
import { note } from "../../slack/blocks.ts";
import { sendReply } from "../../slack/replies.ts";
import { bold, t } from "../../slack/text.ts";
import { count, listed } from "../../slack/wording.ts";
import type { ChannelTx } from "./channel-tx.ts";
import { CARD_IDS } from "./live-cards.ts";
import { findChannelById, settingsOf } from "./queries/channels.ts";
import { findCardState } from "./queries/reports.ts";
import type { RoundBoard } from "./queries/round-cache.ts";
import type { StoredSighting } from "./queries/sightings.ts";

const reaction = defineJob({
  name: "reaction",
  payload: z.object({ channelId: z.number(), message: z.string() }),
  lane: ({ channelId, message }) => `reaction:${channelId}:${message}`,
  priority: PRIORITY.redraw,
  lifetime: 5 * MINUTE,
  method: "reactions.add",
  perMinute: 45,
  slots: 4,
  async run({ api, db }, { payload }) {
    const channel = (await findChannelById(db, payload.channelId))?.slackId;
    if (!channel) return;
    await api.reactions
      .add({ channel, timestamp: payload.message, name: "bee" })
      .catch((error: unknown) => {
        if (!isRefusal(error, "already_reacted", "message_not_found")) throw error;
      });
  },
});

/** It goes to the channel, since the player may never open the thread that filled the line. */
const callReminder = defineJob({
  ...PRIVATE_NOTE,
  name: "nudge",
  payload: CARD_IDS,
  perMinute: 80,
  async run(workspace, { payload: { roundId, user } }) {
    const state = await findCardState(workspace.db, roundId, user);
    if (state?.round.outcome !== null || state.standing.toGo > 0) return;
    const reminder = note("You have a full line. To win, use the word “bingo” in a message here.");
    await sendReply(workspace, { channel: state.channel, user }, reminder);
  },
});

const ownWordsNote = defineJob({
  ...PRIVATE_NOTE,
  name: "own-words-note",
  payload: CARD_IDS.extend({ thread: z.string().nullable(), terms: z.array(z.number()) }),
  lifetime: MINUTE,
  async run(workspace, { payload: { roundId, user, thread, terms } }) {
    const state = await findCardState(workspace.db, roundId, user);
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

export const noticeJobs = [reaction, callReminder, ownWordsNote];

/** `cancels` has, for each card, the terms that this message cancelled on it. */
export async function queueNotices(
  tx: ChannelTx,
  round: Round,
  board: RoundBoard,
  { message, thread, speaker }: Pick<StoredSighting, "message" | "thread" | "speaker">,
  cancels: ReadonlyMap<DealtCard, number[]>,
): Promise<void> {
  if (cancels.size > 0 && settingsOf(tx.channel).reactions === "on") {
    await enqueue(tx, reaction, [{ channelId: tx.channel.id, message }]);
  }
  for (const [card, terms] of cancels) {
    const standing = board.standingOf(card.player);
    if (!standing || standing.hasWon) continue;
    const ids = { roundId: round.id, user: card.player };
    if (
      standing.line?.squares.some((square) => terms.some((term) => card.terms[square] === term))
    ) {
      await enqueue(tx, callReminder, [ids]);
    } else if (round.rules["own-words"] === "solo" && speaker === card.player) {
      await enqueue(tx, ownWordsNote, [{ ...ids, thread, terms }]);
    }
  }
}

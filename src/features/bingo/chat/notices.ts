// What a player is told between the deal and the result. None of it is a post in the channel.

import { z } from "zod";
import { type ChatRound, type DealtCard, isPaused } from "../../../core/bingo/round.ts";
import { IDLE_ROUNDS } from "../../../core/bingo/rules.ts";
import { DAY, MINUTE } from "../../../core/time.ts";
import { enqueue, NOTHING_SENT } from "../../../jobs/job.ts";
import { defineJob, PRIVATE_NOTE } from "../../../runtime/feature.ts";
import { note } from "../../../slack/blocks.ts";
import { sendReply } from "../../../slack/replies.ts";
import { bold, channel, t } from "../../../slack/text.ts";
import { count, listed } from "../../../slack/wording.ts";
import { setNudged } from "../store/cards.ts";
import type { Changed } from "../store/changing.ts";
import type { ChannelTx } from "../store/channel-tx.ts";
import { settingsOf } from "../store/channels.ts";
import { CARD_IDS, DIRECT_MESSAGE, onOpenCard, sendDm } from "../store/notes.ts";
import { loadNudgedAt, loadRegulars, saveNudgedAt } from "../store/regulars.ts";
import { loadBoard, type PlayerStanding, type RoundBoard } from "../store/round-cache.ts";
import type { StoredSighting } from "../store/sightings.ts";
import { oneAwayMessage } from "./card-view.ts";

/** It goes to the channel, since the player may never open the thread that filled the line. */
const callReminder = defineJob({
  ...PRIVATE_NOTE,
  name: "call-reminder",
  payload: CARD_IDS,
  perMinute: 80,
  run: (workspace, { payload }) =>
    onOpenCard(workspace, payload, async ({ channel: { slackId }, standing }) => {
      if (standing.toGo > 0) return NOTHING_SENT;
      const reminder = note(
        "You have a full line. To win, use the word “bingo” in a message here.",
      );
      return void (await sendReply(workspace, { channel: slackId, user: payload.user }, reminder));
    }),
});

const ownWordsNote = defineJob({
  ...PRIVATE_NOTE,
  name: "own-words-note",
  payload: CARD_IDS.extend({ thread: z.string().nullable(), terms: z.array(z.number()) }),
  lifetime: MINUTE,
  run: (workspace, { payload }) =>
    onOpenCard(workspace, payload, async (state) => {
      if (state.round.playersDealt > 1) return NOTHING_SENT;
      const names = payload.terms.map((term) => bold(state.terms[term]?.text));
      const text = t`Heard ${listed(names)}: you are ${count(state.standing.toGo, "square")} from a line. Your own words count until a second player joins.`;
      const { user, thread } = payload;
      const to = { channel: state.channel.slackId, user, askedIn: thread ?? undefined };
      return void (await sendReply(workspace, to, note(text)));
    }),
});

/** A team with a round a day would otherwise be nudged on most days. */
const NUDGE_PAUSE = 7 * DAY;

const oneAway = defineJob({
  ...DIRECT_MESSAGE,
  name: "one-away",
  payload: CARD_IDS,
  run: (workspace, job) =>
    onOpenCard(workspace, job.payload, async ({ round, ...state }) => {
      const { db, clock } = workspace;
      const { user } = job.payload;
      const standing = (await loadBoard(db, round)).heardOnly(state.standing);
      if (round.kind !== "chat" || !isOneAway(round, standing)) {
        // Things changed while the job waited, so the player's one nudge is not used up.
        if (!job.mayHaveBeenSent) await setNudged(db, [standing.card], false);
        return NOTHING_SENT;
      }
      if (clock() < (await loadNudgedAt(db, round.channelId, user)) + NUDGE_PAUSE)
        return NOTHING_SENT;
      const sent = await sendDm(workspace, job, oneAwayMessage({ ...state, round, standing }));
      if (round.playersDealt > 1) await saveNudgedAt(db, round.channelId, user, clock());
      return sent;
    }),
});

const soloEnded = defineJob({
  ...DIRECT_MESSAGE,
  name: "solo-ended",
  payload: CARD_IDS.extend({ terms: z.array(z.number()) }),
  run: (workspace, job) =>
    onOpenCard(workspace, job.payload, (state) => {
      const names = listed(job.payload.terms.map((term) => bold(state.terms[term]?.text)));
      const text = t`A second player has joined in ${channel(state.channel.slackId)}, so your own words no longer count. That takes back ${names}. ${!state.standing.card.isPicked && "From now on, a win goes in the scores."}`;
      return sendDm(workspace, job, note(text));
    }),
});

export const noticeJobs = [callReminder, ownWordsNote, oneAway, soloEnded];

/** `said` is one of the sightings of the message that cancelled squares, if one did. */
export async function notify(
  tx: ChannelTx,
  { round, board, cards, cancels, solo }: Changed<ChatRound>,
  said?: StoredSighting,
): Promise<void> {
  if (solo) await endSoloPlay(tx, round, solo, board.standingOf(solo.card.player));
  await nudgePlayers(tx, round, board, cards);
  for (const [card, terms] of cancels) {
    const standing = board.standingOf(card.player);
    if (!said || !standing || standing.wonAt) continue;
    const ids = { roundId: round.id, user: card.player };
    const isOwnMessage = said.speaker === card.player && said.source === said.message;
    if (standing.line?.squares.some((square) => terms.some((term) => card.terms[square] === term)))
      await enqueue(tx, callReminder, [ids], { rank: round.playersDealt });
    else if (standing.toGo > 0 && round.rules["own-words"] === "solo" && isOwnMessage)
      await enqueue(tx, ownWordsNote, [{ ...ids, thread: said.thread, terms }]);
  }
}

function isOneAway(round: ChatRound, { toGo, card }: PlayerStanding): boolean {
  return toGo === 1 && !card.hasLeft && !isPaused(round);
}

/** Tells each of these players when the squares that were heard first bring them one square away. */
async function nudgePlayers(
  tx: ChannelTx,
  round: ChatRound,
  board: RoundBoard,
  cards: readonly DealtCard[],
): Promise<void> {
  const close = cards.filter(({ player }) => {
    const standing = board.standingOf(player);
    return standing && standing.toGo <= 1 && isOneAway(round, board.heardOnly(standing));
  });
  if (close.length === 0 || settingsOf(tx.channel).nudges === "off") return;
  const idleRounds = await loadRegulars(tx, round.channelId);
  // The open round is one of a player's idle rounds, although it is not over.
  const awake = close.filter(({ player }) => (idleRounds.get(player) ?? 0) <= IDLE_ROUNDS.nudge);
  if (awake.length === 0) return;
  const nudges = (await setNudged(tx, awake, true)).map((user) => ({ roundId: round.id, user }));
  await enqueue(tx, oneAway, nudges, { rank: round.playersDealt });
}

async function endSoloPlay(
  tx: ChannelTx,
  round: ChatRound,
  { card, marks }: PlayerStanding,
  now: PlayerStanding | undefined,
): Promise<void> {
  const terms = card.terms.filter((_, square) => marks[square] && !now?.marks[square]);
  if (terms.length > 0)
    await enqueue(tx, soloEnded, [{ roundId: round.id, user: card.player, terms }]);
  // A nudge from solo play must not use up the one in the real game.
  await setNudged(tx, [card], false);
}

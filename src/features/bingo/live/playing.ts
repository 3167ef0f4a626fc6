// Who may stop a live round, what its players are told, and who wins it.

import { PLACES } from "../../../core/bingo/claims.ts";
import type { LiveRound, Outcome } from "../../../core/bingo/round.ts";
import { enqueue, NOTHING_SENT } from "../../../jobs/job.ts";
import { defineJob, PRIVATE_NOTE } from "../../../runtime/feature.ts";
import { type Message, message, note } from "../../../slack/blocks.ts";
import { sendReply } from "../../../slack/replies.ts";
import { t, user } from "../../../slack/text.ts";
import type { Changed } from "../store/changing.ts";
import type { ChannelTx } from "../store/channel-tx.ts";
import { CARD_IDS, onOpenCard } from "../store/notes.ts";
import { loadBoard } from "../store/round-cache.ts";
import { loadWins, saveWins } from "../store/wins.ts";
import { cardBlocks } from "./card-view.ts";

/** Whoever opened the round is its host. */
export function hostGuard({ round }: ChannelTx, asker: string): Message | undefined {
  const host = round?.openedBy;
  if (host === asker) return undefined;
  return note(
    t`Nothing changed. Only ${!!host && t`the host, ${user(host)}, and `}workspace admins can pause or end a talk, or reject a claim.`,
  );
}

/** Shows a player their card in the channel, once chat has filled a line of it. */
export const claimReminder = defineJob({
  ...PRIVATE_NOTE,
  name: "claim-reminder",
  payload: CARD_IDS,
  perMinute: 80,
  run: (workspace, { payload }) =>
    onOpenCard(workspace, payload, async ({ round, ...state }) => {
      if (round.kind !== "live" || state.standing.toGo > 0) return NOTHING_SENT;
      const to = { channel: state.channel.slackId, user: payload.user };
      return void (await sendReply(workspace, to, message(cardBlocks({ ...state, round }))));
    }),
});

/** The players are looking at their cards, so nobody is nudged. */
export async function notify(tx: ChannelTx, { round, board, cancels }: Changed): Promise<void> {
  const filled = [...cancels].filter(([{ player, terms, claim }, cancelled]) => {
    const squares = claim?.isConfirmed ? [] : (board.standingOf(player)?.line?.squares ?? []);
    return squares.some((square) => cancelled.some((term) => terms[square] === term));
  });
  const reminders = filled.map(([{ player }]) => ({ roundId: round.id, user: player }));
  await enqueue(tx, claimReminder, reminders, { rank: round.playersDealt });
}

/** Each place is a win as soon as it is taken, even with predictions, since a witness stands for it. */
export async function savePlaces(tx: ChannelTx, round: LiveRound): Promise<void> {
  const places = round.lines.slice(0, PLACES).map(({ cardId }) => cardId);
  const cards = (await loadBoard(tx, round)).cards().filter(({ id }) => places.includes(id));
  const uncounted = round.playersDealt < 2 ? ("alone" as const) : null;
  // A place that was taken alone had no witness, so it stays unscored when others join.
  const taken = await loadWins(tx, round);
  const wins = cards.map(
    ({ player }) => taken.find((win) => win.player === player) ?? { player, uncounted },
  );
  await saveWins(tx, round, wins, false);
}

/** Nobody stands for the closest card, so it is announced but not scored. */
export async function finish(
  tx: ChannelTx,
  round: LiveRound,
  cause: Outcome,
): Promise<Pick<LiveRound, "outcome">> {
  if (cause !== "abandoned" && round.lines.length > 0) return { outcome: "won" };
  const closest = cause === "expired" ? (await loadBoard(tx, round)).closest() : [];
  if (closest.length === 0) return { outcome: cause };
  const wins = closest.map(({ card }) => ({ player: card.player, uncounted: "by-hand" as const }));
  await saveWins(tx, round, wins, true);
  return { outcome: "closest" };
}

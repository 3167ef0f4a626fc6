// A round opens, deals cards, may pause, and ends. Each step queues what Slack must be told.

import {
  isPaused,
  type Outcome,
  paused,
  type Round,
  resumed,
  whyUncounted,
} from "../../core/bingo/round.ts";
import { SILENT_ROUNDS_TO_STOP } from "../../core/bingo/schedule.ts";
import { DAY } from "../../core/time.ts";
import { enqueue } from "../../jobs/job.ts";
import { defineJob } from "../../runtime/feature.ts";
import { isRefusal } from "../../slack/api.ts";
import { postOnce } from "../../slack/posts.ts";
import {
  CHANNEL_POST,
  idsOf,
  postPaused,
  postResult,
  postResumed,
  ROUND_IDS,
} from "./announcements.ts";
import { type ChannelTx, changeChannel, inKnownChannel, storeCurrentList } from "./channel-tx.ts";
import { redrawCards, redrawRound, sendCards } from "./live-cards.ts";
import { insertCards, type NewCard } from "./queries/cards.ts";
import { NO_SCHEDULE, settingsOf } from "./queries/channels.ts";
import { loadRoundReport } from "./queries/reports.ts";
import { loadBoard, loadDealer } from "./queries/round-cache.ts";
import { findOpenRound, insertRound, outdateBoard, updateRound } from "./queries/rounds.ts";
import { insertWins } from "./queries/wins.ts";
import { type History, learnFromHistory, learnFromRound } from "./term-stats.ts";
import { openingPost } from "./views/round-posts.ts";

type Opener = ({ readonly user: string } | { readonly scheduledFor: number }) & {
  readonly history?: History;
};

/** The channel's open round. One that is out of time is closed first, in case the clock timer is late. */
export async function currentRound(tx: ChannelTx): Promise<Round | undefined> {
  const round = await findOpenRound(tx, tx.channel.id);
  if (!round || isPaused(round) || tx.now < round.endsAt) return round;
  await closeRound(tx, round, "expired");
  return undefined;
}

/** The caller has checked that no round is open, and that the list is long enough. */
export async function openRound(tx: ChannelTx, opener: Opener): Promise<Round> {
  const byPerson = "user" in opener;
  const listId = await storeCurrentList(tx);
  const counts = await learnFromHistory(tx, opener.history);
  const rules = settingsOf(tx.channel);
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
      const { ts } = await postOnce(workspace, job, { channel }, openingPost(report));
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
  const dealer = await loadDealer(tx, round);
  const dealt = (await loadBoard(tx, round)).cards();
  const taken = new Set(dealt.map((card) => card.terms.join()));
  const seats = new Set(dealt.map((card) => card.seat));
  let seat = 0;
  const cards = players.map(({ player, pick }): NewCard => {
    // A forgotten player's seat is used again, so forget-me gives neither a new card nor a second player.
    while (seats.has(seat)) seat += 1;
    const terms = pick ?? dealer.deal(seat, (candidate) => taken.has(candidate.join()));
    seats.add(seat);
    taken.add(terms.join());
    return { player, seat, terms, dealtAt: tx.now, isPicked: pick !== undefined };
  });
  await insertCards(tx, round, cards);
  await sendCards(tx, round, cards);
  // A second player ends solo play, which changes the first one's card.
  if (round.playersDealt === 1) await redrawCards(tx, round, dealt);
  return outdateBoard(tx, round, { playersDealt: Math.max(round.playersDealt, seats.size) });
}

export async function setPaused(
  tx: ChannelTx,
  round: Round,
  user: string,
  shouldPause: boolean,
): Promise<void> {
  const changed = await updateRound(tx, round, (shouldPause ? paused : resumed)(round, tx.now));
  await redrawRound(tx, changed);
  await enqueue(tx, shouldPause ? postPaused : postResumed, [{ ...idsOf(round), user }]);
  await settleWins(tx, changed);
}

/** Ends the round if anyone has won it, and returns it as it then is. A paused round waits. */
export async function settleWins(tx: ChannelTx, round: Round): Promise<Round> {
  if (isPaused(round)) return round;
  const wins = (await loadBoard(tx, round))
    .standings()
    .filter((standing) => standing.hasWon)
    .map((win) => ({ player: win.card.player, uncounted: whyUncounted(win, round) }));
  if (wins.length === 0) return round;
  await insertWins(tx, round, wins);
  return closeRound(tx, round, "won");
}

export async function closeRound(
  tx: ChannelTx,
  round: Round,
  outcome: Outcome,
  endedBy: string | null = null,
): Promise<Round> {
  const wordsHeard = await learnFromRound(tx, round);
  const cards = (await loadBoard(tx, round)).cards();
  const wasSilent = wordsHeard === 0 && cards.every((card) => card.byHand.length === 0);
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

// A round opens, deals cards, and may pause. Each step queues what Slack must be told.

import type { Counts } from "../../../core/bingo/counts.ts";
import { isHopeless, rulesFor } from "../../../core/bingo/forecast.ts";
import { deadlineOf } from "../../../core/bingo/length.ts";
import { paused, type Round, resumed } from "../../../core/bingo/round.ts";
import { ownWordsCount } from "../../../core/bingo/rules.ts";
import { LIMITS } from "../../../core/limits.ts";
import { enqueue } from "../../../jobs/job.ts";
import { defineJob } from "../../../runtime/feature.ts";
import { isRefusal } from "../../../slack/api.ts";
import { postOnce } from "../../../slack/posts.ts";
import { sendCards } from "../cards/delivery.ts";
import { endSoloPlay } from "../cards/notices.ts";
import { insertCards, loadCards, loadRegulars, type NewCard } from "../store/cards.ts";
import {
  type ChannelTx,
  changeChannel,
  type InChannel,
  inKnownChannel,
  storeCurrentList,
} from "../store/channel-tx.ts";
import { findChannel, settingsOf } from "../store/channels.ts";
import { loadCurrentList } from "../store/lists.ts";
import { checkMembers } from "../store/members.ts";
import { loadRoundReport } from "../store/reports.ts";
import { changeBoard, loadBoard, loadDealer, type RoundBoard } from "../store/round-cache.ts";
import { findLatestRound, insertRound, outdateBoard, updateRound } from "../store/rounds.ts";
import { loadSightings } from "../store/sightings.ts";
import {
  CHANNEL_POST,
  idsOf,
  postPaused,
  postResumed,
  queueProgress,
  ROUND_IDS,
} from "./announcements.ts";
import { checkCards, stopPlaying } from "./ending.ts";
import { warnOpener } from "./hopeless.ts";
import { openingPost } from "./opening-view.ts";
import { fetchHistory, type History, learnFromHistory } from "./term-stats.ts";

type Opener = ({ readonly user: string } | { readonly scheduledFor: number }) & {
  readonly history?: History;
  /** The size of a picked card. It decides where the setting is `auto`. */
  readonly size?: number | undefined;
};

/** Asks Slack what opening a round needs, because no transaction may wait for that. */
export async function prepareRound(where: InChannel): Promise<History> {
  const channel = await findChannel(where.workspace.db, where.channel);
  // If this fails, whoever has left is found before their card is sent.
  const checking = channel && checkMembers(where.workspace, channel).catch(() => {});
  const [history] = await Promise.all([fetchHistory(where), checking]);
  return history;
}

/** The caller has checked that no round is open, and that the list is long enough. */
export async function openRound(tx: ChannelTx, opener: Opener): Promise<Round> {
  await changeChannel(tx, { hasBot: true });
  const listId = await storeCurrentList(tx);
  const counts = await learnFromHistory(tx, opener.history);
  const settings = settingsOf(tx.channel);
  const { terms } = await loadCurrentList(tx, tx.channel);
  const regulars = (await loadRegulars(tx, tx.channel.id)).length;
  const last = await findLatestRound(tx, tx.channel.id);
  // The audience of a talk does not stay for the ordinary game.
  const lastPlayers = last && !last.rules.isLive ? last.playersDealt : 0;
  // A schedule deals in every regular. Otherwise the last round says more of who still plays.
  const headcounts = "user" in opener ? [lastPlayers, regulars] : [regulars, lastPlayers];
  const planned = rulesFor(settings, terms, counts, headcounts.find((count) => count > 1) ?? 0);
  const rules = { ...planned, size: opener.size ?? planned.size };
  const { listChangedBy } = tx.channel;
  const round = await startRound(tx, opener, { listId, listChangedBy, rules, counts });
  if (isHopeless(terms, counts)) await warnOpener(tx, round);
  return round;
}

/** Stores a round that opens now, and queues its opening. */
export async function startRound(
  tx: ChannelTx,
  opener: Opener,
  { counts, ...plan }: Pick<Round, "listId" | "listChangedBy" | "rules"> & { counts: Counts },
): Promise<Round> {
  const byPerson = "user" in opener;
  const round = await insertRound(
    tx,
    {
      ...plan,
      channelId: tx.channel.id,
      openedBy: byPerson ? opener.user : null,
      isScheduled: !byPerson,
      openedAt: tx.now,
      endsAt: deadlineOf(plan.rules.length, tx.now, byPerson ? tx.now : opener.scheduledFor),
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
    return checkCards(tx, changed, before.cards());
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
  await queueProgress(tx, changed);
  await checkCards(tx, changed, (await loadBoard(tx, changed)).cards());
}

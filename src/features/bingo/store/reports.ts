// Everything that a view needs, read in one go.

import type { Standing } from "../../../core/bingo/board.ts";
import type { DealtCard, Round } from "../../../core/bingo/round.ts";
import type { Term } from "../../../core/bingo/term.ts";
import type { Db } from "../../../db/database.ts";
import { isIgnored } from "../../../runtime/people.ts";
import { type Channel, findChannelById } from "./channels.ts";
import { loadTerms } from "./lists.ts";
import { loadBoard, loadStanding } from "./round-cache.ts";
import { findLatestRound, findOpenRoundsOf, findRound } from "./rounds.ts";
import { loadTopPhrases, type PhraseCount, type StoredSighting } from "./sightings.ts";
import { loadWins, type Win } from "./wins.ts";

const TOP_PHRASES = 5;

export type PlayerStanding = Standing<DealtCard, StoredSighting>;

export interface CardState {
  readonly channel: string;
  readonly round: Round;
  readonly terms: readonly Term[];
  readonly standing: PlayerStanding;
  readonly winners: readonly string[];
  /** Whether the player has opted out. It is looked up only for a card that is out of play. */
  readonly isIgnored: boolean;
}

export interface RoundReport {
  readonly channel: Channel;
  readonly round: Round;
  readonly terms: readonly Term[];
  /** Closest to a line first. */
  readonly standings: readonly PlayerStanding[];
  readonly wins: readonly Win[];
  /** Whether a later round has opened in the channel. */
  readonly hasNextRound: boolean;
  /** Empty while the round is open. */
  readonly topPhrases: readonly PhraseCount[];
}

export async function loadCardState(
  db: Db,
  round: Round,
  player: string,
): Promise<CardState | undefined> {
  const standing = await loadStanding(db, round, player);
  const channel = standing && (await findChannelById(db, round.channelId));
  if (!standing || !channel) return undefined;
  const wins = round.outcome === "won" ? await loadWins(db, round) : [];
  return {
    channel: channel.slackId,
    round,
    terms: await loadTerms(db, round),
    standing,
    winners: wins.map((win) => win.player),
    isIgnored: (standing.card.hasLeft || round.outcome !== null) && (await isIgnored(db, player)),
  };
}

export async function findCardState(
  db: Db,
  roundId: number,
  player: string,
): Promise<CardState | undefined> {
  const round = await findRound(db, roundId);
  return round && loadCardState(db, round, player);
}

export async function loadOpenCards(db: Db, player: string): Promise<CardState[]> {
  const cards: CardState[] = [];
  for (const round of await findOpenRoundsOf(db, player)) {
    const card = await loadCardState(db, round, player);
    if (card && !card.standing.card.hasLeft) cards.push(card);
  }
  return cards;
}

export async function loadRoundReport(db: Db, roundId: number): Promise<RoundReport | undefined> {
  const round = await findRound(db, roundId);
  const channel = round && (await findChannelById(db, round.channelId));
  if (!round || !channel) return undefined;
  const standings = (await loadBoard(db, round)).standings().sort((a, b) => a.toGo - b.toGo);
  return {
    channel,
    round,
    standings,
    terms: await loadTerms(db, round),
    wins: await loadWins(db, round),
    hasNextRound:
      round.outcome !== null && (await findLatestRound(db, channel.id))?.id !== round.id,
    topPhrases: round.outcome === null ? [] : await loadTopPhrases(db, round.id, TOP_PHRASES),
  };
}

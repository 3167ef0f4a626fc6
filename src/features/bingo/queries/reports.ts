// Everything that a view needs, read in one go.
import type { Standing } from "../../../core/bingo/board.ts";
import type { DealtCard, Round } from "../../../core/bingo/round.ts";
import type { Term } from "../../../core/bingo/term.ts";
import type { Db } from "../../../db/database.ts";
import { type Channel, findChannelById } from "./channels.ts";
import { loadBoard, loadTerms } from "./round-cache.ts";
import { findOpenRoundsOf, findRound } from "./rounds.ts";
import type { StoredSighting } from "./sightings.ts";
import { loadWins, type Win } from "./wins.ts";

export type PlayerStanding = Standing<DealtCard, StoredSighting>;

export interface CardState {
  readonly channel: string;
  readonly round: Round;
  readonly terms: readonly Term[];
  readonly standing: PlayerStanding;
}

export interface RoundReport {
  readonly channel: Channel;
  readonly round: Round;
  readonly terms: readonly Term[];
  /** Closest to a line first. */
  readonly standings: readonly PlayerStanding[];
  readonly wins: readonly Win[];
}

export async function loadCardState(
  db: Db,
  round: Round,
  player: string,
): Promise<CardState | undefined> {
  const standing = (await loadBoard(db, round)).standingOf(player);
  const channel = standing && (await findChannelById(db, round.channelId));
  if (!standing || !channel) return undefined;
  return { channel: channel.slackId, round, terms: await loadTerms(db, round), standing };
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
  };
}

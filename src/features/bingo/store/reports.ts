// Everything that a view needs, read in one go.

import { compareStandings } from "../../../core/bingo/board.ts";
import type { Round } from "../../../core/bingo/round.ts";
import type { Term } from "../../../core/bingo/term.ts";
import type { Db } from "../../../db/database.ts";
import { isIgnored } from "../../../runtime/people.ts";
import { type Channel, findChannelOfRound } from "./channels.ts";
import { mayShowCard } from "./gaps.ts";
import {
  loadBoard,
  loadStanding,
  loadTerms,
  type PlayerStanding,
  type RoundBoard,
} from "./round-cache.ts";
import { findRound, findRoundInChannel } from "./rounds.ts";
import { loadWins, type Win } from "./wins.ts";

/** A card's squares, and the round that they belong to. */
export interface Grid<R extends Round = Round> {
  readonly channel: Channel;
  readonly round: R;
  readonly terms: readonly Term[];
  readonly standing: PlayerStanding;
}

export interface CardState<R extends Round = Round> extends Grid<R> {
  readonly winners: readonly string[];
  /** Whether the player has opted out. It is looked up only for a card that is out of play. */
  readonly isIgnored: boolean;
}

export interface RoundReport<R extends Round = Round> {
  readonly channel: Channel;
  readonly round: R;
  readonly terms: readonly Term[];
  readonly board: RoundBoard;
  /** The cards that are in play, closest to a line first. */
  readonly standings: readonly PlayerStanding[];
  readonly wins: readonly Win[];
}

export async function loadCardState(
  db: Db,
  channel: Channel,
  round: Round,
  player: string,
): Promise<CardState | undefined> {
  const standing = await loadStanding(db, round, player);
  if (!standing) return undefined;
  const wins = round.outcome !== null ? await loadWins(db, round) : [];
  return {
    channel,
    round,
    terms: await loadTerms(db, round),
    standing,
    winners: wins.map((win) => win.player),
    isIgnored: standing.card.hasLeft && (await isIgnored(db, player)),
  };
}

export async function loadRoundReport(db: Db, roundId: number): Promise<RoundReport | undefined> {
  const found = await findRoundInChannel(db, roundId);
  if (!found) return undefined;
  const [terms, wins] = [await loadTerms(db, found.round), await loadWins(db, found.round)];
  const board = await loadBoard(db, found.round);
  return { ...found, terms, wins, board, standings: board.standings().sort(compareStandings) };
}

/** What a reader gets in place of a private channel's card, until its members have been checked. */
export const UNCHECKED = "unchecked";

/** For showing a card outside its channel. */
export async function findCardState(
  db: Db,
  roundId: number,
  player: string,
): Promise<CardState | typeof UNCHECKED | undefined> {
  const channel = await findChannelOfRound(db, roundId);
  if (channel && !(await mayShowCard(db, channel))) return UNCHECKED;
  // The round is read after the check, which may have frozen the card.
  const round = await findRound(db, roundId);
  return channel && round && loadCardState(db, channel, round, player);
}

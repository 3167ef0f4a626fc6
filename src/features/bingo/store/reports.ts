// Everything that a view needs, read in one go.

import { compareStandings, type Standing } from "../../../core/bingo/board.ts";
import { type ClaimedCard, claimsAmong } from "../../../core/bingo/claims.ts";
import type { DealtCard, Round } from "../../../core/bingo/round.ts";
import type { Term } from "../../../core/bingo/term.ts";
import type { Db } from "../../../db/database.ts";
import type { Workspace } from "../../../runtime/feature.ts";
import { isIgnored } from "../../../runtime/people.ts";
import type { Channel } from "./channels.ts";
import { loadTerms } from "./lists.ts";
import { checkMembers } from "./members.ts";
import { loadBoard, loadStanding } from "./round-cache.ts";
import { findLatestRound, findOpenRoundsOf, findRound, findRoundInChannel } from "./rounds.ts";
import {
  loadSightings,
  loadTopPhrases,
  type PhraseCount,
  type StoredSighting,
} from "./sightings.ts";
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
  readonly claims: readonly ClaimedCard[];
  /** Whether a later round has opened in the channel. */
  readonly hasNextRound: boolean;
  /** Empty while the round is open. */
  readonly topPhrases: readonly PhraseCount[];
  /** If the closest card won, the terms on it that nobody said. */
  readonly unsaid: readonly number[];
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
    channel: channel.slackId,
    round,
    terms: await loadTerms(db, round),
    standing,
    winners: wins.map((win) => win.player),
    isIgnored: standing.card.hasLeft && (await isIgnored(db, player)),
  };
}

/** For showing a card outside its channel. Its player may have left that during a gap. */
export async function findCardState(
  workspace: Workspace,
  roundId: number,
  player: string,
): Promise<CardState | undefined> {
  const { db } = workspace;
  const found = await findRoundInChannel(db, roundId);
  if (!found) return undefined;
  // A public channel keeps no secret, so its cards need not wait for Slack.
  const needsCheck = found.channel.gap && found.channel.hasBot && !found.channel.isPublic;
  if (needsCheck) await checkMembers(workspace, found.channel);
  const round = needsCheck ? await findRound(db, roundId) : found.round;
  return round && loadCardState(db, found.channel, round, player);
}

export async function loadOpenCards(workspace: Workspace, player: string): Promise<CardState[]> {
  const cards: CardState[] = [];
  for (const { id } of await findOpenRoundsOf(workspace.db, player)) {
    const card = await findCardState(workspace, id, player);
    if (card && !card.standing.card.hasLeft) cards.push(card);
  }
  return cards;
}

export async function loadRoundReport(db: Db, roundId: number): Promise<RoundReport | undefined> {
  const { round, channel } = (await findRoundInChannel(db, roundId)) ?? {};
  if (!round || !channel) return undefined;
  const board = await loadBoard(db, round);
  const wins = await loadWins(db, round);
  // A result is drawn again when the schedule changes, and its winner may have left by then.
  const winners = wins.flatMap(({ player }) => board.standingOf(player) ?? []);
  const standings = [...board.standings(), ...winners.filter(({ card }) => card.hasLeft)].sort(
    compareStandings,
  );
  return {
    channel,
    round,
    standings,
    terms: await loadTerms(db, round),
    wins,
    claims: claimsAmong(board.cards()),
    unsaid: await findUnsaid(db, round, round.outcome === "closest" ? winners : []),
    hasNextRound:
      round.outcome !== null && (await findLatestRound(db, channel.id))?.id !== round.id,
    topPhrases: round.outcome === null ? [] : await loadTopPhrases(db, round.id, TOP_PHRASES),
  };
}

/** A square also stays open if only its own player said it, or it was said before they joined. */
async function findUnsaid(
  db: Db,
  round: Round,
  standings: readonly PlayerStanding[],
): Promise<number[]> {
  const terms = [
    ...new Set(
      standings.flatMap(({ card, marks }) => card.terms.filter((_, square) => !marks[square])),
    ),
  ];
  const said = terms.length > 0 ? await loadSightings(db, round.id, { terms }) : [];
  return terms.filter((term) => !said.some((sighting) => sighting.term === term));
}

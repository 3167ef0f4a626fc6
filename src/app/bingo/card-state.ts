import type { Standing } from "../../core/bingo/board.ts";
import type { DealtCard, Round } from "../../core/bingo/round.ts";
import type { Term } from "../../core/bingo/term.ts";
import type { Success } from "../../core/result.ts";
import { channelById } from "../../store/channels.ts";
import { openRoundsOf, roundById } from "../../store/rounds.ts";
import type { Session } from "../../store/store.ts";
import type { Game, Turn } from "../game.ts";

/** All that it takes to draw one player's card. */
export interface CardState {
  readonly channel: string;
  readonly round: Round;
  readonly terms: readonly Term[];
  readonly standing: Standing<DealtCard>;
}

async function cardState(
  { cache }: Game,
  session: Session,
  round: Round,
  player: string,
): Promise<CardState | undefined> {
  const standing = (await cache.board(session, round)).standingOf(player);
  const channel = standing && (await channelById(session, round.channelId));
  if (!standing || !channel) return undefined;
  return { channel: channel.slackId, round, terms: await cache.terms(session, round), standing };
}

export async function showCard(
  { game, tx }: Turn,
  round: Round,
  player: string,
): Promise<Success<{ card: CardState }>> {
  const card = await cardState(game, tx, round, player);
  if (!card) throw new Error(`round ${round.id} has lost a card`);
  return { ok: true, card };
}

export async function findCard(
  game: Game,
  roundId: number,
  player: string,
): Promise<CardState | undefined> {
  const round = await roundById(game.store, roundId);
  return round && cardState(game, game.store, round, player);
}

export async function openCardsOf(game: Game, player: string): Promise<CardState[]> {
  const cards: CardState[] = [];
  for (const round of await openRoundsOf(game.store, player)) {
    const card = await cardState(game, game.store, round, player);
    if (card && !card.standing.card.hasLeft) cards.push(card);
  }
  return cards;
}

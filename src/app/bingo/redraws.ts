import type { Card } from "../../core/bingo/board.ts";
import type { Round } from "../../core/bingo/round.ts";
import { flagged } from "../../store/people.ts";
import type { Turn } from "../game.ts";
import { enqueue } from "../outbox/enqueue.ts";

export async function redrawCards(turn: Turn, round: Round, cards: Iterable<Card>): Promise<void> {
  const players = [...cards].map((card) => card.player);
  await enqueue(
    turn,
    players.map((user) => ({ kind: "redraw-card", roundId: round.id, user })),
    { canWait: round.outcome !== null },
  );
  await redrawHomes(turn, players);
}

/** Most people never open the Home tab, and are spared its share of the rate limit. */
export async function redrawHomes(turn: Turn, players: readonly string[]): Promise<void> {
  const visitors = await flagged(turn.tx, "opened_home", players);
  await enqueue(
    turn,
    [...visitors].map((user) => ({ kind: "redraw-home", user })),
  );
}

export async function redrawRound(turn: Turn, round: Round): Promise<void> {
  const board = await turn.game.cache.board(turn.tx, round);
  await redrawCards(turn, round, board.cards());
}

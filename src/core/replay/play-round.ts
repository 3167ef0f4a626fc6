import { Board, type Card } from "../bingo/board.ts";
import type { Dealer } from "../bingo/dealer.ts";
import type { Rules } from "../bingo/rules.ts";
import type { Post } from "./talk.ts";

export interface Outcome {
  /** How many messages the round lasted. */
  readonly length: number;
  /** The winning seats: none if the messages ran out, several if they shared the win. */
  readonly winners: readonly number[];
}

/** Deals everyone in, in seat order, and plays the posts until somebody wins. */
export function playRound(
  dealer: Dealer,
  rules: Rules,
  players: readonly string[],
  posts: readonly Post[],
): Outcome {
  const taken = new Set<string>();
  const cards = players.map((player, seat): Card & { seat: number } => {
    const terms = dealer.deal(seat, (card) => taken.has(card.join()));
    taken.add(terms.join());
    return { seat, player, terms, dealtAt: 0, byHand: [], hasLeft: false };
  });
  const board = new Board(rules, cards);

  for (const [at, { terms, speaker }] of posts.entries()) {
    const changed = terms.flatMap((term, position) =>
      board.hear({ term, source: String(at), speaker, at, position, writtenAt: at }),
    );
    const winners = [...new Set(changed)].filter(({ player }) => board.standingOf(player)?.hasWon);
    if (winners.length > 0) return { length: at + 1, winners: winners.map(({ seat }) => seat) };
  }
  return { length: posts.length, winners: [] };
}

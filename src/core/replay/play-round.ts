import { Board, type Card, type Sighting } from "../bingo/board.ts";
import type { Dealer } from "../bingo/dealer.ts";
import type { Rules } from "../bingo/rules.ts";
import type { Hit } from "../hearing/matcher.ts";
import type { Post } from "./talk.ts";

export interface Outcome {
  /** How many messages the round lasted. */
  readonly length: number;
  /** The winning seats: none if the messages ran out, several if they shared the win. */
  readonly winners: readonly number[];
  /** The seats of the closest cards, if the messages ran out. */
  readonly closest: readonly number[];
  /** What cancelled each square of the first winner's line. */
  readonly line: readonly Hit[];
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
  const board = new Board<(typeof cards)[number], Sighting & Hit>(rules, cards);

  for (const [at, { hits, speaker }] of posts.entries()) {
    const changed = hits.flatMap((hit) =>
      board.apply({ ...hit, source: String(at), speaker, at, writtenAt: at }),
    );
    const winners = board.winners(changed);
    const [first] = winners;
    if (!first?.line) continue;
    const line = first.line.squares.flatMap((square) => first.marks[square]?.sighting ?? []);
    return { length: at + 1, winners: winners.map(({ card }) => card.seat), closest: [], line };
  }
  const closest = board.closest().map(({ card }) => card.seat);
  return { length: posts.length, winners: [], closest, line: [] };
}

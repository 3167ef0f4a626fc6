import { Board, type Card } from "../bingo/board.ts";
import type { Dealer } from "../bingo/dealer.ts";
import type { Rules } from "../bingo/rules.ts";
import type { Hit } from "../hearing/matcher.ts";
import type { Post } from "./talk.ts";

export interface Outcome {
  /** How many messages the round lasted. */
  readonly length: number;
  /** The winning seats: none if the messages ran out, several if they shared the win. */
  readonly winners: readonly number[];
  /** What cancelled each square of the first winner's line. */
  readonly line: readonly Hit[];
}

/** Deals everyone in, in seat order, and plays the posts word by word until somebody wins. */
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

  for (const [at, { hits, speaker }] of posts.entries()) {
    for (const position of new Set(hits.map((hit) => hit.position))) {
      const changed = hits
        .filter((hit) => hit.position === position)
        .flatMap(({ term }) =>
          board.hear({ term, source: String(at), speaker, at, position, writtenAt: at }),
        );
      const winners = board.winners(changed);
      const [first] = winners;
      if (!first?.line) continue;
      const line = first.line.squares.flatMap((square) => {
        const sighting = first.marks[square]?.sighting;
        return posts[sighting?.at ?? -1]?.hits.find(({ term }) => term === sighting?.term) ?? [];
      });
      return { length: at + 1, winners: winners.map(({ card }) => card.seat), line };
    }
  }
  return { length: posts.length, winners: [], line: [] };
}

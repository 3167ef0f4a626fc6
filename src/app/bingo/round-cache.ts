import { LRUCache } from "lru-cache";
import { Board } from "../../core/bingo/board.ts";
import { createDealer, type Dealer } from "../../core/bingo/dealer.ts";
import type { DealtCard, Round } from "../../core/bingo/round.ts";
import { spellingsOf, type Term } from "../../core/bingo/term.ts";
import { createMatcher, type Matcher } from "../../core/hearing/matcher.ts";
import { cardsOf } from "../../store/cards.ts";
import { loadDeal } from "../../store/rounds.ts";
import { sightingsOf } from "../../store/sightings.ts";
import type { Session } from "../../store/store.ts";
import { loadList } from "../../store/word-lists.ts";

/** What a round fixes when it opens. The matcher's last term is the call, "bingo". */
interface Fixed {
  readonly terms: readonly Term[];
  matcher?: Matcher;
  dealer?: Dealer;
}

/** What is costly to derive from the database. Every entry is checked against a stored version. */
export class RoundCache {
  // The opening time is in the key because a round that rolled back gives its id to the next.
  readonly #fixed = new LRUCache<string, Fixed>({
    maxSize: 100_000,
    sizeCalculation: ({ terms }) => terms.length,
  });
  readonly #boards = new LRUCache<number, { version: string; board: Board<DealtCard> }>({
    max: 500,
  });

  async terms(session: Session, round: Round): Promise<readonly Term[]> {
    return (await this.#fixedFor(session, round)).terms;
  }

  async matcher(session: Session, round: Round): Promise<{ matcher: Matcher; call: number }> {
    const fixed = await this.#fixedFor(session, round);
    fixed.matcher ??= createMatcher([...fixed.terms.map(spellingsOf), ["bingo"]]);
    return { matcher: fixed.matcher, call: fixed.terms.length };
  }

  async dealer(session: Session, round: Round): Promise<Dealer> {
    const fixed = await this.#fixedFor(session, round);
    const { terms } = fixed;
    fixed.dealer ??= createDealer({
      terms,
      rules: round.rules,
      ...(await loadDeal(session, round)),
    });
    return fixed.dealer;
  }

  /** For reading only. To apply sightings, take the board and keep it again afterwards. */
  async board(session: Session, round: Round): Promise<Board<DealtCard>> {
    const cached = this.#boards.get(round.id);
    if (cached?.version === round.boardVersion) return cached.board;
    const board = await loadBoard(session, round);
    this.keepBoard(round, board);
    return board;
  }

  /** Out of the cache, a board can be changed by a transaction that may yet roll back. */
  async takeBoard(session: Session, round: Round): Promise<Board<DealtCard>> {
    const cached = this.#boards.get(round.id);
    this.#boards.delete(round.id);
    return cached?.version === round.boardVersion ? cached.board : loadBoard(session, round);
  }

  keepBoard(round: Round, board: Board<DealtCard>): void {
    this.#boards.set(round.id, { version: round.boardVersion, board });
  }

  /** Lets go of a matcher and a dealer that an ended round has no more use for. */
  retire(round: Round): void {
    this.#fixed.delete(keyOf(round));
  }

  async #fixedFor(session: Session, round: Round): Promise<Fixed> {
    const cached = this.#fixed.get(keyOf(round));
    if (cached) return cached;
    const list = await loadList(session, round.listId);
    if (!list) throw new Error(`round ${round.id} has lost its list`);
    const fixed = { terms: list.terms };
    this.#fixed.set(keyOf(round), fixed);
    return fixed;
  }
}

function keyOf(round: Round): string {
  return `${round.id}:${round.openedAt}`;
}

async function loadBoard(session: Session, round: Round): Promise<Board<DealtCard>> {
  const board = new Board(round.rules, await cardsOf(session, round), round.playersDealt);
  for (const sighting of await sightingsOf(session, round.id)) board.hear(sighting);
  return board;
}

import { type Line, linesOf, squaresToGo } from "./lines.ts";
import { ownWordsCount, type Rules } from "./rules.ts";

/** Stands in for a term's index where the word heard was "bingo" itself. */
export const CALL = -1;

/** One term in one message. Times are milliseconds since the epoch. */
export interface Sighting {
  readonly term: number;
  readonly message: string;
  readonly thread: string | null;
  /** Null where nobody owns the words, so that they count for everyone. */
  readonly speaker: string | null;
  readonly at: number;
  /** Set where an edit brought the term, so that a call from before the edit cannot win by it. */
  readonly editedAt?: number | undefined;
}

export interface Card {
  readonly player: string;
  /** The term on each square, row by row. */
  readonly terms: readonly number[];
  readonly dealtAt: number;
  readonly byHand: readonly { readonly term: number; readonly at: number }[];
  readonly hasLeft: boolean;
}

/** Why a square is cancelled: by a message, or else by hand. */
export interface Mark {
  readonly at: number;
  readonly sighting?: Sighting;
}

export interface Standing<C extends Card = Card> {
  readonly card: C;
  readonly marks: readonly (Mark | undefined)[];
  readonly toGo: number;
  /** The full line that a win would rest on. */
  readonly line: Line | undefined;
  readonly hasWon: boolean;
}

interface Seat<C> {
  readonly card: C;
  readonly marks: (Mark | undefined)[];
  call?: Sighting;
}

interface Holders<C> {
  readonly squares: { readonly seat: Seat<C>; readonly square: number }[];
  /** A sighting from this time on cannot change any of these squares. */
  settledAt: number;
}

/**
 * A round's cards, derived from its sightings. Each square rests on the earliest sighting that
 * counts for it, so the board is the same in whatever order, and however often, they arrive.
 */
export class Board<C extends Card = Card> {
  readonly #seats = new Map<string, Seat<C>>();
  readonly #holders = new Map<number, Holders<C>>();
  readonly #lines: readonly Line[];
  readonly #needsCall: boolean;
  readonly #ownWordsCount: boolean;

  constructor(rules: Rules, cards: readonly C[], playersDealt: number = cards.length) {
    this.#lines = linesOf(rules.size, rules.diagonals === "on");
    this.#needsCall = rules.win === "call";
    this.#ownWordsCount = ownWordsCount(rules, playersDealt);
    for (const card of cards) this.#seat(card);
  }

  /**
   * Applies a sighting and returns the cards that it changed. A late one may only give a square an
   * earlier message to rest on; `onCancel` is told of the squares that were still open.
   */
  hear(sighting: Sighting, onCancel?: (card: C) => void): C[] {
    if (sighting.term === CALL) return this.#hearCall(sighting);
    const holders = this.#holders.get(sighting.term);
    if (!holders || sighting.at >= holders.settledAt) return [];

    const changed: C[] = [];
    holders.settledAt = Number.NEGATIVE_INFINITY;
    for (const { seat, square } of holders.squares) {
      let heardAt = seat.marks[square]?.sighting?.at ?? Number.POSITIVE_INFINITY;
      if (sighting.at < heardAt && this.#countsFor(seat.card, sighting)) {
        if (!seat.marks[square]) onCancel?.(seat.card);
        heardAt = sighting.at;
        seat.marks[square] = { at: saidAt(sighting), sighting };
        changed.push(seat.card);
      }
      holders.settledAt = Math.max(holders.settledAt, heardAt);
    }
    return changed;
  }

  /** The cards that would change without this sighting. */
  restingOn({ term, message }: Sighting): C[] {
    if (term === CALL) {
      const seats = [...this.#seats.values()];
      return seats.filter(({ call }) => call?.message === message).map(({ card }) => card);
    }
    return (this.#holders.get(term)?.squares ?? [])
      .filter(({ seat, square }) => seat.marks[square]?.sighting?.message === message)
      .map(({ seat }) => seat.card);
  }

  standingOf(player: string): Standing<C> | undefined {
    const seat = this.#seats.get(player);
    return seat && this.#judge(seat);
  }

  /** Every card dealt, those of players who have left included. */
  cards(): C[] {
    return [...this.#seats.values()].map(({ card }) => card);
  }

  /** Everyone who has not left, in the order in which they were dealt. */
  standings(): Standing<C>[] {
    return [...this.#seats.values()]
      .filter(({ card }) => !card.hasLeft)
      .map((seat) => this.#judge(seat));
  }

  #seat(card: C): void {
    const marks = card.terms.map((term) => card.byHand.find((mark) => mark.term === term));
    const seat: Seat<C> = { card, marks };
    this.#seats.set(card.player, seat);
    card.terms.forEach((term, square) => {
      const holders = this.#holders.get(term) ?? {
        squares: [],
        settledAt: Number.POSITIVE_INFINITY,
      };
      holders.squares.push({ seat, square });
      this.#holders.set(term, holders);
    });
  }

  #countsFor(card: C, sighting: Sighting): boolean {
    return sighting.at >= card.dealtAt && (this.#ownWordsCount || sighting.speaker !== card.player);
  }

  #hearCall(call: Sighting): C[] {
    const seat = call.speaker === null ? undefined : this.#seats.get(call.speaker);
    if (!seat || (seat.call && saidAt(seat.call) >= saidAt(call))) return [];
    seat.call = call;
    return [seat.card];
  }

  #judge({ card, marks, call }: Seat<C>): Standing<C> {
    const toGo = squaresToGo(this.#lines, marks.map(Boolean));
    const full =
      toGo > 0 ? [] : this.#lines.filter(({ squares }) => squares.every((at) => marks[at]));
    // A call made before the line was full is only talk.
    const won = full.filter(
      ({ squares }) =>
        !this.#needsCall || squares.every((at) => call && (marks[at]?.at ?? 0) <= saidAt(call)),
    );
    const candidates = won.length > 0 ? won : full;
    const allHeard = candidates.find(({ squares }) => squares.every((at) => marks[at]?.sighting));
    return {
      card,
      marks: [...marks],
      toGo,
      line: allHeard ?? candidates[0],
      hasWon: won.length > 0 && !card.hasLeft,
    };
  }
}

function saidAt({ at, editedAt }: Sighting): number {
  return editedAt ?? at;
}

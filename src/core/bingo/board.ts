import { type Line, linesOf, squaresToGo } from "./lines.ts";
import { ownWordsCount, type Rules } from "./rules.ts";

/** Stands in for a term's index where the word heard was "bingo" itself. */
export const CALL = -1;

/** When something was said. */
interface Moment {
  /** In milliseconds since the epoch. */
  readonly at: number;
  /** Orders what was said at one time, such as the words of one message. */
  readonly position: number;
}

/** One term, heard once. If an edit added the term, `at` is the time of that edit. */
export interface Sighting extends Moment {
  readonly term: number;
  /** The id of what it was heard in, such as a message. */
  readonly source: string;
  /** When the source was first written. One from before a card was dealt never counts for it. */
  readonly writtenAt: number;
  /** Null if nobody owns the words. They then count for everyone. */
  readonly speaker: string | null;
}

export interface Card {
  readonly player: string;
  /** The term on each square, row by row. */
  readonly terms: readonly number[];
  readonly dealtAt: number;
  readonly byHand: readonly { readonly term: number; readonly at: number }[];
  readonly hasLeft: boolean;
}

/** A cancelled square. Its moment is that of the first cancel, by hand or by a sighting. */
interface Mark<S extends Sighting = Sighting> extends Moment {
  readonly sighting?: S;
}

export interface Standing<C extends Card = Card, S extends Sighting = Sighting> {
  readonly card: C;
  readonly marks: readonly (Mark<S> | undefined)[];
  readonly toGo: number;
  /** The full line that a win would use. */
  readonly line: Line | undefined;
  readonly hasWon: boolean;
}

interface Seat<C, S extends Sighting> {
  readonly card: C;
  readonly marks: (Mark<S> | undefined)[];
  /** The player's latest call of "bingo". */
  call?: S;
}

/** The squares that hold one term. */
interface Holders<C, S extends Sighting> {
  readonly squares: { readonly seat: Seat<C, S>; readonly square: number }[];
  /** A sighting after this time cannot change any of these squares. */
  settledAt: number;
}

/** Negative if `a` came first, and zero for a tie. */
function compareMoments(a: Moment, b: Moment): number {
  return a.at - b.at || a.position - b.position;
}

/**
 * A round's cards, derived from its sightings. Each square keeps the earliest sighting that counts
 * for it, so the order in which sightings arrive, and repeats, make no difference.
 */
export class Board<C extends Card = Card, S extends Sighting = Sighting> {
  readonly #seats = new Map<string, Seat<C, S>>();
  readonly #holders = new Map<number, Holders<C, S>>();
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
   * Applies a sighting and returns the cards that it changed. A late one may only give a cancelled
   * square an earlier sighting, so `onCancel` is called just for the squares that were open.
   */
  hear(sighting: S, onCancel?: (card: C) => void): C[] {
    if (sighting.term === CALL) return this.#hearCall(sighting);
    const holders = this.#holders.get(sighting.term);
    if (!holders || sighting.at > holders.settledAt) return [];

    const changed: C[] = [];
    holders.settledAt = Number.NEGATIVE_INFINITY;
    for (const { seat, square } of holders.squares) {
      const mark = seat.marks[square];
      const isEarliest = !mark?.sighting || compareMoments(sighting, mark.sighting) < 0;
      if (isEarliest && this.#countsFor(seat.card, sighting)) {
        if (!mark) onCancel?.(seat.card);
        const { at, position } = mark && compareMoments(mark, sighting) < 0 ? mark : sighting;
        seat.marks[square] = { at, position, sighting };
        changed.push(seat.card);
      }
      const heardAt = seat.marks[square]?.sighting?.at ?? Number.POSITIVE_INFINITY;
      holders.settledAt = Math.max(holders.settledAt, heardAt);
    }
    return changed;
  }

  /** The cards that would change without this sighting. */
  cardsUsing({ term, source }: S): C[] {
    if (term === CALL) {
      const seats = [...this.#seats.values()];
      return seats.filter(({ call }) => call?.source === source).map(({ card }) => card);
    }
    return (this.#holders.get(term)?.squares ?? [])
      .filter(({ seat, square }) => seat.marks[square]?.sighting?.source === source)
      .map(({ seat }) => seat.card);
  }

  standingOf(player: string): Standing<C, S> | undefined {
    const seat = this.#seats.get(player);
    return seat && this.#judge(seat);
  }

  /** Every card dealt, those of players who have left included. */
  cards(): C[] {
    return [...this.#seats.values()].map(({ card }) => card);
  }

  /** Everyone who has not left, in the order in which they were dealt. */
  standings(): Standing<C, S>[] {
    return [...this.#seats.values()]
      .filter(({ card }) => !card.hasLeft)
      .map((seat) => this.#judge(seat));
  }

  #seat(card: C): void {
    const marks = card.terms.map((term) => {
      const byHand = card.byHand.find((cancel) => cancel.term === term);
      return byHand && { at: byHand.at, position: 0 };
    });
    const seat: Seat<C, S> = { card, marks };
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

  #countsFor(card: C, sighting: S): boolean {
    return (
      sighting.writtenAt >= card.dealtAt &&
      (this.#ownWordsCount || sighting.speaker !== card.player)
    );
  }

  #hearCall(call: S): C[] {
    const seat = call.speaker === null ? undefined : this.#seats.get(call.speaker);
    if (!seat || (seat.call && seat.call.at >= call.at)) return [];
    seat.call = call;
    return [seat.card];
  }

  #judge({ card, marks, call }: Seat<C, S>): Standing<C, S> {
    const toGo = squaresToGo(this.#lines, marks.map(Boolean));
    const full =
      toGo > 0 ? [] : this.#lines.filter(({ squares }) => squares.every((at) => marks[at]));
    // A call made before the line was full does not win.
    const won = full.filter(
      ({ squares }) =>
        !this.#needsCall || squares.every((at) => call && (marks[at]?.at ?? 0) <= call.at),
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

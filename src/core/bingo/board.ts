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
  /** Set if it was heard in a meeting's file: the time into the meeting. */
  readonly seconds?: number | null;
}

export interface Card {
  readonly player: string;
  /** The term on each square, row by row. */
  readonly terms: readonly number[];
  readonly dealtAt: number;
  readonly byHand: readonly { readonly term: number; readonly at: number }[];
  readonly hasLeft: boolean;
  /** When its player left the channel. Nothing that was said after that shows on it. */
  readonly frozenAt?: number | undefined;
}

/** A cancelled square. Its moment is that of the first cancel, by hand or by a sighting. */
interface Mark<S extends Sighting = Sighting> extends Moment {
  readonly sighting?: S;
}

export interface Standing<C extends Card = Card, S extends Sighting = Sighting> {
  readonly card: C;
  readonly marks: readonly (Mark<S> | undefined)[];
  readonly toGo: number;
  /** The full line that was completed first. */
  readonly line: Line | undefined;
  /** When the card came to win. An earlier win by another card beats it. */
  readonly wonAt: Moment | undefined;
  /** The squares that would each complete a line. */
  readonly missing: readonly number[];
}

interface MarkedCard<C, S extends Sighting> {
  card: C;
  readonly marks: (Mark<S> | undefined)[];
  /** The player's calls of "bingo", earliest first. */
  calls: S[];
}

/** The squares that hold one term. */
interface Holders<C, S extends Sighting> {
  readonly squares: { readonly held: MarkedCard<C, S>; readonly square: number }[];
  /** A sighting after this time cannot change any of these squares. */
  unchangedAfter: number;
}

/** Negative if `a` came first, and zero for a tie. */
export function compareMoments(a: Moment, b: Moment): number {
  return a.at - b.at || a.position - b.position;
}

/**
 * A round's cards, derived from its sightings. Each square keeps the earliest sighting that counts
 * for it, so the order in which sightings arrive, and repeats, make no difference.
 */
export class Board<C extends Card = Card, S extends Sighting = Sighting> {
  readonly #marked = new Map<string, MarkedCard<C, S>>();
  readonly #holders = new Map<number, Holders<C, S>>();
  readonly #layouts = new Set<string>();
  readonly #lines: readonly Line[];
  readonly #needsCall: boolean;
  readonly #needsClaim: boolean;
  readonly #ownWordsCount: boolean;

  constructor(rules: Rules, cards: readonly C[], playersDealt: number = cards.length) {
    this.#lines = linesOf(rules.size, rules.diagonals === "on");
    this.#needsCall = rules.win === "call";
    this.#needsClaim = rules.win === "claim";
    this.#ownWordsCount = ownWordsCount(rules, playersDealt);
    for (const card of cards) this.addCard(card);
  }

  get cardCount(): number {
    return this.#marked.size;
  }

  /** The caller then applies the sightings that may count for it, if any are that new. */
  addCard(card: C): void {
    const held: MarkedCard<C, S> = {
      card,
      marks: card.terms.map((term) => manualMark(card, term)),
      calls: [],
    };
    this.#marked.set(card.player, held);
    this.#layouts.add(card.terms.join());
    card.terms.forEach((term, square) => {
      const holders = this.#holders.get(term) ?? { squares: [], unchangedAfter: 0 };
      holders.squares.push({ held, square });
      holders.unchangedAfter = Number.POSITIVE_INFINITY;
      this.#holders.set(term, holders);
    });
  }

  /** Returns false if other sightings now count for the card. The board must then be built again. */
  updateCard(card: C): boolean {
    const held = this.#marked.get(card.player);
    if (held?.card.dealtAt !== card.dealtAt || held.card.frozenAt !== card.frozenAt) return false;
    held.card = card;
    card.terms.forEach((term, square) => {
      const [byHand, sighting] = [manualMark(card, term), held.marks[square]?.sighting];
      const first =
        sighting && !(byHand && compareMoments(byHand, sighting) < 0) ? sighting : byHand;
      held.marks[square] = first && {
        at: first.at,
        position: first.position,
        ...(sighting && { sighting }),
      };
    });
    return true;
  }

  /** Whether somebody holds a card with these terms in this order. */
  hasLayout(terms: readonly number[]): boolean {
    return this.#layouts.has(terms.join());
  }

  /**
   * Applies a sighting and returns the cards that it changed. A late one may only give a cancelled
   * square an earlier sighting, so `onCancel` is called just for the squares that were open.
   */
  apply(sighting: S, onCancel?: (card: C) => void): C[] {
    if (sighting.term === CALL) return this.#applyCall(sighting);
    const holders = this.#holders.get(sighting.term);
    if (!holders || sighting.at > holders.unchangedAfter) return [];

    const changed: C[] = [];
    holders.unchangedAfter = Number.NEGATIVE_INFINITY;
    for (const { held, square } of holders.squares) {
      const mark = held.marks[square];
      const isEarliest = !mark?.sighting || compareMoments(sighting, mark.sighting) < 0;
      if (isEarliest && this.#countsFor(held.card, sighting)) {
        if (!mark) onCancel?.(held.card);
        const { at, position } = mark && compareMoments(mark, sighting) < 0 ? mark : sighting;
        held.marks[square] = { at, position, sighting };
        changed.push(held.card);
      }
      const heardAt = held.marks[square]?.sighting?.at ?? Number.POSITIVE_INFINITY;
      holders.unchangedAfter = Math.max(holders.unchangedAfter, heardAt);
    }
    return changed;
  }

  /**
   * Takes a sighting back, and returns the cards that used it. If there are any, the caller then
   * applies the term's other sightings again, so that the next earliest takes its place.
   */
  withdraw({ term, source, speaker }: S): C[] {
    if (term === CALL) {
      const held = speaker === null ? undefined : this.#marked.get(speaker);
      if (!held?.calls.some((call) => call.source === source)) return [];
      held.calls = held.calls.filter((call) => call.source !== source);
      return [held.card];
    }
    const holders = this.#holders.get(term);
    const using = holders?.squares.filter(
      ({ held, square }) => held.marks[square]?.sighting?.source === source,
    );
    if (!holders || !using?.length) return [];
    holders.unchangedAfter = Number.POSITIVE_INFINITY;
    for (const { held, square } of using) held.marks[square] = manualMark(held.card, term);
    return using.map(({ held }) => held.card);
  }

  /** Whether applying this would cancel a square on a card that is in play. */
  wouldCancel(sighting: S): boolean {
    const holders = this.#holders.get(sighting.term);
    if (!holders || sighting.at > holders.unchangedAfter) return false;
    return holders.squares.some(
      ({ held: { card, marks }, square }) =>
        !marks[square] && !card.hasLeft && this.#countsFor(card, sighting),
    );
  }

  /** Among these cards, the one that won first. A tie is broken as for the closest card. */
  winners(cards: Iterable<C> = this.cards()): Standing<C, S>[] {
    const won = [...new Set(cards)].flatMap(({ player }) => {
      const standing = this.standingOf(player);
      return standing?.wonAt ? { standing, wonAt: standing.wonAt } : [];
    });
    const [first] = won.map(({ wonAt }) => wonAt).sort(compareMoments);
    const tied = won.flatMap(({ standing, wonAt }) => {
      if (!first || compareMoments(wonAt, first) > 0) return [];
      // Only what was heard by then counts, so that no later word or manual cancel moves a win.
      const heard = standing.marks.flatMap((mark) => mark?.sighting ?? []);
      const marks = heard.filter((sighting) => compareMoments(sighting, first) <= 0);
      return { standing, atWin: { ...standing, marks } };
    });
    const [best] = tied.map(({ atWin }) => atWin).sort(compareStandings);
    return tied.flatMap(({ standing, atWin }) =>
      best && compareStandings(atWin, best) === 0 ? standing : [],
    );
  }

  /**
   * Who wins when time is up: the fewest squares from a line, then the most squares cancelled, then
   * whoever got there first. It takes one cancelled square. Where no line is claimed, only squares
   * that were heard count, or one manual cancel would take the win from the leader.
   */
  closest(): Standing<C, S>[] {
    const inPlay = this.standings()
      .map((standing) => (this.#needsClaim ? standing : this.heardOnly(standing)))
      .filter(({ marks }) => marks.some(Boolean));
    const [first] = inPlay.toSorted(compareStandings);
    return inPlay.filter((standing) => first && compareStandings(standing, first) === 0);
  }

  /** How a card would stand without its manual cancels. */
  heardOnly({ card, marks }: Standing<C, S>): Standing<C, S> {
    const heard = marks.map((mark) => {
      const sighting = mark?.sighting;
      return sighting && { at: sighting.at, position: sighting.position, sighting };
    });
    return this.#judge({ card, marks: heard, calls: [] });
  }

  standingOf(player: string): Standing<C, S> | undefined {
    const held = this.#marked.get(player);
    return held && this.#judge(held);
  }

  /** Every card dealt, those of players who have left included. */
  cards(): C[] {
    return [...this.#marked.values()].map(({ card }) => card);
  }

  /** Everyone who has not left, in the order in which they were dealt. */
  standings(): Standing<C, S>[] {
    return [...this.#marked.values()]
      .filter(({ card }) => !card.hasLeft)
      .map((held) => this.#judge(held));
  }

  #countsFor(card: C, sighting: S): boolean {
    return (
      sighting.writtenAt >= card.dealtAt &&
      sighting.at < (card.frozenAt ?? Number.POSITIVE_INFINITY) &&
      (this.#ownWordsCount || sighting.speaker !== card.player)
    );
  }

  #applyCall(call: S): C[] {
    const held = call.speaker === null ? undefined : this.#marked.get(call.speaker);
    if (!held || held.calls.some(({ source }) => source === call.source)) return [];
    held.calls = [...held.calls, call].sort(compareMoments);
    return [held.card];
  }

  #judge({ card, marks, calls }: MarkedCard<C, S>): Standing<C, S> {
    const toGo = squaresToGo(this.#lines, marks.map(Boolean));
    const open =
      toGo === 1 ? this.#lines.map(({ squares }) => squares.filter((at) => !marks[at])) : [];
    const missing = [...new Set(open.filter((squares) => squares.length === 1).flat())];
    const full = toGo === 0 ? fullLines(this.#lines, marks) : [];
    const standing = { card, marks: [...marks], toGo, missing };
    if (this.#needsClaim) {
      const best = full.find(({ line }) => needsNoWitness({ line, marks })) ?? full[0];
      return { ...standing, line: best?.line, wonAt: undefined };
    }
    // A call made before the line was full does not win.
    const call = calls.find(({ at }) => full[0] && full[0].moment.at <= at);
    const called = full.filter(({ moment }) => call && moment.at <= call.at);
    // One call wins every line that is full, so it takes one that counts in the scores.
    const best = this.#needsCall ? (called.find(({ isHeard }) => isHeard) ?? called[0]) : full[0];
    const wonAt = best && !card.hasLeft ? (this.#needsCall ? call : best.moment) : undefined;
    return { ...standing, line: (best ?? full[0])?.line, wonAt };
  }
}

/** Whether the whole line was heard in chat. Anyone can share a file, so that replaces no witness. */
export function needsNoWitness({ line, marks }: Pick<Standing, "line" | "marks">): boolean {
  const sightings = line?.squares.map((square) => marks[square]?.sighting);
  return sightings?.every((one) => one && typeof one.seconds !== "number") ?? false;
}

/** Negative if `a` is closer to a win, and zero for a tie. */
export function compareStandings(a: Standing, b: Standing): number {
  if (a.toGo !== b.toGo) return a.toGo - b.toGo;
  const [ours, theirs] = [latestFirst(a), latestFirst(b)];
  if (ours.length !== theirs.length) return theirs.length - ours.length;
  // If one word brought both cards there, the card that was ahead before it comes first.
  return ours.map((mark, at) => compareMoments(mark, theirs[at] ?? mark)).find(Boolean) ?? 0;
}

function latestFirst({ marks }: Standing): Moment[] {
  return marks.filter((mark) => mark !== undefined).sort((a, b) => compareMoments(b, a));
}

function manualMark({ byHand }: Card, term: number): Moment | undefined {
  const cancel = byHand.find((one) => one.term === term);
  return cancel && { at: cancel.at, position: 0 };
}

/** In the order of their completion. In a tie, a line without a manual cancel comes first. */
function fullLines(
  lines: readonly Line[],
  marks: readonly (Mark | undefined)[],
): { line: Line; moment: Moment; isHeard: boolean }[] {
  return lines
    .flatMap((line) => {
      const cancelled = line.squares.flatMap((square) => marks[square] ?? []).sort(compareMoments);
      const moment = cancelled[line.squares.length - 1];
      return moment ? { line, moment, isHeard: cancelled.every(({ sighting }) => sighting) } : [];
    })
    .sort((a, b) => compareMoments(a.moment, b.moment) || Number(b.isHeard) - Number(a.isHeard));
}

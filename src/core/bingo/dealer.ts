import { drawInto, pick, type Random, seededRandom, shuffled } from "../random.ts";
import type { Counts } from "./counts.ts";
import { goalOf } from "./forecast.ts";
import { type Line, linesOf } from "./lines.ts";
import type { Rules } from "./rules.ts";
import { maxOwnSquares, type Term } from "./term.ts";

export interface Dealer {
  /**
   * The term on each square, row by row. Seats count from 0 and may be dealt in any order.
   * `isTaken` rules out the cards that other players hold.
   */
  deal(seat: number, isTaken?: (terms: readonly number[]) => boolean): number[];
}

export interface DealerOptions {
  readonly terms: readonly Term[];
  readonly counts: Counts;
  readonly rules: Pick<Rules, "size" | "diagonals" | "forecast">;
  readonly seed: string;
}

/** What every card of a round is made from. */
interface DealInputs {
  readonly size: number;
  readonly lines: readonly Line[];
  readonly seats: number;
  readonly chances: readonly number[];
  /** The strength that each card should have. */
  readonly target: number;
  /** Terms to draw from. The likely ones stand here many times. */
  readonly likely: readonly number[];
  readonly buzzwords: ReadonlySet<number>;
  /** The team's own terms, unless the list has no others. */
  readonly own: ReadonlySet<number>;
  readonly maxOwn: number;
  /** Each card keeps one term of each of these, whatever its chance, so that all get played. */
  readonly added: readonly (readonly number[])[];
}

/** The other cards of a group, as far as one card is compared with them. */
interface Rivals {
  readonly lines: readonly RatedLine[];
  readonly hands: readonly Hand[];
}

interface Hand {
  readonly terms: ReadonlySet<number>;
  /** The chance that none of them is heard. */
  readonly silence: number;
}

interface RatedLine {
  readonly terms: readonly number[];
  readonly chance: number;
  /** One of 30 bits for each term. */
  readonly mask: number;
}

/** How much each risk of a shared win counts, beside a card's distance from its target. */
const TIE_WEIGHT = 3;
const BUZZWORD_SHARE = 1 / 4;
/** How often the likeliest term stands in `likely`. */
const MAX_COPIES = 20;

/**
 * The expected players' cards are fitted to each other, at a cost that grows with their square.
 * Smaller groups would all hold the same lines, and a crowd that nobody expected would share wins.
 */
const GROUP_SEATS = { min: 5, max: 32 };
const PASSES = 3;
const CHANGES_PER_PASS = 50;
/** Only each card's likeliest lines are compared, since the others seldom win. */
const LINES_COMPARED = 3;
/** A larger group seldom runs out of time, so a few of its hands are enough to compare. */
const HANDS_COMPARED = 7;

/** Even the shortest list has thousands of layouts, so only a faulty `isTaken` runs out of tries. */
const MAX_TRIES = 100;

/** Deals cards that the channel's talk is likely to finish. docs/replay.md has the method. */
export function createDealer({ terms, counts, rules, seed }: DealerOptions): Dealer {
  const { size } = rules;
  if (terms.length < size * size) {
    throw new RangeError(`a card needs ${size * size} terms, and the list has ${terms.length}`);
  }
  const { chances, strength } = goalOf(terms, counts, rules.forecast);
  const best = Math.max(...chances);
  const where = (isWanted: (term: Term) => boolean): number[] =>
    terms.flatMap((term, index) => (isWanted(term) ? index : []));
  const hasPack = terms.some(({ kind }) => kind);
  const isOwn = ({ kind }: Term): boolean => hasPack && !kind;
  const seats = Math.min(Math.max(rules.forecast.players, GROUP_SEATS.min), GROUP_SEATS.max);
  const inputs: DealInputs = {
    size,
    lines: linesOf(size, rules.diagonals === "on"),
    seats,
    chances,
    target: strength,
    likely: chances.flatMap((chance, term) =>
      Array(Math.round(MAX_COPIES * (chance / best) ** 2)).fill(term),
    ),
    buzzwords: new Set(where(({ kind }) => kind === "buzzword")),
    own: new Set(where(isOwn)),
    maxOwn: maxOwnSquares(terms, size * size),
    added: [
      // An own term among a pack's was added too, if only by editing an export.
      where((term) => (term.addedTo ? term.addedTo === "list" : isOwn(term))),
      where(({ addedTo }) => addedTo === "round"),
    ],
  };
  const groups: number[][][] = [];

  return {
    deal(seat: number, isTaken: (terms: readonly number[]) => boolean = () => false): number[] {
      const group = Math.floor(seat / seats);
      groups[group] ??= dealGroup(inputs, seededRandom(`group ${group}/${seed}`));
      let card = groups[group][seat % seats];
      if (!card || seat < 0) throw new RangeError(`a seat is a whole number from 0, not ${seat}`);
      const random = seededRandom(`seat ${seat}/${seed}`);
      for (let tries = 0; tries < MAX_TRIES; tries++) {
        if (!isTaken(card)) return [...card];
        card = shuffled(card, random);
      }
      throw new Error(`every card tried for seat ${seat} is taken`);
    },
  };
}

/** Draws random cards, then improves each in turn against the others. */
function dealGroup(inputs: DealInputs, random: Random): number[][] {
  const added = inputs.added.map((terms) => {
    const drawn = new Set<number>();
    drawInto(drawn, inputs.seats, terms, random);
    return [...drawn];
  });
  const keptBy = (seat: number): number[] =>
    added.flatMap((terms) => terms[seat % terms.length] ?? []);
  const cards = Array.from({ length: inputs.seats }, (_, seat) =>
    drawCard(keptBy(seat), inputs, random),
  );
  const likeliest = cards.map((card) => likeliestOf(rateLines(card, inputs)));
  for (let pass = 0; pass < PASSES; pass++) {
    cards.forEach((card, seat) => {
      const others = [...cards.slice(seat + 1), ...cards.slice(0, seat)];
      const rivals = {
        lines: likeliest.filter((_, other) => other !== seat).flat(),
        hands: others.slice(0, HANDS_COMPARED).map((other) => handOf(other, inputs)),
      };
      cards[seat] = improve(card, keptBy(seat), rivals, inputs, random);
      likeliest[seat] = likeliestOf(rateLines(cards[seat], inputs));
    });
  }
  // Going first is a small advantage, which must not follow the seat's number.
  return shuffled(cards, random);
}

function drawCard(kept: number[], inputs: DealInputs, random: Random): number[] {
  const { size, chances, likely, buzzwords, own } = inputs;
  const squares = size * size;
  const hand = new Set(kept);
  drawInto(hand, hand.size + Math.ceil(squares * BUZZWORD_SHARE), [...buzzwords], random);
  for (let draws = hand.size; draws < squares; draws++) {
    const term = pick(likely, random);
    if (!own.has(term)) hand.add(term);
  }
  drawInto(
    hand,
    squares,
    [...chances.keys()].filter((term) => !own.has(term)),
    random,
  );
  drawInto(hand, squares, [...own], random);
  return shuffled([...hand], random);
}

/** Tries random changes of one square, and keeps those that make the card better. */
function improve(
  start: number[],
  kept: number[],
  rivals: Rivals,
  inputs: DealInputs,
  random: Random,
): number[] {
  const { chances, target, likely, buzzwords, own, maxOwn } = inputs;
  const leastBuzzwords = Math.min(buzzwords.size, start.length * BUZZWORD_SHARE);
  const isAllowed = (card: number[]): boolean =>
    card.filter((term) => buzzwords.has(term)).length >= leastBuzzwords &&
    kept.every((term) => card.includes(term)) &&
    card.filter((term) => own.has(term)).length <= maxOwn;
  // A large group fills a line anyway, so it can give up more strength to avoid a tie.
  const lineWeight = TIE_WEIGHT * (1 + (inputs.seats / 4) ** 1.5);
  // A change touches few lines. The others keep their chance and their risk.
  const risks = new Map<RatedLine, number>();
  let best = {
    card: start,
    lines: rateLines(start, inputs),
    strength: 0,
    cost: Number.POSITIVE_INFINITY,
  };
  const consider = (card: number[]): void => {
    const lines = rateLines(card, inputs, best.lines);
    const strength = lines.reduce((sum, { chance }) => sum + chance, Number.MIN_VALUE);
    // Far from the target this grows evenly, so ties still count where no card can reach it.
    let cost = Math.hypot(1 / 2, Math.log(strength / target));
    if (cost >= best.cost) return;
    cost += TIE_WEIGHT * closestTieRisk(card, rivals.hands, chances);
    for (const line of likeliestOf(lines)) {
      if (cost >= best.cost) return;
      const risk = risks.get(line) ?? tieRisk(line, rivals.lines, chances);
      risks.set(line, risk);
      cost += (lineWeight * risk) / strength;
    }
    if (cost < best.cost && isAllowed(card)) best = { card, lines, strength, cost };
  };

  consider(start);
  for (let change = 0; change < CHANGES_PER_PASS; change++) {
    const isTooStrong = best.strength > target;
    const added = isTooStrong ? Math.floor(random() * chances.length) : pick(likely, random);
    const removed = pick(best.card, random);
    // If the card has the new term already, the two change places.
    consider(best.card.map((term) => (term === removed ? added : term === added ? removed : term)));
  }
  return best.card;
}

function rateLines(
  card: readonly number[],
  { lines, chances }: DealInputs,
  known: readonly RatedLine[] = [],
): RatedLine[] {
  return lines.map(({ squares }, index) => {
    const old = known[index];
    if (old?.terms.every((term, at) => term === card[squares[at] ?? 0])) return old;
    const terms = squares.map((square) => card[square] ?? 0);
    return {
      terms,
      mask: terms.reduce((mask, term) => mask | (1 << (term % 30)), 0),
      chance: terms.reduce((product, term) => product * (chances[term] ?? 0), 1),
    };
  });
}

function likeliestOf(lines: readonly RatedLine[]): RatedLine[] {
  // For so few, this is several times faster than sorting.
  const top: RatedLine[] = [];
  for (const line of lines) {
    let at = top.length;
    for (; at > 0 && (top[at - 1] as RatedLine).chance < line.chance; at--) {
      if (at < LINES_COMPARED) top[at] = top[at - 1] as RatedLine;
    }
    if (at < LINES_COMPARED) top[at] = line;
  }
  return top;
}

/** Two lines tie when both fill up, and the last of their terms to be heard is on both. */
function tieRisk(
  line: RatedLine,
  rivals: readonly RatedLine[],
  chances: readonly number[],
): number {
  let risk = 0;
  for (const rival of rivals) {
    // Most lines have no term in common, and the masks show that cheaply.
    if ((line.mask & rival.mask) === 0) continue;
    let shared = 0;
    let bothFill = rival.chance;
    for (const term of line.terms) {
      if (rival.terms.includes(term)) shared++;
      else bothFill *= chances[term] ?? 0;
    }
    risk += (bothFill * shared) / (2 * line.terms.length - shared);
  }
  return risk;
}

function handOf(card: readonly number[], { chances }: DealInputs): Hand {
  const silence = card.reduce((product, term) => product * (1 - (chances[term] ?? 0)), 1);
  return { terms: new Set(card), silence };
}

/** Two cards can be equally close only if no term is heard that just one of them holds. */
function closestTieRisk(
  card: readonly number[],
  hands: readonly Hand[],
  chances: readonly number[],
): number {
  let risk = 0;
  for (const { terms, silence } of hands) {
    let same = silence;
    for (const term of card) {
      const unheard = 1 - (chances[term] ?? 0);
      same = terms.has(term) ? same / unheard : same * unheard;
    }
    risk += same;
  }
  return risk;
}

// The right outcome of a round, worked out from what people did. It imports nothing of the bot's.

export const SIZE = 4;
const PLACES = 3;

export interface Card {
  readonly player: number;
  /** Row by row. */
  readonly terms: readonly string[];
}

/** One step of a channel's talk. A post's `id` names it in later steps. */
export type Action =
  | { kind: "post"; id: number; speaker: number; text: string; replyTo?: number }
  | { kind: "edit"; id: number; speaker: number; text: string }
  | { kind: "delete"; id: number; speaker: number };

export interface Sighting {
  readonly id: number;
  readonly speaker: number;
  readonly term: string;
}

/** Words that are neither forms nor parts of each other, so that splitting at spaces hears them. */
export const TERMS = `synergy leverage paradigm roadmap bandwidth alignment blocker pivot backlog
  sprint velocity stakeholder milestone pipeline rollout cadence ecosystem funnel granular holistic
  ideation kanban latency metric onboarding quarter runway scalable touchpoint workflow`.split(
  /\s+/,
);

const STEPS = Array.from({ length: SIZE }, (_, step) => step);
export const LINES = [
  ...STEPS.map((row) => STEPS.map((column) => row * SIZE + column)),
  ...STEPS.map((column) => STEPS.map((row) => row * SIZE + column)),
];

export function sightingsIn(action: Action): Sighting[] {
  const words = action.kind === "delete" ? [] : action.text.toLowerCase().split(" ");
  const { id, speaker } = action;
  return TERMS.filter((term) => words.includes(term)).map((term) => ({ id, speaker, term }));
}

/** The terms in the last version of each message, oldest message first. */
export function sightingsAfter(actions: readonly Action[]): Sighting[] {
  return [...new Map(actions.map((action) => [action.id, action])).values()].flatMap(sightingsIn);
}

/**
 * The messages that a square may link to: those that may have held its term first. A message gets
 * a term with the first of its versions to arrive that has it, so an edited one has a range of times.
 * If a catch-up may have been the first to see the message, that range begins when it was posted.
 */
export function possibleLinks(
  card: Card,
  term: string,
  actions: readonly Action[],
  mayBeUnseen: (id: number) => boolean,
): number[] {
  const hasTerm = (action: Action): boolean => sightingsIn(action).some((one) => one.term === term);
  const ranges = sightingsAfter(actions)
    .filter((sighting) => sighting.term === term && sighting.speaker !== card.player)
    .map(({ id }) => ({
      id,
      first: actions.findIndex(
        (action) => action.id === id && (hasTerm(action) || mayBeUnseen(id)),
      ),
      last: actions.findLastIndex((action) => action.id === id),
    }));
  const deadline = Math.min(...ranges.map(({ last }) => last));
  return ranges.filter(({ first }) => first <= deadline).map(({ id }) => id);
}

/** For each square, a sighting of its term that is not the player's own. */
function marksOn(card: Card, sightings: readonly Sighting[]): (Sighting | undefined)[] {
  return card.terms.map((term) =>
    sightings.find((sighting) => sighting.term === term && sighting.speaker !== card.player),
  );
}

export function squaresToGo(card: Card, sightings: readonly Sighting[]): number {
  const marks = marksOn(card, sightings);
  return Math.min(...LINES.map((line) => line.filter((square) => !marks[square]).length));
}

/** Of the cards with a full line, those with the most cancelled squares. */
export function winnersOf(cards: readonly Card[], sightings: readonly Sighting[]): number[] {
  const full = cards.filter((card) => squaresToGo(card, sightings) === 0);
  const cancelled = (card: Card): number => marksOn(card, sightings).filter(Boolean).length;
  const most = Math.max(...full.map(cancelled));
  return full.filter((card) => cancelled(card) === most).map((card) => card.player);
}

export function fullLinesOf(card: Card, sightings: readonly Sighting[]): string[][] {
  const marks = marksOn(card, sightings);
  const full = LINES.filter((line) => line.every((square) => marks[square]));
  return full.map((line) => card.terms.filter((_, square) => line.includes(square)));
}

/** What one player does in a live round. */
export interface Part {
  readonly player: number;
  /** A square that is tapped again is taken back. In the end, only `line` is full. */
  readonly taps: readonly number[];
  /** They claim it after their last tap. */
  readonly line: readonly number[];
}

export interface Talk {
  /** The first is the host's. */
  readonly parts: readonly Part[];
  /** The players whose claims a witness confirms, in this order. */
  readonly confirmed: readonly number[];
  /** The host then rejects this one of those claims. */
  readonly rejected: number | undefined;
}

export function ticksOf({ player, taps, line }: Part, { rejected }: Talk): number[] {
  const ticked = [...new Set(taps)].filter((one) => taps.filter((tap) => tap === one).length % 2);
  return ticked.filter((square) => player !== rejected || !line.includes(square));
}

/** The players whose lines stand, in order. `places` are those of them who win. */
export function linesAfter({ confirmed, rejected }: Talk): { lines: number[]; places: number[] } {
  const lines = confirmed.filter((player) => player !== rejected);
  return { lines, places: lines.slice(0, PLACES) };
}

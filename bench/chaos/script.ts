import { at, type Dice } from "./dice.ts";
import {
  type Act,
  type Card,
  LINES,
  SIZE,
  type Sighting,
  sightingsAfter,
  sightingsIn,
  squaresToGo,
  TERMS,
  winnersOf,
} from "./model.ts";

/** A round that has one right outcome, in whatever order and however often its events arrive. */
export interface RoundScript {
  /** Said before the round opens. It must leave no trace, even when it is delivered after. */
  readonly before: readonly Act[];
  readonly cards: readonly Card[];
  /** All versions of all of these together complete no line, so no order of them can. */
  readonly talk: readonly Act[];
  /** Sent once the talk is acknowledged. Together they win, and no part of them does. */
  readonly finish: readonly Act[];
}

export const PEOPLE = 30;
/** Stands in every message, and so must never stand in a log. */
export const TELLTALE = "marmalade";

const FILLER = "the we today after lunch maybe about our next with that".split(" ");
const SHARE_BEFORE_ROUND = 0.04;

/** Two rounds that hold exactly this many messages. */
export function scriptChannel(dice: Dice, messages: number, endsOpen: boolean): RoundScript[] {
  const writer = new Writer(dice);
  const first = Math.round((messages * dice.between(25, 75)) / 100);
  return [writer.round(first, true), writer.round(messages - first, !endsOpen)];
}

class Writer {
  readonly #dice: Dice;
  readonly #people: number[];
  #written = 0;

  constructor(dice: Dice) {
    this.#dice = dice;
    this.#people = dice.shuffled(Array.from({ length: PEOPLE }, (_, index) => index)).slice(0, 4);
  }

  round(messages: number, isWon: boolean): RoundScript {
    const dice = this.#dice;
    const before = Array.from({ length: Math.ceil(messages * SHARE_BEFORE_ROUND) }, () =>
      this.#post(dice.pick(this.#people), dice.shuffled(TERMS).slice(0, 8)),
    );
    const cards = this.#cards();
    const talk = this.#talk(cards, messages - before.length - SIZE);
    const finish = isWon ? this.#finish(cards, sightingsAfter(talk)) : [];
    const padding = Array.from({ length: SIZE - finish.length }, () =>
      this.#post(dice.pick(this.#people), []),
    );
    return { before, cards, talk: [...talk, ...padding], finish };
  }

  /** Now and then the second card is the first turned round, which makes for a shared win. */
  #cards(): Card[] {
    const draw = (): string[] => this.#dice.shuffled(TERMS).slice(0, SIZE * SIZE);
    const first = draw();
    const second = this.#dice.chance(0.2) ? first.toReversed() : draw();
    return [first, second].map((terms, seat) => ({ player: at(this.#people, seat), terms }));
  }

  #talk(cards: readonly Card[], messages: number): Act[] {
    const dice = this.#dice;
    const gap = dice.between(1, 3);
    const everSaid: Sighting[] = [];
    const safeTerms = (speaker: number): string[] =>
      dice
        .shuffled(TERMS)
        .slice(0, dice.between(0, 4))
        .filter((term) => {
          everSaid.push({ id: 0, speaker, term });
          const isSafe = cards.every((card) => squaresToGo(card, everSaid) >= gap);
          if (!isSafe) everSaid.pop();
          return isSafe;
        });

    const acts: Act[] = [];
    let standing: Act[] = [];
    for (let count = 0; count < messages; count += 1) {
      const speaker = dice.pick(this.#people);
      const replyTo = count > 0 && dice.chance(0.15) ? standing.at(-1)?.id : undefined;
      const post = this.#post(speaker, safeTerms(speaker), replyTo);
      acts.push(post);
      standing.push(post);
      // Mostly a recent message, so that the change can overtake its original.
      while (standing.length > 0 && dice.chance(0.15)) {
        const { id, speaker } = dice.pick(dice.chance(0.7) ? standing.slice(-2) : standing);
        if (dice.chance(0.3)) {
          acts.push({ kind: "delete", id, speaker });
          standing = standing.filter((other) => other.id !== id);
        } else acts.push({ kind: "edit", id, speaker, text: this.#text(safeTerms(speaker)) });
      }
    }
    return acts;
  }

  /** A bystander says a line's terms, one to a message, less those that the win can do without. */
  #finish(cards: readonly Card[], sightings: readonly Sighting[]): Act[] {
    const { terms } = this.#dice.pick(cards);
    const bystander = at(this.#people, cards.length);
    const posts = this.#dice
      .pick(LINES)
      .map((square) => this.#post(bystander, [at(terms, square)]));
    return posts.reduce((needed, post) => {
      const fewer = needed.filter((other) => other !== post);
      const stillWins = winnersOf(cards, [...sightings, ...fewer.flatMap(sightingsIn)]).length > 0;
      return stillWins ? fewer : needed;
    }, posts);
  }

  #post(speaker: number, terms: readonly string[], replyTo?: number): Act {
    const text = this.#text(terms);
    return { kind: "post", id: this.#written, speaker, text, replyTo };
  }

  /** Numbered, because the bot rightly ignores an edit that changes nothing. */
  #text(terms: readonly string[]): string {
    const dice = this.#dice;
    const said = terms.map((term) => (dice.chance(0.2) ? term.toUpperCase() : term));
    const filler = dice.shuffled(FILLER).slice(0, dice.between(2, 6));
    this.#written += 1;
    return dice.shuffled([...said, ...filler, TELLTALE, `${this.#written}`]).join(" ");
  }
}

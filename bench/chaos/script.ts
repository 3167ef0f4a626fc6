import {
  type Action,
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
import { at, type Random } from "./random.ts";

/** A round that has one right outcome, in whatever order and however often its events arrive. */
export interface RoundScript {
  /** Said before the round opens. It must leave no trace, even when it is delivered after. */
  readonly before: readonly Action[];
  readonly cards: readonly Card[];
  /** All versions of all of these together complete no line, so no order of them can. */
  readonly talk: readonly Action[];
  /** Sent once the talk is acknowledged. Together they win, and no part of them does. */
  readonly finish: readonly Action[];
}

export const PEOPLE = 30;
/** Every message contains this word, so no log may contain it. */
export const MARKER = "marmalade";

const FILLER = "the we today after lunch maybe about our next with that".split(" ");
const SHARE_BEFORE_ROUND = 0.04;

/** Two rounds that hold exactly this many messages. */
export function scriptChannel(random: Random, messages: number, endsOpen: boolean): RoundScript[] {
  const writer = new ScriptWriter(random);
  const first = Math.round((messages * random.between(25, 75)) / 100);
  return [writer.round(first, true), writer.round(messages - first, !endsOpen)];
}

class ScriptWriter {
  readonly #random: Random;
  readonly #people: number[];
  #written = 0;

  constructor(random: Random) {
    this.#random = random;
    this.#people = random.shuffled(Array.from({ length: PEOPLE }, (_, index) => index)).slice(0, 4);
  }

  round(messages: number, isWon: boolean): RoundScript {
    const random = this.#random;
    const before = Array.from({ length: Math.ceil(messages * SHARE_BEFORE_ROUND) }, () =>
      this.#post(random.pick(this.#people), random.shuffled(TERMS).slice(0, 8)),
    );
    const cards = this.#cards();
    const talk = this.#talk(cards, messages - before.length - SIZE);
    const finish = isWon ? this.#finish(cards, sightingsAfter(talk)) : [];
    // A closer tie goes by the order of the cancels, which an edit that overtakes can change.
    const isTied = winnersOf(cards, sightingsAfter([...talk, ...finish])).length > 1;
    if (isTied) return this.round(messages, isWon);
    const padding = Array.from({ length: SIZE - finish.length }, () =>
      this.#post(random.pick(this.#people), []),
    );
    return { before, cards, talk: [...talk, ...padding], finish };
  }

  /** Now and then the second card is the first in reverse, which gives a tie to break. */
  #cards(): Card[] {
    const draw = (): string[] => this.#random.shuffled(TERMS).slice(0, SIZE * SIZE);
    const first = draw();
    const second = this.#random.chance(0.2) ? first.toReversed() : draw();
    return [first, second].map((terms, seat) => ({ player: at(this.#people, seat), terms }));
  }

  #talk(cards: readonly Card[], messages: number): Action[] {
    const random = this.#random;
    const gap = random.between(1, 3);
    const everSaid: Sighting[] = [];
    const safeTerms = (speaker: number): string[] =>
      random
        .shuffled(TERMS)
        .slice(0, random.between(0, 4))
        .filter((term) => {
          everSaid.push({ id: 0, speaker, term });
          const isSafe = cards.every((card) => squaresToGo(card, everSaid) >= gap);
          if (!isSafe) everSaid.pop();
          return isSafe;
        });

    const actions: Action[] = [];
    let undeleted: Action[] = [];
    for (let count = 0; count < messages; count += 1) {
      const speaker = random.pick(this.#people);
      // Replies go to the oldest message, so that a catch-up must find them in an old thread.
      const replyTo = count > 0 && random.chance(0.15) ? undeleted[0]?.id : undefined;
      const post = this.#post(speaker, safeTerms(speaker), replyTo);
      actions.push(post);
      undeleted.push(post);
      // Mostly a recent message, so that the change can overtake its original.
      while (undeleted.length > 0 && random.chance(0.15)) {
        const { id, speaker } = random.pick(random.chance(0.7) ? undeleted.slice(-2) : undeleted);
        if (random.chance(0.3)) {
          actions.push({ kind: "delete", id, speaker });
          undeleted = undeleted.filter((other) => other.id !== id);
        } else actions.push({ kind: "edit", id, speaker, text: this.#text(safeTerms(speaker)) });
      }
    }
    return actions;
  }

  /** A bystander says a line's terms, one to a message, without those that the win does not need. */
  #finish(cards: readonly Card[], sightings: readonly Sighting[]): Action[] {
    const { terms } = this.#random.pick(cards);
    const bystander = at(this.#people, cards.length);
    const posts = this.#random
      .pick(LINES)
      .map((square) => this.#post(bystander, [at(terms, square)]));
    return posts.reduce((needed, post) => {
      const fewer = needed.filter((other) => other !== post);
      const stillWins = winnersOf(cards, [...sightings, ...fewer.flatMap(sightingsIn)]).length > 0;
      return stillWins ? fewer : needed;
    }, posts);
  }

  #post(speaker: number, terms: readonly string[], replyTo?: number): Action {
    const text = this.#text(terms);
    return { kind: "post", id: this.#written, speaker, text, replyTo };
  }

  /** Numbered, because the bot rightly ignores an edit that changes nothing. */
  #text(terms: readonly string[]): string {
    const random = this.#random;
    const said = terms.map((term) => (random.chance(0.2) ? term.toUpperCase() : term));
    const filler = random.shuffled(FILLER).slice(0, random.between(2, 6));
    this.#written += 1;
    return random.shuffled([...said, ...filler, MARKER, `${this.#written}`]).join(" ");
  }
}

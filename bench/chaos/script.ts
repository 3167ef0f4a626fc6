import {
  type Action,
  type Card,
  fullLinesOf,
  LINES,
  SIZE,
  type Sighting,
  sightingsAfter,
  sightingsIn,
  squaresToGo,
  type Talk,
  TERMS,
  winnersOf,
} from "./model.ts";
import { at, type Random } from "./random.ts";

/** A round that has one right outcome, in whatever order and however often its events arrive. */
export interface RoundScript {
  readonly cards: readonly Card[];
  /** All versions of all of these together complete no line, so no order of them can. */
  readonly talk: readonly Action[];
  /**
   * Takes the term out of the talk's first reply, which has a thread to itself. A square rests on that
   * reply, and it is on any line that wins. So a catch-up must find this, if it is lost.
   */
  readonly retraction: Action | undefined;
  /** Sent once the talk is acknowledged. Together they win, and no part of them does. */
  readonly finish: readonly Action[];
}

export const PEOPLE = 30;
/** Every message contains this word, so no log may contain it. */
export const MARKER = "marmalade";

const FILLER = "the we today after lunch maybe about our next with that".split(" ");
/** Writes one channel's rounds, each when it is due, because the bot deals some of the cards. */
export class ScriptWriter {
  readonly #random: Random;
  /** The first two play the chat rounds, and the next two only talk in them. The last five play live. */
  readonly #people: number[];
  #written = 0;

  constructor(random: Random) {
    this.#random = random;
    const everyone = random.shuffled(Array.from({ length: PEOPLE }, (_, index) => index));
    this.#people = everyone.slice(0, 7);
  }

  /** Said before a round opens. It must leave no trace, even when it is delivered after. */
  before(messages: number): Action[] {
    const random = this.#random;
    return Array.from({ length: messages }, () =>
      this.#post(random.pick(this.#people), random.shuffled(TERMS).slice(0, 8)),
    );
  }

  /** Now and then the second card is the first in reverse, which gives a tie. */
  pickCards(): Card[] {
    const draw = (): string[] => this.#random.shuffled(TERMS).slice(0, SIZE * SIZE);
    const first = draw();
    const second = this.#random.chance(0.25) ? first.toReversed() : draw();
    return [first, second].map((terms, seat) => ({ player: at(this.#people, seat), terms }));
  }

  /** A round that holds exactly this many messages. */
  round(cards: readonly Card[], messages: number, isWon: boolean): RoundScript {
    const random = this.#random;
    const bystander = at(this.#people, cards.length);
    // While their players say nothing, a card and its reverse are cancelled alike, and share the win.
    const isShared = at(cards, 0).terms.join() === at(cards, 1).terms.toReversed().join();
    const speakers = this.#people.slice(isShared && random.chance(0.5) ? cards.length : 0, 4);
    const { terms } = random.pick(cards);
    const line = random.pick(LINES).map((square) => at(terms, square));

    const term = random.pick(line);
    const parent = this.#post(bystander, []);
    const reply = this.#post(bystander, [term], parent.id);
    const { id, speaker } = reply;
    const taking: Action = random.chance(0.5)
      ? { kind: "delete", id, speaker }
      : { kind: "edit", id, speaker, text: this.#text([]) };
    const [start, retraction] = random.chance(0.5) ? [[parent, reply], taking] : [[], undefined];

    const talk = this.#talk(cards, speakers, start, messages - SIZE);
    const said = [...talk, ...(retraction ? [retraction] : [])];
    const finish = isWon ? this.#finish(cards, sightingsAfter(said), bystander, line) : [];
    const heard = sightingsAfter([...said, ...finish]);
    // Any other tie goes by the order of the cancels, which an edit that overtakes can change.
    const isClose = winnersOf(cards, heard).length > 1 && speakers.includes(at(cards, 0).player);
    const winning = cards.flatMap((card) => fullLinesOf(card, heard));
    if (isClose || (retraction && !winning.every((full) => full.includes(term))))
      return this.round(cards, messages, isWon);
    const padding = Array.from({ length: SIZE - finish.length }, () => this.#post(bystander, []));
    return { cards, talk: [...talk, ...padding], retraction, finish };
  }

  /** A live round in which everyone claims a line, and the last claim is never confirmed. */
  liveRound(): Talk {
    const random = this.#random;
    const players = this.#people.slice(2);
    const parts = players.map((player) => {
      const line = random.pick(LINES);
      // Two more squares cannot complete a second line.
      const others = random.shuffled(LINES.flat().filter((square) => !line.includes(square)));
      const [kept = 0, takenBack = 0] = new Set(others);
      return { player, line, taps: random.shuffled([...line, kept, takenBack, takenBack]) };
    });
    const confirmed = random.shuffled(players).slice(1);
    return { parts, confirmed, rejected: random.chance(0.5) ? random.pick(confirmed) : undefined };
  }

  #talk(
    cards: readonly Card[],
    speakers: readonly number[],
    start: readonly Action[],
    messages: number,
  ): Action[] {
    const random = this.#random;
    const gap = random.between(1, 3);
    const everSaid = start.flatMap(sightingsIn);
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

    const actions = [...start];
    let undeleted: Action[] = [];
    for (let count = start.length; count < messages; count += 1) {
      const speaker = random.pick(speakers);
      // Replies go to the oldest message, so that a catch-up must find them in an old thread.
      const replyTo = random.chance(0.15) ? undeleted[0]?.id : undefined;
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
  #finish(
    cards: readonly Card[],
    sightings: readonly Sighting[],
    bystander: number,
    line: readonly string[],
  ): Action[] {
    const posts = line.map((term) => this.#post(bystander, [term]));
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

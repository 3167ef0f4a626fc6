import { setTimeout } from "node:timers/promises";
import type { Channel, Envelope, Message, Person } from "../../src/fake-slack/fake-slack.ts";
import { textOf } from "../../src/fake-slack/fake-slack.ts";
import { at } from "./dice.ts";
import { type Act, type Card, TERMS } from "./model.ts";
import type { RoundScript } from "./script.ts";
import { copiesOf, postsIn } from "./shown.ts";
import type { Stage, Trouble } from "./trouble.ts";
import { within } from "./wait.ts";

/** A channel, what is to be said in it, and the message that each post of the script became. */
export interface Scene {
  readonly channel: Channel;
  readonly rounds: readonly RoundScript[];
  readonly messages: Map<number, Message>;
}

/** A card may wait for a few turns of the bot's per-minute budget. */
const PATIENCE_MS = 240_000;
const RESULT_PATIENCE_MS = 90_000;
/** By then a command that got no answer is dead, and cannot open a round that nobody planned. */
const COMMAND_LIFE_MS = 12_000;

/** The people, acting out the scripts. They see only what Slack shows them. */
export class Cast {
  readonly #stage: Stage;
  readonly #trouble: Trouble;
  readonly #people: readonly Person[];
  #lastAct: Promise<unknown> = Promise.resolve();

  constructor(stage: Stage, trouble: Trouble, people: readonly Person[]) {
    this.#stage = stage;
    this.#trouble = trouble;
    this.#people = people;
  }

  async setList({ channel }: Scene): Promise<void> {
    const typed = `/bingo words set ${TERMS.join(", ")}`;
    await this.#insist(at(this.#people, 0), channel, typed, /\d+ terms|already|same/i);
  }

  async play(scene: Scene, msPerAct: number): Promise<void> {
    const { channel, rounds } = scene;
    // Slack's limits let about 50 rounds open in a minute, so the channels do not all start at once.
    await this.#sleep(this.#stage.dice.between(0, 40 * msPerAct));
    for (const [index, { before, cards, talk, finish }] of rounds.entries()) {
      const early = await this.#say(scene, before, msPerAct);
      await this.#sleep(20);
      const commandsEndAt = await this.#joinAll(channel, cards);
      const said = await this.#say(scene, talk, msPerAct);
      await Promise.all([...early, ...said]);

      // The bot sends no card for a round that is over, so the win waits for the cards.
      const holds = (card: Card): boolean =>
        copiesOf(at(this.#people, card.player), channel, card).length > 0;
      await this.#expect(`the cards of #${channel.name}`, PATIENCE_MS, () => cards.every(holds));
      if (finish.length === 0) return;
      await this.#sleep(Math.max(...commandsEndAt) - Date.now());
      await Promise.all(await this.#say(scene, finish, 0, 2));
      const isAnnounced = (): boolean =>
        postsIn(channel).filter(({ text }) => text.includes("Bingo!")).length > index;
      await this.#expect(`the result in #${channel.name}`, RESULT_PATIENCE_MS, isAnnounced);
      this.#trouble.count("rounds won");
      if (this.#trouble.countOf("kills") < this.#stage.kills) {
        this.#trouble.count("rounds won before the last kill");
      }
    }
  }

  /** Talks in bursts, without waiting for the bot. Returns the deliveries that are under way. */
  async #say(
    scene: Scene,
    acts: readonly Act[],
    msPerAct: number,
    twins = 0,
  ): Promise<Promise<unknown>[]> {
    const { dice } = this.#stage;
    const deliveries: Promise<unknown>[] = [];
    for (const act of acts) {
      if (msPerAct > 0 && dice.chance(1 / 5)) {
        await this.#sleep(dice.between(0, 10 * msPerAct));
        await this.#trouble.keepPace();
      }
      for (const envelope of await this.#eventsOf(scene, act)) {
        // It fails only when the run is called off, which the next wait reports.
        deliveries.push(this.#trouble.deliver(envelope, twins).catch(() => {}));
      }
    }
    return deliveries;
  }

  /** One act at a time, because the fake Slack holds events back for the whole workspace. */
  #eventsOf(scene: Scene, act: Act): Promise<Envelope[]> {
    const { events } = this.#stage.slack;
    const held = this.#lastAct.then(() => events.hold(() => this.#perform(scene, act)));
    this.#lastAct = held;
    return held;
  }

  async #perform({ channel, messages }: Scene, act: Act): Promise<void> {
    const person = at(this.#people, act.speaker);
    const message = messages.get(act.id);
    if (act.kind === "post") {
      const thread = act.replyTo === undefined ? undefined : messages.get(act.replyTo);
      messages.set(act.id, await person.post(channel, act.text, { thread }));
    } else if (message) {
      await (act.kind === "edit" ? person.edit(message, act.text) : person.delete(message));
    }
    this.#trouble.count({ post: "messages", edit: "edits", delete: "deletions" }[act.kind]);
  }

  /** One after the other, or now and then racing to open the round. */
  async #joinAll(channel: Channel, cards: readonly Card[]): Promise<number[]> {
    const isRace = this.#stage.dice.chance(0.25);
    const joins: Promise<number>[] = [];
    for (const card of cards) {
      joins.push(this.#join(channel, card));
      if (!isRace) await joins.at(-1);
    }
    return Promise.all(joins);
  }

  #join(channel: Channel, { player, terms }: Card): Promise<number> {
    const typed = `/bingo card ${terms.join(", ")}`;
    return this.#insist(at(this.#people, player), channel, typed, /Your card|already hold/);
  }

  /** Types a command until it is answered. Returns when its unanswered tries will all be dead. */
  async #insist(person: Person, channel: Channel, typed: string, done: RegExp): Promise<number> {
    const earlier = person.privateReplies(channel).length;
    const replies = (): string[] => person.privateReplies(channel).slice(earlier).map(textOf);
    const isDone = (): boolean => replies().some((reply) => done.test(reply));
    const giveUpAt = Date.now() + PATIENCE_MS;
    for (let tries = 1; Date.now() < giveUpAt; tries += 1) {
      const typedAt = Date.now();
      await person.command(channel, typed).catch(() => {});
      if (await within(2_000 * Math.min(tries, 4), isDone, this.#stage.signal)) {
        return tries > 1 ? typedAt + COMMAND_LIFE_MS : 0;
      }
      this.#trouble.count("commands typed again");
    }
    throw new Error(`${typed.slice(0, 20)}… never worked in #${channel.name}: ${replies().at(-1)}`);
  }

  async #expect(what: string, ms: number, isThere: () => boolean): Promise<void> {
    if (await within(ms, isThere, this.#stage.signal)) return;
    throw new Error(`${what} never came`);
  }

  #sleep(ms: number): Promise<void> {
    return setTimeout(Math.max(0, ms), undefined, { signal: this.#stage.signal });
  }
}

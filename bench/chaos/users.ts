import { setTimeout } from "node:timers/promises";
import type { Channel, Envelope, Message, Person } from "../../src/fake-slack/fake-slack.ts";
import { textOf } from "../../src/fake-slack/fake-slack.ts";
import type { FaultInjector, Setup } from "./faults.ts";
import { type Action, type Card, TERMS } from "./model.ts";
import { at } from "./random.ts";
import type { RoundScript } from "./script.ts";
import { copiesOf, postsIn } from "./shown.ts";
import { waitUntil } from "./wait.ts";

/** A channel, what is to be said in it, and the message that each post of the script became. */
export interface ChannelScript {
  readonly team: string;
  readonly people: readonly Person[];
  readonly channel: Channel;
  readonly rounds: readonly RoundScript[];
  readonly messages: Map<number, Message>;
}

/** A card or a result may wait some minutes for the bot's budgets. */
const TIMEOUT_MS = 240_000;
/** By then a command that got no answer is dead, and cannot open a round that nobody planned. */
const COMMAND_LIFE_MS = 12_000;

/** The people who follow the scripts. They see only what Slack shows them. */
export class Users {
  readonly #setup: Setup;
  readonly #faults: FaultInjector;
  #lastAction: Promise<unknown> = Promise.resolve();

  constructor(setup: Setup, faults: FaultInjector) {
    this.#setup = setup;
    this.#faults = faults;
  }

  async setList({ channel, people }: ChannelScript): Promise<void> {
    const typed = `/bingo words set ${TERMS.join(", ")}`;
    await this.#typeUntilAnswered(at(people, 0), channel, typed, /\d+ terms|already|same/i);
  }

  async play(script: ChannelScript, msPerAction: number): Promise<void> {
    const { channel, people, rounds } = script;
    // Slack's limits let about 50 rounds open in a minute, so the channels do not all start at once.
    await this.#sleep(this.#setup.random.between(0, 40 * msPerAction));
    for (const [index, { before, cards, talk, finish }] of rounds.entries()) {
      const early = await this.#say(script, before, msPerAction);
      await this.#sleep(20);
      const commandsEndAt = await this.#joinAll(script, cards);
      const said = await this.#say(script, talk, msPerAction);
      await Promise.all([...early, ...said]);

      // The bot sends no card for a round that is over, so the win waits for the cards.
      const holds = (card: Card): boolean =>
        copiesOf(at(people, card.player), channel, card).length > 0;
      await this.#expect(`the cards of #${channel.name}`, TIMEOUT_MS, () => cards.every(holds));
      if (finish.length === 0) return;
      await this.#sleep(Math.max(...commandsEndAt) - Date.now());
      const saidAt = Date.now();
      await Promise.all(await this.#say(script, finish, 0, 2));
      const isAnnounced = (): boolean =>
        postsIn(channel).filter(({ text }) => text.includes("Bingo!")).length > index;
      await this.#expect(`the result in #${channel.name}`, TIMEOUT_MS, isAnnounced);
      this.#faults.noteLongest(
        "longest wait for a result, in seconds",
        (Date.now() - saidAt) / 1_000,
      );
      this.#faults.count("rounds won");
      if (this.#faults.countOf("kills") < this.#setup.kills) {
        this.#faults.count("rounds won before the last kill");
      }
    }
  }

  /** Talks in bursts, without waiting for the bot. Returns the deliveries that are under way. */
  async #say(
    script: ChannelScript,
    actions: readonly Action[],
    msPerAction: number,
    copies = 0,
  ): Promise<Promise<unknown>[]> {
    const { random } = this.#setup;
    const deliveries: Promise<unknown>[] = [];
    for (const action of actions) {
      if (msPerAction > 0 && random.chance(1 / 5)) {
        await this.#sleep(random.between(0, 10 * msPerAction));
        await this.#faults.throttle();
      }
      for (const envelope of await this.#eventsOf(script, action)) {
        // It fails only when the run is aborted, which the next wait reports.
        deliveries.push(this.#faults.deliver(envelope, copies).catch(() => {}));
      }
    }
    return deliveries;
  }

  /** One action at a time, because the fake Slack holds events back for every workspace. */
  #eventsOf(script: ChannelScript, action: Action): Promise<Envelope[]> {
    const { events } = this.#setup.slack;
    const held = this.#lastAction.then(() => events.hold(() => this.#perform(script, action)));
    this.#lastAction = held;
    return held;
  }

  async #perform({ channel, people, messages }: ChannelScript, action: Action): Promise<void> {
    const person = at(people, action.speaker);
    const message = messages.get(action.id);
    if (action.kind === "post") {
      const thread = action.replyTo === undefined ? undefined : messages.get(action.replyTo);
      messages.set(action.id, await person.post(channel, action.text, { thread }));
    } else if (message) {
      await (action.kind === "edit" ? person.edit(message, action.text) : person.delete(message));
    }
    this.#faults.count({ post: "messages", edit: "edits", delete: "deletions" }[action.kind]);
  }

  /** One after the other, or now and then racing to open the round. */
  async #joinAll(script: ChannelScript, cards: readonly Card[]): Promise<number[]> {
    const isRace = this.#setup.random.chance(0.25);
    const joins: Promise<number>[] = [];
    for (const card of cards) {
      joins.push(this.#join(script, card));
      if (!isRace) await joins.at(-1);
    }
    return Promise.all(joins);
  }

  #join({ channel, people }: ChannelScript, { player, terms }: Card): Promise<number> {
    const typed = `/bingo card ${terms.join(", ")}`;
    return this.#typeUntilAnswered(
      at(people, player),
      channel,
      typed,
      /Your card|already have a card/,
    );
  }

  /** Types a command until it is answered. Returns when its unanswered tries will all be dead. */
  async #typeUntilAnswered(
    person: Person,
    channel: Channel,
    typed: string,
    done: RegExp,
  ): Promise<number> {
    const earlier = person.privateReplies(channel).length;
    const replies = (): string[] => person.privateReplies(channel).slice(earlier).map(textOf);
    const isDone = (): boolean => replies().some((reply) => done.test(reply));
    const giveUpAt = Date.now() + TIMEOUT_MS;
    for (let tries = 1; Date.now() < giveUpAt; tries += 1) {
      const typedAt = Date.now();
      await person.command(channel, typed).catch(() => {});
      if (await waitUntil(2_000 * Math.min(tries, 4), isDone, this.#setup.signal)) {
        return tries > 1 ? typedAt + COMMAND_LIFE_MS : 0;
      }
      this.#faults.count("commands typed again");
    }
    throw new Error(`${typed.slice(0, 20)}… never worked in #${channel.name}: ${replies().at(-1)}`);
  }

  async #expect(what: string, ms: number, isThere: () => boolean): Promise<void> {
    if (await waitUntil(ms, isThere, this.#setup.signal)) return;
    throw new Error(`${what} never came`);
  }

  #sleep(ms: number): Promise<void> {
    return setTimeout(Math.max(0, ms), undefined, { signal: this.#setup.signal });
  }
}

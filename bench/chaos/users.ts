import { setTimeout } from "node:timers/promises";
import type { Channel, Envelope, Message, Person } from "../../src/fake-slack/fake-slack.ts";
import { textOf } from "../../src/fake-slack/fake-slack.ts";
import type { Delivery, FaultInjector, Setup } from "./faults.ts";
import type { Action } from "./model.ts";
import { at } from "./random.ts";
import { waitUntil } from "./wait.ts";

/** A channel, its people, and the message that each post of its script became. */
export interface Room {
  readonly people: readonly Person[];
  readonly channel: Channel;
  readonly messages: Map<number, Message>;
}

/** A card or a result may wait some minutes for the bot's budgets. */
const TIMEOUT_MS = 240_000;
/**
 * By then a request that got no answer is dead, and cannot do what nobody planned. In PostgreSQL it
 * may wait ten seconds for a gap to be noted, five for a connection and ten for its channel.
 */
const REQUEST_LIFE_MS = 30_000;

/** What the people who follow the scripts can do. They see only what Slack shows them. */
export class Users {
  readonly setup: Setup;
  readonly faults: FaultInjector;
  #lastAction: Promise<unknown> = Promise.resolve();
  /** When each person's unanswered requests in a channel will all be dead. */
  readonly #deadAt = new Map<string, number>();

  constructor(setup: Setup, faults: FaultInjector) {
    this.setup = setup;
    this.faults = faults;
  }

  /** Talks in bursts, without waiting for the bot. Returns the deliveries that are under way. */
  async say(
    room: Room,
    actions: readonly Action[],
    msPerAction: number,
    how: Delivery = {},
  ): Promise<Promise<unknown>[]> {
    const { random } = this.setup;
    const deliveries: Promise<unknown>[] = [];
    for (const action of actions) {
      if (msPerAction > 0 && random.chance(1 / 5)) {
        await this.sleep(random.between(0, 10 * msPerAction));
        await this.faults.throttle();
      }
      for (const envelope of await this.#eventsOf(room, action)) {
        // It fails only when the run is aborted, which the next wait reports.
        deliveries.push(this.faults.deliver(envelope, how).catch(() => {}));
      }
    }
    return deliveries;
  }

  /** One action at a time, because the fake Slack holds events back for every workspace. */
  #eventsOf(room: Room, action: Action): Promise<Envelope[]> {
    const { events } = this.setup.slack;
    const held = this.#lastAction.then(() => events.hold(() => this.#perform(room, action)));
    this.#lastAction = held;
    return held;
  }

  async #perform({ channel, people, messages }: Room, action: Action): Promise<void> {
    const person = at(people, action.speaker);
    const message = messages.get(action.id);
    if (action.kind === "post") {
      const thread = action.replyTo === undefined ? undefined : messages.get(action.replyTo);
      messages.set(action.id, await person.post(channel, action.text, { thread }));
    } else if (message) {
      await (action.kind === "edit" ? person.edit(message, action.text) : person.delete(message));
    }
    this.faults.count({ post: "messages", edit: "edits", delete: "deletions" }[action.kind]);
  }

  /** Types a command until it has this answer, and returns that. */
  type(person: Person, channel: Channel, typed: string, answer: RegExp): Promise<Message> {
    const act = (): Promise<void> => person.command(channel, typed);
    return this.#untilAnswered(person, channel, typed.slice(0, 20), act, answer, []);
  }

  /** Presses a button until it has this answer, and returns that. */
  press(
    person: Person,
    channel: Channel,
    on: Message,
    button: string,
    answer: RegExp,
  ): Promise<Message> {
    // Answers may overtake each other. With a copy for each press, none is taken for another's.
    const copy = { ...on };
    const act = (): Promise<void> => person.click(copy, button);
    return this.#untilAnswered(person, channel, button, act, answer, [copy]);
  }

  async #untilAnswered(
    person: Person,
    channel: Channel,
    what: string,
    act: () => Promise<void>,
    answer: RegExp,
    pressed: readonly Message[],
  ): Promise<Message> {
    const earlier = person.privateReplies(channel).length;
    const unchanged = pressed[0]?.blocks;
    const replies = (): Message[] => [
      ...person.privateReplies(channel).slice(earlier),
      ...pressed.filter(({ blocks }) => blocks !== unchanged),
    ];
    const find = (): Message | undefined => replies().find((reply) => answer.test(textOf(reply)));
    const giveUpAt = Date.now() + TIMEOUT_MS;
    for (let tries = 1; Date.now() < giveUpAt; tries += 1) {
      if (tries > 1) {
        this.#deadAt.set(`${channel.id} ${person.id}`, Date.now() + REQUEST_LIFE_MS);
        this.faults.count("commands and buttons tried again");
      }
      await act().catch(() => {});
      await waitUntil(2_000 * Math.min(tries, 4), () => find() !== undefined, this.setup.signal);
      const found = find();
      if (found) return found;
    }
    throw new Error(`${what}… never worked in #${channel.name}: ${textOf(replies().at(-1))}`);
  }

  /** Waits until these people's unanswered requests are dead. */
  untilQuiet(channel: Channel, people: readonly Person[]): Promise<void> {
    const times = people.map(({ id }) => this.#deadAt.get(`${channel.id} ${id}`) ?? 0);
    return this.sleep(Math.max(...times) - Date.now());
  }

  /** Waits for something to show, notes how long that took from `since`, and returns it. */
  async expect<T>(
    what: string,
    channel: Channel,
    find: () => T | undefined,
    { since = Date.now(), ms = TIMEOUT_MS } = {},
  ): Promise<T> {
    await waitUntil(ms, () => find() !== undefined, this.setup.signal);
    const found = find();
    if (found === undefined) throw new Error(`${what} never came: #${channel.name}`);
    this.faults.noteLongest(`longest wait for ${what}, in s`, (Date.now() - since) / 1_000);
    return found;
  }

  sleep(ms: number): Promise<void> {
    return setTimeout(Math.max(0, ms), undefined, { signal: this.setup.signal });
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import type { Channel, FakeSlack, Message, Person } from "../fake-slack/fake-slack.ts";
import { isLiveOpening, isResult } from "./bot-posts.ts";

const REPLY_MS = 10_000;
const POLL_MS = 20;

/** The test users. The first one is an admin. */
export type Cast = readonly [Person, Person, Person, Person];

/** Where the test users play one show at a time. They know only their cards and the channel. */
export class Stage {
  readonly slack: FakeSlack;
  readonly channel: Channel;
  readonly people: Cast;
  /** What the speaker of a talk is saying. */
  caption?: string;
  #stopping?: AbortController;
  #since = "";

  constructor(slack: FakeSlack, channel: Channel, people: Cast) {
    this.slack = slack;
    this.channel = channel;
    this.people = people;
  }

  get isPlaying(): boolean {
    return this.#stopping !== undefined;
  }

  /** Resolves when the show is over or `stop` is called. */
  async play(show: (stage: Stage) => Promise<void>): Promise<void> {
    if (this.isPlaying) return;
    this.#stopping = new AbortController();
    this.say(undefined);
    try {
      // A talk that was stopped has left its round open.
      await this.endLiveRound(this.people[0]);
      this.#since = this.slack.workspace.nextTs();
      await show(this);
    } catch (error) {
      if (!this.#stopping.signal.aborted) throw error;
    } finally {
      this.#stopping = undefined;
      this.say(undefined);
    }
  }

  stop(): void {
    this.#stopping?.abort();
  }

  say(caption: string | undefined): void {
    this.caption = caption;
    this.slack.workspace.emit("change");
  }

  /** Types a command or presses a button, and resolves to the person's last private reply after it. */
  async ask(person: Person, act: string | (() => Promise<void>)): Promise<Message | undefined> {
    const replies = (): Message[] => person.privateReplies(this.channel);
    const before = JSON.stringify(replies());
    await (typeof act === "string" ? person.command(this.channel, act) : act());
    await this.until(() => JSON.stringify(replies()) !== before);
    return replies().at(-1);
  }

  /** The bot's posts since the show began. */
  newPosts(): Message[] {
    return this.#posts().filter(({ ts }) => ts > this.#since);
  }

  get isLive(): boolean {
    return isLiveOpening(this.#posts().findLast((post) => isLiveOpening(post) || isResult(post)));
  }

  async endLiveRound(host: Person): Promise<void> {
    if (this.isLive) await host.command(this.channel, "/bingo end");
    await this.until(() => !this.isLive);
  }

  until(isMet: () => boolean, timeoutMs: number = REPLY_MS): Promise<boolean> {
    return until(isMet, timeoutMs, this.#stopping?.signal);
  }

  #posts(): Message[] {
    return this.channel.timeline.filter(({ bot_id }) => bot_id === this.slack.botId);
  }
}

export async function until(
  isMet: () => boolean,
  ms: number,
  signal?: AbortSignal,
): Promise<boolean> {
  const deadline = Date.now() + ms;
  do await sleep(POLL_MS, undefined, { signal });
  while (!isMet() && Date.now() < deadline);
  return isMet();
}

import { setTimeout as sleep } from "node:timers/promises";
import { encodeTyped } from "../fake-slack/driver/interactions.ts";
import {
  type Channel,
  type FakeSlack,
  type Message,
  type Person,
  textOf,
} from "../fake-slack/fake-slack.ts";
import { refuse } from "../fake-slack/state/model.ts";
import { findLiveCard, isCard, isPaused, isResult, mayCall } from "./bot-posts.ts";
import { CALL, DAYS } from "./stand-up-script.ts";

const PACE_MS = 2200;
const REPLY_MS = 10_000;
/** How long the bot may take to post the result, after the last remark. */
const RESULT_MS = 8000;
const POLL_MS = 20;
const PAUSED = "the round is paused. Type /bingo resume first";

/** The sample stand-up. It knows only what the players see: their cards and the channel. */
export class StandUp {
  readonly #slack: FakeSlack;
  readonly #channel: Channel;
  readonly #people: readonly Person[];
  readonly #paceMs: number;
  #played = 0;
  #run?: { readonly stopping: AbortController; readonly since: number };

  constructor(
    slack: FakeSlack,
    channel: Channel,
    people: readonly Person[],
    paceMs: number = PACE_MS,
  ) {
    this.#slack = slack;
    this.#channel = channel;
    this.#people = people;
    this.#paceMs = paceMs;
  }

  get isPlaying(): boolean {
    return this.#run !== undefined;
  }

  /** Resolves when somebody has won or `stop` is called. */
  async play(): Promise<void> {
    if (this.#run) return;
    const stopping = new AbortController();
    this.#run = { stopping, since: Number(this.#slack.workspace.nextTs()) };
    this.#slack.workspace.emit("change");
    try {
      await this.#playRound();
    } catch (error) {
      if (!stopping.signal.aborted) throw error;
    } finally {
      this.#run = undefined;
      this.#slack.workspace.emit("change");
    }
  }

  stop(): void {
    this.#run?.stopping.abort();
  }

  async #playRound(): Promise<void> {
    const players = new Set<Person>();
    for (const person of this.#people) {
      if (await this.#takeCard(person)) players.add(person);
    }
    if (players.size === 0) refuse("no_winner", "nobody was dealt a card");
    await this.#pause(this.#paceMs);
    // Each stand-up starts on another day, so that a second one is not a repeat.
    const first = this.#played++ % DAYS.length;
    for (const [speaker, text] of [...DAYS.slice(first), ...DAYS.slice(0, first)].flat()) {
      if (this.#isWon()) return;
      this.#checkRoundIsOn();
      await this.#people[speaker]?.post(this.#channel, encodeTyped(this.#slack.workspace, text));
      await this.#listen(players, this.#paceMs);
    }
    if (!(await this.#listen(players, RESULT_MS))) {
      refuse(
        "no_winner",
        "its talk fits the default words. Type /bingo words use cliches, and restart the round",
      );
    }
  }

  async #takeCard(person: Person): Promise<boolean> {
    const before = person.privateReplies(this.#channel).length;
    const reply = (): Message | undefined => person.privateReplies(this.#channel)[before];
    await person.command(this.#channel, "/bingo");
    await this.#until(() => reply() !== undefined, REPLY_MS);
    if (isPaused(reply())) refuse("no_winner", PAUSED);
    return isCard(reply());
  }

  /** Waits for a win. Where the rules ask for it, a player with a full line calls bingo. */
  async #listen(players: ReadonlySet<Person>, timeoutMs: number): Promise<boolean> {
    const findCaller = (): Person | undefined =>
      [...players].find((player) => mayCall(player.privateReplies(this.#channel).at(-1)));
    await this.#until(() => this.#isWon() || findCaller() !== undefined, timeoutMs);
    const caller = this.#isWon() ? undefined : findCaller();
    await caller?.post(this.#channel, CALL);
    return this.#until(() => this.#isWon(), caller ? RESULT_MS : 0);
  }

  #checkRoundIsOn(): void {
    if (this.#newPosts().some(isResult)) {
      refuse("no_winner", "the round was ended");
    }
    if (this.#people.some((person) => isPaused(findLiveCard(person.dm, this.#channel)))) {
      refuse("no_winner", PAUSED);
    }
  }

  #isWon(): boolean {
    return this.#newPosts().some((message) => textOf(message).includes("Bingo!"));
  }

  #newPosts(): Message[] {
    const since = this.#run?.since ?? 0;
    return this.#channel.timeline.filter(
      ({ bot_id, ts }) => bot_id === this.#slack.botId && Number(ts) > since,
    );
  }

  async #until(isMet: () => boolean, timeoutMs: number): Promise<boolean> {
    const deadline = Date.now() + timeoutMs;
    while (!isMet() && Date.now() < deadline) await this.#pause(POLL_MS);
    return isMet();
  }

  #pause(milliseconds: number): Promise<void> {
    return sleep(milliseconds, undefined, { signal: this.#run?.stopping.signal });
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import { encodeTyped } from "../../fake-slack/driver/interactions.ts";
import type { Person } from "../../fake-slack/driver/person.ts";
import type { FakeSlack } from "../../fake-slack/fake-slack.ts";
import type { Channel } from "../../fake-slack/state/channel.ts";
import type { Message } from "../../fake-slack/state/model.ts";
import { refuse } from "../../fake-slack/state/model.ts";
import { textOf } from "../../fake-slack/state/text-of.ts";
import { type Card, findLiveCard, nearestLine, readCard } from "./cards.ts";
import { CALL, FOLLOW_UPS, SCRIPTS } from "./scripts.ts";

const PACE_MS = 1800;
const PATIENCE_MS = 10_000;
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
    const dealt = new Map<Person, Card>();
    for (const person of this.#people) {
      const card = await this.#takeCard(person);
      if (card) dealt.set(person, card);
    }
    if (dealt.size === 0) refuse("no_winner", "nobody was dealt a card");
    await this.#pause(this.#paceMs);
    for (const [speaker, text] of SCRIPTS[this.#played++ % SCRIPTS.length] ?? []) {
      await this.#say(this.#people[speaker], text);
    }
    await this.#completeLine(dealt);
    if (!(await this.#until(() => this.#isWon()))) {
      refuse("no_winner", "the round may be paused or over. See /bingo status");
    }
  }

  async #takeCard(person: Person): Promise<Card | undefined> {
    const before = person.privateReplies(this.#channel).length;
    const reply = (): Message | undefined => person.privateReplies(this.#channel)[before];
    await person.command(this.#channel, "/bingo");
    await this.#until(() => reply() !== undefined);
    if (isPaused(reply())) refuse("no_winner", PAUSED);
    return readCard(reply());
  }

  /** The other players say what the nearest line still lacks, since own words may not count. */
  async #completeLine(dealt: ReadonlyMap<Person, Card>): Promise<void> {
    const { player, missing } = [...dealt]
      .map(([player, card]) => ({ player, missing: nearestLine(liveCard(player, card)) }))
      .reduce((best, other) => (other.missing.length < best.missing.length ? other : best));
    // Only players speak: somebody who was dealt no card may have asked not to be heard.
    const others = [...dealt.keys()].filter((person) => person !== player);
    for (const [index, term] of missing.entries()) {
      const followUp = FOLLOW_UPS[(this.#played * 2 + index) % FOLLOW_UPS.length];
      await this.#say(others[index % others.length] ?? player, followUp?.(term) ?? term);
    }
    await this.#say(player, CALL);
  }

  async #say(speaker: Person | undefined, text: string): Promise<void> {
    if (this.#isWon()) return;
    if (this.#newPosts().some(({ subtype }) => subtype === "thread_broadcast")) {
      refuse("no_winner", "the round was ended");
    }
    if (this.#people.some((person) => isPaused(findLiveCard(person, this.#channel)))) {
      refuse("no_winner", PAUSED);
    }
    await speaker?.post(this.#channel, encodeTyped(this.#slack.workspace, text));
    await this.#until(() => this.#isWon(), this.#paceMs);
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

  async #until(isMet: () => boolean, timeoutMs: number = PATIENCE_MS): Promise<boolean> {
    const deadline = Date.now() + timeoutMs;
    while (!isMet() && Date.now() < deadline) await this.#pause(POLL_MS);
    return isMet();
  }

  #pause(milliseconds: number): Promise<void> {
    return sleep(milliseconds, undefined, { signal: this.#run?.stopping.signal });
  }
}

/** The same card as it stands in the player's DM, or as it was dealt if it is not there yet. */
function liveCard(player: Person, dealt: Card): Card {
  const terms = (card?: Card): string => String(card?.flat().map(({ term }) => term));
  return player.dm.timeline.map(readCard).findLast((card) => terms(card) === terms(dealt)) ?? dealt;
}

function isPaused(card: Message | undefined): boolean {
  return /\bpaused\b/i.test(textOf(card));
}

import { encodeTyped } from "../fake-slack/driver/interactions.ts";
import { type Person, textOf } from "../fake-slack/fake-slack.ts";
import { refuse } from "../fake-slack/state/model.ts";
import { findCard, isCard, isPaused, isResult, mayCall } from "./bot-posts.ts";
import { Show } from "./show.ts";
import { CALL, DAYS } from "./stand-up-script.ts";

/** How long the bot may take to post the result, after the last remark. */
const RESULT_MS = 8000;
const PAUSED = "the round is paused. Type /bingo resume first";

export class StandUp extends Show {
  #played = 0;

  protected async playRound(): Promise<void> {
    const players = new Set<Person>();
    for (const person of this.people) {
      if (await this.#takeCard(person)) players.add(person);
    }
    if (players.size === 0) refuse("no_winner", "nobody was dealt a card");
    await this.pause(this.paceMs);
    // Each stand-up starts on another day, so that a second one is not a repeat.
    const first = this.#played++ % DAYS.length;
    for (const [speaker, text] of [...DAYS.slice(first), ...DAYS.slice(0, first)].flat()) {
      if (this.#isWon()) return;
      this.#checkRoundIsOn();
      await this.people[speaker]?.post(this.channel, encodeTyped(this.slack.workspace, text));
      await this.#listen(players, this.paceMs);
    }
    if (!(await this.#listen(players, RESULT_MS))) {
      refuse(
        "no_winner",
        "its talk fits the default words. Type /bingo words use cliches, and restart the round",
      );
    }
  }

  async #takeCard(person: Person): Promise<boolean> {
    const reply = await this.ask(person, "/bingo");
    if (isPaused(reply)) refuse("no_winner", PAUSED);
    return isCard(reply);
  }

  /** Waits for a win. Where the rules ask for it, a player with a full line calls bingo. */
  async #listen(players: ReadonlySet<Person>, timeoutMs: number): Promise<boolean> {
    const findCaller = (): Person | undefined =>
      [...players].find((player) => mayCall(player.privateReplies(this.channel).at(-1)));
    await this.until(() => this.#isWon() || findCaller() !== undefined, timeoutMs);
    const caller = this.#isWon() ? undefined : findCaller();
    await caller?.post(this.channel, CALL);
    return this.until(() => this.#isWon(), caller ? RESULT_MS : 0);
  }

  #checkRoundIsOn(): void {
    if (this.newPosts().some(isResult)) {
      refuse("no_winner", "the round was ended");
    }
    if (this.people.some((person) => isPaused(findCard(person.dm, this.channel)))) {
      refuse("no_winner", PAUSED);
    }
  }

  #isWon(): boolean {
    return this.newPosts().some((message) => textOf(message).includes("Bingo!"));
  }
}

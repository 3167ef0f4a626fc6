import { setTimeout as sleep } from "node:timers/promises";
import type { Channel, FakeSlack, Message, Person } from "../fake-slack/fake-slack.ts";

const REPLY_MS = 10_000;
const POLL_MS = 20;

/** A round that the test users play. It knows only what they see: their cards and the channel. */
export abstract class Show {
  protected readonly slack: FakeSlack;
  protected readonly channel: Channel;
  protected readonly people: readonly Person[];
  protected readonly paceMs: number;
  #run?: { readonly stopping: AbortController; readonly since: number };

  constructor(slack: FakeSlack, channel: Channel, people: readonly Person[], paceMs: number) {
    this.slack = slack;
    this.channel = channel;
    this.people = people;
    this.paceMs = paceMs;
  }

  get isPlaying(): boolean {
    return this.#run !== undefined;
  }

  /** Resolves when the round is over or `stop` is called. `viewer` is who asked for it. */
  async play(viewer?: Person): Promise<void> {
    if (this.#run) return;
    const stopping = new AbortController();
    this.#run = { stopping, since: Number(this.slack.workspace.nextTs()) };
    this.slack.workspace.emit("change");
    try {
      await this.playRound(viewer);
    } catch (error) {
      if (!stopping.signal.aborted) throw error;
    } finally {
      this.#run = undefined;
      this.slack.workspace.emit("change");
    }
  }

  stop(): void {
    this.#run?.stopping.abort();
  }

  protected abstract playRound(viewer?: Person): Promise<void>;

  /** Types a command, and resolves to its private reply. */
  protected async ask(person: Person, typed: string): Promise<Message | undefined> {
    const before = person.privateReplies(this.channel).length;
    const reply = (): Message | undefined => person.privateReplies(this.channel)[before];
    await person.command(this.channel, typed);
    await this.until(() => reply() !== undefined);
    return reply();
  }

  protected newPosts(): Message[] {
    const since = this.#run?.since ?? 0;
    return this.channel.timeline.filter(
      ({ bot_id, ts }) => bot_id === this.slack.botId && Number(ts) > since,
    );
  }

  protected async until(isMet: () => boolean, timeoutMs: number = REPLY_MS): Promise<boolean> {
    const deadline = Date.now() + timeoutMs;
    while (!isMet() && Date.now() < deadline) await this.pause(POLL_MS);
    return isMet();
  }

  protected pause(milliseconds: number): Promise<void> {
    return sleep(milliseconds, undefined, { signal: this.#run?.stopping.signal });
  }
}

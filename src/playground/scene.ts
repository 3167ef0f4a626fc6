import type { OtherApp } from "../fake-slack/driver/author.ts";
import type { Person } from "../fake-slack/driver/person.ts";
import type { FakeSlack } from "../fake-slack/fake-slack.ts";
import { byTs, type Channel } from "../fake-slack/state/channel.ts";
import { deadlineOf, findCard, isPaused } from "./bot-posts.ts";
import type { Conversation, Hint, Named, Snapshot } from "./protocol.ts";
import { decline, OFFLINE, PAUSED } from "./refusals.ts";
import { type Cast, Stage, until } from "./stage.ts";

/** How long a DM card may take to show a round that has just opened or resumed. */
const EDIT_MS = 4000;

/** How far the time of the fake Slack and the app is ahead of the real one. */
interface Clock {
  skippedMs: number;
}

interface RunningApp {
  stop(): Promise<unknown>;
}

export interface SceneOptions {
  /** Starts the app. It is called again each time that the user brings the app back online. */
  startApp(slack: FakeSlack): Promise<RunningApp>;
  /** Shown while typing a command. */
  hints?: readonly Hint[];
}

/** The playground's workspace: a few users, a channel with the bot and one without. */
export class Scene {
  readonly slack: FakeSlack;
  readonly stage: Stage;
  readonly standUpApp: OtherApp;
  /** How many stand-ups have been played. */
  standUps = 0;
  readonly #clock: Clock;
  readonly #channels: readonly [Channel, Channel];
  readonly #hints: readonly Hint[];
  readonly #startApp: SceneOptions["startApp"];
  #app: Promise<RunningApp | undefined> = Promise.resolve(undefined);

  constructor(slack: FakeSlack, clock: Clock, { startApp, hints = [] }: SceneOptions) {
    this.slack = slack;
    this.#clock = clock;
    const add = (animal: string, isAdmin = false): Person =>
      slack.addUser(`test-${animal.toLowerCase()}`, { realName: `Test ${animal}`, isAdmin });
    const people: Cast = [add("Otter", true), add("Heron"), add("Badger"), add("Gecko")];
    this.#channels = [slack.addChannel("stand-up"), slack.addChannel("random", { bot: false })];
    this.stage = new Stage(slack, this.#channels[0], people);
    this.standUpApp = slack.addApp("Test Stand-up App", { workflow: true });
    const usage = `/invite @${this.bot.name}`;
    this.#hints = [...hints, { usage, summary: "Adds the app to this channel." }];
    this.#startApp = startApp;
  }

  get isOnline(): boolean {
    return !this.slack.transport.isDown;
  }

  /** Really stops and starts the app. What is said meanwhile is never delivered to it. */
  async setOnline(isWanted: boolean): Promise<void> {
    if (!isWanted) this.stage.stop();
    const switched = this.#app.then(async (running) => {
      this.#showOnline(isWanted);
      if (isWanted) return running ?? this.#startApp(this.slack);
      await running?.stop();
      return undefined;
    });
    this.#app = switched.catch(() => void this.#showOnline(false));
    await switched;
  }

  /** Resolves once the app is neither starting nor stopping. */
  async settled(): Promise<void> {
    await this.#app;
  }

  /** Moves the clock to the deadline that the channel's cards show. */
  async skipToEnd(channel: Channel): Promise<void> {
    if (!this.isOnline) decline(OFFLINE);
    // What was said a moment ago must reach the app before time is up.
    await this.slack.events.settled();
    const cards = this.stage.people.flatMap(({ dm }) => findCard(dm, channel) ?? []);
    const timeLeft = (): number =>
      Math.max(...cards.map((card) => deadlineOf(card) ?? 0)) - this.slack.workspace.app.now();
    if (cards.length === 0 || !(await until(() => timeLeft() > 0, EDIT_MS))) {
      const none = `No DM card is in play in #${channel.name}. Type /bingo there first.`;
      decline(cards.some(isPaused) ? PAUSED : none);
    }
    if (channel === this.#channels[0]) this.stage.stop();
    this.#clock.skippedMs += timeLeft();
  }

  #showOnline(isOnline: boolean): void {
    this.slack.transport.isDown = !isOnline;
    this.slack.workspace.emit("change");
  }

  /** A page that has chosen nobody yet gets the first user. */
  person(name: string | null): Person {
    return this.stage.people.find((each) => each.name === name) ?? this.stage.people[0];
  }

  get bot(): Named {
    return named(this.slack.workspace.account(this.slack.botUserId));
  }

  snapshot(viewer: Person): Snapshot {
    const { origin, manifest } = this.slack.workspace.app;
    const show = (channel: Channel): Conversation => ({
      ...named(channel),
      hasBot: channel.hasBot,
      messages: [...channel.messages(), ...viewer.privateReplies(channel)].sort(byTs),
      card: findCard(viewer.dm, channel),
    });
    return {
      viewer: named(viewer),
      users: this.stage.people.map(named),
      bot: this.bot,
      origin,
      channels: [show(this.#channels[0]), show(this.#channels[1])],
      dm: show(viewer.dm),
      home: viewer.home,
      modal: viewer.modal,
      hints: this.#hints,
      shortcuts: manifest.features.shortcuts
        .filter(({ type }) => type === "message")
        .map(({ name }) => name),
      isPlaying: this.stage.isPlaying,
      caption: this.stage.caption,
      isOnline: this.isOnline,
    };
  }
}

function named({ id, name }: Named): Named {
  return { id, name };
}

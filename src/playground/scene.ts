import type { OtherApp } from "../fake-slack/driver/author.ts";
import type { Person } from "../fake-slack/driver/person.ts";
import type { FakeSlack } from "../fake-slack/fake-slack.ts";
import { byTs, type Channel } from "../fake-slack/state/channel.ts";
import { refuse } from "../fake-slack/state/model.ts";
import { deadlineOf, findCard, isPaused } from "./bot-posts.ts";
import type { SkippingClock } from "./clock.ts";
import type { Conversation, Hint, Named, Snapshot } from "./protocol.ts";
import { StandUp } from "./stand-up.ts";
import { Talk } from "./talk.ts";

const ANIMALS = ["Otter", "Heron", "Badger", "Gecko"];
/** How long each remark of the stand-up, and each caption of the talk, is left to be read. */
const PACE_MS = { standUp: 2200, talk: 4500 };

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
  readonly standUp: StandUp;
  readonly talk: Talk;
  readonly standUpApp: OtherApp;
  readonly #clock: SkippingClock;
  readonly #people: readonly Person[];
  readonly #channels: readonly [Channel, Channel];
  readonly #hints: readonly Hint[];
  readonly #startApp: SceneOptions["startApp"];
  #app: Promise<RunningApp | undefined> = Promise.resolve(undefined);

  constructor(slack: FakeSlack, clock: SkippingClock, { startApp, hints = [] }: SceneOptions) {
    this.slack = slack;
    this.#clock = clock;
    this.#people = ANIMALS.map((animal, index) =>
      slack.addUser(`test-${animal.toLowerCase()}`, {
        realName: `Test ${animal}`,
        isAdmin: index === 0,
      }),
    );
    this.#channels = [slack.addChannel("stand-up"), slack.addChannel("random", { bot: false })];
    this.standUp = new StandUp(slack, this.#channels[0], this.#people, PACE_MS.standUp);
    this.talk = new Talk(slack, this.#channels[0], this.#people, PACE_MS.talk);
    this.standUpApp = slack.addApp("Test Stand-up App", { workflow: true });
    const usage = `/invite @${this.bot.name}`;
    this.#hints = [
      ...hints,
      { command: "/invite", usage, summary: "Adds the app to this channel." },
    ];
    this.#startApp = startApp;
  }

  get isOnline(): boolean {
    return !this.slack.transport.isDown;
  }

  /** Really stops and starts the app. What is said meanwhile is never delivered to it. */
  async setOnline(isWanted: boolean): Promise<void> {
    if (!isWanted) this.stopShows();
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
    if (!this.isOnline) refuse("operation_timeout");
    // What was said a moment ago must reach the app before time is up.
    await this.slack.events.settled();
    const cards = this.#people.flatMap(({ dm }) => findCard(dm, channel) ?? []);
    if (cards.some(isPaused)) refuse("round_paused");
    const deadlines = cards.flatMap((card) => deadlineOf(card) ?? []);
    if (deadlines.length === 0) refuse("no_round", channel.name);
    if (channel === this.#channels[0]) this.stopShows();
    this.#clock.skipTo(Math.max(...deadlines));
  }

  stopShows(): void {
    this.standUp.stop();
    this.talk.stop();
  }

  #showOnline(isOnline: boolean): void {
    this.slack.transport.isDown = !isOnline;
    this.slack.workspace.emit("change");
  }

  /** A page that has chosen nobody yet gets the first user. */
  person(name: string | null): Person {
    return this.#people.find((each) => each.name === name) ?? (this.#people[0] as Person);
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
      card: findCard(viewer.dm, channel)?.ts,
    });
    return {
      viewer: named(viewer),
      users: this.#people.map(named),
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
      isPlaying: this.standUp.isPlaying || this.talk.isPlaying,
      caption: this.talk.caption,
      isOnline: this.isOnline,
    };
  }
}

function named({ id, name }: Named): Named {
  return { id, name };
}

import type { Person } from "../fake-slack/driver/person.ts";
import type { FakeSlack } from "../fake-slack/fake-slack.ts";
import { byTs, type Channel } from "../fake-slack/state/channel.ts";
import type { Conversation, Hint, Named, Snapshot } from "./protocol.ts";
import { StandUp } from "./stand-up/stand-up.ts";

const USERS = ["test-otter", "test-heron", "test-badger", "test-gecko"];

/** The playground's workspace: a few users, a channel with the bot and one without. */
export class Scene {
  readonly slack: FakeSlack;
  readonly people: readonly Person[];
  readonly standUp: StandUp;
  readonly #channels: readonly [Channel, Channel];
  readonly #hints: readonly Hint[];

  constructor(slack: FakeSlack, hints: readonly Hint[]) {
    const { timeZone: tz } = Intl.DateTimeFormat().resolvedOptions();
    this.slack = slack;
    this.people = USERS.map((name) => slack.addUser(name, { tz }));
    this.#channels = [slack.addChannel("stand-up"), slack.addChannel("random", { bot: false })];
    this.standUp = new StandUp(slack, this.#channels[0], this.people);
    this.#hints = this.#allHints(hints);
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
    });
    return {
      viewer: named(viewer),
      users: this.people.map(named),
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
      isPlaying: this.standUp.isPlaying,
    };
  }

  /** The manifest speaks for the commands that have no hints of their own. */
  #allHints(given: readonly Hint[]): Hint[] {
    const hints = this.slack.workspace.app.manifest.features.slash_commands.flatMap(
      ({ command, usage_hint, description }) => {
        const own = given.filter((hint) => hint.command === command);
        const usage = `${command} ${usage_hint}`.trim();
        return own.length > 0 ? own : [{ command, usage, summary: description }];
      },
    );
    const usage = `/invite @${this.bot.name}`;
    return [...hints, { command: "/invite", usage, summary: "Adds the app to this channel." }];
  }
}

function named({ id, name }: Named): Named {
  return { id, name };
}

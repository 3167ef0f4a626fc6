import { randomUUID } from "node:crypto";
import type { Channel } from "../state/channel.ts";
import { type Json, type Message, refuse } from "../state/model.ts";
import type { Workspace } from "../state/workspace.ts";
import { readContent } from "./content.ts";
import type { Messages } from "./messages.ts";

const MAX_USES = 5;
const LIFETIME_MS = 30 * 60_000;

/** Who acted and where. `source` is the message whose button was clicked. */
interface Origin {
  readonly user: string;
  readonly channel: Channel;
  readonly source?: Message;
}

/** Answers to commands, clicks and shortcuts. They work where the bot is not a member. */
export class ResponseUrls {
  readonly #workspace: Workspace;
  readonly #messages: Messages;
  readonly #issued = new Map<string, { origin: Origin; at: number; uses: number }>();

  constructor(workspace: Workspace, messages: Messages) {
    this.#workspace = workspace;
    this.#messages = messages;
  }

  issue(origin: Origin): string {
    const id = randomUUID();
    this.#issued.set(id, { origin, at: this.#workspace.app.now(), uses: 0 });
    return `${this.#workspace.app.origin}/respond/${this.#workspace.id}-${id}`;
  }

  use(id: string, args: Json): void {
    const url = this.#issued.get(id) ?? refuse("invalid_url");
    if (this.#workspace.app.now() - url.at > LIFETIME_MS) refuse("expired_url");
    if (++url.uses > MAX_USES) refuse("used_url");
    const { user, channel, source } = url.origin;
    this.#workspace.channel(channel.id);
    if (source && String(args.delete_original) === "true") {
      void this.#messages.delete(source);
      return;
    }
    const content = readContent(this.#workspace, args);
    // After a click, replacing is the default, and it never changes who sees the message.
    if (source && String(args.replace_original) !== "false") {
      void this.#messages.replace(source, content);
      return;
    }
    const draft = { ...content, subtype: "bot_message", bot_id: this.#workspace.botId };
    if (args.response_type === "in_channel") {
      this.#messages.post(channel, { ...draft, thread_ts: args.thread_ts as string | undefined });
    } else {
      this.#messages.postEphemeral(channel, user, draft);
    }
  }
}

/** The `trigger_id`s that let an app open a modal: once, and only just after a user acted. */
export class Triggers {
  lifetimeMs = 3000;
  readonly #workspace: Workspace;
  readonly #issued = new Map<string, { user: string; at: number; spent: boolean }>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  issue(user: string): string {
    const id = this.#workspace.app.nextId("trigger");
    this.#issued.set(id, { user, at: this.#workspace.app.now(), spent: false });
    return id;
  }

  /** Returns the user whose action created the trigger. */
  spend(id: string): string {
    const trigger = this.#issued.get(id) ?? refuse("invalid_trigger_id");
    if (trigger.spent) refuse("exchanged_trigger_id");
    if (this.#workspace.app.now() - trigger.at > this.lifetimeMs) refuse("expired_trigger_id");
    trigger.spent = true;
    return trigger.user;
  }
}

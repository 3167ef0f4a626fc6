import type { MessageAttachment } from "@slack/types";
import type { Context } from "../api/method.ts";
import type { Channel } from "../state/channel.ts";
import { describeFile } from "../state/files.ts";
import { BOT_USER_ID, type Message, refuse } from "../state/model.ts";
import { leave } from "./membership.ts";

/** What administrators and Slack itself do. Each resolves once its events are acknowledged. */
export class Admin {
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }

  removeBot(channel: Channel): Promise<void> {
    return leave(this.#context, channel, BOT_USER_ID);
  }

  archive(channel: Channel): Promise<void> {
    channel.archived = true;
    return this.#emitChannelEvent(channel, "archive");
  }

  deleteChannel(channel: Channel): Promise<void> {
    this.#context.workspace.channels.delete(channel.id);
    return this.#emitChannelEvent(channel, "deleted");
  }

  /** Gives the channel a new id, as sharing a private channel does. */
  async renumber(channel: Channel): Promise<void> {
    const { workspace, events } = this.#context;
    const ids = { old_channel_id: channel.id, new_channel_id: workspace.nextId("C") };
    const ephemerals = [...workspace.accounts.values()].flatMap((account) => account.ephemerals);
    for (const message of [...channel.messages(), ...ephemerals]) {
      if (message.channel === channel.id) message.channel = ids.new_channel_id;
    }
    workspace.channels.delete(channel.id);
    channel.id = ids.new_channel_id;
    workspace.channels.set(channel.id, channel);
    if (channel.hasBot) await events.emit({ type: "channel_id_changed", ...ids });
  }

  /** Adds a link preview, which apps hear of as a change to the message. */
  unfurl(message: Message, preview: MessageAttachment): Promise<void> {
    return this.#context.messages.change(message, { attachments: [preview] });
  }

  async deleteFile(id: string): Promise<void> {
    const { workspace, messages } = this.#context;
    const file = workspace.files.get(id) ?? refuse("file_not_found", id);
    file.mode = "tombstone";
    for (const message of file.shares) {
      const files = message.files?.map((each) =>
        each.id === id ? describeFile(workspace, file) : each,
      );
      await messages.change(message, { files });
    }
  }

  revokeToken(): Promise<void> {
    this.#context.workspace.tokenError ??= "token_revoked";
    return this.#context.events.emit({ type: "tokens_revoked", tokens: { bot: [BOT_USER_ID] } });
  }

  async uninstall(): Promise<void> {
    this.#context.workspace.tokenError = "account_inactive";
    await Promise.all([this.#context.events.emit({ type: "app_uninstalled" }), this.revokeToken()]);
  }

  /** Apps hear about every public channel, and about the private ones that they are in. */
  async #emitChannelEvent({ id, kind, hasBot }: Channel, what: string): Promise<void> {
    if (kind !== "channel" && !hasBot) return;
    await this.#context.events.emit({ type: `${kind}_${what}`, channel: id });
  }
}

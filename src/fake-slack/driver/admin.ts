import type { MessageAttachment } from "@slack/types";
import type { Context } from "../api/method.ts";
import { describeUser } from "../api/user-methods.ts";
import type { Channel } from "../state/channel.ts";
import { type Json, type Message, refuse } from "../state/model.ts";
import { leave } from "./membership.ts";

/** What administrators and Slack itself do. Each resolves once its events are acknowledged. */
export class Admin {
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }

  removeBot(channel: Channel): Promise<void> {
    return leave(this.#context, channel, this.#context.workspace.botUserId);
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
    const { workspace } = this.#context;
    const ids = { old_channel_id: channel.id, new_channel_id: workspace.app.nextId("C") };
    const ephemerals = [...workspace.accounts.values()].flatMap((account) => account.ephemerals);
    for (const message of [...channel.messages(), ...ephemerals]) {
      if (message.channel === channel.id) message.channel = ids.new_channel_id;
    }
    workspace.channels.delete(channel.id);
    channel.id = ids.new_channel_id;
    workspace.channels.set(channel.id, channel);
    if (channel.hasBot) await this.#emit({ type: "channel_id_changed", ...ids });
  }

  /** Adds a link preview, which apps hear of as a change to the message. */
  unfurl(message: Message, preview: MessageAttachment): Promise<void> {
    return this.#context.messages.change(message, { attachments: [preview] });
  }

  deleteMessage(message: Message): Promise<void> {
    return this.#context.messages.delete(message);
  }

  async deleteFile(id: string): Promise<void> {
    const { workspace, messages } = this.#context;
    await messages.deleteFile(workspace.files.get(id) ?? refuse("file_not_found", id));
  }

  /** Completes a clip's transcript. The message's own event is not sent again. */
  async finishTranscript(message: Message): Promise<void> {
    const { workspace, messages } = this.#context;
    const file = workspace.files.get(message.files?.[0]?.id ?? "");
    if (!file?.clip) refuse("file_not_found", "the message has no clip");
    file.clip.status = "complete";
    for (const share of file.shares) share.files = messages.currentFiles(share);
    workspace.emit("change");
    const { id, user } = file;
    await this.#emit({ type: "file_change", file_id: id, file: { id }, user_id: user });
  }

  /** The account stays among the members of its channels. */
  deactivate({ id }: { id: string }): Promise<void> {
    const { workspace } = this.#context;
    const account = Object.assign(workspace.account(id), { isDeactivated: true });
    return this.#emit({ type: "user_change", user: describeUser(workspace, account) });
  }

  revokeToken(): Promise<void> {
    const { workspace } = this.#context;
    workspace.tokenError ??= "token_revoked";
    return this.#emit({ type: "tokens_revoked", tokens: { bot: [workspace.botUserId] } });
  }

  async uninstall(): Promise<void> {
    this.#context.workspace.tokenError = "account_inactive";
    this.#context.workspace.installed = false;
    await Promise.all([this.#emit({ type: "app_uninstalled" }), this.revokeToken()]);
  }

  #emit(event: Json & { type: string }): Promise<void> {
    return this.#context.events.emit(this.#context.workspace, event);
  }

  /** Apps hear about every public channel, and about the private ones that they are in. */
  async #emitChannelEvent({ id, kind, hasBot }: Channel, what: string): Promise<void> {
    if (kind !== "channel" && !hasBot) return;
    await this.#emit({ type: `${kind}_${what}`, channel: id });
  }
}

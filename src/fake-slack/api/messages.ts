import type { Events } from "../delivery/events.ts";
import type { Channel } from "../state/channel.ts";
import { describeFile } from "../state/files.ts";
import type { Content, Draft, FileObject, Json, Message } from "../state/model.ts";
import { refuse } from "../state/model.ts";
import type { StoredFile, Workspace } from "../state/workspace.ts";

/** Changes to messages, whoever makes them. Each promise settles with its event's delivery. */
export class Messages {
  readonly #workspace: Workspace;
  readonly #events: Events;

  constructor(workspace: Workspace, events: Events) {
    this.#workspace = workspace;
    this.#events = events;
  }

  post(channel: Channel, draft: Draft, at?: number): [Message, Promise<void>] {
    if (channel.archived) refuse("is_archived", channel.id);
    const parent = draft.thread_ts ? channel.find(draft.thread_ts) : undefined;
    const message: Message = {
      type: "message",
      ...draft,
      channel: channel.id,
      ts: at === undefined ? this.#workspace.nextTs() : this.#workspace.tsAt(channel, at),
      // A reply to a reply joins its thread; a reply to nothing lands in the channel.
      thread_ts: parent?.thread_ts ?? parent?.ts,
    };
    channel.add(message);
    for (const { id } of message.files ?? []) this.#workspace.files.get(id)?.shares.add(message);
    const root = message.subtype === "thread_broadcast" && parent ? { ...parent } : undefined;
    const files = message.files?.map((file) => this.#fileInEvent(file));
    return [message, this.#announce(channel, { event_ts: message.ts, root, ...message, files })];
  }

  /** Shows a message to one user. Apps get no event for it. */
  postEphemeral(channel: Channel, user: string, draft: Draft): Message {
    const message: Message = {
      type: "message",
      ...draft,
      channel: channel.id,
      ts: this.#workspace.nextTs(),
      is_ephemeral: true,
    };
    this.#workspace.account(user).ephemerals.push(message);
    this.#workspace.emit("change");
    return message;
  }

  change(message: Message, changes: Partial<Draft>): Promise<void> {
    const previous = { ...message };
    Object.assign(message, changes);
    return this.#announceHidden(message, {
      subtype: "message_changed",
      message: { ...message },
      previous_message: previous,
    });
  }

  /** Whatever the new content leaves out is gone. */
  replace(message: Message, content: Content): Promise<void> {
    return this.change(message, { blocks: undefined, attachments: undefined, ...content });
  }

  delete(message: Message): Promise<void> {
    for (const { id } of message.files ?? []) this.#workspace.files.get(id)?.shares.delete(message);
    if (message.reply_count) {
      return this.change(message, {
        subtype: "tombstone",
        user: "USLACKBOT",
        text: "This message was deleted.",
        bot_id: undefined,
        bot_profile: undefined,
        blocks: undefined,
        attachments: undefined,
        files: undefined,
        edited: undefined,
      });
    }
    if (message.is_ephemeral) this.#forgetEphemeral(message);
    else this.#workspace.channel(message.channel).remove(message);
    return this.#announceHidden(message, {
      subtype: "message_deleted",
      deleted_ts: message.ts,
      previous_message: { ...message },
    });
  }

  /** Each message that shares the file keeps a stub of it. */
  async deleteFile(file: StoredFile): Promise<void> {
    file.mode = "tombstone";
    const changed = [...file.shares].map((message) =>
      this.change(message, { files: this.currentFiles(message) }),
    );
    const event = { type: "file_deleted", file_id: file.id, event_ts: this.#workspace.nextTs() };
    await Promise.all([...changed, this.#events.emit(this.#workspace, event)]);
  }

  currentFiles(message: Message): FileObject[] | undefined {
    return message.files?.map((shown) => {
      const file = this.#workspace.files.get(shown.id);
      return file ? describeFile(this.#workspace, file) : shown;
    });
  }

  #forgetEphemeral(message: Message): void {
    for (const { ephemerals } of this.#workspace.accounts.values()) {
      if (ephemerals.includes(message)) ephemerals.splice(ephemerals.indexOf(message), 1);
    }
  }

  #fileInEvent(file: FileObject): FileObject {
    if (!this.#workspace.files.get(file.id)?.stub) return file;
    return { id: file.id, mode: "file_access", file_access: "check_file_info" };
  }

  async #announceHidden(message: Message, fields: Json): Promise<void> {
    if (message.is_ephemeral) return void this.#workspace.emit("change");
    const ts = this.#workspace.nextTs();
    const channel = this.#workspace.channel(message.channel);
    await this.#announce(channel, { ...fields, hidden: true, ts, event_ts: ts });
  }

  async #announce(channel: Channel, fields: Json): Promise<void> {
    this.#workspace.emit("change");
    if (!channel.hasBot) return;
    await this.#events.emit(
      this.#workspace,
      { type: "message", channel: channel.id, channel_type: channel.kind, ...fields },
      channel.kind === "im" ? "message.im" : `message.${channel.kind}s`,
    );
  }
}

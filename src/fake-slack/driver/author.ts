import type { Context } from "../api/method.ts";
import type { Channel } from "../state/channel.ts";
import { describeFile, storeFile } from "../state/files.ts";
import type { Draft, Message } from "../state/model.ts";
import { refuse } from "../state/model.ts";
import type { FileSpec } from "../state/workspace.ts";

interface PostOptions extends Pick<Draft, "blocks" | "attachments" | "subtype"> {
  /** The message to reply to. */
  thread?: Pick<Message, "ts">;
  /** Also sends a reply to the channel. */
  broadcast?: boolean;
  /** New files, or the ids of files to share again. */
  files?: readonly (FileSpec | string)[];
  /** The time of an older message, in milliseconds. */
  at?: number;
}

type Identity = Pick<Draft, "user" | "bot_id" | "username" | "subtype">;

/** A person or another app. Each action resolves once the bot has acknowledged its event. */
export class Author {
  protected readonly context: Context;
  readonly #identity: Identity;

  constructor(context: Context, identity: Identity) {
    this.context = context;
    this.#identity = identity;
  }

  /** `text` is as Slack sends it: `&amp;`, `<@U…>`, `<https://…>`. */
  async post(channel: Channel, text: string, options: PostOptions = {}): Promise<Message> {
    const { workspace, messages } = this.context;
    const { thread, broadcast, files: specs, at, ...fields } = options;
    const files = specs?.map((spec) =>
      describeFile(
        workspace,
        typeof spec === "string"
          ? (workspace.files.get(spec) ?? refuse("file_not_found", spec))
          : storeFile(workspace, this.#identity.user ?? "USLACKBOT", spec),
      ),
    );
    const draft: Draft = { text, thread_ts: thread?.ts, files, ...this.#identity, ...fields };
    if (thread && broadcast) draft.subtype ??= "thread_broadcast";
    if (files?.length) draft.subtype ??= "file_share";
    const [message, delivered] = messages.post(channel, draft, at);
    await delivered;
    return message;
  }

  async edit(message: Message, text: string, fields: Partial<Draft> = {}): Promise<void> {
    const { workspace, messages } = this.context;
    const edited = { user: this.#identity.user ?? "USLACKBOT", ts: workspace.nextTs() };
    await messages.change(this.#own(message), { text, edited, ...fields });
  }

  /** A message with replies leaves a tombstone. */
  async delete(message: Message): Promise<void> {
    await this.context.messages.delete(this.#own(message));
  }

  #own({ channel, ts }: Message): Message {
    const message = this.context.workspace.channel(channel).find(ts) ?? refuse("message_not_found");
    const { user, bot_id } = this.#identity;
    return message.user === user && message.bot_id === bot_id
      ? message
      : refuse("cant_update_message", "it is somebody else's");
  }
}

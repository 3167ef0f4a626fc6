import type { Context } from "../api/method.ts";
import type { Channel } from "../state/channel.ts";
import { describeFile, storeFile } from "../state/files.ts";
import type { Draft, Message } from "../state/model.ts";
import { type Bot, refuse } from "../state/model.ts";
import type { FileSpec } from "../state/workspace.ts";

export interface PostOptions extends Pick<Draft, "blocks" | "attachments" | "subtype"> {
  /** The app that a person posts through. */
  via?: OtherApp;
  /** The message to reply to. */
  thread?: Pick<Message, "ts">;
  /** Also sends a reply to the channel. */
  broadcast?: boolean;
  /** New files, or the ids of files to share again. */
  files?: readonly (FileSpec | string)[];
  /** The time of an older message, in milliseconds. */
  at?: number;
}

type Identity = Pick<
  Draft,
  "user" | "bot_id" | "app_id" | "bot_profile" | "username" | "subtype" | "team" | "user_team"
>;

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
    const { thread, broadcast, files: specs, at, via, ...fields } = options;
    const files = specs?.map((spec) =>
      describeFile(
        workspace,
        typeof spec === "string"
          ? (workspace.files.get(spec) ?? refuse("file_not_found", spec))
          : storeFile(workspace, this.#identity.user ?? "USLACKBOT", spec),
      ),
    );
    const draft: Draft = {
      text,
      thread_ts: thread?.ts,
      files,
      ...this.#identity,
      ...(via && marksOf(via.bot)),
      ...fields,
    };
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
    const isOwn = bot_id ? message.bot_id === bot_id : message.user === user;
    return isOwn ? message : refuse("cant_update_message", "it is somebody else's");
  }
}

/** An app other than the one under test. */
export class OtherApp extends Author {
  readonly bot: Bot;

  constructor(context: Context, bot: Bot) {
    const { id, name, user_id: user } = bot;
    super(
      context,
      user ? { user, ...marksOf(bot) } : { subtype: "bot_message", bot_id: id, username: name },
    );
    this.bot = bot;
  }

  /** Posts somebody's stand-up answers in Geekbot's shape, which gives a name and no user id. */
  postUpdate(
    channel: Channel,
    name: string,
    answers: Readonly<Record<string, string>>,
    { standUp = "Daily stand-up", ...options }: PostOptions & { standUp?: string } = {},
  ): Promise<Message> {
    const attachments = Object.entries(answers).map(([title, text]) => ({
      title,
      text,
      fallback: `${title}\n${text}`,
    }));
    const poster = new Author(this.context, {
      subtype: "bot_message",
      bot_id: this.bot.id,
      username: name,
    });
    return poster.post(channel, `*${name}* posted an update for *${standUp}*`, {
      ...options,
      attachments,
    });
  }
}

function marksOf({ id, name, app_id }: Bot): Identity {
  return { bot_id: id, app_id, bot_profile: { id, name, app_id } };
}

import type { Channel } from "../state/channel.ts";
import type { Message, View } from "../state/model.ts";
import type { Clip } from "../state/workspace.ts";
import type { PostOptions } from "./author.ts";
import { Interactions } from "./interactions.ts";
import { join, leave } from "./membership.ts";

interface ClipOptions extends PostOptions, Partial<Omit<Clip, "words">> {
  text?: string;
}

/** A user of the workspace: what they can do, and what Slack shows them. */
export class Person extends Interactions {
  /** Records a clip in which `words` are said. By default its transcript is still processing. */
  postClip(
    channel: Channel,
    words: string,
    { kind = "audio", status = "processing", text = "", ...options }: ClipOptions = {},
  ): Promise<Message> {
    const name = kind === "audio" ? "audio_message.m4a" : "video_message.mp4";
    const files = [{ name, content: "A recording.", clip: { kind, words, status } }];
    return this.post(channel, text, { ...options, files });
  }

  /** Slack puts a pasted table in an attachment, and leaves it out of `text`. */
  pasteTable(channel: Channel, rows: readonly (readonly string[])[], text = ""): Promise<Message> {
    const cells = rows.map((row) => row.map((cell) => ({ type: "raw_text" as const, text: cell })));
    return this.post(channel, text, {
      attachments: [{ blocks: [{ type: "table", rows: cells }] }],
    });
  }

  /** Slack puts a forwarded message, with its files, in an attachment. */
  forward(channel: Channel, { text, files, ts }: Message, comment = ""): Promise<Message> {
    const shared = { is_share: true, is_msg_unfurl: true, ts, text, ...(files && { files }) };
    return this.post(channel, comment, { attachments: [shared] });
  }

  closeModal(): void {
    this.account.modal = undefined;
    this.context.workspace.emit("change");
  }

  openHome(): Promise<void> {
    return this.context.events.emit(this.context.workspace, {
      type: "app_home_opened",
      user: this.id,
      channel: this.dm.id,
      tab: "home",
      view: this.home,
      event_ts: this.context.workspace.nextTs(),
    });
  }

  join(channel: Channel): Promise<void> {
    return join(this.context, channel, this.id);
  }

  leave(channel: Channel): Promise<void> {
    return leave(this.context, channel, this.id);
  }

  inviteBot(channel: Channel): Promise<void> {
    return join(this.context, channel, this.context.workspace.botUserId, this.id);
  }

  /** The conversation with the bot. */
  get dm(): Channel {
    return this.context.workspace.dmWith(this.id);
  }

  get modal(): View | undefined {
    return this.account.modal;
  }

  get home(): View | undefined {
    return this.account.home;
  }

  /** The messages that only this person sees, oldest first. */
  privateReplies(channel?: Channel): Message[] {
    return this.account.ephemerals.filter((each) => !channel || each.channel === channel.id);
  }
}

import type { MessageAttachment } from "@slack/types";
import { type ReactNode, useEffect, useRef } from "react";
import type { FileObject, Message } from "../../fake-slack/state/model.ts";
import { Blocks } from "./blocks.tsx";
import { onEscape, useReturnFocus } from "./focus.ts";
import { each, emoji, formatDate } from "./inline.tsx";
import { useKeptText } from "./kept.ts";
import { Menu } from "./menu.tsx";
import { decode, Mrkdwn } from "./mrkdwn.tsx";
import { permalink, threadHref, usePlace } from "./place.ts";
import { nameOf, useSession } from "./session.ts";
import { TextBox } from "./text-box.tsx";

const SEAT_COLOURS = ["#8a5a2b", "#3a6ea5", "#6b5b95", "#2f7d5b"];

interface MessageProps {
  message: Message;
  inThread: boolean;
}

export function MessageView({ message, inThread }: MessageProps): ReactNode {
  const session = useSession();
  const place = usePlace();
  const { channel, ts, blocks, is_ephemeral, reply_count } = message;
  // An edit belongs to its author, so it is put aside while the user is somebody else.
  const [edit, setEdit] = useKeptText(`edit ${session.viewer.name} ${ts}`);
  const article = useRef<HTMLElement>(null);
  const visit = place.ts === ts && !place.isThread ? place : undefined;
  useEffect(() => {
    if (!visit) return;
    article.current?.focus({ preventScroll: true });
    article.current?.scrollIntoView({ block: "start" });
  }, [visit]);

  const isGone = message.subtype === "tombstone";
  const name = message.username ?? nameOf(session, message.user ?? session.bot.id);
  const seat = session.users.findIndex(({ id }) => id === message.user);
  const startEdit = (): void => setEdit(asTyped(message.text, (id) => nameOf(session, id)));
  return (
    <article ref={article} tabIndex={-1} className={visit ? "target" : is_ephemeral && "private"}>
      <span aria-hidden className="avatar" style={{ background: SEAT_COLOURS[seat] }}>
        {seat >= 0 ? name.split("-").at(-1)?.[0] : !isGone && (message.username ? "📋" : "🐝")}
      </span>
      <div className="body">
        <div className="byline">
          {!isGone && <b>{name}</b>}
          {message.bot_id && <span className="badge">App</span>}
          <time>{timeOf(message)}</time>
          {message.edited && <span>(edited)</span>}
          {is_ephemeral && <span>Only visible to you</span>}
          {!is_ephemeral && !isGone && (
            <Actions message={message} inThread={inThread} onEdit={startEdit} />
          )}
        </div>
        {edit !== undefined ? (
          <Editor message={message} text={edit} setText={setEdit} />
        ) : blocks?.length ? (
          <Blocks blocks={blocks} surface={{ channel, ts }} />
        ) : (
          <div className="text">
            <Mrkdwn text={message.text} />
          </div>
        )}
        {each(message.attachments ?? [], drawAttachment)}
        {each(message.files ?? [], drawFile)}
        {each(message.reactions ?? [], (reaction) => (
          <span role="img" aria-label={`${reaction.name} reaction`} className="reaction">
            {emoji(reaction.name)} {reaction.count}
          </span>
        ))}
        {!inThread && reply_count && (
          <a href={threadHref(message)}>
            {reply_count} {reply_count === 1 ? "reply" : "replies"}
          </a>
        )}
      </div>
    </article>
  );
}

function Actions({ message, inThread, onEdit }: MessageProps & { onEdit(): void }): ReactNode {
  const { viewer, shortcuts, act, notify } = useSession();
  const where = { channel: message.channel, ts: message.ts };
  const isOwn = message.user === viewer.id && message.subtype !== "channel_join";
  const copyLink = async (): Promise<void> => {
    const link = permalink(message);
    try {
      await navigator.clipboard.writeText(link);
      notify("Link copied.");
    } catch {
      notify(link);
    }
  };
  const items = [
    !inThread && { label: "Reply in thread", run: () => location.assign(threadHref(message)) },
    ...shortcuts.map((name) => ({
      label: name,
      run: () => act({ type: "shortcut", message: where, name }),
    })),
    { label: "Copy link", run: copyLink },
    isOwn && { label: "Edit", run: onEdit },
    isOwn && { label: "Delete", run: () => act({ type: "delete", message: where }) },
  ];
  return <Menu label="Message actions" icon="⋯" items={items} />;
}

interface EditorProps {
  message: Message;
  text: string;
  /** Without text, it closes the editor. */
  setText(text?: string): void;
}

function Editor({ message, text, setText }: EditorProps): ReactNode {
  const { act } = useSession();
  const box = useRef<HTMLTextAreaElement>(null);
  useReturnFocus();
  useEffect(() => box.current?.focus(), []);
  const where = { channel: message.channel, ts: message.ts };
  return (
    <form
      className="editor"
      onKeyDown={onEscape(setText)}
      onSubmit={async (event) => {
        event.preventDefault();
        if (await act({ type: "edit", message: where, text })) setText();
      }}
    >
      <TextBox
        ref={box}
        aria-label="Edit message"
        required={!message.files}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <div className="buttons">
        <button type="submit" className="primary">
          Save
        </button>
        <button type="button" onClick={() => setText()}>
          Cancel
        </button>
      </div>
    </form>
  );
}

/** After a skip, the day shows how far the clock has moved. */
function timeOf({ ts }: Message): string {
  const isToday = new Date(Number(ts) * 1000).toDateString() === new Date().toDateString();
  return formatDate(Number(ts), !isToday);
}

function drawAttachment({ title, text = "" }: MessageAttachment): ReactNode {
  return (
    <blockquote className="text">
      <b>{title}</b>
      <br />
      <Mrkdwn text={text} />
    </blockquote>
  );
}

function drawFile({ mode, name, size, permalink = "", transcription }: FileObject): ReactNode {
  if (mode === "tombstone") return <p className="file">This file was deleted.</p>;
  if (transcription) {
    const { content = "Slack is transcribing it…", has_more } = transcription.preview ?? {};
    return (
      <p className="file">
        <b>🎙️ Audio clip</b> <span>{has_more ? `${content} …` : content}</span>
      </p>
    );
  }
  return (
    <a className="file" href={new URL(permalink).pathname} download={name}>
      <b>{name}</b> <span>{size?.toLocaleString()} bytes</span>
    </a>
  );
}

function asTyped(text: string, userName: (id: string) => string): string {
  return decode(
    text
      .replace(/<@(\w+)>/g, (_, id) => `@${userName(id)}`)
      .replace(/<#\w+\|([^>]*)>/g, "#$1")
      .replace(/<([^>]*)>/g, "$1"),
  );
}

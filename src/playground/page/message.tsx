import { type ReactNode, useEffect, useRef, useState } from "react";
import type { FileObject, Message } from "../../fake-slack/state/model.ts";
import { Blocks } from "./blocks.tsx";
import { emoji } from "./emoji.ts";
import { decode, Mrkdwn } from "./mrkdwn.tsx";
import { permalink, threadHref, usePlace } from "./place.ts";
import { nameOf, useSession } from "./session.ts";
import { TextBox } from "./text-box.tsx";

type Mode = "reading" | "menu" | "editing";

export function MessageView({
  message,
  inThread,
}: {
  message: Message;
  inThread: boolean;
}): ReactNode {
  const session = useSession();
  const place = usePlace();
  const [mode, setMode] = useState<Mode>("reading");
  const article = useRef<HTMLElement>(null);
  const toggle = useRef<HTMLButtonElement>(null);
  const isTarget = place.ts === message.ts && !place.isThread;
  useEffect(() => {
    if (!isTarget) return;
    article.current?.focus();
    article.current?.scrollIntoView({ block: "nearest" });
  }, [isTarget]);

  const { channel, ts, blocks, is_ephemeral, reply_count } = message;
  const isGone = message.subtype === "tombstone";
  const name = message.bot_id ? session.bot.name : nameOf(session, message.user);
  const seat = session.users.findIndex(({ id }) => id === message.user);
  const finish = (): void => {
    setMode("reading");
    toggle.current?.focus();
  };
  return (
    <article
      ref={article}
      tabIndex={-1}
      className={isTarget ? "target" : is_ephemeral && "private"}
    >
      <span aria-hidden className={`avatar seat-${seat}`}>
        {name === session.bot.name ? "🐝" : !isGone && name.split("-").at(-1)?.[0]}
      </span>
      <div className="body">
        <p className="byline">
          {!isGone && <b>{name}</b>}
          {message.bot_id && <span className="badge">App</span>}
          <time>{new Date(Number(ts) * 1000).toLocaleTimeString([], { timeStyle: "short" })}</time>
          {message.edited && <span>(edited)</span>}
          {is_ephemeral && <span>Only visible to you</span>}
          {!inThread && message.subtype === "thread_broadcast" && (
            <a href={threadHref(message)}>replied to a thread</a>
          )}
          {!is_ephemeral && !isGone && (
            <button
              ref={toggle}
              type="button"
              className="more"
              aria-label="Message actions"
              aria-expanded={mode === "menu"}
              onClick={() => setMode(mode === "menu" ? "reading" : "menu")}
            >
              ⋯
            </button>
          )}
        </p>
        {mode === "editing" ? (
          <Editor message={message} onDone={finish} />
        ) : blocks?.length ? (
          <Blocks blocks={blocks} surface={{ channel, ts }} />
        ) : (
          <div className="text">
            <Mrkdwn text={message.text} />
          </div>
        )}
        {message.files?.map((file) => (
          <FileLink key={file.id} file={file} />
        ))}
        {message.reactions?.map((reaction) => (
          <span
            key={reaction.name}
            role="img"
            aria-label={`${reaction.name} reaction`}
            className="reaction"
          >
            {emoji(reaction.name)} {reaction.count}
          </span>
        ))}
        {!inThread && reply_count && (
          <a className="replies" href={threadHref(message)}>
            {reply_count} {reply_count === 1 ? "reply" : "replies"}
          </a>
        )}
        {mode === "menu" && (
          <Menu
            message={message}
            inThread={inThread}
            onEdit={() => setMode("editing")}
            onDone={finish}
          />
        )}
      </div>
    </article>
  );
}

interface MenuProps {
  message: Message;
  inThread: boolean;
  onEdit(): void;
  onDone(): void;
}

function Menu({ message, inThread, onEdit, onDone }: MenuProps): ReactNode {
  const { viewer, origin, shortcuts, act, notify } = useSession();
  const where = { channel: message.channel, ts: message.ts };
  const isOwn = message.user === viewer.id && message.subtype !== "channel_join";
  const copyLink = async (): Promise<void> => {
    const link = permalink(origin, message);
    try {
      await navigator.clipboard.writeText(link);
      notify("Link copied.");
    } catch {
      notify(link);
    }
  };
  const item = (label: string, run: () => unknown): ReactNode => (
    <button
      key={label}
      type="button"
      onClick={() => {
        onDone();
        run();
      }}
    >
      {label}
    </button>
  );
  return (
    <div className="buttons menu">
      {!inThread && item("Reply in thread", () => location.assign(threadHref(message)))}
      {shortcuts.map((name) => item(name, () => act({ type: "shortcut", message: where, name })))}
      {item("Copy link", copyLink)}
      {isOwn && item("Edit", onEdit)}
      {isOwn && item("Delete", () => act({ type: "delete", message: where }))}
    </div>
  );
}

function Editor({ message, onDone }: { message: Message; onDone(): void }): ReactNode {
  const session = useSession();
  const [text, setText] = useState(() => asTyped(message.text, (id) => nameOf(session, id)));
  const where = { channel: message.channel, ts: message.ts };
  return (
    <form
      className="editor"
      onSubmit={async (event) => {
        event.preventDefault();
        if (await session.act({ type: "edit", message: where, text })) onDone();
      }}
    >
      <TextBox
        aria-label="Edit message"
        required={!message.files}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={({ key }) => key === "Escape" && onDone()}
        takesFocus
      />
      <div className="buttons">
        <button type="submit" className="primary">
          Save
        </button>
        <button type="button" onClick={onDone}>
          Cancel
        </button>
      </div>
    </form>
  );
}

function FileLink({ file }: { file: FileObject }): ReactNode {
  return (
    <a className="file" href={`/files/${file.id}`} download>
      <b>{file.name}</b> <span>{file.size?.toLocaleString()} bytes</span>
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

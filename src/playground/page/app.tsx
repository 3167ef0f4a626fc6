import { type ReactNode, useEffect } from "react";
import { showsInChannel } from "../../fake-slack/state/channel.ts";
import { useKeptText } from "./kept.ts";
import { Modal } from "./modal.tsx";
import { CardPane, ChannelPane, HomePane, ThreadPane } from "./panes.tsx";
import { usePlace } from "./place.ts";
import { SessionContext, useConnection, useSession } from "./session.ts";

export function App(): ReactNode {
  const session = useConnection();
  if (!session) return <p className="note">Connecting…</p>;
  return (
    <SessionContext value={session}>
      <Header />
      <p aria-live="polite" className="caption">
        {session.caption}
      </p>
      <Workspace />
      <p role="status" className="notice">
        {session.notice}
      </p>
      {session.modal && <Modal key={session.modal.hash} view={session.modal} />}
    </SessionContext>
  );
}

function Header(): ReactNode {
  const { viewer, users, isOnline, switchTo, act } = useSession();
  return (
    <header>
      <div className="title">
        <h1>Buzzbingo playground</h1>
        <p>The real bot in a fake Slack on this computer.</p>
      </div>
      <label>
        You are{" "}
        <select value={viewer.name} onChange={({ target }) => switchTo(target.value)}>
          {users.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      <label title="Turn the bot off, talk, and turn it on again to see it catch up.">
        <input
          type="checkbox"
          checked={isOnline}
          onChange={() => act({ type: isOnline ? "go-offline" : "go-online" })}
        />{" "}
        Bot online
      </label>
      <RoundControls />
    </header>
  );
}

/** Each of these shows the channel that it acts on. */
function RoundControls(): ReactNode {
  const { channels, isPlaying, act } = useSession();
  const { tab } = usePlace();
  const playOrStop = (type: "play" | "watch"): void => {
    if (!isPlaying) location.hash = channels[0].id;
    void act({ type: isPlaying ? "stop" : type });
  };
  const skip = (): void => {
    const { id } = channels.find((channel) => channel.id === tab) ?? channels[0];
    location.hash = id;
    void act({ type: "skip", channel: id });
  };
  return (
    <div className="buttons">
      <button type="button" className="play" onClick={() => playOrStop("play")}>
        {isPlaying ? "Stop playing" : "Play a stand-up"}
      </button>
      {!isPlaying && (
        <button type="button" className="play" onClick={() => playOrStop("watch")}>
          Watch a talk
        </button>
      )}
      <button type="button" title="Moves the clock to the round's deadline." onClick={skip}>
        Skip to the end
      </button>
    </div>
  );
}

function Workspace(): ReactNode {
  const { channels, dm, viewer } = useSession();
  const { tab, ts, isThread } = usePlace();
  const conversation =
    tab === "dm" ? dm : ([...channels, dm].find(({ id }) => id === tab) ?? channels[0]);
  const target = conversation.messages.find((message) => message.ts === ts);
  const thread =
    target && (isThread || !showsInChannel(target)) ? (target.thread_ts ?? ts) : undefined;
  const current = tab === "home" ? tab : conversation === dm ? "dm" : conversation.id;
  const hasUnread = useUnreadDm(current === "dm");
  const tabs = [
    ...channels.map(({ id, name }) => ({ id, label: `# ${name}` })),
    { id: "dm", label: "App DM" },
    { id: "home", label: "App Home" },
  ];
  return (
    <>
      <nav aria-label="Conversations">
        {tabs.map(({ id, label }) => (
          <a key={id} href={`#${id}`} aria-current={id === current ? "page" : undefined}>
            {label}
            {id === "dm" && hasUnread && (
              <span role="img" aria-label="unread" className="unread">
                {" "}
                ●
              </span>
            )}
          </a>
        ))}
      </nav>
      <main className={thread ? "with-thread" : undefined}>
        {current === "home" ? (
          <HomePane key={viewer.id} />
        ) : (
          <ChannelPane key={current} conversation={conversation} />
        )}
        {thread && <ThreadPane key={thread} conversation={conversation} parent={thread} />}
        {!thread && current === conversation.id && <CardPane conversation={conversation} />}
      </main>
    </>
  );
}

/** Whether the DM has a message that came after this user last had it open. */
function useUnreadDm(isOpen: boolean): boolean {
  const { dm } = useSession();
  const [read = "", setRead] = useKeptText(`read ${dm.id}`);
  const latest = dm.messages.at(-1)?.ts ?? "";
  useEffect(() => {
    if (isOpen && latest > read) setRead(latest);
  });
  return !isOpen && latest > read;
}

import {
  type ReactNode,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { showsInChannel } from "../../fake-slack/state/channel.ts";
import type { Message } from "../../fake-slack/state/model.ts";
import { deadlineOf, isPaused } from "../bot-posts.ts";
import type { Conversation } from "../protocol.ts";
import { Blocks } from "./blocks.tsx";
import { Composer } from "./composer.tsx";
import { onEscape, useReturnFocus } from "./focus.ts";
import { MessageView } from "./message.tsx";
import { useSession } from "./session.ts";

export function ChannelPane({ conversation }: { conversation: Conversation }): ReactNode {
  const { dm, bot } = useSession();
  const name = conversation.id === dm.id ? bot.name : `#${conversation.name}`;
  return (
    <section aria-label={name} className="channel">
      <Chat
        channel={conversation.id}
        messages={conversation.messages.filter(showsInChannel)}
        label={`Message ${name}`}
      >
        <Introduction conversation={conversation} />
      </Chat>
    </section>
  );
}

export function ThreadPane({
  conversation,
  parent,
}: {
  conversation: Conversation;
  parent: string;
}): ReactNode {
  const isNarrow = matchMedia("(max-width: 50rem) and (orientation: portrait)").matches;
  const [openedAfter] = useState(conversation.messages.at(-1)?.ts ?? "");
  useReturnFocus();
  // On a phone the thread hides the channel, so new private replies show here instead.
  const messages = conversation.messages.filter(
    ({ ts, thread_ts = ts, is_ephemeral }) =>
      thread_ts === parent || (isNarrow && is_ephemeral && ts > openedAfter),
  );
  const back = `#${conversation.id}`;
  return (
    <aside aria-label="Thread" className="thread" onKeyDown={onEscape(() => location.assign(back))}>
      <h2>
        Thread <a href={back}>Close</a>
      </h2>
      <Chat channel={conversation.id} thread={parent} messages={messages} label="Reply" />
    </aside>
  );
}

/** Slack would keep this in the DM. Here it also shows beside its channel, or above it on a phone. */
export function CardPane({ conversation: { card } }: { conversation: Conversation }): ReactNode {
  // A phone has no room for a card that is out of play.
  const isInPlay = card && (deadlineOf(card) || isPaused(card));
  return (
    <aside aria-label="Your card" className={isInPlay ? "card-pane" : "card-pane idle"}>
      <details open>
        <summary>From the app's DM</summary>
        {card?.blocks ? (
          <Blocks blocks={card.blocks} surface={{ channel: card.channel, ts: card.ts }} />
        ) : (
          <p className="note">
            Type <code>/bingo</code> to get one. It comes unless you have stopped your DMs.
          </p>
        )}
      </details>
    </aside>
  );
}

export function HomePane(): ReactNode {
  const { home, act } = useSession();
  const open = useEffectEvent(() => act({ type: "open-home" }));
  useEffect(() => void open(), []);
  return (
    <section aria-label="App Home" className="page home">
      {home ? (
        <Blocks blocks={home.blocks} surface="home" />
      ) : (
        <p className="note">Waiting for the app…</p>
      )}
    </section>
  );
}

interface ChatProps {
  channel: string;
  thread?: string;
  messages: readonly Message[];
  label: string;
  children?: ReactNode;
}

function Chat({ channel, thread, messages, label, children }: ChatProps): ReactNode {
  // The scroller runs bottom to top, so it follows new messages by itself while it is at 0.
  const scroller = useRef<HTMLDivElement>(null);
  const shown = useRef(messages.at(-1)?.ts ?? "");
  useLayoutEffect(() => {
    const fresh = messages.filter(({ ts }) => ts > shown.current);
    shown.current = fresh.at(-1)?.ts ?? shown.current;
    if (fresh.length > 0 && scroller.current) showNewest(scroller.current, fresh);
  }, [messages]);
  return (
    <>
      <div className="scroller" ref={scroller}>
        <div role="log">
          {children}
          {messages.map((message) => (
            <MessageView key={message.ts} message={message} inThread={thread !== undefined} />
          ))}
        </div>
      </div>
      <Composer
        channel={channel}
        thread={thread}
        label={label}
        onSend={() => scroller.current?.scrollTo(0, 0)}
      />
    </>
  );
}

/** Shows the last new message from its top. Only an answer interrupts a user who has scrolled back. */
function showNewest(scroller: HTMLElement, fresh: readonly Message[]): void {
  const articles = [...scroller.querySelectorAll("article")];
  const previous = articles.at(-1 - fresh.length)?.getBoundingClientRect();
  const isAnswer = fresh.some(({ is_ephemeral }) => is_ephemeral);
  const isFollowing = !previous || previous.top < scroller.getBoundingClientRect().bottom;
  if (isAnswer || isFollowing) articles.at(-1)?.scrollIntoView({ block: "start" });
}

function Introduction({ conversation }: { conversation: Conversation }): ReactNode {
  const { dm, bot } = useSession();
  if (conversation.id === dm.id) {
    return (
      <p className="introduction">
        Your direct messages from {bot.name}. Cards stay up to date here.
      </p>
    );
  }
  if (!conversation.hasBot) {
    return (
      <p className="introduction">
        The bot is not in this channel. See what its commands do here, or type{" "}
        <code>/invite @{bot.name}</code>.
      </p>
    );
  }
  return (
    <div className="introduction">
      <p>
        Press <b>Play a stand-up</b> to watch a round, or try it yourself:
      </p>
      <ul>
        <li>
          <code>/bingo</code> deals a card. Words said in this channel cancel its squares.
        </li>
        <li>
          <code>/bingo live</code> deals buttons to tap during a talk. <b>Watch a talk</b> plays
          one.
        </li>
        <li>
          <code>/bingo hear</code> plays a meeting against the cards. Share meeting.vtt first.
        </li>
        <li>
          <code>/buzz</code> makes a buzz-phrase.
        </li>
        <li>
          <code>/blooper</code> groups the lines of a file. Share a sample first.
        </li>
      </ul>
    </div>
  );
}

import { Fragment, type ReactNode } from "react";
import { localHref } from "./place.ts";
import { nameOf, useSession } from "./session.ts";

/** Draws a list whose items have no identity but their place, as the parts of a block have. */
export function each<Item>(
  items: readonly Item[],
  draw: (item: Item, index: number) => ReactNode,
): ReactNode {
  return items.map((item, index) => <Fragment key={index}>{draw(item, index)}</Fragment>);
}

export function Link({ url, children }: { url: string; children: ReactNode }): ReactNode {
  const local = localHref(useSession().origin, url);
  if (local) return <a href={local}>{children}</a>;
  if (!/^(https?|mailto):/i.test(url)) return children;
  return (
    <a href={url} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

export function UserMention({ id }: { id: string }): ReactNode {
  const session = useSession();
  return (
    <span className={id === session.viewer.id ? "mention own" : "mention"}>
      @{nameOf(session, id)}
    </span>
  );
}

export function ChannelMention({ id }: { id: string }): ReactNode {
  const channel = useSession().channels.find((other) => other.id === id);
  return (
    <a className="mention" href={`#${id}`}>
      #{channel?.name ?? "private"}
    </a>
  );
}

// The bot's own, as characters, so that the page fetches nothing.
const EMOJI = new Map([
  ["bee", "🐝"],
  ["dart", "🎯"],
  ["fire", "🔥"],
  ["star", "⭐"],
  ["trophy", "🏆"],
  ["white_check_mark", "✅"],
]);

export function emoji(name: string): string {
  return EMOJI.get(name) ?? `:${name}:`;
}

/** The bot's one date format, in the browser's time zone. */
export function formatDate(seconds: number, withDay = true): string {
  const dateStyle = withDay ? "medium" : undefined;
  return new Date(seconds * 1000).toLocaleString([], { dateStyle, timeStyle: "short" });
}

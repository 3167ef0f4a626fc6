import { useSyncExternalStore } from "react";
import type { Message } from "../../fake-slack/state/model.ts";

/** Where the page is, kept in its address: `#C1`, `#C1/<ts>`, `#C1/<ts>/thread`, `#dm`, `#home`. */
interface Place {
  readonly tab: string;
  readonly ts?: string;
  readonly isThread: boolean;
}

export function usePlace(): Place {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  const [tab = "", ts, thread] = hash.slice(1).split("/");
  return { tab, ts, isThread: thread !== undefined };
}

function subscribe(onChange: () => void): () => void {
  addEventListener("hashchange", onChange);
  return () => removeEventListener("hashchange", onChange);
}

export function threadHref({ channel, ts, thread_ts }: Message): string {
  return `#${channel}/${thread_ts ?? ts}/thread`;
}

export function permalink(origin: string, { channel, ts }: Message): string {
  return `${origin}/archives/${channel}/p${ts.replace(".", "")}`;
}

/** Where a link of the fake Slack's own leads on this page. */
export function localHref(origin: string, url: string): string | undefined {
  if (!url.startsWith(`${origin}/`)) return undefined;
  const [, area, first, second = ""] = new URL(url).pathname.split("/");
  if (area === "files") return `/files/${second}`;
  if (area !== "archives") return undefined;
  return second ? `#${first}/${second.slice(1, -6)}.${second.slice(-6)}` : `#${first}`;
}

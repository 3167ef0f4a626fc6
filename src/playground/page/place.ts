import type { Message } from "../../fake-slack/state/model.ts";
import { useOnEvent } from "./kept.ts";

/** Where the page is, kept in its address: `#C1`, `#C1/<ts>`, `#C1/<ts>/thread`, `#dm`, `#home`. */
interface Place {
  readonly tab: string;
  readonly ts?: string;
  readonly isThread: boolean;
}

// A copied link has the shape of Slack's. The page turns it into an address of its own.
if (location.pathname !== "/") {
  history.replaceState(null, "", `/${localHref(location.origin, location.href) ?? ""}`);
}

// Each visit makes a new object, so that a link works again when it is followed twice.
let place = readPlace();
addEventListener("popstate", () => {
  place = readPlace();
});

export function usePlace(): Place {
  return useOnEvent("popstate", () => place);
}

function readPlace(): Place {
  const [tab = "", ts, thread] = location.hash.slice(1).split("/");
  return { tab, ts, isThread: thread !== undefined };
}

export function threadHref({ channel, ts, thread_ts }: Message): string {
  return `#${channel}/${thread_ts ?? ts}/thread`;
}

export function permalink({ channel, ts, thread_ts = ts }: Message): string {
  const thread = thread_ts === ts ? "" : `?thread_ts=${thread_ts}&cid=${channel}`;
  return `${location.origin}/archives/${channel}/p${ts.replace(".", "")}${thread}`;
}

/** Where a link to a message or a file of the fake Slack leads on this page. */
export function localHref(slackOrigin: string, url: string): string | undefined {
  if (![slackOrigin, location.origin].some((origin) => url.startsWith(`${origin}/`))) {
    return undefined;
  }
  const { pathname } = new URL(url);
  const [, area, first, second = ""] = pathname.split("/");
  if (area === "files") return pathname;
  if (area !== "archives") return undefined;
  return second ? `#${first}/${second.slice(1, -6)}.${second.slice(-6)}` : `#${first}`;
}

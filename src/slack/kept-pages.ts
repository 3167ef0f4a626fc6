// Slack may allow one history call a minute. Work that needs two would meet a 429 at every try, and
// never end. So the pages that it has read are kept in memory for its next try.

import { LRUCache } from "lru-cache";
import { MINUTE } from "../core/time.ts";
import { classify } from "./api.ts";
import type { Slack } from "./identity.ts";

type Pages = Map<string, unknown>;
type Reader = Slack & { readonly keptPages?: Pages };

const PAGED_METHODS = ["conversations.history", "conversations.replies", "conversations.members"];

const waiting = new LRUCache<string, Pages>({ max: 100, ttl: 10 * MINUTE, ttlAutopurge: true });

/** Runs `work` with the pages that its last try read, if a limit on those pages stopped that try. */
export async function keepingPages<S extends Reader, T>(
  slack: S,
  name: string,
  work: (slack: S) => Promise<T>,
): Promise<T> {
  if (slack.keptPages) return work(slack);
  const keptPages: Pages = waiting.get(name) ?? new Map();
  waiting.delete(name);
  try {
    return await work({ ...slack, keptPages });
  } catch (error) {
    const failure = classify(error);
    const isLimited = failure.kind === "rate-limited" && PAGED_METHODS.includes(failure.method);
    if (isLimited && keptPages.size > 0) waiting.set(name, keptPages);
    throw error;
  }
}

/** Outside `keepingPages` it always calls `read`. */
export async function readOnce<Page>(
  { keptPages }: Reader,
  query: unknown,
  read: () => Promise<Page>,
): Promise<Page> {
  const key = JSON.stringify(query);
  const page = (keptPages?.get(key) as Page | undefined) ?? (await read());
  keptPages?.set(key, page);
  return page;
}

/** Call this before posting, because pages from before a post would hide it from a search. */
export function dropPages({ keptPages }: Reader): void {
  keptPages?.clear();
}

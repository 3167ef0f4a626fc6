// Who is in a channel, and their names, for telling who spoke. They are kept in memory only, and not for long.

import type { UsersInfoResponse } from "@slack/web-api";
import { LRUCache } from "lru-cache";
import pLimit, { type LimitFunction } from "p-limit";
import type { Person } from "../core/hearing/speakers.ts";
import { MINUTE } from "../core/time.ts";
import { type SlackApi, unlessRefused, withQuickRetries } from "./api.ts";
import type { Slack } from "./identity.ts";
import { keepingPages, readOnce } from "./kept-pages.ts";

type User = NonNullable<UsersInfoResponse["user"]>;

const PAGE = { limit: 1_000 };
const MAX_LIST_PAGES = 10;
/** For more people than this, listing the workspace takes fewer calls than asking about each. */
const MAX_LOOK_UPS = 25;
const LOOK_UPS_AT_ONCE = 10;

interface Account {
  /** Undefined for an app's user, or one that Slack does not know. */
  readonly person: Person | undefined;
  readonly isDeactivated: boolean;
  /** The gap after which it was read, if any. */
  readonly version: number;
}

interface Known {
  readonly members: LRUCache<string, readonly string[]>;
  readonly accounts: LRUCache<string, Account>;
  readonly limit: LimitFunction;
}

const knownTo = new WeakMap<SlackApi, Known>();

/** A workspace's look-ups go one at a time, so that a burst of updates asks Slack only once. */
function oneAtATime<T>(api: SlackApi, work: (known: Known) => Promise<T>): Promise<T> {
  // With `max`, a cache would take all its memory at once, in every workspace.
  const bounded = { maxSize: 50_000, sizeCalculation: (): number => 1, ttlAutopurge: true };
  const known = knownTo.get(api) ?? {
    members: new LRUCache({ ...bounded, ttl: MINUTE }),
    accounts: new LRUCache({ ...bounded, ttl: 30 * MINUTE }),
    limit: pLimit(1),
  };
  knownTo.set(api, known);
  return known.limit(work, known);
}

/** Every member. An answer is used again for a minute, but only with the same `version`. */
export function fetchMemberIds(
  slack: Slack,
  channel: string,
  version = 0,
): Promise<readonly string[]> {
  const key = `${channel}:${version}`;
  const read = async (reader: Slack): Promise<string[]> => {
    const ids: string[] = [];
    let cursor: string | undefined;
    do {
      const query = { channel, cursor, ...PAGE };
      const answer = await readOnce(reader, query, () => slack.api.conversations.members(query));
      ids.push(...(answer.members ?? []));
      cursor = answer.response_metadata?.next_cursor;
    } while (cursor);
    return ids;
  };
  return oneAtATime(slack.api, async ({ members }) => {
    const ids = members.get(key) ?? (await keepingPages(slack, key, read));
    if (!members.has(key)) members.set(key, ids);
    return ids;
  });
}

/** Those of these users who are people. */
export async function fetchPeople(slack: Slack, ids: readonly string[]): Promise<Person[]> {
  return [...(await fetchAccounts(slack, ids, 0)).values()].flatMap(({ person }) => person ?? []);
}

/** It asks Slack again unless the last answer was for this `version`, or a later one. */
export async function fetchDeactivated(
  slack: Slack,
  ids: readonly string[],
  version: number,
): Promise<string[]> {
  const accounts = await fetchAccounts(slack, ids, version);
  return ids.filter((id) => accounts.get(id)?.isDeactivated);
}

/** What was read before a 429 is kept for the next try. */
async function fetchAccounts(
  { api, identity }: Slack,
  ids: readonly string[],
  version: number,
): Promise<Map<string, Account>> {
  if (ids.length === 0) return new Map();
  return oneAtATime(api, async ({ accounts }) => {
    const wanted = new Set(ids);
    const missing = (): string[] =>
      [...wanted].filter((id) => (accounts.get(id)?.version ?? -1) < version);
    const keep = (id: string, user: User | undefined): unknown =>
      accounts.set(id, { person: personOf(id, user), isDeactivated: !!user?.deleted, version });
    let cursor: string | undefined;
    for (let page = 0; page < MAX_LIST_PAGES && missing().length > MAX_LOOK_UPS; page += 1) {
      const answer = await api.users.list({ team_id: identity.team, cursor, ...PAGE });
      for (const user of answer.members ?? []) {
        // After a gap, each channel asks for its own players.
        if (user.id && (version > 0 || wanted.has(user.id))) keep(user.id, user as User);
      }
      cursor = answer.response_metadata?.next_cursor;
      if (!cursor) break;
    }
    // The list leaves out people from other organisations. A name may also expire meanwhile.
    for (let rest = missing(); rest.length > 0; rest = missing()) {
      const some = rest.slice(0, LOOK_UPS_AT_ONCE);
      await Promise.all(some.map(async (id) => keep(id, await fetchUser(api, id))));
    }
    return new Map([...wanted].map((id) => [id, accounts.get(id) as Account]));
  });
}

/** A check of members needs many of these, and one that fails should not send it back to the queue. */
async function fetchUser(api: SlackApi, user: string): Promise<User | undefined> {
  const info = withQuickRetries(() => api.users.info({ user }));
  return (await unlessRefused(info, "user_not_found", "user_not_visible"))?.user;
}

function personOf(id: string, user: User | undefined): Person | undefined {
  if (!user || user.is_bot) return undefined;
  const names = [user.real_name, user.profile?.real_name, user.profile?.display_name, user.name];
  return { id, names: [...new Set(names.flatMap((name) => name || []))] };
}

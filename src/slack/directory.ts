// People's names, for telling who spoke. They are kept in memory only, and not for long.

import type { UsersInfoResponse } from "@slack/web-api";
import { LRUCache } from "lru-cache";
import pLimit, { type LimitFunction } from "p-limit";
import type { Person } from "../core/hearing/speakers.ts";
import { MINUTE } from "../core/time.ts";
import { type SlackApi, unlessRefused } from "./api.ts";
import type { Slack } from "./identity.ts";

type User = NonNullable<UsersInfoResponse["user"]>;

const PAGE = { limit: 1_000 };
const MAX_PAGES = 10;
/** For more people than this, listing the workspace takes fewer calls than asking about each. */
const MAX_LOOK_UPS = 25;
const LOOK_UPS_AT_ONCE = 10;

interface Known {
  readonly members: LRUCache<string, Members>;
  /** `false` is an app's user, or one that Slack does not know. */
  readonly people: LRUCache<string, Person | false>;
  readonly limit: LimitFunction;
}

const knownTo = new WeakMap<SlackApi, Known>();

/** A workspace's look-ups go one at a time, so that a burst of updates asks Slack only once. */
function oneAtATime<T>(api: SlackApi, work: (known: Known) => Promise<T>): Promise<T> {
  // With `max`, a cache would take all its memory at once, in every workspace.
  const bounded = { maxSize: 50_000, sizeCalculation: (): number => 1, ttlAutopurge: true };
  const known = knownTo.get(api) ?? {
    members: new LRUCache({ ...bounded, ttl: MINUTE }),
    people: new LRUCache({ ...bounded, ttl: 30 * MINUTE }),
    limit: pLimit(1),
  };
  knownTo.set(api, known);
  return known.limit(work, known);
}

interface Members {
  readonly ids: readonly string[];
  /** False for a channel that is too large to read. */
  readonly isWhole: boolean;
}

/** An answer is used again for a minute, but only with the same `version`. */
export function fetchMemberIds({ api }: Slack, channel: string, version = 0): Promise<Members> {
  return oneAtATime(api, async ({ members }) => {
    const cached = members.get(`${channel}:${version}`);
    if (cached) return cached;
    const ids: string[] = [];
    let cursor: string | undefined;
    for (let page = 0; page < MAX_PAGES && (page === 0 || cursor); page += 1) {
      const answer = await api.conversations.members({ channel, cursor, ...PAGE });
      ids.push(...(answer.members ?? []));
      cursor = answer.response_metadata?.next_cursor;
    }
    const found = { ids, isWhole: !cursor };
    members.set(`${channel}:${version}`, found);
    return found;
  });
}

/** Those of these users who are people. What was read before a 429 is kept for the next try. */
export async function fetchPeople(
  { api, identity }: Slack,
  ids: readonly string[],
): Promise<Person[]> {
  if (ids.length === 0) return [];
  return oneAtATime(api, async ({ people }) => {
    const wanted = new Set(ids);
    const missing = (): string[] => [...wanted].filter((id) => !people.has(id));
    let cursor: string | undefined;
    for (let page = 0; page < MAX_PAGES && missing().length > MAX_LOOK_UPS; page += 1) {
      const answer = await api.users.list({ team_id: identity.team, cursor, ...PAGE });
      for (const user of answer.members ?? []) {
        if (user.id && wanted.has(user.id)) people.set(user.id, personOf(user.id, user as User));
      }
      cursor = answer.response_metadata?.next_cursor;
      if (!cursor) break;
    }
    // The list leaves out people from other organisations. A name may also expire meanwhile.
    for (let rest = missing(); rest.length > 0; rest = missing()) {
      const some = rest.slice(0, LOOK_UPS_AT_ONCE);
      await Promise.all(
        some.map(async (id) => people.set(id, personOf(id, await fetchUser(api, id)))),
      );
    }
    return [...wanted].flatMap((id) => people.get(id) || []);
  });
}

async function fetchUser(api: SlackApi, user: string): Promise<User | undefined> {
  const info = api.users.info({ user });
  return (await unlessRefused(info, "user_not_found", "user_not_visible"))?.user;
}

function personOf(id: string, user: User | undefined): Person | false {
  if (!user || user.is_bot) return false;
  const names = [user.real_name, user.profile?.real_name, user.profile?.display_name, user.name];
  return { id, names: [...new Set(names.flatMap((name) => name || []))] };
}

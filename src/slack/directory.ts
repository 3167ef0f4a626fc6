// People's names, for telling who spoke. They are kept in memory only, and not for long.

import type { UsersInfoResponse } from "@slack/web-api";
import { LRUCache } from "lru-cache";
import type { Person } from "../core/hearing/speakers.ts";
import { MINUTE } from "../core/time.ts";
import { isRefusal, type SlackApi } from "./api.ts";
import type { Slack } from "./identity.ts";

type User = NonNullable<UsersInfoResponse["user"]>;

const PAGE = { limit: 1_000 };
const MAX_PAGES = 10;
/** For more people than this, listing the workspace takes fewer calls than asking about each. */
const MAX_LOOK_UPS = 25;
const LOOK_UPS_AT_ONCE = 10;

/** `false` is an app's user, or one that Slack does not know. */
const caches = new WeakMap<SlackApi, LRUCache<string, Person | false>>();

export async function fetchMemberIds({ api }: Slack, channel: string): Promise<string[]> {
  const ids: string[] = [];
  let cursor: string | undefined;
  for (let page = 0; page < MAX_PAGES && (page === 0 || cursor); page += 1) {
    const answer = await api.conversations.members({ channel, cursor, ...PAGE });
    ids.push(...(answer.members ?? []));
    cursor = answer.response_metadata?.next_cursor;
  }
  return ids;
}

/** Those of these users who are people. What was read before a 429 is kept for the next try. */
export async function fetchPeople(
  { api, identity }: Slack,
  ids: readonly string[],
): Promise<Person[]> {
  const cache =
    caches.get(api) ??
    new LRUCache({ maxSize: 50_000, sizeCalculation: () => 1, ttl: 30 * MINUTE });
  caches.set(api, cache);
  const wanted = new Set(ids);
  const missing = (): string[] => [...wanted].filter((id) => !cache.has(id));

  let cursor: string | undefined;
  for (let page = 0; page < MAX_PAGES && missing().length > MAX_LOOK_UPS; page += 1) {
    const answer = await api.users.list({ team_id: identity.team, cursor, ...PAGE });
    for (const user of answer.members ?? []) {
      if (user.id && wanted.has(user.id)) cache.set(user.id, personOf(user.id, user as User));
    }
    cursor = answer.response_metadata?.next_cursor;
    if (!cursor) break;
  }
  // The list leaves out people from other organisations.
  const rest = missing();
  while (rest.length > 0) {
    const some = rest.splice(0, LOOK_UPS_AT_ONCE);
    await Promise.all(
      some.map(async (id) => cache.set(id, personOf(id, await fetchUser(api, id)))),
    );
  }
  return [...wanted].flatMap((id) => cache.get(id) || []);
}

async function fetchUser(api: SlackApi, user: string): Promise<User | undefined> {
  try {
    return (await api.users.info({ user })).user;
  } catch (error) {
    if (isRefusal(error, "user_not_found", "user_not_visible")) return undefined;
    throw error;
  }
}

function personOf(id: string, user: User | undefined): Person | false {
  if (!user || user.is_bot) return false;
  const names = [user.real_name, user.profile?.real_name, user.profile?.display_name, user.name];
  return { id, names: [...new Set(names.flatMap((name) => name || []))] };
}

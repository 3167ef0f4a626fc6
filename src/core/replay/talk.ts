import type { Heard, Hit } from "../hearing/matcher.ts";
import { DAY } from "../time.ts";

export interface ChatMessage {
  /** Empty if a transcript names nobody. */
  readonly speaker: string;
  readonly text: string;
}

/** A message once it has been heard, which is done once however often it is replayed. */
export interface Post extends Heard {
  readonly speaker: string;
}

export interface TimedPost extends Post {
  readonly at: number;
}

export const STANDUP = { postsPerDay: 6, wordsPerPost: 60 } as const;

/** Written updates are long and few, and chat is short and frequent. */
const USUAL_DAY = { updates: 8, chat: 15, wordsInUpdate: 30 } as const;

export function usualPostsPerDay(posts: readonly Post[]): number {
  const words = posts.reduce((sum, post) => sum + post.words, 0);
  return words >= USUAL_DAY.wordsInUpdate * posts.length ? USUAL_DAY.updates : USUAL_DAY.chat;
}

/** Spreads the posts over weekdays, from the first Monday after the epoch. */
export function onWorkingDays(posts: readonly Post[], perDay: number): TimedPost[] {
  return posts.map((post, index) => {
    const day = Math.floor(index / perDay);
    return { ...post, at: (4 + day + 2 * Math.floor(day / 5)) * DAY + (index % perDay) };
  });
}

/** The same talk as a stand-up: whole messages are joined into posts by speakers who take turns. */
export function asStandup(posts: readonly Post[]): Post[] {
  const joined: Post[] = [];
  let hits: Hit[] = [];
  let words = 0;
  for (const post of posts) {
    // A post ends on whichever side of this message is nearer to the intended length.
    if (words > 0 && words + post.words / 2 > STANDUP.wordsPerPost) {
      const speaker = `speaker ${joined.length % STANDUP.postsPerDay}`;
      joined.push({ speaker, hits, words });
      hits = [];
      words = 0;
    }
    const offset = (hits.at(-1)?.position ?? -1) + 1;
    const fresh = post.hits.filter(({ term }) => !hits.some((hit) => hit.term === term));
    hits.push(...fresh.map((hit) => ({ ...hit, position: offset + hit.position })));
    words += post.words;
  }
  return joined;
}

/** The most talkative speakers, then as many silent players as it takes. */
export function choosePlayers(posts: readonly Post[], count: number): string[] {
  const wordsBy = new Map<string, number>();
  for (const { speaker, words } of posts) wordsBy.set(speaker, (wordsBy.get(speaker) ?? 0) + words);
  wordsBy.delete("");
  const speakers = [...wordsBy].sort(([, a], [, b]) => b - a).map(([speaker]) => speaker);
  return Array.from({ length: count }, (_, rank) => speakers[rank] ?? `silent ${rank}`);
}

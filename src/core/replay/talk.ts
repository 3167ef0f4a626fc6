import type { Evidence } from "../bingo/counts.ts";
import type { Heard } from "../hearing/matcher.ts";

export interface ChatMessage {
  readonly speaker: string;
  readonly text: string;
}

/** A message once it has been heard, which is done once however often it is replayed. */
export interface Post extends Readonly<Heard> {
  readonly speaker: string;
}

export const STANDUP = { postsPerDay: 6, wordsPerPost: 60 } as const;

export function evidenceOf(posts: readonly Post[]): Evidence {
  const heard = new Map<number, number>();
  for (const term of posts.flatMap(({ terms }) => terms)) {
    heard.set(term, (heard.get(term) ?? 0) + 1);
  }
  const words = posts.reduce((sum, post) => sum + post.words, 0);
  return { messages: posts.length, words, heard };
}

/** The same talk as a stand-up: whole messages are joined into posts by speakers who take turns. */
export function asStandup(posts: readonly Post[]): Post[] {
  const joined: Post[] = [];
  let terms: number[] = [];
  let words = 0;
  for (const post of posts) {
    // A post ends on whichever side of this message is nearer to the intended length.
    if (words > 0 && words + post.words / 2 > STANDUP.wordsPerPost) {
      const speaker = `speaker ${joined.length % STANDUP.postsPerDay}`;
      joined.push({ speaker, terms: [...new Set(terms)], words });
      terms = [];
      words = 0;
    }
    terms.push(...post.terms);
    words += post.words;
  }
  return joined;
}

/** The most talkative speakers, then as many silent players as it takes. */
export function choosePlayers(posts: readonly Post[], count: number): string[] {
  const wordsBy = new Map<string, number>();
  for (const { speaker, words } of posts) wordsBy.set(speaker, (wordsBy.get(speaker) ?? 0) + words);
  const speakers = [...wordsBy].sort(([, a], [, b]) => b - a).map(([speaker]) => speaker);
  return Array.from({ length: count }, (_, rank) => speakers[rank] ?? `silent ${rank}`);
}

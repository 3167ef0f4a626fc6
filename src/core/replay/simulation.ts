import { addEvidence, NO_COUNTS, prime } from "../bingo/counts.ts";
import { createDealer, type Dealer, type DealerOptions } from "../bingo/dealer.ts";
import type { Rules } from "../bingo/rules.ts";
import { spellingsOf, type Term } from "../bingo/term.ts";
import { createMatcher } from "../hearing/matcher.ts";
import { drawInto, seededRandom, shuffled } from "../random.ts";
import type { Refusal, Success } from "../result.ts";
import { type Outcome, playRound } from "./play-round.ts";
import { type Summary, summarize } from "./summary.ts";
import {
  asStandup,
  type ChatMessage,
  choosePlayers,
  evidenceOf,
  type Post,
  STANDUP,
} from "./talk.ts";

export interface ReplayOptions {
  readonly terms: readonly Term[];
  readonly rules: Rules;
  readonly players: number;
  /** The chat is played through again until there are at least this many rounds. */
  readonly rounds: number;
  readonly seed: string;
  /** Regroups the chat as a daily stand-up, and measures rounds in days. */
  readonly standup: boolean;
  /** Deals every round as in a new channel without history. */
  readonly cold: boolean;
}

export interface Report {
  readonly channels: number;
  /** Channels left out for having less talk than one round may need. */
  readonly shortChannels: number;
  readonly messages: number;
  readonly words: number;
  readonly unit: "message" | "day";
  /** A round that has lasted this many units is given up. */
  readonly limit: number;
  readonly dealer: Summary;
  readonly uniform: Summary;
  readonly neverHeard: readonly string[];
}

export type Replay =
  | Success<{ report: Report }>
  | Refusal<"list-too-short", { needed: number }>
  | Refusal<"too-little-talk">;

type DealerFactory = (options: DealerOptions) => Dealer;

const ROUND_MESSAGES = 200;

/** Plays each channel's messages, oldest first, with the dealer and again with uniform cards. */
export function replay(chats: readonly (readonly ChatMessage[])[], options: ReplayOptions): Replay {
  const { terms, rules, standup } = options;
  const needed = rules.size ** 2;
  if (terms.length < needed) return { ok: false, reason: "list-too-short", needed };

  const matcher = createMatcher(terms.map(spellingsOf));
  const heard = chats.map((chat) =>
    chat.map(({ speaker, text }) => ({ speaker, ...matcher.hear(text) })),
  );
  const channels = standup ? heard.map(asStandup) : heard;
  const perUnit = standup ? STANDUP.postsPerDay : 1;
  const longest = channels.reduce((most, { length }) => Math.max(most, length), 0);
  const limit = Math.min(standup ? rules.days : ROUND_MESSAGES, Math.floor(longest / perUnit));
  if (limit === 0) return { ok: false, reason: "too-little-talk" };

  const played = channels.filter(({ length }) => length >= limit * perUnit);
  const measure = (makeDealer: DealerFactory): Summary => {
    const outcomes: Outcome[] = [];
    while (outcomes.length < options.rounds) {
      for (const posts of played) {
        const pass = { ...options, seed: `${options.seed}/${outcomes.length}` };
        for (const outcome of playPass(posts, limit * perUnit, makeDealer, pass)) {
          outcomes.push(outcome);
        }
      }
    }
    return summarize(outcomes, options.players, perUnit);
  };

  const { messages, words } = evidenceOf(played.flat());
  const everHeard = evidenceOf(heard.flat()).heard;
  const report: Report = {
    channels: played.length,
    shortChannels: channels.length - played.length,
    messages,
    words,
    unit: standup ? "day" : "message",
    limit,
    dealer: measure(createDealer),
    uniform: measure(createUniformDealer),
    neverHeard: terms.filter((_, index) => !everHeard.has(index)).map(({ text }) => text),
  };
  return { ok: true, report };
}

/**
 * Rounds back to back, as if the bot had been invited somewhere near the channel's start. None
 * opens with less than `limit` posts to go, since only the quick ones would be seen to finish.
 */
function* playPass(
  posts: readonly Post[],
  limit: number,
  makeDealer: DealerFactory,
  { terms, rules, players, seed, cold }: ReplayOptions,
): Generator<Outcome> {
  const random = seededRandom(seed);
  const team = choosePlayers(posts, players);
  const lastStart = posts.length - limit;
  let start = Math.floor(random() * Math.min(limit, lastStart + 1));
  let counts = prime(NO_COUNTS, terms, evidenceOf(posts.slice(0, start)));

  while (start <= lastStart) {
    const dealer = makeDealer({
      terms,
      rules,
      counts: cold ? NO_COUNTS : counts,
      seed: `${seed}/${start}`,
    });
    const ahead = posts.slice(start, start + limit);
    // Talking is a handicap, so seats change hands to keep it out of the wins by seat.
    const outcome = playRound(dealer, rules, shuffled(team, random), ahead);
    yield outcome;
    counts = addEvidence(counts, terms, evidenceOf(ahead.slice(0, outcome.length)));
    start += outcome.length;
  }
}

function createUniformDealer({ terms, rules, seed }: DealerOptions): Dealer {
  const indexes = [...terms.keys()];
  return {
    deal(seat: number): number[] {
      const card = new Set<number>();
      drawInto(card, rules.size ** 2, indexes, seededRandom(`${seed}/${seat}`));
      return [...card];
    },
  };
}

import {
  addEvidence,
  type Counts,
  evidenceOf,
  fillFromHistory,
  NO_COUNTS,
} from "../bingo/counts.ts";
import { createDealer, type Dealer, type DealerOptions } from "../bingo/dealer.ts";
import { rulesFor } from "../bingo/forecast.ts";
import { daysOfTalk, isUnderADay, type Length } from "../bingo/length.ts";
import { DEFAULT_SETTINGS, shortfallOf } from "../bingo/rules.ts";
import type { Term } from "../bingo/term.ts";
import { createMatcher } from "../hearing/matcher.ts";
import { drawInto, pick, seededRandom, shuffled } from "../random.ts";
import type { Refusal, Success } from "../result.ts";
import { type Outcome, playRound } from "./play-round.ts";
import { type LineSummary, type Summary, summarize, summarizeLines } from "./summary.ts";
import {
  asStandup,
  type ChatMessage,
  choosePlayers,
  onWorkingDays,
  STANDUP,
  type TimedPost,
  usualPostsPerDay,
} from "./talk.ts";

export interface ReplayOptions {
  readonly terms: readonly Term[];
  readonly size: number | "auto";
  readonly diagonals: "on" | "off";
  readonly players: number;
  /** Without it, rounds are dealt for the default length, and those back to back have their own limit. */
  readonly length?: Length | undefined;
  /** The chat is played through again until there are at least this many rounds. */
  readonly rounds: number;
  readonly seed: string;
  /** Regroups the chat as a daily stand-up, and measures rounds in days. */
  readonly standup: boolean;
  /** Deals every round as in a new channel without history. */
  readonly cold: boolean;
  /** How many messages make a working day. Without it, their length decides. */
  readonly perDay?: number | undefined;
  /** How many winning lines the report keeps. */
  readonly lines: number;
  /** In lower case. A win on these is no joke, so the report counts them. */
  readonly commonWords: ReadonlySet<string>;
}

/** Rounds that are each a channel's first, dealt from history alone. Lengths are in working days. */
export interface FirstRounds extends Summary, LineSummary {
  readonly perDay: number;
  /** A round that has lasted this many working days is given up. */
  readonly days: number;
  readonly roundsBySize: Readonly<Record<number, number>>;
}

export interface Report {
  readonly channels: number;
  /** Channels left out for having less talk than one round may need. */
  readonly shortChannels: number;
  readonly messages: number;
  readonly words: number;
  /** Null where no channel has a working day of talk. */
  readonly firstRounds: FirstRounds | null;
  readonly unit: "message" | "day";
  /** Of the rounds played back to back, one that has lasted this many units is given up. */
  readonly limit: number;
  readonly dealer: Summary;
  readonly uniform: Summary;
  readonly neverHeard: readonly string[];
}

export type Replay =
  | Success<{ report: Report }>
  | Refusal<"list-too-short", { size: number }>
  | Refusal<"too-little-talk">;

interface Channel {
  readonly posts: readonly TimedPost[];
  readonly players: readonly string[];
}

type DealerFactory = (options: DealerOptions) => Dealer;

const ROUND_MESSAGES = 200;
const STANDUP_DAYS = 7;
/** The most that the bot reads of a channel's history. */
const HISTORY_MESSAGES = 1_000;

/** Plays each channel's messages, oldest first: as first rounds, and as rounds back to back. */
export function replay(chats: readonly (readonly ChatMessage[])[], options: ReplayOptions): Replay {
  const { terms, standup, length } = options;
  const shortfall = shortfallOf(terms, { ...DEFAULT_SETTINGS, size: options.size });
  if (shortfall) return { ok: false, reason: "list-too-short", size: shortfall.size };

  const matcher = createMatcher(terms);
  const heard = chats.map((chat) =>
    chat.map(({ speaker, text }) => ({ speaker, ...matcher.hear(text) })),
  );
  const perDay = options.perDay ?? (standup ? STANDUP.postsPerDay : usualPostsPerDay(heard.flat()));
  const channels = (standup ? heard.map(asStandup) : heard).map((posts) => ({
    posts: onWorkingDays(posts, perDay),
    players: choosePlayers(posts, options.players),
  }));
  const days = length ? daysOfTalk(length) : standup && STANDUP_DAYS;
  const perUnit = days ? perDay : 1;
  const { limit, played } = fitLimit(channels, days || ROUND_MESSAGES, perUnit);
  if (limit === 0) return { ok: false, reason: "too-little-talk" };

  const measure = (makeDealer: DealerFactory): Summary => {
    const outcomes: Outcome[] = [];
    while (outcomes.length < options.rounds) {
      for (const channel of played) {
        const pass = { ...options, seed: `${options.seed}/${outcomes.length}` };
        for (const outcome of playPass(channel, limit * perUnit, makeDealer, pass)) {
          outcomes.push(outcome);
        }
      }
    }
    return summarize(outcomes, options.players, perUnit);
  };

  const { messages, words } = evidenceOf(played.flatMap(({ posts }) => posts));
  const everHeard = new Set(heard.flat().flatMap(({ hits }) => hits.map(({ term }) => term)));
  const report: Report = {
    channels: played.length,
    shortChannels: channels.length - played.length,
    messages,
    words,
    firstRounds: playFirstRounds(channels, perDay, options),
    unit: days ? "day" : "message",
    limit,
    dealer: measure(createDealer),
    uniform: measure(createUniformDealer),
    neverHeard: terms.filter((_, index) => !everHeard.has(index)).map(({ text }) => text),
  };
  return { ok: true, report };
}

/** The units that a round may last, as far as the longest channel allows, and who has that many. */
function fitLimit(
  channels: readonly Channel[],
  wanted: number,
  perUnit: number,
): { limit: number; played: Channel[] } {
  const longest = channels.reduce((most, { posts }) => Math.max(most, posts.length), 0);
  const limit = Math.min(wanted, Math.floor(longest / perUnit));
  return { limit, played: channels.filter(({ posts }) => posts.length >= limit * perUnit) };
}

/** Each round opens at a random message that has a round's talk after it and, if possible, before. */
function playFirstRounds(
  channels: readonly Channel[],
  perDay: number,
  options: ReplayOptions,
): FirstRounds | null {
  const { terms, seed, length = DEFAULT_SETTINGS.length } = options;
  const { limit: days, played } = fitLimit(channels, daysOfTalk(length), perDay);
  if (days === 0) return null;
  const limit = days * perDay;
  const random = seededRandom(`${seed}/first`);
  const roundsBySize: Record<number, number> = {};
  const outcomes = Array.from({ length: options.rounds }, (_, round) => {
    const { posts, players } = pick(played, random);
    const lastStart = posts.length - limit;
    const start = lastStart - Math.floor(random() * Math.max(0, lastStart - limit));
    // Part of a day would make a busy channel look like a quiet one.
    const history = start < perDay ? [] : posts.slice(Math.max(0, start - HISTORY_MESSAGES), start);
    const counts = fillFromHistory(NO_COUNTS, terms, evidenceOf(history));
    const ahead = { posts: posts.slice(start, start + limit), players };
    const outcome = dealAndPlay(ahead, { counts, lastPlayers: 0 }, createDealer, {
      ...options,
      seed: `${seed}/${round}`,
    });
    roundsBySize[outcome.size] = (roundsBySize[outcome.size] ?? 0) + 1;
    return outcome;
  });
  return {
    perDay,
    days,
    roundsBySize,
    ...summarize(outcomes, options.players, perDay),
    ...summarizeLines(outcomes, options),
  };
}

/**
 * Rounds back to back, as if the bot had been invited somewhere near the channel's start. None
 * opens with less than `limit` posts to go, since only the quick ones would be seen to finish.
 */
function* playPass(
  { posts, players }: Channel,
  limit: number,
  makeDealer: DealerFactory,
  options: ReplayOptions,
): Generator<Outcome> {
  const { terms, seed, length = DEFAULT_SETTINGS.length } = options;
  const lastStart = posts.length - limit;
  let start = Math.floor(seededRandom(seed)() * Math.min(limit, lastStart + 1));
  let counts = fillFromHistory(NO_COUNTS, terms, evidenceOf(posts.slice(0, start)));
  let lastPlayers = 0;

  while (start <= lastStart) {
    const ahead = { posts: posts.slice(start, start + limit), players };
    const outcome = dealAndPlay(ahead, { counts, lastPlayers }, makeDealer, {
      ...options,
      seed: `${seed}/${start}`,
    });
    yield outcome;
    lastPlayers = players.length;
    counts = addEvidence(counts, terms, evidenceOf(ahead.posts.slice(0, outcome.length)), length);
    // A short round is followed by the next morning's.
    start += isUnderADay(length) ? limit : outcome.length;
  }
}

function dealAndPlay(
  { posts, players }: Channel,
  known: { counts: Counts; lastPlayers: number },
  makeDealer: DealerFactory,
  { terms, size, diagonals, length = DEFAULT_SETTINGS.length, seed, cold }: ReplayOptions,
): Outcome & { size: number } {
  const counts = cold ? NO_COUNTS : known.counts;
  const settings = { ...DEFAULT_SETTINGS, size, diagonals, length };
  const rules = rulesFor(settings, terms, counts, cold ? 0 : known.lastPlayers);
  // Talking is a handicap, so seats change hands to keep it out of the wins by seat.
  const seated = shuffled(players, seededRandom(seed));
  const dealer = makeDealer({ terms, rules, counts, seed });
  return { size: rules.size, ...playRound(dealer, rules, seated, posts) };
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

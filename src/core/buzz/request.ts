import { nearest } from "../nearest.ts";
import {
  FLAG,
  type OptionRefusal,
  type OptionTable,
  parseOptions,
  someText,
  type Values,
  wholeNumber,
} from "../options.ts";
import { pick, type Random, seededRandom } from "../random.ts";
import type { Refusal, Success } from "../result.ts";
import { withoutStylingOrQuotes } from "../styling.ts";
import { normalizeText } from "../unicode.ts";
import {
  BUILT_IN_NAMES,
  BUZZ_LIMITS,
  foldName,
  isOneOf,
  SUBCOMMAND_NAMES,
  TOPIC_LEXICONS,
} from "./names.ts";

export interface BuzzRequest {
  /** In lower case. A name that is not built in is one of the workspace's own. */
  readonly lexicon: string;
  /** Three digits, one for each column of Broughton's table. */
  readonly number?: string;
  readonly count: number;
  readonly seed?: string | undefined;
  /** What the sentences are about. */
  readonly topic?: string | undefined;
  readonly post: boolean;
}

export type BuzzRefusal =
  | OptionRefusal
  | Refusal<"target" | "number-with-count" | "no-topic" | "long-topic" | "topic-not-supported">
  | Refusal<"wrong-number", { typed: string }>
  | Refusal<"mistyped", { typed: string; suggestion: string }>
  | Refusal<"number-with-lexicon", { lexicon: string }>;

/** The part that may hold words which were meant as something else. A preview points it out. */
export type Doubt = "topic" | "seed";

type Parsed = Success<{ request: BuzzRequest; namesLexicon: boolean; doubt?: Doubt }> | BuzzRefusal;

export const BUZZ_OPTIONS = {
  count: {
    takes: `a whole number from 1 to ${BUZZ_LIMITS.phrasesPerDraw}`,
    example: "count=3",
    type: "number",
    check: (value) => wholeNumber(value, 1, BUZZ_LIMITS.phrasesPerDraw),
  },
  seed: {
    takes: `up to ${BUZZ_LIMITS.seedLength} characters`,
    example: 'seed="all hands"',
    type: "text",
    // Keyboards differ in how they compose accents, and a seed must mean the same on all of them.
    check: (value) =>
      String(value).length <= BUZZ_LIMITS.seedLength
        ? someText(normalizeText(String(value)))
        : undefined,
  },
  post: { ...FLAG, example: "--post" },
} satisfies OptionTable;

const DEFAULT_LEXICON = "broughton";
/** A person, a group or a channel. */
const TARGET = /@|^#\D/;
const NUMBER = /^[#+-]?\d[\d.,]*$/;
const ABOUT = /^about:?$/i;

const isPost = (word: string): boolean => foldName(word) === "post";

/** Reads what follows `/buzz`. `random` picks a lexicon for a topic that has none. */
export function parseBuzzRequest(
  text: string,
  lexicons: readonly string[],
  random: Random,
): Parsed {
  const parsed = parseOptions(text, BUZZ_OPTIONS, isPost);
  if (!parsed.ok) return parsed;
  const read = readBuzzWords(parsed.text.match(/\S+/g) ?? [], parsed.options, lexicons, random);
  const [, ...seedWords] = /seed[= ]\s*["“„«'‘]/i.test(text)
    ? []
    : (parsed.options.seed?.split(" ") ?? []);
  const hasSwallowed = seedWords.some(
    (word) => ABOUT.test(word) || lexicons.includes(foldName(word)),
  );
  return read.ok && hasSwallowed ? { ...read, doubt: "seed" } : read;
}

/** The words are a lexicon and then a number or a topic. `post` is an option unless there is a topic. */
export function readBuzzWords(
  words: readonly string[],
  { count = 1, seed, post = false }: Values<typeof BUZZ_OPTIONS>,
  lexicons: readonly string[],
  random: Random,
): Parsed {
  if (words.some((word) => TARGET.test(foldName(word)))) return { ok: false, reason: "target" };
  const known = [...BUILT_IN_NAMES, ...lexicons];
  const plain = words.filter((word) => !isPost(word));
  const named = known.find((name) => name === foldName(plain[0] ?? ""));
  const [first = "", ...others] = plain.slice(named ? 1 : 0);
  const isLone = others.length === 0;
  const digits = foldName(first);
  const namesLexicon = named !== undefined;

  if (isLone && (first === "" || NUMBER.test(digits))) {
    const lexicon = named ?? DEFAULT_LEXICON;
    const request = { lexicon, count, seed, post: post || plain.length < words.length };
    if (first === "") return { ok: true, request, namesLexicon };
    if (!/^#?\d{3}$/.test(digits)) return { ok: false, reason: "wrong-number", typed: first };
    if (lexicon !== DEFAULT_LEXICON) return { ok: false, reason: "number-with-lexicon", lexicon };
    if (count > 1) return { ok: false, reason: "number-with-count" };
    return { ok: true, request: { ...request, number: digits.slice(-3) }, namesLexicon };
  }

  const suggestion = isLone && !named && nearest(first, [...lexicons, ...SUBCOMMAND_NAMES]);
  if (suggestion) return { ok: false, reason: "mistyped", typed: first, suggestion };
  // A word beside `shakespeare` may be the name of somebody to insult.
  if (named === "shakespeare" && !ABOUT.test(first)) return { ok: false, reason: "target" };
  const lexicon = named ?? pick(TOPIC_LEXICONS, seed === undefined ? random : seededRandom(seed));
  if (!isOneOf(TOPIC_LEXICONS, lexicon)) return { ok: false, reason: "topic-not-supported" };

  const rest = named ? words.toSpliced(words.indexOf(plain[0] ?? ""), 1) : words;
  const hasAbout = ABOUT.test(rest[0] ?? "");
  const typed = withoutStylingOrQuotes(rest.slice(Number(hasAbout)).join(" "));
  if (typed.length > BUZZ_LIMITS.topicLength) return { ok: false, reason: "long-topic" };
  // The sentence goes on after the topic, and brings its own punctuation.
  const topic = typed.replace(/[\s\p{Cc}]+/gu, " ").replace(/^ |[ .,;:!?…]+$/g, "");
  if (topic === "") return { ok: false, reason: "no-topic" };
  const request = { lexicon, count, seed, topic, post };
  return { ok: true, request, namesLexicon, ...(!hasAbout && { doubt: "topic" }) };
}

import { nearest } from "../nearest.ts";
import { type Argument, readArguments, splitWords, unquote } from "../options.ts";
import { pick, seededRandom } from "../random.ts";
import type { Refusal, Success } from "../result.ts";
import { normalizeText } from "../unicode.ts";
import {
  BUILT_IN_NAMES,
  BUZZ_LIMITS,
  foldName,
  isLexiconName,
  isOneOf,
  OPTION_NAMES,
  SUBCOMMAND_NAMES,
  TOPIC_LEXICONS,
} from "./names.ts";

export interface BuzzRequest {
  /** In lower case. A name that is not built in may be one of the workspace's own. */
  readonly lexicon: string;
  /** Three digits, one for each column of Broughton's table. */
  readonly number?: string;
  readonly count: number;
  readonly seed?: string;
  /** What the sentences are about. */
  readonly topic?: string | undefined;
  readonly post: boolean;
}

export type BuzzRefusal =
  | Refusal<"unclosed-quote" | "target" | "missing-seed" | "long-seed" | "post-with-value">
  | Refusal<"number-with-count" | "no-topic" | "long-topic" | "topic-not-supported">
  | Refusal<"wrong-number" | "wrong-count" | "wrong-name", { typed: string }>
  | Refusal<"unknown-option", { typed: string; suggestion: string | undefined }>
  | Refusal<"mistyped", { typed: string; suggestion: string }>
  | Refusal<"given-twice", { what: "count" | "seed" | "number" }>
  | Refusal<"two-lexicons", { first: string; second: string }>
  | Refusal<"number-with-lexicon", { lexicon: string }>;

export type ParsedBuzzRequest =
  Success<{ request: BuzzRequest; namesLexicon: boolean; guess?: string }> | BuzzRefusal;

type Draft = { -readonly [Key in keyof BuzzRequest]?: BuzzRequest[Key] };

const DEFAULT_LEXICON = "broughton";
/** A person, a group or a channel. */
const TARGET = /@|^#\D/;
const NUMBER = /^[#+-]?\d[\d.,]*$/;
const SYNTAX = { names: OPTION_NAMES, flags: ["post"] };
const EXPLICIT_OPTION = /^(?:(?:--|[–—])\p{L}|\p{L}+=|(?:count|seed):)/iu;

/**
 * Reads what follows `/buzz`. Without `about`, the topic starts at the first word that is no option,
 * number or lexicon, unless that word looks like a typo of one.
 */
export function parseBuzzRequest(
  text: string,
  lexicons: readonly string[] = BUILT_IN_NAMES,
): ParsedBuzzRequest {
  const words = splitWords(text).map(unquote);
  if (!words.every((word) => word !== undefined)) return { ok: false, reason: "unclosed-quote" };
  const plain = plainWords(readArguments(splitTopic(words).rest, SYNTAX));
  const known = [...BUILT_IN_NAMES, ...lexicons, "about"];
  const [typed, ...more] = plain.filter(
    (word) => !known.includes(foldName(word)) && !NUMBER.test(foldName(word)),
  );
  // A word beside `shakespeare` may be the name of somebody to insult.
  const isInsult = plain.map(foldName).includes("shakespeare");
  if (typed === undefined || isInsult) return parseBuzzWords(words);
  // Short names are close to many words that start a topic, as `post` is to "cost cutting".
  const names =
    more.length > 0 ? BUILT_IN_NAMES : [...lexicons, ...SUBCOMMAND_NAMES, ...OPTION_NAMES];
  const suggestion = nearest(typed, names);
  if (suggestion) return { ok: false, reason: "mistyped", typed, suggestion };
  const parsed = parseBuzzWords(words.toSpliced(words.indexOf(typed), 0, "about"));
  return parsed.ok ? { ...parsed, guess: parsed.request.topic } : parsed;
}

/** Reads a request that a shell has already split into words and unquoted. */
export function parseBuzzWords(words: readonly string[]): ParsedBuzzRequest {
  const { rest, topic } = splitTopic(words);
  const args = readArguments(rest, SYNTAX);
  if ([...topic, ...plainWords(args)].some((word) => TARGET.test(foldName(word)))) {
    return { ok: false, reason: "target" };
  }
  const draft: Draft = {};
  for (const arg of args) {
    const refusal = arg.kind === "word" ? takeWord(draft, arg.text) : takeOption(draft, arg);
    if (refusal) return refusal;
  }
  const namesLexicon = draft.lexicon !== undefined;
  const refusal = topic.length > 0 && takeTopic(draft, topic.join(" "));
  if (refusal) return refusal;

  const request = { lexicon: DEFAULT_LEXICON, count: 1, post: false, ...draft };
  if (request.number !== undefined && request.lexicon !== DEFAULT_LEXICON) {
    return { ok: false, reason: "number-with-lexicon", lexicon: request.lexicon };
  }
  if (request.number !== undefined && request.count > 1) {
    return { ok: false, reason: "number-with-count" };
  }
  return { ok: true, request, namesLexicon };
}

function plainWords(args: readonly Argument[]): string[] {
  return args.flatMap((arg) => (arg.kind === "word" ? arg.text : []));
}

/**
 * The topic runs from `about` to the first option that has a sign or dashes, so that `about the
 * blog post` is not sent unseen. With nothing after it, `about` may be a workspace's own lexicon.
 */
function splitTopic(words: readonly string[]): { rest: readonly string[]; topic: string[] } {
  const start = words.findIndex(
    (word, at) => /^about:?$/i.test(word) && !/^[-–—]*seed:?$|^=$/i.test(words[at - 1] ?? ""),
  );
  const after = start < 0 ? [] : words.slice(start + 1);
  const end = after.findIndex((word) => EXPLICIT_OPTION.test(word));
  const topic = end < 0 ? after : after.slice(0, end);
  return { rest: topic.length > 0 ? words.toSpliced(start, topic.length + 1) : words, topic };
}

function takeTopic(draft: Draft, typed: string): BuzzRefusal | undefined {
  if (typed.length > BUZZ_LIMITS.topicLength) return { ok: false, reason: "long-topic" };
  // The sentence goes on after the topic, and brings its own punctuation.
  draft.topic = typed.replace(/[\s\p{Cc}]+/gu, " ").replace(/^ |[ .,;:!?…]+$/g, "");
  if (draft.topic === "") return { ok: false, reason: "no-topic" };
  const source = draft.seed === undefined ? Math.random : seededRandom(draft.seed);
  draft.lexicon ??= pick(TOPIC_LEXICONS, source);
  return draft.number === undefined && isOneOf(TOPIC_LEXICONS, draft.lexicon)
    ? undefined
    : { ok: false, reason: "topic-not-supported" };
}

function takeOption(
  draft: Draft,
  { name, value }: Extract<Argument, { kind: "option" }>,
): BuzzRefusal | undefined {
  switch (name) {
    case "count":
      return takeCount(draft, value ?? "");
    case "seed":
      return takeSeed(draft, value ?? "");
    case "post":
      if (value !== undefined) return { ok: false, reason: "post-with-value" };
      draft.post = true;
      return undefined;
    default:
      return unknownOption(name);
  }
}

function takeCount(draft: Draft, typed: string): BuzzRefusal | undefined {
  if (draft.count !== undefined) return { ok: false, reason: "given-twice", what: "count" };
  const digits = foldName(typed);
  const count = /^\d+$/.test(digits) ? Number(digits) : 0;
  if (count < 1 || count > BUZZ_LIMITS.phrasesPerDraw) {
    return { ok: false, reason: "wrong-count", typed };
  }
  draft.count = count;
  return undefined;
}

function takeSeed(draft: Draft, typed: string): BuzzRefusal | undefined {
  if (draft.seed !== undefined) return { ok: false, reason: "given-twice", what: "seed" };
  // Keyboards differ in how they compose accents, and a seed must mean the same on all of them.
  const seed = normalizeText(typed);
  if (seed.trim() === "") return { ok: false, reason: "missing-seed" };
  if (seed.length > BUZZ_LIMITS.seedLength) return { ok: false, reason: "long-seed" };
  draft.seed = seed;
  return undefined;
}

function takeWord(draft: Draft, typed: string): BuzzRefusal | undefined {
  const word = foldName(typed);
  if (NUMBER.test(word)) {
    if (!/^#?\d{3}$/.test(word)) return { ok: false, reason: "wrong-number", typed };
    if (draft.number !== undefined) return { ok: false, reason: "given-twice", what: "number" };
    draft.number = word.slice(-3);
    return undefined;
  }
  if (draft.lexicon !== undefined && draft.lexicon !== word) return secondName(draft.lexicon, word);
  if (!isLexiconName(word)) return { ok: false, reason: "wrong-name", typed };
  draft.lexicon = word;
  return undefined;
}

/** Of two names, one may be a mistyped option, or somebody whom an insult is meant for. */
function secondName(first: string, second: string): BuzzRefusal {
  if (second === "about") return { ok: false, reason: "no-topic" };
  const unknown = [second, first].filter((name) => !isOneOf(BUILT_IN_NAMES, name));
  const typo = unknown.find((name) => nearest(name, OPTION_NAMES));
  if (typo !== undefined) return unknownOption(typo);
  if (unknown.length > 0 && [first, second].includes("shakespeare")) {
    return { ok: false, reason: "target" };
  }
  return { ok: false, reason: "two-lexicons", first, second };
}

function unknownOption(typed: string): BuzzRefusal {
  return { ok: false, reason: "unknown-option", typed, suggestion: nearest(typed, OPTION_NAMES) };
}

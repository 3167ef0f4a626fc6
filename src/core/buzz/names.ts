import { normalizeText } from "../unicode.ts";

export const BUILT_IN_NAMES = ["broughton", "shakespeare", "corporate", "standup"] as const;
export type BuiltInName = (typeof BUILT_IN_NAMES)[number];

/** The lexicons that can work a topic into their sentences. */
export const TOPIC_LEXICONS = ["corporate", "standup"] as const;

export const SUBCOMMAND_NAMES = ["help", "lists", "define", "delete"] as const;

export const BUZZ_LIMITS = {
  phrasesPerDraw: 10,
  /** Ten phrases of this length fit the 3,000 characters of one Slack section. */
  phraseLength: 280,
  seedLength: 100,
  topicLength: 60,
  nameLength: 30,
  columnsPerLexicon: 10,
  wordsPerColumn: 500,
} as const;

export function isOneOf<Name extends string>(names: readonly Name[], word: string): word is Name {
  return names.some((name) => name === word);
}

/** Names and options are compared in this form, whatever their letter case or width. */
export function foldName(typed: string): string {
  return normalizeText(normalizeText(typed, "NFKC").toLowerCase(), "NFKC");
}

/** A name has a letter, so that it is never taken for a number. */
export function isLexiconName(name: string): boolean {
  return (
    name.length <= BUZZ_LIMITS.nameLength &&
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]*$/u.test(name) &&
    /\p{L}/u.test(name)
  );
}

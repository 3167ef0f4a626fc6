import { closeUp, openUp } from "./english/compounds.ts";
import { COMMON_WORDS } from "./english/word-sets.ts";
import { isVietnamese, normalize } from "./fold.ts";
import { displayPhrase } from "./phrases.ts";
import { type Token, tokenize } from "./tokens.ts";
import { withoutAddressesAndEmoji } from "./unspoken.ts";

/** A token of a term, with how closely a message has to follow it. */
export interface TermWord extends Token {
  /** `forward` hears a word's inflections but not its base: `landed` does not hear "landing". */
  readonly match: "any-form" | "forward" | "capitals" | "uninflected" | "any-ending";
}

/** Anything shorter is too easily another word when closed up: `A/B` is not "ab". */
const SHORTEST_CLOSED_TERM = 4;
/** `ATS` is not the plural of "at", nor `ToS` of "to". */
const ACRONYM_ENDING_IN_S = /\b[A-Z][A-Za-z]S\b/g;

/** A pair of stars is Slack's bold. */
const ONE_STAR_AT_END = /^[^*]*[^*\s]\*\s*$/;
export const MIN_STEM_LETTERS = 4;

/** Whether it ends in a star that has no effect, because too few letters come right before it. */
export function hasIgnoredStar(spelling: string): boolean {
  return ONE_STAR_AT_END.test(spelling) && !isWildcard(spelling);
}

function isWildcard(spelling: string): boolean {
  if (!ONE_STAR_AT_END.test(spelling) || !/[\p{L}\p{M}]\*/u.test(spelling)) return false;
  // A Korean syllable is several letters, and an Indic vowel sign is one. An accent is none.
  const letters = normalize(spelling)
    .normalize("NFD")
    .match(/\p{L}|(?!\p{sc=Inherited})\p{M}/gu);
  return (letters?.length ?? 0) >= MIN_STEM_LETTERS;
}

/** A term's words as written; none if it has no letter or digit that could be heard. */
export function termWordsOf(spelling: string, vietnamese?: boolean): TermWord[] {
  const text = normalize(withoutAddressesAndEmoji(spelling));
  const all = tokenize(text, vietnamese);
  if (!all.some(({ kind }) => kind === "word" || kind === "character")) return [];
  const tokens = all.slice(
    all.findIndex(({ kind }) => kind !== "stop"),
    all.findLastIndex(({ kind }) => kind !== "stop") + 1,
  );
  // In SHIP IT the capitals are a style, not an acronym.
  const shouted = tokens.length > 1 && text === text.toUpperCase() && !/\P{ASCII}/u.test(text);
  const singulars = text.match(ACRONYM_ENDING_IN_S)?.map((word) => word.toLowerCase());
  const stem = isWildcard(spelling) ? tokens.at(-1) : undefined;
  const matchOf = (token: Token): TermWord["match"] => {
    if (token === stem) return "any-ending";
    return shouted ? "any-form" : matchFor(token, singulars);
  };
  // Copying each token with a spread would double the cost of reading a list.
  return tokens.map((token) => Object.assign(token, { match: matchOf(token) }));
}

function matchFor(token: Token, singulars: readonly string[] = []): TermWord["match"] {
  if (token.capitals && COMMON_WORDS.has(token.text)) return "capitals";
  return singulars.includes(token.text) ? "uninflected" : "any-form";
}

/** The words of a family's phrase, which are heard in fewer forms than those of a term. */
function familyWordsOf(phrase: string, vietnamese?: boolean): TermWord[] {
  const bracketed = phrase.match(/\[[^[\]]*\]/g) ?? [];
  const exact = new Set(termWordsOf(bracketed.join(" "), vietnamese).map(({ text }) => text));
  return termWordsOf(displayPhrase(phrase), vietnamese).map((word) =>
    word.match === "any-form"
      ? { ...word, match: exact.has(word.text) ? "uninflected" : "forward" }
      : word,
  );
}

/** The ways in which a spelling may be split into words: a handful, however long it is. */
export function phrasingsOf(spelling: string, inFamily: boolean): TermWord[][] {
  const wordsOf = inFamily ? familyWordsOf : termWordsOf;
  const words = wordsOf(spelling);
  if (words.length === 0) return [];
  const bare = withoutSeparators(words);
  const phrasings = [
    words,
    bare.every(({ text }) => text.length > 1) ? bare : words,
    closed(bare, (word) => word.gap === "hyphen" || word.gap === "none" || bare.length === 2),
    opened(words),
    withLetterPlural(words),
  ];
  if (/\P{ASCII}/u.test(spelling)) {
    // Vietnamese messages keep their tone marks. Without any, only a phrase is still unambiguous.
    phrasings.push(wordsOf(spelling, true));
    if (words.length > 1 && isVietnamese(normalize(spelling))) {
      phrasings.push(wordsOf(spelling, false));
    }
  }
  return phrasings.filter(
    (other, index) => index === 0 || (other.length > 0 && !sameWords(other, words)),
  );
}

function sameWords(some: readonly TermWord[], others: readonly TermWord[]): boolean {
  return some.length === others.length && some.every(({ text }, at) => text === others[at]?.text);
}

/** `CI/CD` as "CI CD", `Node.js` as "node js". */
function withoutSeparators(words: readonly TermWord[]): TermWord[] {
  const isInner = (at: number): boolean => at > 0 && at < words.length - 1;
  return words.filter(({ text }, at) => !(isInner(at) && ["/", ".", "\n"].includes(text)));
}

/** `stand-up` as "standup", `deep dive` as "deepdive". Empty if that gives nothing safe. */
function closed(words: readonly TermWord[], joins: (word: TermWord) => boolean): TermWord[] {
  const result: TermWord[] = [];
  for (const word of words) {
    const head = result.at(-1);
    const text =
      head?.kind === "word" && word.kind === "word" && joins(word) && closeUp(head.text, word.text);
    const match = word.match === "capitals" ? "any-form" : word.match;
    if (head && text) result[result.length - 1] = { ...head, text, match };
    else result.push(word);
  }
  const letters = result.reduce((sum, { text }) => sum + text.length, 0);
  return result.length < words.length && letters >= SHORTEST_CLOSED_TERM ? result : [];
}

/** `Q&A` as "Q&As", since a lone letter has no plural that the suffix rules could trust. */
function withLetterPlural(words: readonly TermWord[]): TermWord[] {
  const last = words.at(-1);
  if (last?.gap !== "none" || !/^[a-z]$/.test(last.text)) return [];
  return [...words.slice(0, -1), { ...last, text: `${last.text}s` }];
}

/** `roadmap` as "road map". The head stays as it is, or `standup` would hear "stood up". */
function opened(words: readonly TermWord[]): TermWord[] {
  return words.flatMap((word): TermWord[] => {
    const parts = openUp(word.text);
    if (!parts) return [word];
    return [
      { ...word, text: parts[0], match: "uninflected" },
      { ...word, text: parts[1], gap: "space" },
    ];
  });
}

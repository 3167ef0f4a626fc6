import { withoutApostrophes } from "./english/bases.ts";
import { displayPhrase } from "./phrases.ts";
import { type TermWord, termWordsOf } from "./term-words.ts";

/** Most terms are plain words in lower case, which are their own key. */
const PLAIN_WORDS = /^[a-z]+(?: [a-z]+)*$/;

// Showing, editing or dealing a list asks for each of its keys several times.
const keys = new Map<string, string>();
const MAX_KEYS = 100_000;

/** A term's identity: equal for two ways to write one term, and "" if it could never be heard. */
export function termKey(text: string): string {
  if (PLAIN_WORDS.test(text)) return text;
  const known = keys.get(text);
  if (known !== undefined) return known;
  const key = termWordsOf(displayPhrase(text)).map(wordKey).join(" ");
  // Starting afresh is several times cheaper than finding the least used key for each new one.
  if (keys.size >= MAX_KEYS) keys.clear();
  keys.set(text, key);
  return key;
}

function wordKey({ kind, text, match }: TermWord): string {
  if (kind === "stop") return ";";
  if (match === "any-ending") return `${withoutApostrophes(text)}*`;
  return match === "capitals" ? text.toUpperCase() : withoutApostrophes(text);
}

import { LRUCache } from "lru-cache";
import { withoutApostrophes } from "./english/bases.ts";
import { displayPhrase } from "./phrases.ts";
import { type TermWord, termWordsOf } from "./term-words.ts";

// Showing, editing or dealing a list asks for each of its keys several times.
const KEYS = new LRUCache<string, string>({
  max: 20_000,
  memoMethod: (text) => termWordsOf(displayPhrase(text)).map(wordKey).join(" "),
});

/** A term's identity: equal for two ways to write one term, and "" if it could never be heard. */
export function termKey(text: string): string {
  return KEYS.memo(text);
}

function wordKey({ kind, text, match }: TermWord): string {
  if (kind === "stop") return ";";
  return match === "capitals" ? text.toUpperCase() : withoutApostrophes(text);
}

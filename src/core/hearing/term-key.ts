import { withoutApostrophes } from "./english/bases.ts";
import { type TermWord, termWordsOf } from "./term-words.ts";

/** A term's identity: equal for two ways to write one term, and "" if it could never be heard. */
export function termKey(text: string): string {
  return termWordsOf(text).map(wordKey).join(" ");
}

function wordKey({ kind, text, match }: TermWord): string {
  if (kind === "stop") return ";";
  return match === "capitals" ? text.toUpperCase() : withoutApostrophes(text);
}

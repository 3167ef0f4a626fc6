import type { Token } from "./tokens.ts";

/** From this many characters on, a match by chance is rarer than the segmenter's mistakes. */
const TRUSTED_LENGTH = 5;
/** The segmenter is slow on long text, so it sees only this many tokens on either side. */
const CONTEXT = 6;
const HAN = /^\p{sc=Han}+$/u;

let segmenter: Intl.Segmenter | undefined;

/**
 * Whether the characters `first` to `last` of a script without spaces are words of their own:
 * ログ (log) is not in ブログ (blog), nor 京都 (Kyoto) in 東京都 (Tokyo).
 */
export function fillsWholeWords(tokens: readonly Token[], first: number, last: number): boolean {
  const length = last - first + 1;
  if (length >= TRUSTED_LENGTH) return true;
  const before = written(tokens.slice(Math.max(0, first - CONTEXT), first));
  const match = written(tokens.slice(first, last + 1));
  const han = HAN.test(match.trim());
  if (han && length > 2) return true;

  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  const words = segmenter.segment(before + match + written(tokens.slice(last + 1, last + CONTEXT)));
  const end = before.length + match.length;
  const start = end - match.trimStart().length;
  const opening = words.containing(start);
  const closing = words.containing(end - 1);
  if (!opening || !closing) return false;
  if (opening.index === start && closing.index + closing.segment.length === end) return true;
  // Han compounds keep the sense of their parts: 会議 (meeting) is in 会議室 (meeting room).
  return han && length > 1 && opening.index === closing.index;
}

function written(tokens: readonly Token[]): string {
  return tokens
    .map(({ kind, gap, text }) => (gap === "none" ? "" : " ") + (kind === "character" ? text : " "))
    .join("");
}

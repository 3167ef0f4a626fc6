import { replaceAll } from "./long-text.ts";

/** Latin, Cyrillic, curly quotes, Chinese and emoji are in NFC already, so most texts are skipped. */
const MAY_COMPOSE = /[^\0-\u02ff\u0400-\u0482\u2010-\u2027\u4e00-\u9fff\ud83c-\ud83e\udc00-\udfff]/;
/** A combining mark other than the joiner. Half-width voicing signs become marks in NFKC. */
const MARK = String.raw`(?:[^\P{M}\u034f]|\uff9e|\uff9f)`;
const PILE_OF_MARKS = new RegExp(`${MARK}{30}(?=${MARK})`, "gu");
/** The same test, but looser and much faster. */
const MAY_HOLD_PILE = /[\u0300-\uffff]{31}/;
const GRAPHEME_JOINER = "\u034f";

const ODD_SPACE = /[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]/;
/** Soft hyphens, zero-width spaces and direction marks. Joiners matter in emoji and in Persian. */
const INVISIBLE =
  /[\xad\u061c\u180e\u200b\u200e\u200f\u202a-\u202c\u2060-\u2069\ufeff]|[\u200c\u200d](?<![^\0-\x7f].)/;

/**
 * `String.prototype.normalize` in linear time. The built-in sorts each run of combining marks in
 * quadratic time, and cannot be interrupted. So an invisible joiner splits a run after every 30
 * marks, as in Unicode's stream-safe format. No language has runs that long.
 */
export function normalizeText(text: string, form: "NFC" | "NFD" | "NFKC" = "NFC"): string {
  if (form === "NFC" && !MAY_COMPOSE.test(text)) return text;
  const safe = MAY_HOLD_PILE.test(text)
    ? text.replace(PILE_OF_MARKS, `$&${GRAPHEME_JOINER}`)
    : text;
  return safe.normalize(form);
}

/** Makes texts that look the same equal: NFC, with plain spaces and no invisible characters. */
export function cleanText(text: string): string {
  return normalizeText(replaceAll(replaceAll(text, INVISIBLE, ""), ODD_SPACE, " "));
}

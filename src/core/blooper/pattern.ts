const VOWELS = "aeiouAEIOU";
const BLANK = "_";
const ANY_VOWEL = new RegExp(`[${VOWELS}]`, "g");

/** One `replace` holds all of its matches at once, so a huge text is taken in pieces. */
const PIECE_LENGTH = 65_536;

/** The text with each of `a e i o u A E I O U` replaced by `_`. */
export function pattern(text: string): string {
  if (typeof text !== "string") throw new TypeError(`pattern takes a string, not ${typeof text}`);
  let result = "";
  for (let start = 0; start < text.length; start += PIECE_LENGTH) {
    result += text.slice(start, start + PIECE_LENGTH).replace(ANY_VOWEL, BLANK);
  }
  return result;
}

const ASCII_PATTERN = Uint8Array.from({ length: 128 }, (_, unit) =>
  pattern(String.fromCharCode(unit)).charCodeAt(0),
);

/** `pattern` for one UTF-16 code unit, to compare patterns without building them. */
export function patternUnit(unit: number): number {
  return unit < ASCII_PATTERN.length ? (ASCII_PATTERN[unit] ?? unit) : unit;
}

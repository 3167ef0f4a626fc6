const VOWELS = "aeiouAEIOU";
const BLANK = "_".charCodeAt(0);

/** What each ASCII character becomes. */
const ASCII_PATTERN = Uint8Array.from({ length: 128 }, (_, unit) =>
  VOWELS.includes(String.fromCharCode(unit)) ? BLANK : unit,
);

/** A call takes only so many arguments, so a long text is built in pieces. */
const PIECE_LENGTH = 4096;

/** The text with each of `a e i o u A E I O U` replaced by `_`. */
export function pattern(text: string): string {
  if (typeof text !== "string") throw new TypeError(`pattern takes a string, not ${typeof text}`);
  // `replace` would read better, but takes several times as long and holds every match at once.
  let result = "";
  for (let start = 0; start < text.length; start += PIECE_LENGTH) {
    const units = new Array<number>(Math.min(PIECE_LENGTH, text.length - start));
    for (let at = 0; at < units.length; at++) units[at] = patternUnit(text.charCodeAt(start + at));
    result += String.fromCharCode(...units);
  }
  return result;
}

/** `pattern` for one UTF-16 code unit, to compare patterns without building them. */
export function patternUnit(unit: number): number {
  return unit < 128 ? (ASCII_PATTERN[unit] ?? unit) : unit;
}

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

/**
 * Where the sentences of one group disagree, as ascending string indexes. Only vowels and
 * underscores can, so each is one whole character and holds for every sentence, cut short or not.
 * It is empty if more than their vowels differ, since positions then do not line up.
 */
export function differingPositions(sentences: readonly string[]): number[] {
  const longest = sentences.reduce((a, b) => (b.length > a.length ? b : a), "");
  const shape = pattern(longest);
  if (!sentences.every((sentence) => shape.startsWith(pattern(sentence)))) return [];
  const positions: number[] = [];
  for (let at = 0; at < longest.length; at++) {
    if (sentences.some((sentence) => at < sentence.length && sentence[at] !== longest[at])) {
      positions.push(at);
    }
  }
  return positions;
}

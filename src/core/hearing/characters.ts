/** What a character does in prose. The kinds up to `Mark` can be part of a word. */
export const Char = {
  Small: 1,
  Capital: 2,
  Digit: 3,
  Mark: 4,
  Hangul: 5,
  /** Of a script that puts no spaces between its words. */
  Unspaced: 6,
  Space: 7,
  Hyphen: 8,
  /** Styling and quotation marks, which a phrase runs through. */
  Silent: 9,
  Pause: 10,
  /** Can be part of a term, as in `R&D` or `110%`. */
  Symbol: 11,
  /** Ends a sentence, a line or an item. */
  Stop: 12,
} as const;
export type Char = (typeof Char)[keyof typeof Char];

/** The first pattern that fits decides. */
const PATTERNS: readonly (readonly [RegExp, Char])[] = [
  [/\p{M}/u, Char.Mark],
  [/\p{sc=Hangul}/u, Char.Hangul],
  [/(?=[\p{L}\p{Nl}])[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]/u, Char.Unspaced],
  [/(?=\p{L})[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u, Char.Unspaced],
  [/\p{Lu}/u, Char.Capital],
  [/\p{L}/u, Char.Small],
  [/\p{N}/u, Char.Digit],
  [/[\t\p{Zs}]/u, Char.Space],
  [/[-‐‒–−・]/u, Char.Hyphen],
  [/[*_~'"“”„«»‹›「」『』®©]/u, Char.Silent],
  [/[,:、،—―\p{Ps}\p{Pe}\p{Extended_Pictographic}\p{Emoji_Modifier}]/u, Char.Pause],
  [/[+#%&/=@°\p{Sc}]/u, Char.Symbol],
];

const known = new Uint8Array(0x20000);

/** The kind of the character at `index`. Outside the text it is a stop. */
export function charAt(text: string, index: number): Char {
  if (index < 0 || index >= text.length) return Char.Stop;
  // No surrogate is ever known, so the common case needs no more than a code unit.
  return (known[text.charCodeAt(index)] as Char | 0) || classify(text.codePointAt(index) ?? 0);
}

/** The index after the character at `index`. */
export function after(text: string, index: number): number {
  return text.charCodeAt(index) >= 0xd800 && (text.codePointAt(index) ?? 0) > 0xffff
    ? index + 2
    : index + 1;
}

export function isLetter(char: Char): boolean {
  return char <= Char.Capital;
}

export function isAlphanumeric(char: Char): boolean {
  return char <= Char.Digit;
}

function classify(code: number): Char {
  if (known[code]) return known[code] as Char;
  const character = String.fromCodePoint(code);
  const char = PATTERNS.find(([pattern]) => pattern.test(character))?.[1] ?? Char.Stop;
  if (code < known.length && !/\p{Cs}/u.test(character)) known[code] = char;
  return char;
}

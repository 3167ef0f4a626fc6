import { createRequire } from "node:module";
import type Iconv from "iconv-lite";

export interface EncodingGuess {
  readonly encoding: string;
  /** The first word that depends on the guess. */
  readonly sample: string;
}

const SAMPLE_LENGTH = 65_536;
const NOT_ASCII = /[^\0-\x7f]/g;
/** iconv-lite knows these names too, but they are not character sets. */
const NOT_CHARSET = /base64|hex|binary|internal/i;

/** What Western text rarely holds, and text in another legacy encoding is full of. */
const GARBLED = new RegExp(
  [
    // Whole words of accents and signs: Cyrillic, Greek, Hebrew, Arabic, Chinese, Korean.
    /(?=[^\0-\x7f\xa0]{0,3}[À-ÿ])(?!(.)\1\1)[^\0-\x7f\xa0’…“”«»–—]{4,}/,
    // The lead bytes of Japanese kana.
    /(?:[‚ƒ].){2,}/,
    // A sign or a capital among small letters: Mac Roman, DOS, Central European.
    /(?<=[a-z])[‚ƒ„†‡ˆ‰‹˜›¡-¦¨ª¬¯±³¶¸¹¼-¿÷](?=[a-z])/,
    /[³¹][a-zà-ÿ]/,
    // Mac Roman's apostrophe, opening quote, ï and ü.
    /(?<=[A-Za-z])Õ(?=[a-z])|Ò(?=[^Ó\n]{1,80}[a-z.!?]Ó)|(?<=[a-z])•(?=[a-z])|Ÿ(?=[a-z])/,
    /(?<=[a-z]{2})[À-ÖØ-ÞŠŒŽŸ‚ƒˆ]/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/** The code pages that we guess, in order, each with a test of the text that it gives. */
const GUESSES: readonly (readonly [string, (sample: string) => boolean])[] = [
  // Turkish ı, ş and ğ have the bytes of Icelandic ý, þ and ð, so the other accents decide.
  ["windows-1254", (text) => /[ışğİŞ]/.test(text) && !/[áéíóúæãø]/i.test(text) && isWestern(text)],
  ["windows-1252", isWestern],
  ["macintosh", (text) => !/[^\0-\x7f\xa0ß-ÿœÀÉÄÖÜ¿¡‘’“”«»–—…•]/.test(text) && isWestern(text)],
];

/** Undefined for an unknown encoding. A byte that the encoding lacks becomes U+FFFD. */
export function decodeAs(bytes: Buffer, encoding: string): string | undefined {
  // Node 20's own decoder reads Windows-1252 as Latin-1. Few files need this one, so it loads late.
  const iconv: typeof Iconv = createRequire(import.meta.url)("iconv-lite");
  const isKnown = iconv.encodingExists(encoding) && !NOT_CHARSET.test(encoding);
  return isKnown ? iconv.decode(bytes, encoding) : undefined;
}

/** Any bytes decode in any code page, so a guess counts only if the result reads like text. */
export function guessEncoding(bytes: Buffer): EncodingGuess | undefined {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - 20);
  for (const [encoding, isLikely] of GUESSES) {
    const text = decodeAs(bytes.subarray(start, start + SAMPLE_LENGTH), encoding) ?? "";
    const sample = /\w{0,20}[^\0-\x7f][\p{L}’]{0,20}/u.exec(text)?.[0] ?? "";
    if (isLikely(text)) return { encoding, sample };
  }
  return undefined;
}

function isWestern(text: string): boolean {
  const garbled = (text.match(GARBLED) ?? []).join("").length;
  return !text.includes("\ufffd") && garbled <= (text.match(NOT_ASCII)?.length ?? 0) / 5;
}

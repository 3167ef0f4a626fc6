import { createRequire } from "node:module";
import type Iconv from "iconv-lite";

const SAMPLE_LENGTH = 65_536;
const NOT_ASCII = /[^\0-\x7f]/g;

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
    /(?<=[a-z]{2})[À-ÖØ-ÞŠŒŽŸ‚ƒˆ]/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/** Any bytes decode as Windows-1252, so the result is kept only if it reads like Western text. */
export function decodeWindows1252(bytes: Buffer): string | undefined {
  // Node 20's own decoder reads this encoding as Latin-1. Few files need it, so it loads late.
  const iconv: typeof Iconv = createRequire(import.meta.url)("iconv-lite");
  const text = iconv.decode(bytes, "windows-1252");
  const hasUndefinedByte = text.includes("\ufffd");
  return hasUndefinedByte || looksGarbled(text) ? undefined : text;
}

function looksGarbled(text: string): boolean {
  const start = Math.max(0, text.search(NOT_ASCII) - 2);
  const sample = text.slice(start, start + SAMPLE_LENGTH);
  const garbled = (sample.match(GARBLED) ?? []).join("").length;
  return garbled > (sample.match(NOT_ASCII)?.length ?? 0) / 5;
}

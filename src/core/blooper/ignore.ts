import { mapPieces } from "../long-text.ts";
import { normalizeText } from "../unicode.ts";

export const IGNORABLE = ["case", "accents", "punctuation", "spaces"] as const;
export type Ignorable = (typeof IGNORABLE)[number];

/** Accents, and the vowel points of Hebrew and Arabic. In other scripts a mark is part of a letter. */
const ACCENT = /[\u0300-\u036f]|[\u0591-\u05c7\u064b-\u0652](?<=\p{M})/gu;
/** Letters whose accent Unicode does not split off, and the same letters without it. */
const STROKED = "øØłŁđĐħĦı";
const UNSTROKED = "oOlLdDhHi";

/** Each step keeps every line feed, so that the lines still match those of the original. */
const STEPS: Record<Ignorable, (text: string) => string> = {
  // Going through capitals makes ß equal to ss. A Turkish İ would keep its dot, and ς its shape.
  case: (text) => text.toUpperCase().replaceAll("İ", "I").toLowerCase().replaceAll("ς", "σ"),
  accents: (text) =>
    normalizeText(normalizeText(text, "NFD").replace(ACCENT, "")).replace(
      new RegExp(`[${STROKED}]`, "g"),
      (letter) => UNSTROKED.charAt(STROKED.indexOf(letter)),
    ),
  // These are several times as fast as the same with `replace`.
  punctuation: (text) => text.split(/[^a-z \n](?<=[\p{P}`´])/u).join(""),
  spaces: (text) => text.split(/[ \t\v\f]/).join(""),
};

/** The text without the differences that should be ignored. */
export function withoutIgnored(text: string, ignore: readonly Ignorable[]): string {
  const steps = IGNORABLE.filter((kind) => ignore.includes(kind)).map((kind) => STEPS[kind]);
  if (steps.length === 0) return text;
  return mapPieces(text, (piece) => steps.reduce((rest, step) => step(rest), piece));
}

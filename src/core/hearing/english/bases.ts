import { IRREGULAR_FORMS } from "./irregular-forms.ts";
import { ELISIONS, NOT_CONTRACTIONS } from "./word-sets.ts";

const TAKES_ES = /(?:ss|[^aeo]us|ocus|ias|nvas|tlas|x|zz|tz|ch|sh|[a-z]{3}o)es$/;
const VOWEL = /[aeiouy]/;
/** Such a stem doubles its last letter (car, carring), so if it has not, an e was dropped (caring). */
const SHORT_STEM = /^(?:s?qu|gu|[^aeiouy]*|y)[aeiouy][^aeiouwxy]$/;
/** No English verb ends like this without its e. */
const NEEDS_E = /(?:[^aus]s|[aeo][au]s|v)$/;
const DOUBLED = /(?:.{2}([bdgkmnprtv])\1|.{3}ll|(?:ocu|bia)ss)$/;

/**
 * The word itself, then each word that it could be an inflection of. Two words are forms of one
 * another when they share a base. A guess that is no word ("leverag") is harmless, so this needs no
 * dictionary; the rules only have to avoid guesses that are other words.
 */
export function basesOf(word: string): readonly string[] {
  const irregular = IRREGULAR_FORMS.get(word);
  if (irregular) return irregular;
  if (word.length < 3) return [word];
  switch (word[word.length - 1]) {
    case "s":
      return singulars(word);
    case "d":
      if (word.endsWith("ied")) return [word, word.slice(0, -1), ...withY(word)];
      return word.endsWith("ed") && !word.endsWith("eed") ? verbs(word, word.slice(0, -2)) : [word];
    case "g":
      return word.endsWith("ing") ? verbs(word, word.slice(0, -3)) : [word];
    default:
      return [word];
  }
}

/** `don't` is also written `dont`, but `we'll` is not `well`. */
export function withoutApostrophes(word: string): string {
  if (!word.includes("'")) return word;
  const closed = word.replaceAll("'", "");
  return NOT_CONTRACTIONS.has(closed) ? word : closed;
}

/** The word that a possessive, a contraction or an elision is attached to: `team's`, `l'équipe`. */
export function hostOf(word: string): string | undefined {
  const apostrophe = word.indexOf("'");
  const head = word.slice(0, apostrophe);
  const tail = word.slice(apostrophe + 1);
  if (tail.length > 2 && ELISIONS.has(head)) return tail;
  // There is no "can" in "can't", and no "o" in "o'clock".
  return tail === "t" || (head.length === 1 && tail.length > 2) ? undefined : head;
}

function singulars(word: string): string[] {
  if (word.endsWith("ss")) return [word];
  const bases = [word, word.slice(0, -1)];
  if (word.endsWith("ies")) bases.push(...withY(word));
  else if (word.endsWith("es") && TAKES_ES.test(word)) bases.push(word.slice(0, -2));
  return bases;
}

/** "tries" and "tried" come from try, but "ties" not from ty. */
function withY(word: string): string[] {
  return word.length > 4 ? [`${word.slice(0, -3)}y`] : [];
}

function verbs(word: string, stem: string): string[] {
  if (stem.length < 2 || !VOWEL.test(stem)) return [word];
  if (DOUBLED.test(stem)) return [word, stem, stem.slice(0, -1)];
  if (SHORT_STEM.test(stem) || NEEDS_E.test(stem)) return [word, `${stem}e`];
  return [word, stem, `${stem}e`];
}

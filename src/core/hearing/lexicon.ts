import { basesOf, hostOf, withoutApostrophes } from "./english/bases.ts";
import { otherSpellingOf } from "./english/dialects.ts";
import { NOUNS_IN_ING, PHRASE_ONLY_FORMS } from "./english/irregular-forms.ts";
import { isKorean, koreanBasesOf } from "./korean.ts";
import type { TermWord } from "./term-words.ts";
import { cacheByWord } from "./word-cache.ts";

/**
 * What a word of a message may be: `NO_WORD`, the positive number of one word of the terms, or a
 * negative number that `wordsOf` spells out. It is a number so that caching it touches little memory.
 */
export type Reading = number;
export const NO_WORD: Reading = 0;

interface Entry {
  readonly match: TermWord["match"];
  readonly word: number;
}

/** Numbers the words of the terms, and finds them again from any of their forms. */
export class Lexicon {
  private readonly words = new Map<string, number>();
  private readonly entriesByBase = new Map<string, Entry[]>();
  private readonly groups: (readonly number[])[] = [];
  private readonly readingsByGroup = new Map<string, Reading>();
  private readonly searchSmall = cacheByWord((form) => this.search(form, false));
  private readonly newNumber: () => number;

  constructor(newNumber: () => number) {
    this.newNumber = newNumber;
  }

  /** All words are added before the first is looked for. */
  add({ text, match }: TermWord, inPhrase: boolean): number {
    const bases = match === "any-form" ? termBases(text, inPhrase) : [text];
    const identity = `${match} ${bases.join(" ")}`;
    const known = this.words.get(identity);
    if (known !== undefined) return known;

    const word = this.newNumber();
    this.words.set(identity, word);
    const entry = { match, word };
    for (const base of bases) {
      this.file(base, entry);
      const respelt = otherSpellingOf(base);
      if (respelt !== undefined) this.file(respelt, entry);
    }
    // In capitals, Turkish ı is written I.
    if (text.includes("ı")) this.file(text.replaceAll("ı", "i"), { match: "capitals", word });
    return word;
  }

  /** All the words that `form`, from a message, is a form of. */
  find(form: string, capitals: boolean): Reading {
    return capitals ? this.search(form, true) : this.searchSmall(form);
  }

  wordsOf(several: Reading): readonly number[] {
    return this.groups[-several - 1] ?? [];
  }

  private search(form: string, capitals: boolean): Reading {
    let found: number[] | undefined;
    for (const base of spokenBases(form)) {
      const entries = this.entriesByBase.get(base);
      if (entries === undefined) continue;
      for (const { match, word } of entries) {
        if (match === "capitals" ? !capitals : match === "uninflected" && base !== form) continue;
        if (found === undefined) found = [word];
        else if (!found.includes(word)) found.push(word);
      }
    }
    if (found === undefined) return NO_WORD;
    return found.length > 1 ? this.group(found) : (found[0] ?? NO_WORD);
  }

  private group(words: readonly number[]): Reading {
    const key = words.join();
    const reading = this.readingsByGroup.get(key) ?? -this.groups.push(words);
    this.readingsByGroup.set(key, reading);
    return reading;
  }

  private file(base: string, entry: Entry): void {
    const entries = this.entriesByBase.get(base);
    if (entries) entries.push(entry);
    else this.entriesByBase.set(base, [entry]);
  }
}

function termBases(word: string, inPhrase: boolean): readonly string[] {
  if (word.includes("'")) return [withoutApostrophes(word)];
  if (!inPhrase) return NOUNS_IN_ING.has(word) ? [word] : basesOf(word);
  const bases = basesOf(word);
  return bases.concat(bases.flatMap((base) => PHRASE_ONLY_FORMS.get(base) ?? []));
}

function spokenBases(word: string): readonly string[] {
  if (isKorean(word)) return koreanBasesOf(word);
  // The parts of snake_case are a name, not prose, so only the whole of it can be a term.
  if (word.includes("_")) return [withoutApostrophes(word), word.replaceAll("_", "")];
  if (!word.includes("'")) return basesOf(word);
  const host = hostOf(word);
  return [withoutApostrophes(word), ...(host === undefined ? [] : basesOf(host))];
}

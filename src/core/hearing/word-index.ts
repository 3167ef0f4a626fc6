import { basesOf, hostOf, withoutApostrophes } from "./english/bases.ts";
import { otherSpellingOf } from "./english/dialects.ts";
import { NOUNS_IN_ING, PHRASE_ONLY_FORMS } from "./english/irregular-forms.ts";
import { otherNumberOf } from "./english/numbers.ts";
import { asStem } from "./fold.ts";
import { isKorean, koreanBasesOf } from "./korean.ts";
import type { TermWord } from "./term-words.ts";

interface Entry {
  readonly match: TermWord["match"];
  readonly word: number;
}

/** Numbers the words of the terms, and finds them again from any of their forms. */
export class WordIndex {
  private readonly words = new Map<string, number>();
  private readonly entriesByBase = new Map<string, Entry[]>();
  /** The words that take any ending, by their length. So a look-up does not grow with the list. */
  private readonly stems = new Map<number, Map<string, number>>();
  private readonly newNumber: () => number;

  constructor(newNumber: () => number) {
    this.newNumber = newNumber;
  }

  /** All words are added before the first is looked for. */
  add({ text, match }: TermWord, inPhrase: boolean): number {
    if (match === "any-ending") return this.addStem(asStem(withoutApostrophes(text)));
    const forms = match === "any-form" ? termBases(text, inPhrase) : [withoutApostrophes(text)];
    const bases = forms.concat(otherNumberOf(text, inPhrase) ?? []);
    const identity = `${match} ${bases.join(" ")}`;
    const known = this.words.get(identity);
    if (known !== undefined) return known;

    const word = this.newNumber();
    this.words.set(identity, word);
    const entry = { match, word };
    for (const base of bases) {
      this.addEntry(base, entry);
      const respelt = otherSpellingOf(base);
      if (respelt !== undefined) this.addEntry(respelt, entry);
    }
    // In capitals, Turkish ı is written I.
    if (text.includes("ı")) this.addEntry(text.replaceAll("ı", "i"), { match: "capitals", word });
    return word;
  }

  /** All the words that `form`, from a message, is a form of. */
  find(form: string, capitals: boolean): number[] {
    const found: number[] = [];
    for (const base of spokenBases(form)) {
      for (const { match, word } of this.entriesByBase.get(base) ?? []) {
        if (match === "capitals" && !capitals) continue;
        if (match === "uninflected" && base !== withoutApostrophes(form)) continue;
        if (!found.includes(word)) found.push(word);
      }
      if (this.stems.size > 0 && !form.includes("_")) this.findStems(asStem(base), found);
    }
    return found;
  }

  private findStems(form: string, found: number[]): void {
    for (const [length, stems] of this.stems) {
      const word = length <= form.length ? stems.get(form.slice(0, length)) : undefined;
      if (word !== undefined && !found.includes(word)) found.push(word);
    }
  }

  private addStem(stem: string): number {
    const stems = this.stems.get(stem.length) ?? new Map<string, number>();
    const word = stems.get(stem) ?? this.newNumber();
    this.stems.set(stem.length, stems.set(stem, word));
    return word;
  }

  private addEntry(base: string, entry: Entry): void {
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

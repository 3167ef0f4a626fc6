import { basesOf, hostOf, withoutApostrophes } from "./english/bases.ts";
import { otherSpellingOf } from "./english/dialects.ts";
import { NOUNS_IN_ING, PHRASE_ONLY_FORMS } from "./english/irregular-forms.ts";
import { isKorean, koreanBasesOf } from "./korean.ts";
import type { TermWord } from "./term-words.ts";

interface Entry<Value> {
  readonly match: TermWord["match"];
  readonly value: Value;
}

/** Gives each distinct word of the terms a value, and finds it again from any form of the word. */
export class Lexicon<Value> {
  private readonly values = new Map<string, Value>();
  private readonly entriesByBase = new Map<string, Entry<Value>[]>();
  private readonly createValue: () => Value;

  constructor(createValue: () => Value) {
    this.createValue = createValue;
  }

  add({ text, match }: TermWord, inPhrase: boolean): Value {
    const bases = match === "any-form" ? termBases(text, inPhrase) : [text];
    const identity = `${match} ${bases.join(" ")}`;
    const known = this.values.get(identity);
    if (known !== undefined) return known;

    const value = this.createValue();
    this.values.set(identity, value);
    const entry = { match, value };
    for (const base of bases) {
      this.file(base, entry);
      const respelt = otherSpellingOf(base);
      if (respelt !== undefined) this.file(respelt, entry);
    }
    // In capitals, Turkish ı is written I.
    if (text.includes("ı")) this.file(text.replaceAll("ı", "i"), { match: "capitals", value });
    return value;
  }

  /** The values of all the words that `word`, from a message, is a form of. */
  find(word: string, capitals: boolean): Value[] | undefined {
    let found: Value[] | undefined;
    for (const base of spokenBases(word)) {
      const entries = this.entriesByBase.get(base);
      if (entries === undefined) continue;
      for (const { match, value } of entries) {
        if (match === "capitals" ? !capitals : match === "uninflected" && base !== word) continue;
        if (found === undefined) found = [value];
        else if (!found.includes(value)) found.push(value);
      }
    }
    return found;
  }

  private file(base: string, entry: Entry<Value>): void {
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
  if (!/['_]/.test(word)) return basesOf(word);
  // The parts of snake_case are a name, not prose, so only the whole of it can be a term.
  if (word.includes("_")) return [word, word.replaceAll("_", "")];
  const host = hostOf(word);
  return [withoutApostrophes(word), ...(host === undefined ? [] : basesOf(host))];
}

import { pick, type Random } from "../random.ts";
import { articleFor, INFLECTIONS } from "./english.ts";

/**
 * Named lists of entries, of which `sentence` is the start. In an entry, `{noun}` stands for an
 * entry of that list, `{noun.plural}` inflects it, and `a/an` becomes the article that fits.
 */
export type Grammar = Readonly<Record<string, readonly string[]>>;

export const SLOT = /\{(\w+)(?:\.(\w+))?\}/g;

const TRIES_FOR_A_NEW_WORD = 20;
const MAY_REPEAT = new Set(
  "a an and as at by for i in is it my of on our s that the to we with".split(" "),
);

/** Lets a long list be written several entries to the line, separated by bars. */
export function entries(text: string): string[] {
  return text.trim().split(/ \| |\n */);
}

export function composeSentence(grammar: Grammar, random: Random): string {
  const usedStems = new Set<string>();

  function expand(list: string, form?: string): string {
    const choices = grammar[list];
    const inflect = form === undefined ? String : INFLECTIONS[form];
    if (!choices || !inflect) throw new Error(`the grammar has no list ${list} or form ${form}`);
    let entry = "";
    for (let tries = 0; tries < TRIES_FOR_A_NEW_WORD; tries++) {
      entry = inflect(pick(choices, random));
      if (!stemsOf(entry).some((stem) => usedStems.has(stem))) break;
    }
    for (const stem of stemsOf(entry)) usedStems.add(stem);
    return entry.replace(SLOT, (_, inner: string, innerForm?: string) => expand(inner, innerForm));
  }

  return expand("sentence")
    .replace(/a\/an (?=(\S+))/g, (_, next: string) => `${articleFor(next)} `)
    .replace(/(?<=^|[.?!] )[a-z]/g, (letter) => letter.toUpperCase());
}

/** Rough on purpose. It must catch "scaling a scalable scale", and a false match only costs a retry. */
function stemsOf(entry: string): string[] {
  const words =
    entry
      .replace(SLOT, " ")
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  return words
    .filter((word) => !MAY_REPEAT.has(word))
    .map((word) =>
      word
        .replace(/(?<=..)(?:ing|ed|es|e|s)$/, "")
        .replace(/(.)\1/, "$1")
        .slice(0, 4),
    );
}
